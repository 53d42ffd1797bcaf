unit Dos;

interface

const
  FCarry = $0001; FParity = $0004; FAuxiliary = $0010; FZero = $0040; FSign = $0080; FOverflow = $0800;
  fmClosed = $D7B0; fmInput = $D7B1; fmOutput = $D7B2; fmInOut = $D7B3;
  ReadOnly = $01; Hidden = $02; SysFile = $04; VolumeID = $08; Directory = $10; Archive = $20; AnyFile = $3F;

type
  ComStr = string[127];
  PathStr = string[79];
  DirStr = string[67];
  NameStr = string[8];
  ExtStr = string[4];
  Registers = record
    case Integer of
      0: (AX, BX, CX, DX, BP, SI, DI, DS, ES, Flags: Word);
      1: (AL, AH, BL, BH, CL, CH, DL, DH: Byte)
  end;
  FileRec = record
    Handle, Mode, RecSize: Word;
    Private: array[1..26] of Byte;
    UserData: array[1..16] of Byte;
    Name: array[0..79] of Char
  end;
  TextBuf = array[0..127] of Char;
  TextRec = record
    Handle, Mode, BufSize, Private, BufPos, BufEnd: Word;
    BufPtr: ^TextBuf;
    OpenFunc, InOutFunc, FlushFunc, CloseFunc: Pointer;
    UserData: array[1..16] of Byte;
    Name: array[0..79] of Char;
    Buffer: TextBuf
  end;
  SearchRec = record
    Fill: array[1..21] of Byte;
    Attr: Byte;
    Time, Size: LongInt;
    Name: string[12]
  end;
  DateTime = record
    Year, Month, Day, Hour, Min, Sec: Word
  end;

var
  DosError: Integer;

function DiskFree(Drive: Byte): LongInt;
function DiskSize(Drive: Byte): LongInt;
function DosExitCode: Word;
function DosVersion: Word;
function EnvCount: Integer; external;
function EnvStr(Index: Integer): string; external;
procedure Exec(const Path, CommandLine: string);
function FExpand(const Path: string): PathStr; external;
procedure FindFirst(const Path: string; Attr: Word; var Search: SearchRec);
procedure FindNext(var Search: SearchRec);
function FSearch(const Name: string; Folders: string): PathStr;
procedure FSplit(Path: string; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
procedure GetCBreak(var Break: Boolean);
procedure GetDate(var Year, Month, Day, DayOfWeek: Word); external;
function GetEnv(const Name: string): string; external;
procedure GetFAttr(var F; var Attr: Word);
procedure GetFTime(var F; var Time: LongInt);
procedure GetIntVec(Number: Byte; var Vector: Pointer);
procedure GetTime(var Hour, Minute, Second, Hundredths: Word); external;
procedure GetVerify(var Verify: Boolean);
procedure Intr(Number: Byte; var Regs: Registers); external;
procedure Keep(ExitCode: Word); hardware;
procedure MsDos(var Regs: Registers);
procedure PackTime(var T: DateTime; var Time: LongInt);
procedure SetCBreak(Break: Boolean);
procedure SetDate(Year, Month, Day: Word); external;
procedure SetFAttr(var F; Attr: Word);
procedure SetFTime(var F; Time: LongInt);
procedure SetIntVec(Number: Byte; Vector: Pointer);
procedure SetTime(Hour, Minute, Second, Hundredths: Word); external;
procedure SetVerify(Verify: Boolean);
procedure SwapVectors;
procedure UnpackTime(Time: LongInt; var T: DateTime);

implementation

var
  ChecksBreak, Verifies: Boolean;
  Vectors: array[Byte] of Pointer absolute 0:0;

function ContinueSearch(var Search: SearchRec): Integer; external;
function ReadAttributes(var F; var Attr: Word): Integer; external;
function ReadStamp(var F; var Time: LongInt): Integer; external;
procedure RefuseProgram(const Path: string); external;
function StartSearch(const Path: string; Attr: Word; var Search: SearchRec): Integer; external;
function WriteStamp(var F; Time: LongInt): Integer; external;

{ Only the current drive, which is 0, and C, which is 3, have a size. It is the same on every run. }
function DiskSize(Drive: Byte): LongInt;
begin if Drive in [0, 3] then DiskSize := 512000000 else DiskSize := -1 end;

function DiskFree(Drive: Byte): LongInt;
begin if Drive in [0, 3] then DiskFree := 256000000 else DiskFree := -1 end;

function DosExitCode: Word;
begin DosExitCode := 0 end;

function DosVersion: Word;
begin DosVersion := 5 end;

procedure Exec(const Path, CommandLine: string);
begin
  RefuseProgram(Path);
  DosError := 2
end;

procedure FindFirst(const Path: string; Attr: Word; var Search: SearchRec);
begin DosError := StartSearch(Path, Attr, Search) end;

procedure FindNext(var Search: SearchRec);
begin DosError := ContinueSearch(Search) end;

{ The current folder is tried first. }
function FSearch(const Name: string; Folders: string): PathStr;
var
  Folder: string;
  Candidate: file;
  Attr: Word;
begin
  FSearch := '';
  Folders := ';' + Folders + ';';
  while Pos(';', Folders) > 0 do
  begin
    Folder := Copy(Folders, 1, Pos(';', Folders) - 1);
    Delete(Folders, 1, Length(Folder) + 1);
    if (Folder <> '') and not (Folder[Length(Folder)] in [':', '\']) then Folder := Folder + '\';

    Assign(Candidate, Folder + Name);
    if (ReadAttributes(Candidate, Attr) = 0) and (Attr and Directory = 0) then
    begin
      FSearch := Folder + Name;
      Exit
    end
  end
end;

procedure FSplit(Path: string; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
var
  Cut: Integer;
begin
  Cut := Length(Path);
  while (Cut > 0) and not (Path[Cut] in [':', '\']) do Dec(Cut);
  Dir := Copy(Path, 1, Cut);
  Delete(Path, 1, Cut);

  Cut := Pos('.', Path + '.');
  Name := Copy(Path, 1, Cut - 1);
  Ext := Copy(Path, Cut, 4)
end;

procedure GetCBreak(var Break: Boolean);
begin Break := ChecksBreak end;

procedure GetFAttr(var F; var Attr: Word);
begin DosError := ReadAttributes(F, Attr) end;

procedure GetFTime(var F; var Time: LongInt);
begin DosError := ReadStamp(F, Time) end;

procedure GetIntVec(Number: Byte; var Vector: Pointer);
begin Vector := Vectors[Number] end;

procedure GetVerify(var Verify: Boolean);
begin Verify := Verifies end;

procedure MsDos(var Regs: Registers);
begin Intr($21, Regs) end;

procedure PackTime(var T: DateTime; var Time: LongInt);
var
  Halves: record TimeOfDay, Date: Word end absolute Time;
begin
  Halves.Date := (T.Year - 1980) shl 9 + T.Month shl 5 + T.Day;
  Halves.TimeOfDay := T.Hour shl 11 + T.Min shl 5 + T.Sec shr 1
end;

procedure SetCBreak(Break: Boolean);
begin ChecksBreak := Break end;

{ It only finds out whether the file is there: no attribute is kept. }
procedure SetFAttr(var F; Attr: Word);
begin DosError := ReadAttributes(F, Attr) end;

procedure SetFTime(var F; Time: LongInt);
begin DosError := WriteStamp(F, Time) end;

procedure SetIntVec(Number: Byte; Vector: Pointer);
begin Vectors[Number] := Vector end;

procedure SetVerify(Verify: Boolean);
begin Verifies := Verify end;

{ The System unit has hooked no interrupt, so there is nothing to swap. }
procedure SwapVectors;
begin end;

procedure UnpackTime(Time: LongInt; var T: DateTime);
begin
  T.Year := 1980 + Time shr 25;
  T.Month := Time shr 21 and 15;
  T.Day := Time shr 16 and 31;
  T.Hour := Time shr 11 and 31;
  T.Min := Time shr 5 and 63;
  T.Sec := Time and 31 * 2
end;

end.
