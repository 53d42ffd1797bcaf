{ Graph's declarations, other than its calls and the numbers that scenes know too. }
const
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
