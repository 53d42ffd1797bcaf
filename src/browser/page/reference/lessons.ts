// The examples of the reference. They have no words, so they serve every language.

import type { Topic } from "./topics";

function program(statements: string, variables = "", unit = "", constant = ""): string {
  const parts = [
    "program Demo;",
    unit && `uses ${unit};`,
    constant && `const\n  ${constant};`,
    variables && `var\n  ${variables};`,
    `begin\n${statements.replace(/^(?=.)/gm, "  ")}\nend.\n`,
  ];
  return parts.filter(Boolean).join("\n");
}

function drawing(statements: string, variables = "", constant = ""): string {
  const whole = `Driver := Detect;\nInitGraph(Driver, Mode, '');\n\n${statements}\n\nReadLn;\nCloseGraph`;
  return program(
    whole,
    ["Driver, Mode: Integer", variables].filter(Boolean).join(";\n  "),
    "Graph",
    constant,
  );
}

export const LESSONS: Partial<Record<Topic, string>> = {
  InitGraph: drawing(`Rectangle(0, 0, GetMaxX, GetMaxY);
OutTextXY(10, 10, GetModeName(Mode));`),
  ClearDevice: drawing(`Bar(0, 0, 300, 190);
ClearDevice;
Circle(160, 100, 60);`),
  SetColor: drawing(
    `for C := 1 to GetMaxColor do
begin
  SetColor(C);
  Circle(160, 100, 6 * C)
end;`,
    "C: Integer",
  ),
  SetBkColor: drawing(`Circle(160, 100, 60);
SetBkColor(Blue);`),
  PutPixel: drawing(
    `for I := 1 to 2000 do
  PutPixel(Random(GetMaxX), Random(GetMaxY), 1 + Random(GetMaxColor));`,
    "I: Integer",
  ),
  Line: drawing(
    `for X := 0 to 30 do
  Line(10 * X, 0, 0, 190 - 6 * X);`,
    "X: Integer",
  ),
  LineTo: drawing(`MoveTo(60, 160);
LineTo(160, 30);
LineRel(100, 130);
LineTo(60, 160);`),
  Rectangle: drawing("Rectangle(40, 30, 280, 170);"),
  Bar: drawing(`SetFillStyle(SolidFill, Green);
Bar(40, 30, 280, 170);`),
  Bar3D: drawing(
    `SetFillStyle(SolidFill, Cyan);
for I := 1 to 4 do
  Bar3D(60 * I, 180 - 35 * I, 60 * I + 30, 180, 12, TopOn);`,
    "I: Integer",
  ),
  Circle: drawing("Circle(160, 100, 80);"),
  Arc: drawing(`Circle(160, 100, 80);
Arc(160, 100, 200, 340, 50);`),
  Ellipse: drawing(`Ellipse(160, 100, 0, 360, 140, 50);
Ellipse(160, 100, 0, 180, 60, 90);`),
  FillEllipse: drawing(`SetFillStyle(SolidFill, Red);
FillEllipse(160, 100, 120, 60);`),
  PieSlice: drawing(`SetFillStyle(SolidFill, Yellow);
PieSlice(160, 100, 30, 330, 80);`),
  Sector: drawing(`SetFillStyle(HatchFill, Green);
Sector(160, 100, 0, 270, 140, 70);`),
  GetArcCoords: drawing(
    `Arc(160, 100, 20, 200, 80);
GetArcCoords(Ends);
Line(Ends.XStart, Ends.YStart, Ends.XEnd, Ends.YEnd);`,
    "Ends: ArcCoordsType",
  ),
  DrawPoly: drawing(
    `P[1].X := 60;  P[1].Y := 160;
P[2].X := 160; P[2].Y := 30;
P[3].X := 260; P[3].Y := 160;
P[4] := P[1];
DrawPoly(4, P);`,
    "P: array[1..4] of PointType",
  ),
  FillPoly: drawing(
    `P[1].X := 60;  P[1].Y := 160;
P[2].X := 160; P[2].Y := 30;
P[3].X := 260; P[3].Y := 160;
SetFillStyle(SolidFill, Red);
FillPoly(3, P);`,
    "P: array[1..3] of PointType",
  ),
  FloodFill: drawing(`SetColor(White);
Circle(130, 100, 70);
Circle(190, 100, 70);
SetFillStyle(SolidFill, Green);
FloodFill(160, 100, White);`),
  SetFillStyle: drawing(
    `for Style := EmptyFill to CloseDotFill do
begin
  SetFillStyle(Style, Cyan);
  Bar3D(26 * Style, 40, 26 * Style + 24, 160, 0, TopOff)
end;`,
    "Style: Integer",
  ),
  SetFillPattern: drawing(
    `SetFillPattern(Hearts, Red);
Bar(40, 32, 279, 167);`,
    "",
    "Hearts: FillPatternType = ($00, $6C, $FE, $FE, $7C, $38, $10, $00)",
  ),
  SetLineStyle: drawing(
    `for Style := SolidLn to DashedLn do
begin
  SetLineStyle(Style, 0, ThickWidth);
  Line(20, 40 + 40 * Style, 300, 40 + 40 * Style)
end;`,
    "Style: Integer",
  ),
  SetWriteMode: drawing(`Bar(100, 60, 220, 140);
SetWriteMode(XorPut);
Line(0, 100, 319, 100);`),
  OutTextXY: drawing(
    `Str(6 * 7, S);
OutTextXY(100, 90, '6 * 7 = ' + S);`,
    "S: string",
  ),
  SetTextStyle: drawing(
    `for Font := DefaultFont to GothicFont do
begin
  SetTextStyle(Font, HorizDir, 4);
  OutTextXY(20, 38 * Font, 'Pascal')
end;`,
    "Font: Integer",
  ),
  SetTextJustify: drawing(`SetTextJustify(CenterText, CenterText);
OutTextXY(GetMaxX div 2, GetMaxY div 2, 'Pascal');`),
  GetImage: drawing(
    `FillEllipse(20, 20, 18, 18);
Size := ImageSize(0, 0, 40, 40);
GetMem(Image, Size);
GetImage(0, 0, 40, 40, Image^);
PutImage(140, 80, Image^, CopyPut);
FreeMem(Image, Size);`,
    `Image: Pointer;
  Size: Word`,
  ),
  SetViewPort: drawing(`Rectangle(99, 49, 221, 151);
SetViewPort(100, 50, 220, 150, ClipOn);
Circle(0, 0, 80);`),
  SetActivePage: drawing(`SetGraphMode(1);
SetActivePage(1);
Circle(160, 100, 80);
SetVisualPage(1);`),
  SetPalette: drawing(`SetFillStyle(SolidFill, Blue);
Bar(40, 30, 280, 170);
SetPalette(Blue, EGAYellow);`),
  SetRGBPalette: drawing(
    `for C := 1 to 15 do
begin
  SetPalette(C, C);
  SetRGBPalette(C, 4 * C, 2 * C, 0);
  SetFillStyle(SolidFill, C);
  Bar(20 * C, 30, 20 * C + 19, 170)
end;`,
    "C: Integer",
  ),
  Write: program(`WriteLn(Pi);
WriteLn(Pi:8:2);
WriteLn('[', 42:6, ']')`),
  Read: program(
    `Write('A B? ');
ReadLn(A, B);
WriteLn(A + B)`,
    "A, B: Integer",
  ),
  Random: program(
    `Randomize;
for I := 1 to 10 do
  Write(1 + Random(6):2)`,
    "I: Integer",
  ),
  LongInt: program(
    `A := 300;
WriteLn(LongInt(A) * A)`,
    "A: Integer",
  ),
  Round: program("WriteLn(Round(2.5), ' ', Trunc(2.9), ' ', Round(-2.5))"),
  Sin: program("WriteLn(Sin(30 * Pi / 180):0:3)"),
  Exp: program("WriteLn(Exp(10 * Ln(2)):0:0)"),
  Copy: program("WriteLn(Copy('Turbo Pascal', 7, 3))"),
  Pos: program("WriteLn(Pos('Pas', 'Turbo Pascal'), ' ', Pos('C', 'Turbo Pascal'))"),
  Delete: program(
    `S := 'Turbo Pascal';
Delete(S, 1, 6);
WriteLn(S)`,
    "S: string",
  ),
  Str: program(
    `Str(Pi:0:3, S);
WriteLn(S, ' ', Length(S))`,
    "S: string",
  ),
  Val: program(
    `Val('123', N, Code);
WriteLn(N, ' ', Code);
Val('12x', N, Code);
WriteLn(Code)`,
    "N, Code: Integer",
  ),
  FillChar: program(
    `FillChar(A, SizeOf(A), 1);
WriteLn(A[1]);
FillChar(A, SizeOf(A), 0);
WriteLn(A[1])`,
    "A: array[1..5] of Integer",
  ),
  New: program(
    `New(P);
P^ := 42;
WriteLn(P^);
Dispose(P);
P := nil`,
    "P: ^Integer",
  ),
  Assign: program(
    `Assign(F, 'DATA.TXT');
Rewrite(F);
WriteLn(F, 'Pascal');
Close(F);

Reset(F);
while not Eof(F) do
begin
  ReadLn(F, S);
  WriteLn(S)
end;
Close(F)`,
    `F: Text;
  S: string`,
  ),
  IOResult: program(
    `Assign(F, 'NONE.TXT');
{$I-} Reset(F); {$I+}
WriteLn(IOResult)`,
    "F: Text",
  ),
  Seek: program(
    `Assign(F, 'DATA.DAT');
Rewrite(F);
for N := 10 to 15 do
  Write(F, N);
Seek(F, 2);
Read(F, N);
WriteLn(N, ' ', FileSize(F));
Close(F)`,
    `F: file of Integer;
  N: Integer`,
  ),
  case: program(
    `for C := '8' to 'B' do
  case C of
    '0'..'9': WriteLn(C, ' 0-9');
    'A'..'Z': WriteLn(C, ' A-Z')
  else
    WriteLn(C)
  end`,
    "C: Char",
  ),
  for: program(
    `for I := 5 downto 1 do
  WriteLn(I)`,
    "I: Integer",
  ),
  GotoXY: program(
    `ClrScr;
for I := 1 to 20 do
begin
  GotoXY(3 * I, I);
  Write('*')
end`,
    "I: Integer",
    "Crt",
  ),
  TextColor: program(
    `TextBackground(Blue);
ClrScr;
for C := Black to White do
begin
  TextColor(C);
  WriteLn('Pascal ', C)
end`,
    "C: Integer",
    "Crt",
  ),
  Window: program(
    `Window(20, 5, 60, 15);
TextBackground(Red);
ClrScr;
Write('(1, 1)')`,
    "",
    "Crt",
  ),
  Sound: program(
    `Write('440 Hz');
Sound(440);
Delay(500);
NoSound`,
    "",
    "Crt",
  ),
  KeyPressed: program(
    `repeat
  Write('.');
  Delay(100)
until KeyPressed;
WriteLn(Ord(ReadKey))`,
    "",
    "Crt",
  ),
  ReadKey: program(
    `repeat
  Key := ReadKey;
  if Key = #0 then
    WriteLn('#0 #', Ord(ReadKey))
  else
    WriteLn('#', Ord(Key))
until Key = #13`,
    "Key: Char",
    "Crt",
  ),
  GetTime: program(
    `GetTime(H, M, S, Hundredths);
WriteLn(H, ':', M div 10, M mod 10)`,
    "H, M, S, Hundredths: Word",
    "Dos",
  ),
  FindFirst: program(
    `FindFirst('*.*', AnyFile, Found);
while DosError = 0 do
begin
  WriteLn(Found.Name:12, Found.Size:8);
  FindNext(Found)
end`,
    "Found: SearchRec",
    "Dos",
  ),
};
