{ Drawing: a PutPixel for each of a VGA's pixels, four times over. }
uses {$ifdef PEER} CThreads, PtcGraph {$else} Graph {$endif};
var
  Gd, Gm, X, Y, Pass: Integer;
begin
  Gd := VGA;
  Gm := VGAHi;
  InitGraph(Gd, Gm, '');
  for Pass := 1 to 4 do
    for Y := 0 to 479 do
      for X := 0 to 639 do PutPixel(X, Y, (X xor Y + Pass) and 15);
  CloseGraph
end.
