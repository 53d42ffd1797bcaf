{ A program may assign Crt's variables at any time, so they go ahead of each call to the screen. }
unit Crt;

interface

const
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256;
  C40 = CO40; C80 = CO80;
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128;

  { Assigning these three has no effect. }
  CheckBreak: Boolean = True;
  CheckEOF: Boolean = False;
  CheckSnow: Boolean = False;
  DirectVideo: Boolean = True;
  LastMode: Word = CO80;
  TextAttr: Byte = LightGray;
  WindMin: Word = 0;
  WindMax: Word = 24 shl 8 + 79;

procedure AssignCrt(var F: Text);
procedure ClrEol;
procedure ClrScr;
procedure Delay(Milliseconds: Word);
procedure DelLine;
procedure GotoXY(X, Y: Byte);
procedure HighVideo;
procedure InsLine;
function KeyPressed: Boolean; external 0;
procedure LowVideo;
procedure NormVideo;
procedure NoSound;
function ReadKey: Char;
procedure Sound(Hertz: Word);
procedure TextBackground(Color: Byte);
procedure TextColor(Color: Byte);
procedure TextMode(Mode: Integer);
function WhereX: Byte;
function WhereY: Byte;
procedure Window(X1, Y1, X2, Y2: Byte);

implementation

uses RetroCalls;

type
  { The start of Dos's TextRec. }
  TextDevice = record
    Handle, Mode, BufSize, Spare, BufPos, BufEnd: Word;
    BufPtr: PChar;
    OpenFunc, InOutFunc, FlushFunc, CloseFunc: Pointer
  end;

const
  SpeakerCount = $42;
  TimerCommand = $43;
  SpeakerGate = $61;

function ReadKeyboard(var F: TextDevice): Integer; external;
procedure Wait(Milliseconds: Word); external;
function WaitForKey: Char; external;

procedure SendVariables;
begin UseCrtVariables(TextAttr, WindMin, WindMax, DirectVideo) end;

function WriteScreen(var F: TextDevice): Integer; far;
var
  Done, Count: Word;
  Piece: string;
begin
  SendVariables;
  Done := 0;
  while Done < F.BufPos do
  begin
    Count := F.BufPos - Done;
    if Count > 255 then Count := 255;
    Piece[0] := Chr(Count);
    Move(F.BufPtr[Done], Piece[1], Count);
    WriteCodes(Piece);
    Inc(Done, Count)
  end;
  F.BufPos := 0;
  WriteScreen := 0
end;

function ReadTyping(var F: TextDevice): Integer; far;
begin
  SendVariables;
  ReadTyping := ReadKeyboard(F)
end;

function Succeed(var F: TextDevice): Integer; far;
begin Succeed := 0 end;

function OpenCrt(var F: TextDevice): Integer; far;
const
  ForInput = $D7B1;
  ForOutput = $D7B2;
begin
  F.CloseFunc := @Succeed;
  if F.Mode = ForInput then
  begin
    F.InOutFunc := @ReadTyping;
    F.FlushFunc := @Succeed
  end
  else
  begin
    F.Mode := ForOutput;
    F.InOutFunc := @WriteScreen;
    F.FlushFunc := @WriteScreen
  end;
  OpenCrt := 0
end;

procedure AssignCrt(var F: Text);
var
  Device: TextDevice absolute F;
begin
  Assign(F, '');
  Device.OpenFunc := @OpenCrt
end;

procedure ClrEol;
begin SendVariables; RetroCalls.ClrEol end;

procedure ClrScr;
begin SendVariables; RetroCalls.ClrScr end;

procedure Delay(Milliseconds: Word);
begin Wait(Milliseconds) end;

procedure DelLine;
begin SendVariables; RetroCalls.DelLine end;

procedure GotoXY(X, Y: Byte);
begin SendVariables; RetroCalls.GotoXY(X, Y) end;

procedure HighVideo;
begin TextAttr := TextAttr or 8 end;

procedure InsLine;
begin SendVariables; RetroCalls.InsLine end;

procedure LowVideo;
begin TextAttr := TextAttr and not 8 end;

procedure NormVideo;
begin TextAttr := LightGray end;

procedure NoSound;
begin Port[SpeakerGate] := Port[SpeakerGate] and not 3 end;

function ReadKey: Char;
begin ReadKey := WaitForKey end;

procedure Sound(Hertz: Word);
const
  TimerHertz = 1193182;
  SquareWave = $B6;
var
  Divisor: Word;
begin
  if Hertz < 19 then Exit;
  Divisor := TimerHertz div Hertz;
  Port[TimerCommand] := SquareWave;
  Port[SpeakerCount] := Lo(Divisor);
  Port[SpeakerCount] := Hi(Divisor);
  Port[SpeakerGate] := Port[SpeakerGate] or 3
end;

procedure TextBackground(Color: Byte);
begin TextAttr := TextAttr and $8F or (Color and 7) shl 4 end;

procedure TextColor(Color: Byte);
begin
  if Color > White then Color := Color and 15 or Blink;
  TextAttr := TextAttr and $70 or Color
end;

procedure TextMode(Mode: Integer);
begin
  WindMin := 0;
  WindMax := RetroCalls.TextMode(Mode);
  if Hi(WindMax) > 24 then LastMode := Mode else LastMode := Lo(Mode);
  { The BIOS's record of the cursor's shape. }
  MemW[Seg0040:$60] := $0607;
  NormVideo
end;

function WhereX: Byte;
begin SendVariables; WhereX := RetroCalls.WhereX end;

function WhereY: Byte;
begin SendVariables; WhereY := RetroCalls.WhereY end;

procedure Window(X1, Y1, X2, Y2: Byte);
begin SendVariables; RetroCalls.Window(X1, Y1, X2, Y2, WindMin, WindMax) end;

begin
  AssignCrt(Input);
  Reset(Input);
  AssignCrt(Output);
  Rewrite(Output)
end.
