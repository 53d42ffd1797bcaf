{ A contest's tables: shortest paths, a knapsack, a common subsequence, and an insertion sort. }
program Paths;
const
  Towns = 90;
var
  Distance: array[1..Towns, 1..Towns] of Integer;
  Best: array[0..5000] of LongInt;
  Seed, Check: LongInt;
  Round, I, J, K, Weight, Worth: Integer;

function Next(Limit: Integer): Integer;
begin
  Seed := (Seed * 1103 + 12345) mod 65536;
  Next := Seed div 7 mod Limit
end;

function Max(A, B: Integer): Integer;
begin
  if A > B then Max := A else Max := B
end;

function CommonLength: Integer;
var
  Table: array[0..60, 0..60] of Integer;
  One, Other: array[1..60] of Char;
  I, J: Integer;
begin
  FillChar(Table, SizeOf(Table), 0);
  for I := 1 to 60 do
  begin
    One[I] := Chr(65 + Next(4));
    Other[I] := Chr(65 + Next(4))
  end;
  for I := 1 to 60 do
    for J := 1 to 60 do
      if One[I] = Other[J] then
        Table[I, J] := Table[I - 1, J - 1] + 1
      else
        Table[I, J] := Max(Table[I - 1, J], Table[I, J - 1]);
  CommonLength := Table[60, 60]
end;

function Median: Integer;
var
  A: array[1..1001] of Integer;
  I, J, Value: Integer;
begin
  for I := 1 to 1001 do
  begin
    Value := Next(9000);
    J := I;
    while (J > 1) and (A[J - 1] > Value) do
    begin
      A[J] := A[J - 1];
      J := J - 1
    end;
    A[J] := Value
  end;
  Median := A[501]
end;

begin
  for Round := 1 to 12 do
  begin
    for I := 1 to Towns do
      for J := 1 to Towns do Distance[I, J] := 1 + Next(1000);
    for K := 1 to Towns do
      for I := 1 to Towns do
        for J := 1 to Towns do
          if Distance[I, K] + Distance[K, J] < Distance[I, J] then
            Distance[I, J] := Distance[I, K] + Distance[K, J];

    for I := 1 to 80 do
    begin
      Weight := 1 + Next(300);
      Worth := Next(1000);
      for J := 5000 downto Weight do
        if Best[J - Weight] + Worth > Best[J] then Best[J] := Best[J - Weight] + Worth
    end;

    for I := 1 to 60 do Check := Check + CommonLength;
    Check := Check + Distance[1, Towns] + Best[5000] + Median
  end;
  WriteLn(Check)
end.
