{ Eight queens that do not attack each other, by backtracking.
  Try it with --explain --paused, or with --break 38. }
program Queens;

const
  Size = 8;

var
  Board: array[1..Size, 1..Size] of Boolean;
  IsSolved: Boolean;

{ Whether no queen in an earlier row attacks this square. }
function IsSafe(Row, Col: Integer): Boolean;
var
  R, C: Integer;
begin
  IsSafe := True;
  for R := 1 to Row - 1 do
    for C := 1 to Size do
      if Board[R, C] and ((C = Col) or (Abs(C - Col) = Row - R)) then
        IsSafe := False
end;

procedure Place(Row: Integer);
var
  Col: Integer;
begin
  if Row > Size then
  begin
    IsSolved := True;
    Exit
  end;

  for Col := 1 to Size do
    if IsSafe(Row, Col) then
    begin
      Board[Row, Col] := True;
      Place(Row + 1);
      if IsSolved then
        Exit;
      { That led nowhere, so the queen is taken back. }
      Board[Row, Col] := False
    end
end;

procedure Show;
var
  Row, Col: Integer;
begin
  for Row := 1 to Size do
  begin
    for Col := 1 to Size do
      if Board[Row, Col] then Write(' Q') else Write(' .');
    WriteLn
  end
end;

begin
  Place(1);
  Show
end.
