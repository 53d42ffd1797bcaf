program Snake;
{ Steer the snake to the hearts with the arrow keys. Esc ends the game.
  It is plain Turbo Pascal, and runs on a CGA, an EGA or a VGA. }

uses Crt, Graph;

const
  Columns = 32;
  Rows = 20;
  MaxLength = 640;
  Esc = #27;
  { An arrow key gives #0 and then one of these. }
  KeyUp = #72; KeyLeft = #75; KeyRight = #77; KeyDown = #80;

type
  Place = record X, Y: Integer end;

var
  Body: array[1..MaxLength] of Place;    { the head comes first }
  Len, Score: Integer;
  Heading, Heart: Place;
  CellW, CellH: Integer;
  Crashed, Quit: Boolean;

procedure StartGraphics;
var
  Driver, Mode, Error: Integer;
begin
  Driver := Detect;
  InitGraph(Driver, Mode, 'C:\BP\BGI');
  Error := GraphResult;
  if Error <> grOk then
  begin
    WriteLn(GraphErrorMsg(Error));
    Halt(1)
  end;
  { The field has a cell of margin all round, and a row for the score. }
  CellW := (GetMaxX + 1) div (Columns + 2);
  CellH := (GetMaxY + 1) div (Rows + 3);
  SetTextJustify(CenterText, CenterText)
end;

procedure Paint(P: Place; Color: Word);
begin
  SetFillStyle(SolidFill, Color);
  Bar(P.X * CellW, (P.Y + 1) * CellH, (P.X + 1) * CellW - 2, (P.Y + 2) * CellH - 2)
end;

function OnSnake(P: Place): Boolean;
var
  I: Integer;
begin
  OnSnake := False;
  for I := 1 to Len do
    if (Body[I].X = P.X) and (Body[I].Y = P.Y) then OnSnake := True
end;

procedure PlaceHeart;
var
  Digits: string[6];
begin
  repeat
    Heart.X := 1 + Random(Columns);
    Heart.Y := 1 + Random(Rows)
  until not OnSnake(Heart);
  SetColor(LightRed);
  SetTextStyle(DefaultFont, HorizDir, 1 + CellH div 18);
  OutTextXY(Heart.X * CellW + CellW div 2 - 2, (Heart.Y + 1) * CellH + CellH div 2, #3);
  Str(Score, Digits);
  SetFillStyle(EmptyFill, Black);
  Bar(0, 0, GetMaxX, 2 * CellH - 4);
  SetColor(Yellow);
  OutTextXY(GetMaxX div 2, CellH - 1, 'SNAKE   Score ' + Digits + '   Esc quits')
end;

procedure NewGame;
var
  I: Integer;
begin
  SetColor(LightCyan);
  Rectangle(CellW - 2, 2 * CellH - 2, (Columns + 1) * CellW, (Rows + 2) * CellH);
  Len := 4;
  for I := 1 to Len do
  begin
    Body[I].X := 6 - I;
    Body[I].Y := Rows div 2;
    Paint(Body[I], LightGreen)
  end;
  Heading.X := 1;
  Heading.Y := 0;
  Score := 0;
  Crashed := False;
  Quit := False;
  PlaceHeart
end;

{ A snake cannot turn back on itself. }
procedure Turn(DX, DY: Integer);
begin
  if (DX <> -Heading.X) or (DY <> -Heading.Y) then
  begin
    Heading.X := DX;
    Heading.Y := DY
  end
end;

procedure Steer;
begin
  if KeyPressed then
    case ReadKey of
      Esc: Quit := True;
      #0: case ReadKey of
            KeyUp: Turn(0, -1);
            KeyDown: Turn(0, 1);
            KeyLeft: Turn(-1, 0);
            KeyRight: Turn(1, 0)
          end
    end
end;

procedure Crawl;
var
  Head: Place;
  Eats: Boolean;
begin
  Head.X := Body[1].X + Heading.X;
  Head.Y := Body[1].Y + Heading.Y;
  Crashed := not (Head.X in [1..Columns]) or not (Head.Y in [1..Rows]) or OnSnake(Head);
  if Crashed then Exit;
  Eats := (Head.X = Heart.X) and (Head.Y = Heart.Y) and (Len < MaxLength - 1);
  if Eats then Inc(Len) else Paint(Body[Len], Black);
  Move(Body[1], Body[2], (Len - 1) * SizeOf(Place));
  Body[1] := Head;
  Paint(Head, LightGreen);
  if Eats then
  begin
    Inc(Score);
    Sound(880);
    PlaceHeart;
    NoSound
  end
end;

begin
  Randomize;
  StartGraphics;
  NewGame;
  repeat
    Delay(150);
    Steer;
    Crawl
  until Crashed or Quit;
  if Crashed then
  begin
    SetColor(White);
    SetTextStyle(TriplexFont, HorizDir, 4);
    OutTextXY(GetMaxX div 2, GetMaxY div 3, 'Game over');
    repeat until ReadKey in [Esc, #13]
  end;
  CloseGraph;
  WriteLn('Score ', Score, ', with the head at ', Body[1].X, ',', Body[1].Y)
end.
