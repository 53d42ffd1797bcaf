{ Records behind var parameters: sorts a class by two keys, and moves particles. }
program Records;
const
  Count = 1500;
type
  Student = record
    Number, Mark: Integer;
    Points: LongInt;
    Name: string[11]
  end;
  List = array[1..Count] of Student;
  Particle = record
    X, Y, DX, DY: Integer
  end;
var
  Students: List;
  Particles: array[1..100] of Particle;
  Seed, Check: LongInt;
  Round, I: Integer;

function Next(Limit: Integer): Integer;
begin
  Seed := (Seed * 1103 + 12345) mod 65536;
  Next := Seed mod Limit
end;

function Before(var A, B: Student): Boolean;
begin
  Before := (A.Mark > B.Mark) or (A.Mark = B.Mark) and (A.Points > B.Points)
end;

procedure Exchange(var A, B: Student);
var
  Spare: Student;
begin
  Spare := A;
  A := B;
  B := Spare
end;

procedure Sort(var L: List; First, Last: Integer);
var
  I, J: Integer;
  Pivot: Student;
begin
  I := First;
  J := Last;
  Pivot := L[(First + Last) div 2];
  repeat
    while Before(L[I], Pivot) do Inc(I);
    while Before(Pivot, L[J]) do Dec(J);
    if I <= J then
    begin
      Exchange(L[I], L[J]);
      Inc(I);
      Dec(J)
    end
  until I > J;
  if First < J then Sort(L, First, J);
  if I < Last then Sort(L, I, Last)
end;

procedure Advance(var P: Particle);
begin
  P.X := P.X + P.DX;
  P.Y := P.Y + P.DY;
  if (P.X < 0) or (P.X > 639) then P.DX := -P.DX;
  if (P.Y < 0) or (P.Y > 479) then P.DY := -P.DY
end;

begin
  for I := 1 to 100 do
    with Particles[I] do
    begin
      X := Next(640);
      Y := Next(480);
      DX := Next(9) - 4;
      DY := Next(9) - 4
    end;

  for Round := 1 to 250 do
  begin
    for I := 1 to Count do
      with Students[I] do
      begin
        Number := I;
        Mark := Next(11);
        Points := Next(10000)
      end;
    Sort(Students, 1, Count);
    for I := 0 to 9999 do Advance(Particles[1 + I mod 100]);
    Check := Check + Students[Round].Points + Particles[1].X
  end;
  WriteLn(Check)
end.
