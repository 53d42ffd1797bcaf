{ The pipes to the retrobgi process, which carries out every call. wire.rs has the other end. }
unit RetroLink;
{$mode fpc}{$S-}{$I-}{$R-}{$Q-}{$optimization regvar}

interface

const
  {$I calls.inc}

var
  { The latest reply. }
  Numbers: array[0..7] of LongInt;
  Bytes: array[0..65535] of Byte;
  ByteCount: LongInt;
  { How many more times KeyPressed may say no without asking. Any call ends that. }
  IdlePolls: LongInt;

{ These only add the call to a buffer, which a timer empties. }
procedure Send(Call: LongInt; const Arguments: array of LongInt);
procedure Send(Call: LongInt; const Arguments: array of LongInt; const Data; Size: LongInt);
{ These wait for the reply, and return its first number. }
function Ask(Call: LongInt; const Arguments: array of LongInt): LongInt;
function Ask(Call: LongInt; const Arguments: array of LongInt; const Data; Size: LongInt): LongInt;
function ReplyText: string;

implementation

uses {$ifdef unix} BaseUnix, Syscall {$else} Windows {$endif};

const
  TimerMilliseconds = 20;
  FlushSize = 32768;
  { More than the longest call, which is a polygon of 65,535 points. }
  MaxCallSize = 1 shl 20;

var
  Input, Output: THandle;
  Buffer: array[0..FlushSize + MaxCallSize] of Byte;
  Filled: LongInt;
  { 1 while the program or the timer is using the buffer. }
  Busy: LongInt;

{$ifdef unix}
{ A reply often comes so soon that falling asleep in the read would take longer. }
procedure StayAwake;
const
  MaxTries = 50;
var
  Tries: LongInt;
  Watched: PollFd;
begin
  Watched.Fd := Input;
  Watched.Events := PollIn;
  for Tries := 1 to MaxTries do
    if FpPoll(@Watched, 1, 0) = 0 then Do_SysCall(syscall_nr_sched_yield) else Exit
end;

function Transfer(Pipe: THandle; Data: PByte; Size: LongInt): LongInt;
begin
  if Pipe = Input then StayAwake;
  if Pipe = Input then Transfer := FpRead(Pipe, Data^, Size) else Transfer := FpWrite(Pipe, Data^, Size)
end;

procedure Quit;
begin
  FpExit(0)
end;
{$else}
function Transfer(Pipe: THandle; Data: PByte; Size: LongInt): LongInt;
var
  Done: DWord;
begin
  Done := 0;
  if Pipe = Input then ReadFile(Pipe, Data^, Size, Done, nil) else WriteFile(Pipe, Data^, Size, Done, nil);
  Transfer := Done
end;

procedure Quit;
begin
  ExitProcess(0)
end;
{$endif}

{ Reads Input or writes Output. If that fails, retrobgi is gone, and the program must not outlive it. }
procedure TransferAll(Pipe: THandle; Data: PByte; Size: LongInt);
var
  Done: LongInt;
begin
  while Size > 0 do
  begin
    Done := Transfer(Pipe, Data, Size);
    if Done <= 0 then Quit;
    Inc(Data, Done);
    Dec(Size, Done)
  end
end;

procedure Flush;
begin
  TransferAll(Output, @Buffer, Filled);
  Filled := 0
end;

procedure AppendCall(Call: LongInt; const Arguments: array of LongInt; const Data; Size: LongInt);
var
  Place: PLongInt;
  Index: LongInt;
begin
  Place := @Buffer[Filled];
  Place[0] := Call;
  Place[1] := Length(Arguments);
  Place[2] := Size;
  for Index := 0 to High(Arguments) do Place[3 + Index] := Arguments[Index];
  Inc(Filled, 4 * (3 + Length(Arguments)));
  if Size > 0 then Move(Data, Buffer[Filled], Size);
  Inc(Filled, Size);
  if Filled >= FlushSize then Flush
end;

{ Shows what a program drew before a long calculation. The sign of life finds out whether
  retrobgi is still there. }
procedure OnTimer;
begin
  if InterlockedExchange(Busy, 1) = 1 then Exit;
  if Filled = 0 then AppendCall(callAlive, [], Busy, 0);
  Flush;
  Busy := 0
end;

{$ifdef unix}
procedure OnAlarm(Signal: LongInt; Info: PSigInfo; Context: PSigContext); cdecl;
begin
  OnTimer
end;

procedure Connect;
const
  CloseOnExec = 1;
var
  Action: SigActionRec;
  Timer: array[0..1] of TimeVal;
begin
  { The pipes move aside, so that nothing else in the program can write into them. }
  Input := FpDup(0);
  Output := FpDup(1);
  FpFcntl(Input, F_SetFd, CloseOnExec);
  FpFcntl(Output, F_SetFd, CloseOnExec);
  FpDup2(FpOpen('/dev/null', O_RdWr), 0);
  FpDup2(0, 1);
  FillChar(Action, SizeOf(Action), 0);
  Action.sa_handler := @OnAlarm;
  Action.sa_flags := SA_Restart;
  FpSigAction(SigAlrm, @Action, nil);
  Timer[0].tv_sec := 0;
  Timer[0].tv_usec := 1000 * TimerMilliseconds;
  Timer[1] := Timer[0];
  Do_SysCall(syscall_nr_setitimer, 0, TSysParam(@Timer), 0)
end;

{ The timer is a signal, so it is never in the middle of its work when the program runs. }
procedure Lock;
begin
  Busy := 1
end;
{$else}
function TimerThread(Unused: Pointer): PtrInt;
begin
  Busy := 0;
  repeat
    Sleep(TimerMilliseconds);
    OnTimer
  until False
end;

procedure Connect;
begin
  Input := StdInputHandle;
  Output := StdOutputHandle;
  { Free Pascal's own report of a run-time error must not go down the pipe. }
  Assign(StdOut, 'NUL');
  Rewrite(StdOut);
  { A program that ends while the thread is still starting would hang, so wait for that. }
  Busy := 1;
  BeginThread(@TimerThread);
  while Busy = 1 do ThreadSwitch
end;

procedure Lock;
begin
  while System.InterlockedExchange(Busy, 1) = 1 do ThreadSwitch
end;
{$endif}

procedure Send(Call: LongInt; const Arguments: array of LongInt; const Data; Size: LongInt);
begin
  Lock;
  IdlePolls := 0;
  AppendCall(Call, Arguments, Data, Size);
  Busy := 0
end;

procedure Send(Call: LongInt; const Arguments: array of LongInt);
begin
  Send(Call, Arguments, Call, 0)
end;

function Ask(Call: LongInt; const Arguments: array of LongInt; const Data; Size: LongInt): LongInt;
begin
  Lock;
  IdlePolls := 0;
  AppendCall(Call, Arguments, Data, Size);
  Flush;
  TransferAll(Input, @Numbers, SizeOf(Numbers));
  ByteCount := Numbers[High(Numbers)];
  TransferAll(Input, @Bytes, ByteCount);
  Busy := 0;
  Ask := Numbers[0]
end;

function Ask(Call: LongInt; const Arguments: array of LongInt): LongInt;
begin
  Ask := Ask(Call, Arguments, Call, 0)
end;

function ReplyText: string;
begin
  SetString(ReplyText, PChar(@Bytes), ByteCount)
end;

initialization
  Connect
finalization
  Lock;
  Flush
end.
