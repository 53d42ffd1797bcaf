{ All of a program is always in memory, so each of these succeeds and has nothing to do. }
unit Overlay;

interface

type
  OvrReadFunc = function(OvrSeg: Word): Integer;

const
  ovrOk = 0; ovrError = -1; ovrNotFound = -2; ovrNoMemory = -3; ovrIOError = -4;
  ovrNoEMSDriver = -5; ovrNoEMSMemory = -6;

var
  OvrResult: Integer;
  OvrEMSPages, OvrTrapCount, OvrLoadCount: Word;
  OvrFileMode: Byte;
  OvrReadBuf: OvrReadFunc;

procedure OvrClearBuf;
function OvrGetBuf: LongInt;
function OvrGetRetry: LongInt;
procedure OvrInit(const FileName: string);
procedure OvrInitEMS;
procedure OvrSetBuf(Size: LongInt);
procedure OvrSetRetry(Size: LongInt);

implementation

var
  BufferSize, RetrySize: LongInt;

procedure OvrClearBuf;
begin OvrResult := ovrOk end;

function OvrGetBuf: LongInt;
begin OvrGetBuf := BufferSize end;

function OvrGetRetry: LongInt;
begin OvrGetRetry := RetrySize end;

procedure OvrInit(const FileName: string);
begin OvrResult := ovrOk end;

procedure OvrInitEMS;
begin OvrResult := ovrOk end;

procedure OvrSetBuf(Size: LongInt);
begin BufferSize := Size end;

procedure OvrSetRetry(Size: LongInt);
begin RetrySize := Size end;

end.
