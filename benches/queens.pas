{ Backtracking: counts the ways to place the queens, and a knight's tours. }
program Queens;
const
  N = 11;
  Side = 5;
  DX: array[1..8] of Integer = (1, 2, 2, 1, -1, -2, -2, -1);
  DY: array[1..8] of Integer = (2, 1, -1, -2, -2, -1, 1, 2);
var
  Column: array[1..N] of Integer;
  Board: array[1..Side, 1..Side] of Integer;
  Solutions, Tours: LongInt;

function IsSafe(Row, Place: Integer): Boolean;
var
  R: Integer;
begin
  IsSafe := False;
  for R := 1 to Row - 1 do
    if (Column[R] = Place) or (Abs(Column[R] - Place) = Row - R) then Exit;
  IsSafe := True
end;

procedure PlaceQueen(Row: Integer);
var
  Place: Integer;
begin
  if Row > N then
    Inc(Solutions)
  else
    for Place := 1 to N do
      if IsSafe(Row, Place) then
      begin
        Column[Row] := Place;
        PlaceQueen(Row + 1)
      end
end;

procedure Leap(X, Y, Step: Integer);
var
  Way, U, V: Integer;
begin
  Board[X, Y] := Step;
  if Step = Side * Side then Inc(Tours);
  for Way := 1 to 8 do
  begin
    U := X + DX[Way];
    V := Y + DY[Way];
    if (U >= 1) and (U <= Side) and (V >= 1) and (V <= Side) then
      if Board[U, V] = 0 then Leap(U, V, Step + 1)
  end;
  Board[X, Y] := 0
end;

begin
  PlaceQueen(1);
  Leap(1, 1, 1);
  WriteLn(Solutions, ' ', Tours)
end.
