{ The towers of Hanoi. Try it with --explain --paused. }
program Towers;

procedure Hanoi(N: Integer; From, Onto, Via: Char);
begin
  if N > 1 then
    Hanoi(N - 1, From, Via, Onto);
  WriteLn('Disc ', N, ' from ', From, ' to ', Onto);
  if N > 1 then
    Hanoi(N - 1, Via, Onto, From)
end;

begin
  Hanoi(3, 'A', 'C', 'B')
end.
