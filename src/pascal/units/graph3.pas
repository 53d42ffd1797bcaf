{ Turbo Pascal 3's CGA graphics and its turtle, drawn with Graph. There are no recordings of it. }
unit Graph3;

interface

uses Crt;

const
  North = 0; East = 90; South = 180; West = 270;

procedure GraphMode;
procedure GraphColorMode;
procedure HiRes;
procedure HiResColor(Color: Integer);
procedure Palette(Number: Integer);
procedure GraphBackground(Color: Integer);
procedure GraphWindow(X1, Y1, X2, Y2: Integer);
procedure ColorTable(C1, C2, C3, C4: Integer);
procedure Plot(X, Y, Color: Integer);
procedure Draw(X1, Y1, X2, Y2, Color: Integer);
procedure Arc(X, Y, Angle, Radius, Color: Integer);
procedure Circle(X, Y, Radius, Color: Integer);
function GetDotColor(X, Y: Integer): Integer;
procedure GetPic(var Buffer; X1, Y1, X2, Y2: Integer);
procedure PutPic(var Buffer; X, Y: Integer);
procedure FillScreen(Color: Integer);
procedure FillShape(X, Y, FillColor, BorderColor: Integer);
procedure FillPattern(X1, Y1, X2, Y2, Color: Integer);
procedure Pattern(var Rows);

procedure Back(Distance: Integer);
procedure ClearScreen;
procedure Forwd(Distance: Integer);
function Heading: Integer;
procedure HideTurtle;
procedure Home;
procedure NoWrap;
procedure PenDown;
procedure PenUp;
procedure SetHeading(Angle: Integer);
procedure SetPenColor(Color: Integer);
procedure SetPosition(X, Y: Integer);
procedure ShowTurtle;
procedure TurnLeft(Angle: Integer);
procedure TurnRight(Angle: Integer);
procedure TurtleDelay(Milliseconds: Integer);
function TurtleThere: Boolean;
procedure TurtleWindow(X, Y, Width, Height: Integer);
procedure Wrap;
function Xcor: Integer;
function Ycor: Integer;

implementation

uses Graph;

type
  { What GetPic stores: the bits of a pixel and the size, and then an image of Graph's. }
  Picture = record
    Bits, LastColumn, LastRow: Integer
  end;

const
  { A colour of -1 changes each pixel through this table. }
  Table: array[0..3] of Integer = (3, 2, 1, 0);

var
  Brush: FillPatternType;
  { The turtle's place counts from the middle of its window, with Y upwards. }
  TurtleX, TurtleY: Real;
  Direction, PenColor, Pause, MiddleX, MiddleY, HalfWidth, HalfHeight: Integer;
  PenIsUp, Wraps, IsShown: Boolean;

procedure Enter(Mode: Integer);
var
  Driver: Integer;
begin
  Driver := CGA;
  InitGraph(Driver, Mode, '');
  DirectVideo := False;
  WindMin := 0;
  WindMax := 24 shl 8 + GetMaxX div 8;
  PenColor := GetMaxColor;
  IsShown := False;
  TurtleWindow(GetMaxX div 2, 99, GetMaxX + 1, 200);
  Home
end;

procedure GraphMode;
begin Enter(CGAC3) end;

procedure GraphColorMode;
begin Enter(CGAC2) end;

procedure HiRes;
begin Enter(CGAHi) end;

procedure HiResColor(Color: Integer);
begin SetBkColor(Color) end;

{ Graph has a mode for each palette, so the picture is carried over to that one. }
procedure Palette(Number: Integer);
const
  Modes: array[0..3] of Integer = (CGAC2, CGAC3, CGAC0, CGAC1);
var
  View: ViewPortType;
  Background, Size: Word;
  Saved: Pointer;
  Column, Row: Byte;
begin
  if GetMaxColor <> 3 then Exit;
  GetViewSettings(View);
  Background := GetBkColor;
  Column := WhereX;
  Row := WhereY;
  SetViewPort(0, 0, 319, 199, ClipOn);
  Size := ImageSize(0, 0, 319, 199);
  GetMem(Saved, Size);
  GetImage(0, 0, 319, 199, Saved^);

  SetGraphMode(Modes[Number and 3]);
  PutImage(0, 0, Saved^, CopyPut);
  FreeMem(Saved, Size);
  SetBkColor(Background);
  GotoXY(Column, Row);
  GraphWindow(View.X1, View.Y1, View.X2, View.Y2)
end;

procedure GraphBackground(Color: Integer);
begin SetBkColor(Color) end;

procedure GraphWindow(X1, Y1, X2, Y2: Integer);
begin SetViewPort(X1, Y1, X2, Y2, ClipOn) end;

procedure ColorTable(C1, C2, C3, C4: Integer);
begin Table[0] := C1; Table[1] := C2; Table[2] := C3; Table[3] := C4 end;

procedure Plot(X, Y, Color: Integer);
begin
  if Color = -1 then Color := Table[GetPixel(X, Y) and 3];
  PutPixel(X, Y, Color)
end;

procedure Draw(X1, Y1, X2, Y2, Color: Integer);
var
  Steps, Step: LongInt;
begin
  if Color <> -1 then
  begin
    SetColor(Color and GetMaxColor);
    Line(X1, Y1, X2, Y2);
    Exit
  end;

  Steps := Abs(LongInt(X2) - X1);
  if Abs(LongInt(Y2) - Y1) > Steps then Steps := Abs(LongInt(Y2) - Y1);
  Plot(X1, Y1, Color);
  for Step := 1 to Steps do
    Plot(X1 + Round((X2 - X1) / Steps * Step), Y1 + Round((Y2 - Y1) / Steps * Step), Color)
end;

{ It starts at the point, heading up, and bends to the right for a positive angle. }
procedure Arc(X, Y, Angle, Radius, Color: Integer);
begin
  SetColor(Color and GetMaxColor);
  if Angle >= 0 then
    Graph.Arc(X + Radius, Y, (540 - Angle mod 360) mod 360, 180, Radius)
  else
    Graph.Arc(X - Radius, Y, 0, -Angle, Radius)
end;

procedure Circle(X, Y, Radius, Color: Integer);
begin
  SetColor(Color and GetMaxColor);
  Ellipse(X, Y, 0, 360, Radius, Radius)
end;

function GetDotColor(X, Y: Integer): Integer;
var
  View: ViewPortType;
begin
  GetViewSettings(View);
  if (X < 0) or (Y < 0) or (X > View.X2 - View.X1) or (Y > View.Y2 - View.Y1) then
    GetDotColor := -1
  else
    GetDotColor := GetPixel(X, Y)
end;

procedure GetPic(var Buffer; X1, Y1, X2, Y2: Integer);
var
  Stored: Picture absolute Buffer;
begin
  Stored.Bits := (GetMaxColor + 1) div 2;
  GetImage(X1, Y1, X2, Y2, Stored.LastColumn)
end;

{ The point is the picture's bottom left corner. }
procedure PutPic(var Buffer; X, Y: Integer);
var
  Stored: Picture absolute Buffer;
begin PutImage(X, Y - Stored.LastRow, Stored.LastColumn, CopyPut) end;

procedure FillScreen(Color: Integer);
var
  Y: Integer;
begin for Y := 0 to 199 do Draw(0, Y, GetMaxX, Y, Color) end;

procedure FillShape(X, Y, FillColor, BorderColor: Integer);
begin
  SetFillStyle(SolidFill, FillColor and GetMaxColor);
  FloodFill(X, Y, BorderColor and GetMaxColor)
end;

{ The pattern's gaps leave the screen as it is. }
procedure FillPattern(X1, Y1, X2, Y2, Color: Integer);
var
  X, Y: Integer;
begin
  for Y := Y1 to Y2 do
    for X := X1 to X2 do
      if Odd(Brush[1 + (Y2 - Y) and 7] shr ((X - X1) and 7)) then Plot(X, Y, Color)
end;

procedure Pattern(var Rows);
begin Move(Rows, Brush, SizeOf(Brush)) end;

{ The turtle is a triangle that flips the pixels under it, so drawing it again takes it away. }
procedure FlipTurtle;
const
  Corners: array[0..3] of Integer = (0, 140, 220, 0);
var
  Shape: array[0..3] of PointType;
  Corner: Integer;
begin
  if not TurtleThere then Exit;
  for Corner := 0 to 3 do
  begin
    Shape[Corner].X := MiddleX + Xcor + Round(5 * Sin((Direction + Corners[Corner]) * Pi / 180));
    Shape[Corner].Y := MiddleY - Ycor - Round(5 * Cos((Direction + Corners[Corner]) * Pi / 180))
  end;
  SetColor(GetMaxColor);
  SetWriteMode(XorPut);
  DrawPoly(4, Shape);
  SetWriteMode(CopyPut)
end;

procedure PlaceTurtle(X, Y: Real; Angle: Integer);
begin
  FlipTurtle;
  TurtleX := X;
  TurtleY := Y;
  Direction := (Angle mod 360 + 360) mod 360;
  FlipTurtle
end;

procedure Back(Distance: Integer);
begin Forwd(-Distance) end;

procedure ClearScreen;
begin
  FlipTurtle;
  ClearViewPort;
  FlipTurtle;
  Home
end;

{ Brings a coordinate that has left the window back in at its other side. }
function Wrapped(Place: Real; Half: Integer): Real;
begin
  if Place > Half then Place := Place - 2 * Half;
  if Place < -Half then Place := Place + 2 * Half;
  Wrapped := Place
end;

procedure Forwd(Distance: Integer);
var
  Across, Up: Real;
  Step: Integer;
begin
  Across := Sin(Direction * Pi / 180);
  Up := Cos(Direction * Pi / 180);
  if Distance < 0 then begin Across := -Across; Up := -Up end;

  FlipTurtle;
  for Step := 0 to Abs(Distance) do
  begin
    if Step > 0 then begin TurtleX := TurtleX + Across; TurtleY := TurtleY + Up end;
    if Wraps then begin TurtleX := Wrapped(TurtleX, HalfWidth); TurtleY := Wrapped(TurtleY, HalfHeight) end;
    if not PenIsUp and (Abs(Xcor) <= HalfWidth) and (Abs(Ycor) <= HalfHeight) then
      Plot(MiddleX + Xcor, MiddleY - Ycor, PenColor)
  end;
  FlipTurtle;
  Delay(Pause)
end;

function Heading: Integer;
begin Heading := Direction end;

procedure HideTurtle;
begin FlipTurtle; IsShown := False end;

procedure Home;
begin PlaceTurtle(0, 0, North) end;

procedure NoWrap;
begin Wraps := False end;

procedure PenDown;
begin PenIsUp := False end;

procedure PenUp;
begin PenIsUp := True end;

procedure SetHeading(Angle: Integer);
begin PlaceTurtle(TurtleX, TurtleY, Angle) end;

procedure SetPenColor(Color: Integer);
begin PenColor := Color end;

procedure SetPosition(X, Y: Integer);
begin PlaceTurtle(X, Y, Direction) end;

procedure ShowTurtle;
begin HideTurtle; IsShown := True; FlipTurtle end;

procedure TurnLeft(Angle: Integer);
begin SetHeading(Direction - Angle mod 360) end;

procedure TurnRight(Angle: Integer);
begin SetHeading(Direction + Angle mod 360) end;

procedure TurtleDelay(Milliseconds: Integer);
begin Pause := Milliseconds end;

function TurtleThere: Boolean;
begin TurtleThere := IsShown and (Abs(Xcor) <= HalfWidth) and (Abs(Ycor) <= HalfHeight) end;

procedure TurtleWindow(X, Y, Width, Height: Integer);
begin
  FlipTurtle;
  MiddleX := X;
  MiddleY := Y;
  HalfWidth := Width div 2;
  HalfHeight := Height div 2;
  FlipTurtle
end;

procedure Wrap;
begin Wraps := True end;

function Xcor: Integer;
begin Xcor := Round(TurtleX) end;

function Ycor: Integer;
begin Ycor := Round(TurtleY) end;

end.
