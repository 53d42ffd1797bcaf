{ Strings: splits a text into words, and reverses and counts them. }
program Words;
const
  Text1 = 'the quick brown fox jumps over a lazy dog and then runs to see anna and otto at noon ';
var
  Known: array[1..40] of string[20];
  Counts: array[1..40] of LongInt;
  KnownCount, Round, I: Integer;
  Line, Word1, Longest, Number: string;
  Palindromes, Total: LongInt;

function Reversed(S: string): string;
var
  R: string;
  I: Integer;
begin
  R := '';
  for I := Length(S) downto 1 do R := R + S[I];
  Reversed := R
end;

function Capitals(S: string): string;
var
  I: Integer;
begin
  for I := 1 to Length(S) do S[I] := UpCase(S[I]);
  Capitals := S
end;

procedure Count(const W: string);
var
  I: Integer;
begin
  I := 1;
  while (I <= KnownCount) and (Known[I] <> W) do Inc(I);
  if I > KnownCount then
  begin
    KnownCount := I;
    Known[I] := W
  end;
  Inc(Counts[I])
end;

begin
  for Round := 1 to 20000 do
  begin
    Line := Text1;
    while Line <> '' do
    begin
      I := Pos(' ', Line);
      Word1 := Copy(Line, 1, I - 1);
      Delete(Line, 1, I);
      if Word1 = Reversed(Word1) then Inc(Palindromes);
      if Length(Word1) > Length(Longest) then Longest := Word1;
      Count(Capitals(Word1))
    end;
    Str(Round, Number);
    Insert('-', Number, 2);
    Total := Total + Length(Number + Longest)
  end;
  WriteLn(KnownCount, ' ', Counts[1], ' ', Palindromes, ' ', Total)
end.
