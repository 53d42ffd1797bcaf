{ A grid: Conway's game of life. }
program Life;
const
  Size = 60;
type
  Grid = array[0..Size + 1, 0..Size + 1] of Boolean;
var
  Old, Fresh: Grid;
  Generation, Row, Column: Integer;
  Alive: LongInt;

function Neighbours(var G: Grid; Row, Column: Integer): Integer;
var
  R, C, Count: Integer;
begin
  Count := 0;
  for R := Row - 1 to Row + 1 do
    for C := Column - 1 to Column + 1 do
      if G[R, C] then Inc(Count);
  if G[Row, Column] then Dec(Count);
  Neighbours := Count
end;

begin
  for Row := 1 to Size do
    for Column := 1 to Size do
      Old[Row, Column] := (Row * Row + 3 * Column + Row * Column) mod 7 < 3;

  for Generation := 1 to 800 do
  begin
    for Row := 1 to Size do
      for Column := 1 to Size do
      begin
        case Neighbours(Old, Row, Column) of
          2: Fresh[Row, Column] := Old[Row, Column];
          3: Fresh[Row, Column] := True
        else
          Fresh[Row, Column] := False
        end;
        if Fresh[Row, Column] then Inc(Alive)
      end;
    Old := Fresh
  end;
  WriteLn(Alive)
end.
