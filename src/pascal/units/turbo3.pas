{ What Turbo Pascal 3 had, or had differently. }
unit Turbo3;

interface

uses Crt;

var
  { The keyboard, with no echo and no waiting for Enter. }
  Kbd: Text;
  CBreak: Boolean absolute CheckBreak;

procedure AssignKbd(var F: Text);
procedure HighVideo;
function LongFilePos(var F): Real;
function LongFileSize(var F): Real;
procedure LongSeek(var F; Position: Real);
procedure LowVideo;
function MaxAvail: Word;
function MemAvail: Word;
procedure NormVideo;

implementation

uses Dos;

{ A special key is Esc, and then its scan code. }
function ReadOneKey(var F: TextRec): Integer; far;
begin
  F.BufPtr^[0] := ReadKey;
  if F.BufPtr^[0] = #0 then F.BufPtr^[0] := #27;
  F.BufPos := 0;
  F.BufEnd := 1;
  ReadOneKey := 0
end;

function OpenKbd(var F: TextRec): Integer; far;
begin
  F.InOutFunc := @ReadOneKey;
  OpenKbd := 0
end;

procedure AssignKbd(var F: Text);
begin
  Assign(F, '');
  TextRec(F).OpenFunc := @OpenKbd
end;

procedure HighVideo;
begin TextColor(Yellow) end;

function LongFilePos(var F): Real;
begin LongFilePos := FilePos(F) end;

function LongFileSize(var F): Real;
begin LongFileSize := FileSize(F) end;

procedure LongSeek(var F; Position: Real);
begin Seek(F, Trunc(Position)) end;

procedure LowVideo;
begin TextColor(LightGray) end;

{ These two count paragraphs of 16 bytes. }
function MaxAvail: Word;
begin MaxAvail := System.MaxAvail div 16 end;

function MemAvail: Word;
begin MemAvail := System.MemAvail div 16 end;

procedure NormVideo;
begin TextColor(Yellow) end;

begin
  AssignKbd(Kbd);
  Reset(Kbd)
end.
