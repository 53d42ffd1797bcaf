{ The calls on which our Crt and System are built. units.rs makes them from the table. }
unit RetroCalls;
{$mode fpc}{$S-}{$R-}{$Q-}

interface

{$I basic-headings.inc}

implementation

uses RetroLink;

{$I basic-bodies.inc}

end.
