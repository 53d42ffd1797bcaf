{ Koch's curve: a line is four smaller ones, with a peak in the middle. }
program Curve;
uses Graph;

var
  Driver, Mode: Integer;
  X, Y: Real;

procedure Koch(Order: Integer; Size: Real; Angle: Integer);
var
  Third: Real;
begin
  if Order = 0 then
  begin
    X := X + Size * Cos(Angle * Pi / 180);
    Y := Y - Size * Sin(Angle * Pi / 180);
    LineTo(Round(X), Round(Y))
  end
  else
  begin
    Third := Size / 3;
    Koch(Order - 1, Third, Angle);
    Koch(Order - 1, Third, Angle + 60);
    Koch(Order - 1, Third, Angle - 60);
    Koch(Order - 1, Third, Angle)
  end
end;

begin
  Driver := Detect;
  InitGraph(Driver, Mode, '');
  SetLineStyle(SolidLn, 0, ThickWidth);
  X := 10;
  Y := GetMaxY * 3 div 4;
  MoveTo(Round(X), Round(Y));
  Koch(3, GetMaxX - 20, 0)
end.
