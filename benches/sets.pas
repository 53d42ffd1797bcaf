{ Sets: a sieve, the letters of words, and the candidates of a sudoku. }
program Sets;
type
  Figures = set of 1..9;
const
  Puzzle: string = '800000000003600000070090200050007000000045700000100030001000068008500010090000400';
  Saying: string = 'Pack my box with five dozen liquor jugs, said the 2 judges.';
var
  Rows, Columns, Boxes: array[0..8] of Figures;
  Cells: array[0..80] of Byte;
  Primes: set of Byte;
  Seen, Vowels: set of Char;
  Round, I, J: Integer;
  Tries, Total: LongInt;

procedure Note(Cell, Figure: Integer);
begin
  Include(Rows[Cell div 9], Figure);
  Include(Columns[Cell mod 9], Figure);
  Include(Boxes[Cell div 27 * 3 + Cell mod 9 div 3], Figure)
end;

procedure Solve(Cell: Integer);
var
  Free: Figures;
  Figure, Row, Column, Box: Integer;
begin
  while (Cell <= 80) and (Cells[Cell] <> 0) do Inc(Cell);
  if Cell > 80 then Exit;
  Row := Cell div 9;
  Column := Cell mod 9;
  Box := Row div 3 * 3 + Column div 3;
  Free := [1..9] - Rows[Row] - Columns[Column] - Boxes[Box];
  for Figure := 1 to 9 do
    if (Figure in Free) and (Tries < 300000) then
    begin
      Inc(Tries);
      Note(Cell, Figure);
      Solve(Cell + 1);
      Rows[Row] := Rows[Row] - [Figure];
      Exclude(Columns[Column], Figure);
      Exclude(Boxes[Box], Figure)
    end
end;

begin
  for I := 0 to 80 do
  begin
    Cells[I] := Ord(Puzzle[I + 1]) - Ord('0');
    if Cells[I] <> 0 then Note(I, Cells[I])
  end;
  Solve(0);

  Vowels := ['a', 'e', 'i', 'o', 'u'];
  for Round := 1 to 5000 do
  begin
    Primes := [2..255];
    for I := 2 to 255 do
      if I in Primes then
      begin
        Inc(Total);
        for J := I to 255 div I do Exclude(Primes, I * J)
      end;
    Seen := [];
    for I := 1 to Length(Saying) do
      if (Saying[I] in ['a'..'z', 'A'..'Z']) and not (Saying[I] in Vowels) then
        Seen := Seen + [Saying[I]];
    if Seen * Vowels = [] then Inc(Total)
  end;
  WriteLn(Tries, ' ', Total)
end.
