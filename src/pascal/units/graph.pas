unit Graph;

interface

{ The table's calls. }
function InstallUserDriver(const Name: string; Detector: Pointer): Integer;
function RegisterBGIDriver(Driver: Pointer): Integer;
function RegisterBGIFont(Font: Pointer): Integer;
procedure SetGraphBufSize(Size: Word);

implementation

uses RetroCalls;

function InstallUserDriver(const Name: string; Detector: Pointer): Integer;
begin InstallUserDriver := InstallDriver(Name) end;

{ The drivers and the fonts are built in, so linking them in changes nothing. }
function RegisterBGIDriver(Driver: Pointer): Integer;
begin RegisterBGIDriver := 0 end;

function RegisterBGIFont(Font: Pointer): Integer;
begin RegisterBGIFont := 1 end;

procedure SetGraphBufSize(Size: Word);
begin end;

end.
