{ Turbo Pascal's Crt unit. Its variables go with every call, since a program may assign them. }
unit Crt;
{$mode fpc}{$S-}{$R-}{$Q-}

interface

uses RetroScreen;

const
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256;
  C40 = CO40; C80 = CO80;
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128;

var
  TextAttr: Byte absolute Attribute;
  WindMin: Word absolute WindowMin;
  WindMax: Word absolute WindowMax;
  DirectVideo: Boolean absolute Direct;
  LastMode: Word = CO80;
  { Assigning these three has no effect. }
  CheckBreak: Boolean = True;
  CheckEOF: Boolean = False;
  CheckSnow: Boolean = False;

procedure AssignCrt(var F: Text);
procedure ClrEol;
procedure ClrScr;
procedure Delay(Milliseconds: Word);
procedure DelLine;
procedure GotoXY(X, Y: Byte);
procedure HighVideo;
procedure InsLine;
function KeyPressed: Boolean;
procedure LowVideo;
procedure NormVideo;
procedure NoSound;
function ReadKey: Char;
procedure Sound(Hertz: Word);
procedure TextBackground(Color: Byte);
procedure TextColor(Color: Byte);
procedure TextMode(Mode: Word);
function WhereX: Byte;
function WhereY: Byte;
procedure Window(X1, Y1, X2, Y2: Byte);

implementation

uses RetroLink;

var
  Columns: Byte = 80;
  Rows: Byte = 25;
  { The second half of a special key, which the next ReadKey gives. }
  ScanCode: Char = #0;

procedure SendText(Call, X, Y: LongInt);
begin Send(Call, [TextAttr, WindMin, WindMax, Ord(DirectVideo), X, Y]) end;

function AskText(Call: LongInt): LongInt;
begin AskText := Ask(Call, [TextAttr, WindMin, WindMax, Ord(DirectVideo)]) end;

procedure AssignCrt(var F: Text);
begin AssignScreen(F, True) end;

procedure ClrEol;
begin SendText(callClrEol, 0, 0) end;

procedure ClrScr;
begin SendText(callClrScr, 0, 0) end;

procedure Delay(Milliseconds: Word);
begin
  Send(callDelay, [Milliseconds]);
  Ask(callSync, [])
end;

procedure DelLine;
begin SendText(callDelLine, 0, 0) end;

procedure GotoXY(X, Y: Byte);
begin SendText(callGotoXY, X, Y) end;

procedure HighVideo;
begin TextAttr := TextAttr or 8 end;

procedure InsLine;
begin SendText(callInsLine, 0, 0) end;

function KeyPressed: Boolean;
begin
  KeyPressed := ScanCode <> #0;
  if IdlePolls > 0 then
    Dec(IdlePolls)
  else if ScanCode = #0 then
  begin
    KeyPressed := Ask(callKeyPressed, []) = 1;
    IdlePolls := Numbers[1]
  end
end;

procedure LowVideo;
begin TextAttr := TextAttr and not 8 end;

procedure NormVideo;
begin TextAttr := LightGray end;

procedure NoSound;
begin end;

function ReadKey: Char;
begin
  ReadKey := ScanCode;
  ScanCode := #0;
  if ReadKey <> #0 then Exit;
  AskText(callReadKey);
  ReadKey := Chr(Bytes[0]);
  if ByteCount = 2 then ScanCode := Chr(Bytes[1])
end;

procedure Sound(Hertz: Word);
begin end;

procedure TextBackground(Color: Byte);
begin TextAttr := TextAttr and $8F or (Color and 7) shl 4 end;

procedure TextColor(Color: Byte);
begin
  if Color > White then Color := Color and 15 or Blink;
  TextAttr := TextAttr and $70 or Color
end;

procedure TextMode(Mode: Word);
begin
  Columns := Ask(callTextMode, [Mode]) + 1;
  Rows := Numbers[1] + 1;
  if Rows > 25 then LastMode := Mode else LastMode := Lo(Mode);
  NormVideo;
  Window(1, 1, Columns, Rows)
end;

function WhereX: Byte;
begin WhereX := AskText(callWhere) end;

function WhereY: Byte;
begin
  AskText(callWhere);
  WhereY := Numbers[1]
end;

procedure Window(X1, Y1, X2, Y2: Byte);
begin
  if (X1 < 1) or (X1 > X2) or (X2 > Columns) or (Y1 < 1) or (Y1 > Y2) or (Y2 > Rows) then Exit;
  WindMin := (Y1 - 1) shl 8 + X1 - 1;
  WindMax := (Y2 - 1) shl 8 + X2 - 1;
  GotoXY(1, 1)
end;

begin
  AssignCrt(Input);
  Reset(Input);
  AssignCrt(Output);
  Rewrite(Output)
end.
