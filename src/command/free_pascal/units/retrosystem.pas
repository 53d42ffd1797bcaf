{ What Turbo Pascal's System unit has, or does differently. It is loaded into every program, and
  its names hide Free Pascal's. }
unit RetroSystem;
{$mode fpc}{$S-}{$R-}{$Q-}

interface

var
  RandSeed: LongInt;
  { Programs set this to skip the test for a coprocessor. }
  Test8087: Byte = 3;

function Random(Range: Word): Word;
function Random: Real;
procedure Randomize;
function Round(X: Extended): LongInt;
procedure Mark(var P);
procedure Release(P: Pointer);
function MemAvail: LongInt;
function MaxAvail: LongInt;
procedure Assign(var F: Text; const Name: string);
procedure Assign(var F; const Name: string);
procedure Rename(var F: Text; const Name: string);
procedure Rename(var F; const Name: string);

implementation

uses RetroCalls, RetroScreen;

const
  { About what DOS left to a program. }
  HeapSize = 560000;

var
  Heap: TMemoryManager;
  { The blocks taken since the first Mark, oldest first. }
  Blocks: PPointer;
  BlockCount: SizeInt;
  { What that list takes of the heap, which MemAvail leaves out. }
  ListSize: Int64;
  OpenOnDisk: procedure(var F: TextRec);

function NextSeed: LongWord;
begin
  RandSeed := LongInt(LongWord(RandSeed) * 134775813 + 1);
  NextSeed := LongWord(RandSeed)
end;

function Random(Range: Word): Word;
begin
  Random := (QWord(NextSeed) * Range) shr 32
end;

function Random: Real;
begin
  Random := NextSeed / Double(4294967296)
end;

procedure Randomize;
begin
  RandSeed := NewSeed
end;

{ A half goes away from zero, where Free Pascal takes the even neighbour. }
function Round(X: Extended): LongInt;
begin
  if X < 0 then Round := Trunc(X - 0.5) else Round := Trunc(X + 0.5)
end;

function GetListed(Size: PtrUInt): Pointer;
begin
  if BlockCount mod 1024 = 0 then
  begin
    Dec(ListSize, GetFPCHeapStatus.CurrHeapUsed);
    Heap.ReAllocMem(Blocks, (BlockCount + 1024) * SizeOf(Pointer));
    Inc(ListSize, GetFPCHeapStatus.CurrHeapUsed)
  end;
  GetListed := Heap.GetMem(Size);
  Blocks[BlockCount] := GetListed;
  Inc(BlockCount)
end;

function PlaceOf(P: Pointer): SizeInt;
begin
  PlaceOf := BlockCount - 1;
  while (PlaceOf >= 0) and (Blocks[PlaceOf] <> P) do Dec(PlaceOf)
end;

function FreeListed(P: Pointer): PtrUInt;
var
  Place: SizeInt;
begin
  Place := PlaceOf(P);
  if Place >= 0 then
  begin
    Dec(BlockCount);
    Move(Blocks[Place + 1], Blocks[Place], (BlockCount - Place) * SizeOf(Pointer))
  end;
  FreeListed := Heap.FreeMem(P)
end;

function FreeListedSize(P: Pointer; Size: PtrUInt): PtrUInt;
begin
  FreeListedSize := FreeListed(P)
end;

procedure Mark(var P);
var
  Listing: TMemoryManager;
begin
  Listing := Heap;
  Listing.GetMem := @GetListed;
  Listing.FreeMem := @FreeListed;
  Listing.FreeMemSize := @FreeListedSize;
  SetMemoryManager(Listing);
  Pointer(P) := GetListed(1)
end;

procedure Release(P: Pointer);
var
  Place: SizeInt;
begin
  Place := PlaceOf(P);
  while (Place >= 0) and (BlockCount > Place) do FreeListed(Blocks[BlockCount - 1])
end;

function MemAvail: LongInt;
var
  Used: Int64;
begin
  Used := GetFPCHeapStatus.CurrHeapUsed - ListSize;
  if Used < HeapSize then MemAvail := HeapSize - Used else MemAvail := 0
end;

function MaxAvail: LongInt;
begin
  MaxAvail := MemAvail
end;

{ What is written goes out after each statement, since a run that we end gets no time for that. }
procedure OpenUnbuffered(var F: TextRec);
begin
  OpenOnDisk(F);
  if F.Mode = fmOutput then F.FlushFunc := F.InOutFunc
end;

procedure Assign(var F: Text; const Name: string);
begin
  if (Name = '') or (UpCase(Name) = 'CON') then
    AssignScreen(F, False)
  else
  begin
    System.Assign(F, FindFile(Name));
    Pointer(OpenOnDisk) := TextRec(F).OpenFunc;
    TextRec(F).OpenFunc := @OpenUnbuffered
  end
end;

procedure Assign(var F; const Name: string);
begin
  System.Assign(File(F), FindFile(Name))
end;

{$I-}
{ As under DOS, it replaces no file. }
function MayTake(const Name: string): Boolean;
const
  AccessDenied = 5;
begin
  MayTake := not IsTaken(Name);
  if not MayTake then InOutRes := AccessDenied
end;

procedure Rename(var F: Text; const Name: string); iocheck;
begin
  if MayTake(Name) then System.Rename(F, Name)
end;

procedure Rename(var F; const Name: string); iocheck;
begin
  if MayTake(Name) then System.Rename(File(F), Name)
end;

procedure ReportError;
const
  RealDivisionByZero = 208;
  DivisionByZero = 200;
begin
  if ExitCode = RealDivisionByZero then ExitCode := DivisionByZero;
  RunTimeError(ExitCode, BackTraceStrFunc(ErrorAddr));
  ErrorAddr := nil
end;

initialization
  GetMemoryManager(Heap);
  AssignScreen(Input, False);
  Reset(Input);
  AssignScreen(Output, False);
  Rewrite(Output)
finalization
  { On 64-bit Windows the processor's faults, such as a division by zero, leave their place here. }
  if RaiseList <> nil then ErrorAddr := RaiseList^.Addr;
  if ErrorAddr <> nil then ReportError;
  { DOS keeps the low byte. }
  ExitCode := ExitCode and 255
end.
