{ The calls on which Crt is built. Programs have no use for it. }
unit RetroCalls;

interface

{ The table's calls. }

implementation

end.
