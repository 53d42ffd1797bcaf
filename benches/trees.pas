{ Pointers: builds, searches, measures and disposes search trees, by way of a list. }
program Trees;
type
  Link = ^Node;
  Node = record
    Key, Count: Integer;
    Left, Right: Link
  end;
var
  Root, List, P: Link;
  Seed, Found, Total: LongInt;
  Round, I: Integer;

function NextKey: Integer;
begin
  Seed := (Seed * 1103 + 12345) mod 65536;
  NextKey := Seed div 8
end;

procedure Add(var T: Link; Key: Integer);
begin
  if T = nil then
  begin
    New(T);
    T^.Key := Key;
    T^.Count := 1;
    T^.Left := nil;
    T^.Right := nil
  end
  else if Key < T^.Key then Add(T^.Left, Key)
  else if Key > T^.Key then Add(T^.Right, Key)
  else T^.Count := T^.Count + 1
end;

function Has(T: Link; Key: Integer): Boolean;
begin
  while (T <> nil) and (T^.Key <> Key) do
    if Key < T^.Key then T := T^.Left else T := T^.Right;
  Has := T <> nil
end;

function Height(T: Link): Integer;
var
  L, R: Integer;
begin
  if T = nil then
    Height := 0
  else
  begin
    L := Height(T^.Left);
    R := Height(T^.Right);
    if L > R then Height := L + 1 else Height := R + 1
  end
end;

procedure Flatten(T: Link);
begin
  if T <> nil then
  begin
    Flatten(T^.Left);
    Flatten(T^.Right);
    T^.Right := List;
    List := T
  end
end;

begin
  for Round := 1 to 150 do
  begin
    Root := nil;
    for I := 1 to 4000 do Add(Root, NextKey);
    for I := 1 to 6000 do
      if Has(Root, NextKey) then Inc(Found);
    Total := Total + Height(Root);

    Flatten(Root);
    while List <> nil do
    begin
      P := List;
      List := List^.Right;
      Total := Total + P^.Count;
      Dispose(P)
    end
  end;
  WriteLn(Found, ' ', Total)
end.
