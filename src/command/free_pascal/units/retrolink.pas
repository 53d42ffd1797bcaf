{ The pipes to the retrobgi process, which carries out every call. wire.rs has the other end. }
unit RetroLink;
{$mode fpc}{$S-}{$I-}{$R-}{$Q-}{$optimization regvar}

interface

var
  CallsMade: LongInt;

{ A call is BeginCall, its arguments, AwaitReply and its results if it has any, and EndCall.
  One with no results only goes into a buffer, which a timer empties. }
procedure BeginCall(Call: LongInt);
procedure PutNumber(Number: LongInt);
procedure PutBytes(const Data; Size: LongInt);
procedure AwaitReply;
function TakeNumber: LongInt;
procedure TakeBytes(var Data);
function TakeText: string;
procedure EndCall;

implementation

uses {$ifdef unix} BaseUnix, Syscall {$else} Windows {$endif};

const
  { The number of a call that does nothing. }
  SignOfLife = -1;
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
  { The latest reply, which starts with its length, and how much of it has been taken. }
  Reply: array[0..70000] of Byte;
  Taken: LongInt;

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
function TransferSome(Pipe: THandle; Data: PByte; Size: LongInt): LongInt;
begin
  TransferSome := Transfer(Pipe, Data, Size);
  if TransferSome <= 0 then Quit
end;

procedure Flush;
var
  Done: LongInt;
begin
  Done := 0;
  while Done < Filled do Inc(Done, TransferSome(Output, @Buffer[Done], Filled - Done));
  Filled := 0
end;

procedure PutNumber(Number: LongInt);
begin
  PLongInt(@Buffer[Filled])^ := Number;
  Inc(Filled, SizeOf(Number))
end;

procedure PutBytes(const Data; Size: LongInt);
begin
  PutNumber(Size);
  Move(Data, Buffer[Filled], Size);
  Inc(Filled, Size)
end;

{ Shows what a program drew before a long calculation. The sign of life finds out whether
  retrobgi is still there. }
procedure OnTimer;
begin
  if InterlockedExchange(Busy, 1) = 1 then Exit;
  if Filled = 0 then PutNumber(SignOfLife);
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

procedure BeginCall(Call: LongInt);
begin
  Lock;
  Inc(CallsMade);
  PutNumber(Call)
end;

procedure AwaitReply;
var
  Done: LongInt;
begin
  Flush;
  Done := 0;
  repeat
    Inc(Done, TransferSome(Input, @Reply[Done], SizeOf(Reply) - Done))
  until (Done >= SizeOf(LongInt)) and (Done >= PLongInt(@Reply)^);
  Taken := SizeOf(LongInt)
end;

function TakeNumber: LongInt;
begin
  TakeNumber := PLongInt(@Reply[Taken])^;
  Inc(Taken, SizeOf(LongInt))
end;

procedure TakeBytes(var Data);
var
  Size: LongInt;
begin
  Size := TakeNumber;
  Move(Reply[Taken], Data, Size);
  Inc(Taken, Size)
end;

function TakeText: string;
var
  Size: LongInt;
begin
  Size := TakeNumber;
  if Size > 255 then Size := 255;
  SetString(TakeText, PChar(@Reply[Taken]), Size)
end;

procedure EndCall;
begin
  if Filled >= FlushSize then Flush;
  Busy := 0
end;

initialization
  Connect
finalization
  Lock;
  Flush
end.
