{ Matrices of six-byte reals: products, and Gauss's elimination. }
program Matrices;
const
  N = 40;
type
  Matrix = array[1..N, 1..N] of Real;
var
  A, B, C: Matrix;
  I, J, Round: Integer;
  Sum: Real;

procedure Multiply(var A, B, Product: Matrix);
var
  I, J, K: Integer;
  Sum: Real;
begin
  for I := 1 to N do
    for J := 1 to N do
    begin
      Sum := 0;
      for K := 1 to N do Sum := Sum + A[I, K] * B[K, J];
      Product[I, J] := Sum
    end
end;

procedure Eliminate;
var
  I, J, K: Integer;
  Factor: Real;
begin
  for K := 1 to N - 1 do
    for I := K + 1 to N do
      if Abs(C[K, K]) > 1E-6 then
      begin
        Factor := C[I, K] / C[K, K];
        for J := K to N do C[I, J] := C[I, J] - Factor * C[K, J]
      end
end;

begin
  for I := 1 to N do
    for J := 1 to N do
    begin
      A[I, J] := 1 / (I + J) + Ord(I = J);
      B[I, J] := Sqrt(I * J) / 50 + Ord(I = J)
    end;
  for Round := 1 to 250 do
  begin
    Multiply(A, B, C);
    Eliminate;
    Sum := Sum + C[N, N]
  end;
  WriteLn(Sum:0:3)
end.
