{ Long arithmetic in arrays: a factorial, a Fibonacci number, and digits of pi. }
program Digits;
const
  Places = 12000;
type
  Number = record
    Length: Integer;
    Digit: array[1..Places] of Byte
  end;
var
  A, B: Number;
  Rest: array[1..5000] of Integer;
  I, J: Integer;
  Carry, Value, Sum: LongInt;

procedure Times(var N: Number; Factor: Integer);
var
  I: Integer;
  Carry: LongInt;
begin
  Carry := 0;
  for I := 1 to N.Length do
  begin
    Carry := Carry + LongInt(N.Digit[I]) * Factor;
    N.Digit[I] := Carry mod 10;
    Carry := Carry div 10
  end;
  while Carry > 0 do
  begin
    Inc(N.Length);
    N.Digit[N.Length] := Carry mod 10;
    Carry := Carry div 10
  end
end;

procedure Plus(var N, Other: Number);
var
  I, Carry: Integer;
begin
  if Other.Length > N.Length then N.Length := Other.Length;
  Carry := 0;
  for I := 1 to N.Length do
  begin
    Carry := Carry + N.Digit[I] + Other.Digit[I];
    N.Digit[I] := Carry mod 10;
    Carry := Carry div 10
  end;
  if Carry > 0 then
  begin
    Inc(N.Length);
    N.Digit[N.Length] := Carry
  end
end;

procedure SetToOne(var N: Number);
begin
  FillChar(N, SizeOf(N), 0);
  N.Length := 1;
  N.Digit[1] := 1
end;

begin
  SetToOne(A);
  for I := 2 to 2200 do Times(A, I);
  Write(A.Length, ' ');

  SetToOne(A);
  SetToOne(B);
  for I := 1 to 4000 do
  begin
    Plus(A, B);
    Plus(B, A)
  end;
  Write(B.Length, ' ');

  for I := 1 to 5000 do Rest[I] := 2;
  for J := 1 to 1200 do
  begin
    Carry := 0;
    for I := 5000 downto 1 do
    begin
      Value := 10 * LongInt(Rest[I]) + Carry * I;
      Rest[I] := Value mod (2 * I - 1);
      Carry := Value div (2 * I - 1)
    end;
    Rest[1] := Carry mod 10;
    Sum := Sum + Carry div 10
  end;
  WriteLn(Sum)
end.
