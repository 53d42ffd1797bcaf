{ Turbo Pascal's Graph unit. units.rs makes its calls from the table, and each only passes on. }
unit Graph;
{$mode fpc}{$S-}{$R-}{$Q-}

interface

{$I graph-headings.inc}
function InstallUserDriver(const Name: string; Detector: Pointer): Integer;
function RegisterBGIDriver(Driver: Pointer): Integer;
function RegisterBGIFont(Font: Pointer): Integer;
procedure SetGraphBufSize(Size: Word);

implementation

uses RetroLink, RetroCalls;

{$I graph-bodies.inc}

function InstallUserDriver(const Name: string; Detector: Pointer): Integer;
begin InstallUserDriver := InstallDriver(Name) end;

function RegisterBGIDriver(Driver: Pointer): Integer;
begin RegisterBGIDriver := 0 end;

function RegisterBGIFont(Font: Pointer): Integer;
begin RegisterBGIFont := 1 end;

procedure SetGraphBufSize(Size: Word);
begin end;

end.
