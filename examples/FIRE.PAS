{ A fire in mode 13h. Each frame writes all 64,000 pixels through Mem. Any key ends it. }
program Fire;
uses Crt, Dos;

const
  Width = 320;
  Height = 200;

var
  { The heat of each block of 2x2 pixels, with two rows of embers under the screen. }
  Heat: array[0..(Width div 2) * (Height div 2 + 2)] of Byte;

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

procedure Burn;
const
  Row = Width div 2;
  Embers = Row * (Height div 2);
var
  At, Sum: Integer;
begin
  for At := Embers to High(Heat) do Heat[At] := 255 * Ord(Random(5) < 3);
  for At := 0 to Embers - 1 do
  begin
    Sum := Heat[At + Row - 1] + Heat[At + Row] + Heat[At + Row + 1] + Heat[At + 2 * Row];
    if Sum > 8 then Heat[At] := (Sum - 8) shr 2 else Heat[At] := 0
  end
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
  SetColors;
  repeat
    Burn;
    Show
  until KeyPressed;
  SetMode(3)
end.
