{ Text files that are the screen and the keyboard, reached through DOS or through Crt. }
unit RetroScreen;
{$mode fpc}{$S-}{$R-}{$Q-}

interface

var
  { Crt's variables, to which that unit gives their names. }
  Attribute: Byte = 7;
  WindowMin: Word = 0;
  WindowMax: Word = 24 shl 8 + 79;
  Direct: Boolean = True;

procedure AssignScreen(var F: Text; ThroughCrt: Boolean);
procedure SendCrtVariables;

implementation

uses RetroCalls;

procedure SendCrtVariables;
begin
  UseCrtVariables(Attribute, WindowMin, WindowMax, Direct)
end;

function IsCrt(var F: TextRec): Boolean;
begin
  IsCrt := F.UserData[1] = 1
end;

procedure WriteText(var F: TextRec);
var
  Done, Size: LongInt;
  Piece: string;
begin
  Done := 0;
  while Done < F.BufPos do
  begin
    Size := F.BufPos - Done;
    if Size > 255 then Size := 255;
    SetString(Piece, PChar(F.BufPtr) + Done, Size);
    if IsCrt(F) then SendCrtVariables;
    if IsCrt(F) then WriteCodes(Piece) else WriteThroughDos(Piece);
    Inc(Done, Size)
  end;
  F.BufPos := 0
end;

procedure ReadText(var F: TextRec);
var
  Line: AnsiString;
begin
  if IsCrt(F) then SendCrtVariables else UseCrtVariables(7, 0, $FFFF, False);
  Line := Copy(ReadLine, 1, 254);
  Line := Line + #13#10;
  F.BufPos := 0;
  F.BufEnd := Length(Line);
  if F.BufEnd > F.BufSize then F.BufEnd := F.BufSize;
  Move(Line[1], F.BufPtr^, F.BufEnd)
end;

procedure DoNothing(var F: TextRec);
begin
end;

procedure Open(var F: TextRec);
begin
  F.CloseFunc := @DoNothing;
  if F.Mode = fmInput then
  begin
    F.InOutFunc := @ReadText;
    F.FlushFunc := nil
  end
  else
  begin
    F.Mode := fmOutput;
    F.InOutFunc := @WriteText;
    F.FlushFunc := @WriteText
  end
end;

procedure AssignScreen(var F: Text; ThroughCrt: Boolean);
begin
  Assign(F, '');
  TextRec(F).OpenFunc := @Open;
  TextRec(F).UserData[1] := Ord(ThroughCrt);
  TextRec(F).LineEnd := #13#10
end;

end.
