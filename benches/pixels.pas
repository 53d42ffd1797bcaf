{ Fills a VGA's screen four times, a pixel at a time: 1,228,800 calls.
  With an argument it reads the screen once instead: 307,200 calls. }
program Pixels;
uses {$ifdef PEER} CThreads, PtcGraph {$else} Graph {$endif};
var
  Driver, Mode, Pass, X, Y: Integer;
  Sum: LongInt;
begin
  Driver := VGA;
  Mode := VGAHi;
  InitGraph(Driver, Mode, '');
  Sum := 0;
  if ParamCount > 0 then
    for Y := 0 to 479 do
      for X := 0 to 639 do Inc(Sum, GetPixel(X, Y))
  else
    for Pass := 1 to 4 do
      for Y := 0 to 479 do
        for X := 0 to 639 do PutPixel(X, Y, (X + Y + Pass) mod 16);
  CloseGraph
end.
