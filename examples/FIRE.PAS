{ A fire in mode 13h. Each frame writes all 64,000 pixels through Mem. Any key ends it. }
program Fire;
uses Crt, Dos;

const
  Width = 320;
  Height = 200;

var
  { The heat of each block of 2x2 pixels, with two rows of embers under the screen. }
  Heat: array[0..(Width div 2) * (Height div 2 + 2)] of Byte;
  { The heat of a block, by the sum of the four that are under it. }
  Cooled: array[0..4 * 255] of Byte;

procedure SetMode(Mode: Byte);
var
  R: Registers;
begin
  R.AX := Mode;
  Intr($10, R)
end;

{ From black through red and yellow to white. }
procedure SetColors;
var
  Color, Start, Level: Integer;
begin
  Port[$3C8] := 0;
  for Color := 0 to 255 do
    for Start := 0 to 2 do
    begin
      Level := Color - 56 * Start;
      if Level < 0 then Level := 0;
      if Level > 63 then Level := 63;
      Port[$3C9] := Level
    end
end;

procedure SetCooling;
var
  Sum: Integer;
begin
  for Sum := 8 to High(Cooled) do Cooled[Sum] := (Sum - 8) div 4
end;

procedure Burn;
const
  Row = Width div 2;
  Embers = Row * (Height div 2);
var
  At: Integer;
begin
  for At := Embers to High(Heat) do Heat[At] := 255 * Ord(Random(5) < 3);
  for At := 0 to Embers - 1 do
    Heat[At] := Cooled[Heat[At + Row - 1] + Heat[At + Row] + Heat[At + Row + 1] + Heat[At + 2 * Row]]
end;

procedure Show;
var
  Y, At, Pixel, Color: Word;
begin
  repeat until Port[$3DA] and 8 = 0;
  repeat until Port[$3DA] and 8 <> 0;

  for Y := 0 to Height div 2 - 1 do
  begin
    Pixel := Y * 2 * Width;
    for At := Y * (Width div 2) to (Y + 1) * (Width div 2) - 1 do
    begin
      Color := Heat[At];
      Mem[$A000:Pixel] := Color;
      Mem[$A000:Pixel + 1] := Color;
      Mem[$A000:Pixel + Width] := Color;
      Mem[$A000:Pixel + (Width + 1)] := Color;
      Inc(Pixel, 2)
    end
  end
end;

begin
  SetMode($13);
  SetCooling;
  SetColors;
  repeat
    Burn;
    Show
  until KeyPressed;
  SetMode(3)
end.
