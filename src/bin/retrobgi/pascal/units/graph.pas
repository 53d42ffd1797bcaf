{ Turbo Pascal's Graph unit. It only passes each call on: the drawing is in the Rust library. }
unit Graph;
{$mode fpc}{$S-}{$R-}{$Q-}

interface

const
  {$I constants.inc}
  ClipOn = True; ClipOff = False; TopOn = True; TopOff = False;
  grOk = 0; grNoInitGraph = -1; grNotDetected = -2; grFileNotFound = -3; grInvalidDriver = -4;
  grNoLoadMem = -5; grNoScanMem = -6; grNoFloodMem = -7; grFontNotFound = -8; grNoFontMem = -9;
  grInvalidMode = -10; grError = -11; grIOError = -12; grInvalidFont = -13;
  grInvalidFontNum = -14; grInvalidVersion = -18;

type
  ArcCoordsType = record X, Y, XStart, YStart, XEnd, YEnd: Integer end;
  FillPatternType = array[1..8] of Byte;
  FillSettingsType = record Pattern, Color: Word end;
  LineSettingsType = record LineStyle, Pattern, Thickness: Word end;
  PaletteType = record Size: Byte; Colors: array[0..MaxColors] of ShortInt end;
  PointType = record X, Y: Integer end;
  TextSettingsType = record Font, Direction, CharSize, Horiz, Vert: Word end;
  ViewPortType = record X1, Y1, X2, Y2: Integer; Clip: Boolean end;

var
  { Assigning these two has no effect. }
  GraphGetMemPtr, GraphFreeMemPtr: Pointer;

procedure Arc(X, Y: Integer; Start, Finish, Radius: Word);
procedure Bar(X1, Y1, X2, Y2: Integer);
procedure Bar3D(X1, Y1, X2, Y2: Integer; Depth: Word; Top: Boolean);
procedure Circle(X, Y: Integer; Radius: Word);
procedure ClearDevice;
procedure ClearViewPort;
procedure CloseGraph;
procedure DetectGraph(var Driver, Mode: Integer);
procedure DrawPoly(Count: Word; var Points);
procedure Ellipse(X, Y: Integer; Start, Finish, XRadius, YRadius: Word);
procedure FillEllipse(X, Y: Integer; XRadius, YRadius: Word);
procedure FillPoly(Count: Word; var Points);
procedure FloodFill(X, Y: Integer; Border: Word);
procedure GetArcCoords(var Arc: ArcCoordsType);
procedure GetAspectRatio(var XAspect, YAspect: Word);
function GetBkColor: Word;
function GetColor: Word;
procedure GetDefaultPalette(var Palette: PaletteType);
function GetDriverName: string;
procedure GetFillPattern(var Pattern: FillPatternType);
procedure GetFillSettings(var Fill: FillSettingsType);
function GetGraphMode: Integer;
procedure GetImage(X1, Y1, X2, Y2: Integer; var Image);
procedure GetLineSettings(var Line: LineSettingsType);
function GetMaxColor: Word;
function GetMaxMode: Integer;
function GetMaxX: Integer;
function GetMaxY: Integer;
function GetModeName(Mode: Integer): string;
procedure GetModeRange(Driver: Integer; var Lowest, Highest: Integer);
procedure GetPalette(var Palette: PaletteType);
function GetPaletteSize: Integer;
function GetPixel(X, Y: Integer): Word;
procedure GetTextSettings(var Style: TextSettingsType);
procedure GetViewSettings(var View: ViewPortType);
function GetX: Integer;
function GetY: Integer;
procedure GraphDefaults;
function GraphErrorMsg(Code: Integer): string;
function GraphResult: Integer;
function ImageSize(X1, Y1, X2, Y2: Integer): Word;
procedure InitGraph(var Driver, Mode: Integer; const Path: string);
function InstallUserDriver(const Name: string; Detector: Pointer): Integer;
function InstallUserFont(const Name: string): Integer;
procedure Line(X1, Y1, X2, Y2: Integer);
procedure LineRel(DX, DY: Integer);
procedure LineTo(X, Y: Integer);
procedure MoveRel(DX, DY: Integer);
procedure MoveTo(X, Y: Integer);
procedure OutText(const Words: string);
procedure OutTextXY(X, Y: Integer; const Words: string);
procedure PieSlice(X, Y: Integer; Start, Finish, Radius: Word);
procedure PutImage(X, Y: Integer; var Image; Mode: Word);
procedure PutPixel(X, Y: Integer; Color: Word);
procedure Rectangle(X1, Y1, X2, Y2: Integer);
function RegisterBGIDriver(Driver: Pointer): Integer;
function RegisterBGIFont(Font: Pointer): Integer;
procedure RestoreCrtMode;
procedure Sector(X, Y: Integer; Start, Finish, XRadius, YRadius: Word);
procedure SetActivePage(Page: Word);
procedure SetAllPalette(var Palette);
procedure SetAspectRatio(XAspect, YAspect: Word);
procedure SetBkColor(Color: Word);
procedure SetColor(Color: Word);
procedure SetFillPattern(const Pattern: FillPatternType; Color: Word);
procedure SetFillStyle(Pattern, Color: Word);
procedure SetGraphBufSize(Size: Word);
procedure SetGraphMode(Mode: Integer);
procedure SetLineStyle(Style, Pattern, Thickness: Word);
procedure SetPalette(Entry: Word; Color: ShortInt);
procedure SetRGBPalette(Color, R, G, B: Integer);
procedure SetTextJustify(Horiz, Vert: Word);
procedure SetTextStyle(Font, Direction, Size: Word);
procedure SetUserCharSize(MultX, DivX, MultY, DivY: Word);
procedure SetViewPort(X1, Y1, X2, Y2: Integer; Clip: Boolean);
procedure SetVisualPage(Page: Word);
procedure SetWriteMode(Mode: Integer);
function TextHeight(const Words: string): Word;
function TextWidth(const Words: string): Word;

implementation

uses RetroLink;

var
  { Kept here because programs ask for them in their innermost loops. }
  CurrentMode, MaxX, MaxY, MaxColor: Integer;

{ Returns the driver's number, or the error that the change of mode gave. }
function NoteScreen: Integer;
begin
  NoteScreen := Ask(callGetScreen, []);
  CurrentMode := Numbers[1];
  MaxX := Numbers[2];
  MaxY := Numbers[3];
  MaxColor := Numbers[4];
  if Numbers[5] < grOk then NoteScreen := Numbers[5]
end;

procedure SendPoints(Call: LongInt; Count: Word; Points: PSmallInt);
var
  Widened: array of LongInt;
  I: LongInt;
begin
  SetLength(Widened, 2 * Count);
  for I := 0 to High(Widened) do Widened[I] := Points[I];
  Send(Call, Widened)
end;

procedure AskPalette(Call: LongInt; var Palette: PaletteType);
begin
  Ask(Call, []);
  Palette.Size := ByteCount;
  Move(Bytes, Palette.Colors, ByteCount)
end;

{ The length of an image, from the last column and row at its start; 0 if those are nonsense. }
function StoredSize(Image: PWord): LongInt;
var
  RowBytes: Int64;
begin
  case MaxColor of
    1: RowBytes := Image[0] div 8 + 1;
    3: RowBytes := Image[0] div 4 + 1;
  else
    RowBytes := (Image[0] div 8 + 1) * 4
  end;
  if RowBytes * (Image[1] + 1) > 65535 then StoredSize := 0 else StoredSize := 4 + RowBytes * (Image[1] + 1)
end;

procedure Arc(X, Y: Integer; Start, Finish, Radius: Word);
begin Send(callArc, [X, Y, Start, Finish, Radius]) end;

procedure Bar(X1, Y1, X2, Y2: Integer);
begin Send(callBar, [X1, Y1, X2, Y2]) end;

procedure Bar3D(X1, Y1, X2, Y2: Integer; Depth: Word; Top: Boolean);
begin Send(callBar3D, [X1, Y1, X2, Y2, Depth, Ord(Top)]) end;

procedure Circle(X, Y: Integer; Radius: Word);
begin Send(callCircle, [X, Y, Radius]) end;

procedure ClearDevice;
begin Send(callClearDevice, []) end;

procedure ClearViewPort;
begin Send(callClearViewPort, []) end;

procedure CloseGraph;
begin Send(callCloseGraph, []) end;

procedure DetectGraph(var Driver, Mode: Integer);
begin
  Driver := Ask(callDetectGraph, []);
  Mode := Numbers[1]
end;

procedure DrawPoly(Count: Word; var Points);
begin SendPoints(callDrawPoly, Count, @Points) end;

procedure Ellipse(X, Y: Integer; Start, Finish, XRadius, YRadius: Word);
begin Send(callEllipse, [X, Y, Start, Finish, XRadius, YRadius]) end;

procedure FillEllipse(X, Y: Integer; XRadius, YRadius: Word);
begin Send(callFillEllipse, [X, Y, XRadius, YRadius]) end;

procedure FillPoly(Count: Word; var Points);
begin SendPoints(callFillPoly, Count, @Points) end;

procedure FloodFill(X, Y: Integer; Border: Word);
begin Send(callFloodFill, [X, Y, Border]) end;

procedure GetArcCoords(var Arc: ArcCoordsType);
begin
  Ask(callGetArcCoords, []);
  Arc.X := Numbers[0];
  Arc.Y := Numbers[1];
  Arc.XStart := Numbers[2];
  Arc.YStart := Numbers[3];
  Arc.XEnd := Numbers[4];
  Arc.YEnd := Numbers[5]
end;

procedure GetAspectRatio(var XAspect, YAspect: Word);
begin
  XAspect := Ask(callGetAspectRatio, []);
  YAspect := Numbers[1]
end;

function GetBkColor: Word;
begin GetBkColor := Ask(callGetBkColor, []) end;

function GetColor: Word;
begin GetColor := Ask(callGetColor, []) end;

procedure GetDefaultPalette(var Palette: PaletteType);
begin AskPalette(callGetDefaultPalette, Palette) end;

function GetDriverName: string;
begin
  Ask(callGetDriverName, []);
  GetDriverName := ReplyText
end;

procedure GetFillPattern(var Pattern: FillPatternType);
begin
  Ask(callGetFillPattern, []);
  Move(Bytes, Pattern, ByteCount)
end;

procedure GetFillSettings(var Fill: FillSettingsType);
begin
  Ask(callGetFillSettings, []);
  Fill.Pattern := Numbers[0];
  Fill.Color := Numbers[1]
end;

function GetGraphMode: Integer;
begin GetGraphMode := CurrentMode end;

procedure GetImage(X1, Y1, X2, Y2: Integer; var Image);
begin
  if ImageSize(X1, Y1, X2, Y2) = 0 then Exit;
  Send(callGetImage, [X1, Y1, X2, Y2, 0]);
  Ask(callStoreImage, []);
  Move(Bytes, Image, ByteCount)
end;

procedure GetLineSettings(var Line: LineSettingsType);
begin
  Ask(callGetLineSettings, []);
  Line.LineStyle := Numbers[0];
  Line.Pattern := Numbers[1];
  Line.Thickness := Numbers[2]
end;

function GetMaxColor: Word;
begin GetMaxColor := MaxColor end;

function GetMaxMode: Integer;
begin GetMaxMode := Ask(callGetModeCount, [CurrentDriver]) - 1 end;

function GetMaxX: Integer;
begin GetMaxX := MaxX end;

function GetMaxY: Integer;
begin GetMaxY := MaxY end;

function GetModeName(Mode: Integer): string;
begin
  Ask(callGetModeName, [Mode]);
  GetModeName := ReplyText
end;

procedure GetModeRange(Driver: Integer; var Lowest, Highest: Integer);
begin
  Highest := Ask(callGetModeCount, [Driver]) - 1;
  if Highest < 0 then Lowest := -1 else Lowest := 0
end;

procedure GetPalette(var Palette: PaletteType);
begin AskPalette(callGetPalette, Palette) end;

function GetPaletteSize: Integer;
begin
  Ask(callGetPalette, []);
  GetPaletteSize := ByteCount
end;

function GetPixel(X, Y: Integer): Word;
begin GetPixel := Ask(callGetPixel, [X, Y]) end;

procedure GetTextSettings(var Style: TextSettingsType);
begin
  Ask(callGetTextSettings, []);
  Style.Font := Numbers[0];
  Style.Direction := Numbers[1];
  Style.CharSize := Numbers[2];
  Style.Horiz := Numbers[3];
  Style.Vert := Numbers[4]
end;

procedure GetViewSettings(var View: ViewPortType);
begin
  Ask(callGetViewSettings, []);
  View.X1 := Numbers[0];
  View.Y1 := Numbers[1];
  View.X2 := Numbers[2];
  View.Y2 := Numbers[3];
  View.Clip := Numbers[4] = 1
end;

function GetX: Integer;
begin GetX := Ask(callGetPointer, []) end;

function GetY: Integer;
begin
  Ask(callGetPointer, []);
  GetY := Numbers[1]
end;

procedure GraphDefaults;
begin Send(callGraphDefaults, []) end;

function GraphErrorMsg(Code: Integer): string;
begin
  Ask(callGraphErrorMsg, [Code]);
  GraphErrorMsg := ReplyText
end;

function GraphResult: Integer;
begin GraphResult := Ask(callGraphResult, []) end;

function ImageSize(X1, Y1, X2, Y2: Integer): Word;
begin ImageSize := Ask(callImageSize, [X1, Y1, X2, Y2]) end;

procedure InitGraph(var Driver, Mode: Integer; const Path: string);
begin
  Send(callInitGraph, [Driver, Mode], Path[1], Length(Path));
  Driver := NoteScreen;
  if Driver > 0 then Mode := CurrentMode
end;

function InstallUserDriver(const Name: string; Detector: Pointer): Integer;
begin InstallUserDriver := Ask(callInstallUserDriver, [], Name[1], Length(Name)) end;

function InstallUserFont(const Name: string): Integer;
begin InstallUserFont := Ask(callInstallUserFont, [], Name[1], Length(Name)) end;

procedure Line(X1, Y1, X2, Y2: Integer);
begin Send(callLine, [X1, Y1, X2, Y2]) end;

procedure LineRel(DX, DY: Integer);
begin Send(callLineRel, [DX, DY]) end;

procedure LineTo(X, Y: Integer);
begin Send(callLineTo, [X, Y]) end;

procedure MoveRel(DX, DY: Integer);
begin Send(callMoveRel, [DX, DY]) end;

procedure MoveTo(X, Y: Integer);
begin Send(callMoveTo, [X, Y]) end;

procedure OutText(const Words: string);
begin Send(callOutText, [], Words[1], Length(Words)) end;

procedure OutTextXY(X, Y: Integer; const Words: string);
begin Send(callOutTextXY, [X, Y], Words[1], Length(Words)) end;

procedure PieSlice(X, Y: Integer; Start, Finish, Radius: Word);
begin Send(callPieSlice, [X, Y, Start, Finish, Radius]) end;

procedure PutImage(X, Y: Integer; var Image; Mode: Word);
begin
  Send(callLoadImage, [], Image, StoredSize(@Image));
  Send(callPutImage, [X, Y, 0, Mode])
end;

procedure PutPixel(X, Y: Integer; Color: Word);
begin Send(callPutPixel, [X, Y, Color]) end;

procedure Rectangle(X1, Y1, X2, Y2: Integer);
begin Send(callRectangle, [X1, Y1, X2, Y2]) end;

function RegisterBGIDriver(Driver: Pointer): Integer;
begin RegisterBGIDriver := 0 end;

function RegisterBGIFont(Font: Pointer): Integer;
begin RegisterBGIFont := 1 end;

procedure RestoreCrtMode;
begin Send(callRestoreCrtMode, []) end;

procedure Sector(X, Y: Integer; Start, Finish, XRadius, YRadius: Word);
begin Send(callSector, [X, Y, Start, Finish, XRadius, YRadius]) end;

procedure SetActivePage(Page: Word);
begin Send(callSetActivePage, [Page]) end;

procedure SetAllPalette(var Palette);
var
  Values: array[0..MaxColors] of LongInt;
  I: Integer;
begin
  for I := 0 to MaxColors do
    with PaletteType(Palette) do
      if I < Size then Values[I] := Colors[I] else Values[I] := -1;
  Send(callSetAllPalette, Values)
end;

procedure SetAspectRatio(XAspect, YAspect: Word);
begin Send(callSetAspectRatio, [XAspect, YAspect]) end;

procedure SetBkColor(Color: Word);
begin Send(callSetBkColor, [Color]) end;

procedure SetColor(Color: Word);
begin Send(callSetColor, [Color]) end;

procedure SetFillPattern(const Pattern: FillPatternType; Color: Word);
begin Send(callSetFillPattern, [Color], Pattern, SizeOf(Pattern)) end;

procedure SetFillStyle(Pattern, Color: Word);
begin Send(callSetFillStyle, [Pattern, Color]) end;

procedure SetGraphBufSize(Size: Word);
begin end;

procedure SetGraphMode(Mode: Integer);
begin
  Send(callSetGraphMode, [Mode]);
  NoteScreen
end;

procedure SetLineStyle(Style, Pattern, Thickness: Word);
begin Send(callSetLineStyle, [Style, Pattern, Thickness]) end;

procedure SetPalette(Entry: Word; Color: ShortInt);
begin Send(callSetPalette, [Entry, Byte(Color)]) end;

procedure SetRGBPalette(Color, R, G, B: Integer);
begin Send(callSetRGBPalette, [Byte(Color), Byte(R), Byte(G), Byte(B)]) end;

procedure SetTextJustify(Horiz, Vert: Word);
begin Send(callSetTextJustify, [Horiz, Vert]) end;

procedure SetTextStyle(Font, Direction, Size: Word);
begin Send(callSetTextStyle, [Font, Direction, Size]) end;

procedure SetUserCharSize(MultX, DivX, MultY, DivY: Word);
begin Send(callSetUserCharSize, [MultX, DivX, MultY, DivY]) end;

procedure SetViewPort(X1, Y1, X2, Y2: Integer; Clip: Boolean);
begin Send(callSetViewPort, [X1, Y1, X2, Y2, Ord(Clip)]) end;

procedure SetVisualPage(Page: Word);
begin Send(callSetVisualPage, [Page]) end;

procedure SetWriteMode(Mode: Integer);
begin Send(callSetWriteMode, [Mode]) end;

function TextHeight(const Words: string): Word;
begin
  Ask(callTextSize, [], Words[1], Length(Words));
  TextHeight := Numbers[1]
end;

function TextWidth(const Words: string): Word;
begin TextWidth := Ask(callTextSize, [], Words[1], Length(Words)) end;

end.
