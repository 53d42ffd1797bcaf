{ Two large case statements: a small machine's orders, and the sparse codes of a price list. }
program Cases;
type
  Order = (Load, Store, Add, Subtract, Double, Halve, Negate, Mask, Swap, Count, Skip, Again);
const
  Orders: array[0..13] of Order =
    (Load, Add, Double, Mask, Store, Swap, Subtract, Negate, Halve, Skip, Add, Store, Count, Again);
var
  Memory: array[0..7] of Integer;
  Codes: array[0..39] of Integer;
  Sum, Other, Spare, At, Value, I: Integer;
  Turns, Round: LongInt;

begin
  Memory[1] := 7;
  Other := 3;
  while Turns < 1000000 do
  begin
    case Orders[At] of
      Load: Sum := Memory[At and 7];
      Store: Memory[Sum and 7] := Sum;
      Add: Sum := Sum + Other + 1;
      Subtract: Sum := Sum - Memory[2];
      Double: Sum := Sum * 2;
      Halve: Sum := Sum div 2;
      Negate: Sum := -Sum;
      Mask: Sum := Sum and 1023;
      Swap: begin Spare := Sum; Sum := Other; Other := Spare end;
      Count: Inc(Turns);
      Skip: if Odd(Sum) then Inc(At);
      Again: At := -1
    end;
    Inc(At)
  end;

  for I := 0 to 39 do Codes[I] := 100 + I * I * 7 + I;
  for Round := 1 to 4000000 do
    case Codes[Round * 7 mod 40] of
      100: Value := (Value * 3 + 1) mod 9973;
      108: Value := (Value + 2) mod 9973;
      130: Value := (Value + 3) mod 9973;
      166: Value := (Value * 3 + 4) mod 9973;
      216: Value := (Value + 5) mod 9973;
      280: Value := (Value + 6) mod 9973;
      358: Value := (Value * 3 + 7) mod 9973;
      450: Value := (Value + 8) mod 9973;
      556: Value := (Value + 9) mod 9973;
      676: Value := (Value * 3 + 10) mod 9973;
      810: Value := (Value + 11) mod 9973;
      958: Value := (Value + 12) mod 9973;
      1120: Value := (Value * 3 + 13) mod 9973;
      1296: Value := (Value + 14) mod 9973;
      1486: Value := (Value + 15) mod 9973;
      1690: Value := (Value * 3 + 16) mod 9973;
      1908: Value := (Value + 17) mod 9973;
      2140: Value := (Value + 18) mod 9973;
      2386: Value := (Value * 3 + 19) mod 9973;
      2646: Value := (Value + 20) mod 9973;
      2920: Value := (Value + 21) mod 9973;
      3208: Value := (Value * 3 + 22) mod 9973;
      3510: Value := (Value + 23) mod 9973;
      3826: Value := (Value + 24) mod 9973;
      4156: Value := (Value * 3 + 25) mod 9973;
      4500: Value := (Value + 26) mod 9973;
      4858: Value := (Value + 27) mod 9973;
      5230: Value := (Value * 3 + 28) mod 9973;
      5616: Value := (Value + 29) mod 9973;
      6016: Value := (Value + 30) mod 9973;
      6430: Value := (Value * 3 + 31) mod 9973;
      6858: Value := (Value + 32) mod 9973;
      7300: Value := (Value + 33) mod 9973;
      7756: Value := (Value * 3 + 34) mod 9973;
      8226: Value := (Value + 35) mod 9973;
      8710: Value := (Value + 36) mod 9973;
      9208: Value := (Value * 3 + 37) mod 9973;
      9720: Value := (Value + 38) mod 9973;
      10246: Value := (Value + 39) mod 9973;
      10786: Value := (Value * 3 + 40) mod 9973;
    end;
  WriteLn(Sum, ' ', Value)
end.
