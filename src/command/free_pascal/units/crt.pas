{ Turbo Pascal's Crt unit. Its variables go ahead of every call, since a program may assign them. }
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

uses RetroLink, RetroCalls;

var
  { How many times in a row the program has asked for a key, and made no other call. }
  Polls: LongInt;
  CallsAtLastPoll: LongInt;

procedure AssignCrt(var F: Text);
begin AssignScreen(F, True) end;

procedure ClrEol;
begin SendCrtVariables; RetroCalls.ClrEol end;

procedure ClrScr;
begin SendCrtVariables; RetroCalls.ClrScr end;

procedure Delay(Milliseconds: Word);
begin
  RetroCalls.Delay(Milliseconds);
  CatchUp
end;

procedure DelLine;
begin SendCrtVariables; RetroCalls.DelLine end;

procedure GotoXY(X, Y: Byte);
begin SendCrtVariables; RetroCalls.GotoXY(X, Y) end;

procedure HighVideo;
begin TextAttr := TextAttr or 8 end;

procedure InsLine;
begin SendCrtVariables; RetroCalls.InsLine end;

{ A loop that only asks would flood the pipe, so a batch of its polls is one wait for a key. }
function KeyPressed: Boolean;
const
  PollMicroseconds = 145;
  Batch = 100;
begin
  if CallsMade <> CallsAtLastPoll then Polls := 0;
  Inc(Polls);
  if Polls <= Batch then
    KeyPressed := WaitForKey(PollMicroseconds)
  else
    KeyPressed := (Polls mod Batch = 0) and WaitForKey(Batch * PollMicroseconds);
  if KeyPressed then Polls := 0;
  CallsAtLastPoll := CallsMade
end;

procedure LowVideo;
begin TextAttr := TextAttr and not 8 end;

procedure NormVideo;
begin TextAttr := LightGray end;

procedure NoSound;
begin RetroCalls.NoSound end;

function ReadKey: Char;
begin ReadKey := RetroCalls.ReadKey end;

procedure Sound(Hertz: Word);
begin RetroCalls.Sound(Hertz) end;

procedure TextBackground(Color: Byte);
begin TextAttr := TextAttr and $8F or (Color and 7) shl 4 end;

procedure TextColor(Color: Byte);
begin
  if Color > White then Color := Color and 15 or Blink;
  TextAttr := TextAttr and $70 or Color
end;

procedure TextMode(Mode: Word);
begin
  WindMin := 0;
  WindMax := RetroCalls.TextMode(Mode);
  if Hi(WindMax) > 24 then LastMode := Mode else LastMode := Lo(Mode);
  NormVideo
end;

function WhereX: Byte;
begin SendCrtVariables; WhereX := RetroCalls.WhereX end;

function WhereY: Byte;
begin SendCrtVariables; WhereY := RetroCalls.WhereY end;

procedure Window(X1, Y1, X2, Y2: Byte);
begin SendCrtVariables; RetroCalls.Window(X1, Y1, X2, Y2, WindMin, WindMax) end;

begin
  AssignCrt(Input);
  Reset(Input);
  AssignCrt(Output);
  Rewrite(Output)
end.
