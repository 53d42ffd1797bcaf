{ Text files that are the screen and the keyboard, reached through DOS or through Crt. }
unit RetroScreen;
{$mode fpc}{$S-}{$R-}{$Q-}

interface

var
  { Crt's variables, to which that unit gives their names. }
  Attribute: Byte = 7;
  WindowMin: Word = 0;
  WindowMax: Word = 24 shl 8 + 79;
  Direct: Boolean = True;

procedure AssignScreen(var F: Text; ThroughCrt: Boolean);

implementation

uses RetroLink;

function IsCrt(var F: TextRec): Boolean;
begin
  IsCrt := F.UserData[1] = 1
end;

{ DOS writes light grey on the whole screen, through the BIOS. }
procedure WriteText(var F: TextRec);
begin
  if F.BufPos = 0 then Exit;
  if IsCrt(F) then
    Send(callWrite, [Attribute, WindowMin, WindowMax, Ord(Direct)], F.BufPtr^, F.BufPos)
  else
    Send(callWriteThroughDos, [7, 0, $FFFF, 0], F.BufPtr^, F.BufPos);
  F.BufPos := 0
end;

procedure ReadText(var F: TextRec);
begin
  if IsCrt(F) then
    Ask(callReadLine, [Attribute, WindowMin, WindowMax, Ord(Direct)])
  else
    Ask(callReadLine, [7, 0, $FFFF, 0]);
  F.BufPos := 0;
  F.BufEnd := ByteCount;
  if F.BufEnd > F.BufSize then F.BufEnd := F.BufSize;
  Move(Bytes, F.BufPtr^, F.BufEnd)
end;

procedure DoNothing(var F: TextRec);
begin
end;

procedure Open(var F: TextRec);
begin
  F.CloseFunc := @DoNothing;
  if F.Mode = fmInput then
  begin
    F.InOutFunc := @ReadText;
    F.FlushFunc := nil
  end
  else
  begin
    F.Mode := fmOutput;
    F.InOutFunc := @WriteText;
    F.FlushFunc := @WriteText
  end
end;

procedure AssignScreen(var F: Text; ThroughCrt: Boolean);
begin
  Assign(F, '');
  TextRec(F).OpenFunc := @Open;
  TextRec(F).UserData[1] := Ord(ThroughCrt);
  TextRec(F).LineEnd := #13#10
end;

end.
