unit Printer;

interface

var
  Lst: Text;

implementation

begin
  Assign(Lst, 'LPT1');
  Rewrite(Lst)
end.
