{ Texts that end with a zero. }
unit Strings;

interface

function StrCat(Dest, Source: PChar): PChar;
function StrComp(Left, Right: PChar): Integer;
function StrCopy(Dest, Source: PChar): PChar;
procedure StrDispose(S: PChar);
function StrECopy(Dest, Source: PChar): PChar;
function StrEnd(S: PChar): PChar;
function StrIComp(Left, Right: PChar): Integer;
function StrLCat(Dest, Source: PChar; MaxLength: Word): PChar;
function StrLComp(Left, Right: PChar; MaxLength: Word): Integer; external;
function StrLCopy(Dest, Source: PChar; MaxLength: Word): PChar;
function StrLen(S: PChar): Word; external;
function StrLIComp(Left, Right: PChar; MaxLength: Word): Integer; external;
function StrLower(S: PChar): PChar;
function StrMove(Dest, Source: PChar; Count: Word): PChar;
function StrNew(S: PChar): PChar;
function StrPas(S: PChar): string; external;
function StrPCopy(Dest: PChar; const Source: string): PChar; external;
function StrPos(S, Piece: PChar): PChar; external;
function StrRScan(S: PChar; C: Char): PChar;
function StrScan(S: PChar; C: Char): PChar;
function StrUpper(S: PChar): PChar;

implementation

const
  Unlimited = 65535;

function StrCat(Dest, Source: PChar): PChar;
begin StrCat := StrLCat(Dest, Source, Unlimited) end;

function StrComp(Left, Right: PChar): Integer;
begin StrComp := StrLComp(Left, Right, Unlimited) end;

function StrCopy(Dest, Source: PChar): PChar;
begin StrCopy := StrLCopy(Dest, Source, Unlimited) end;

procedure StrDispose(S: PChar);
begin if S <> nil then FreeMem(S, StrLen(S) + 1) end;

function StrECopy(Dest, Source: PChar): PChar;
begin StrECopy := StrEnd(StrCopy(Dest, Source)) end;

function StrEnd(S: PChar): PChar;
begin StrEnd := S + StrLen(S) end;

function StrIComp(Left, Right: PChar): Integer;
begin StrIComp := StrLIComp(Left, Right, Unlimited) end;

function StrLCat(Dest, Source: PChar; MaxLength: Word): PChar;
begin
  if StrLen(Dest) < MaxLength then StrLCopy(StrEnd(Dest), Source, MaxLength - StrLen(Dest));
  StrLCat := Dest
end;

function StrLCopy(Dest, Source: PChar; MaxLength: Word): PChar;
begin
  if StrLen(Source) < MaxLength then MaxLength := StrLen(Source);
  StrLCopy := StrMove(Dest, Source, MaxLength);
  Dest[MaxLength] := #0
end;

function StrLower(S: PChar): PChar;
var
  Place: Word;
begin
  for Place := 1 to StrLen(S) do
    if S[Place - 1] in ['A'..'Z'] then Inc(S[Place - 1], Ord('a') - Ord('A'));
  StrLower := S
end;

function StrMove(Dest, Source: PChar; Count: Word): PChar;
begin
  Move(Source^, Dest^, Count);
  StrMove := Dest
end;

function StrNew(S: PChar): PChar;
var
  Room: PChar;
begin
  Room := nil;
  if (S <> nil) and (S^ <> #0) then GetMem(Room, StrLen(S) + 1);
  if Room <> nil then StrCopy(Room, S);
  StrNew := Room
end;

function StrRScan(S: PChar; C: Char): PChar;
var
  Place: Word;
begin
  StrRScan := nil;
  for Place := 0 to StrLen(S) do
    if S[Place] = C then StrRScan := S + Place
end;

function StrScan(S: PChar; C: Char): PChar;
begin
  while (S^ <> C) and (S^ <> #0) do Inc(S);
  if S^ = C then StrScan := S else StrScan := nil
end;

function StrUpper(S: PChar): PChar;
var
  Place: Word;
begin
  for Place := 1 to StrLen(S) do S[Place - 1] := UpCase(S[Place - 1]);
  StrUpper := S
end;

end.
