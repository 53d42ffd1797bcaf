{ What every program has. The types, and routines such as Write, are the compiler's own.
  'external' is a function in system.rs, and 'external io' one whose failure is a run-time error.
  A number after either is its nanoseconds on 3,000 cycles, where those are not the usual ones. }
unit System;

interface

const
  False = Boolean(0);
  True = Boolean(1);
  MaxInt = 32767;
  MaxLongInt = 2147483647;

  { Programs may read and assign the overlay variables, which have no effect. }
  OvrCodeList: Word = 0;
  OvrHeapSize: Word = 0;
  OvrDebugPtr: Pointer = nil;
  OvrHeapOrg: Word = 0;
  OvrHeapPtr: Word = 0;
  OvrHeapEnd: Word = 0;
  OvrLoadList: Word = 0;
  OvrDosHandle: Word = 0;
  OvrEmsHandle: Word = $FFFF;

  HeapOrg: Pointer = nil;
  HeapPtr: Pointer = nil;
  HeapEnd: Pointer = nil;
  FreeList: Pointer = nil;
  FreeZero: Pointer = nil;
  HeapError: Pointer = nil;
  ExitProc: Pointer = nil;
  ExitCode: Integer = 0;
  ErrorAddr: Pointer = nil;
  PrefixSeg: Word = $07F0;
  StackLimit: Word = 0;
  InOutRes: Integer = 0;
  RandSeed: LongInt = 0;
  SelectorInc: Word = $1000;
  Seg0040: Word = $0040;
  SegA000: Word = $A000;
  SegB000: Word = $B000;
  SegB800: Word = $B800;
  Test8086: Byte = 2;
  SaveInt00: Pointer = Ptr($F000, $00);
  SaveInt02: Pointer = Ptr($F000, $02);
  SaveInt1B: Pointer = Ptr($F000, $1B);
  SaveInt21: Pointer = Ptr($F000, $21);
  SaveInt23: Pointer = Ptr($F000, $23);
  SaveInt24: Pointer = Ptr($F000, $24);
  SaveInt75: Pointer = Ptr($F000, $75);
  Test8087: Byte = 3;
  FileMode: Byte = 2;

var
  Input, Output: Text;

procedure Append(var F: Text); external io;
procedure ChDir(const Name: string); external io;
function Copy(const S: string; Index, Count: Integer): string; external;
function CSeg: Word;
procedure Delete(var S: OpenString; Index, Count: Integer); external 50000;
function DSeg: Word;
procedure Erase(var F); external io;
function FilePos(var F): LongInt; external io;
function FileSize(var F): LongInt; external io;
procedure Flush(var F: Text); external io;
procedure FreeMem(P: Pointer; Size: Word); external 40000;
procedure GetDir(Drive: Byte; var Name: OpenString); external;
procedure GetMem(var P: Pointer; Size: Word); external 40000;
procedure Insert(const Piece: string; var S: OpenString; Index: Integer); external 50000;
function IOResult: Integer; external 1000;
procedure Mark(var P: Pointer);
function MaxAvail: LongInt; external;
function MemAvail: LongInt; external;
procedure MkDir(const Name: string); external io;
procedure Move(var Source, Destination; Count: Word); external;
function ParamCount: Integer; external;
function ParamStr(Index: Word): string; external;
function Pos(const Piece, S: string): Integer; external;
procedure Randomize; external;
procedure Release(P: Pointer); external;
procedure RmDir(const Name: string); external io;
procedure Seek(var F; Position: LongInt); external io;
function SPtr: Word; external;
function SSeg: Word; external;
procedure Truncate(var F); external io;
function UpCase(C: Char): Char; external 3000;

implementation

type
  { The start of Dos's TextRec. }
  TextDevice = record
    Handle, Mode, BufSize, Spare, BufPos, BufEnd: Word;
    BufPtr, OpenFunc, InOutFunc, FlushFunc, CloseFunc: Pointer
  end;

function OpenOnDisk(var F: TextDevice; var IsDevice: Boolean): Integer; external;
function TransferBuffer(var F: TextDevice): Integer; external;
function CloseOnDisk(var F: TextDevice): Integer; external;

{ What Assign gives a text file. What is written to a device goes out after each statement. }
function OpenTextFile(var F: TextDevice): Integer; far;
const
  ForOutput = $D7B2;
var
  IsDevice: Boolean;
begin
  IsDevice := False;
  OpenTextFile := OpenOnDisk(F, IsDevice);
  F.InOutFunc := @TransferBuffer;
  F.CloseFunc := @CloseOnDisk;
  if IsDevice and (F.Mode = ForOutput) then F.FlushFunc := @TransferBuffer else F.FlushFunc := nil
end;

function CSeg: Word;
begin CSeg := Seg(CSeg) end;

function DSeg: Word;
begin DSeg := Seg(Input) end;

procedure Mark(var P: Pointer);
begin P := HeapPtr end;

begin
  Assign(Input, '');
  Reset(Input);
  Assign(Output, '');
  Rewrite(Output)
end.
