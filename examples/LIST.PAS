{ A linked list that is kept in order. Try it with --explain --paused --checks. }
program SortedList;

type
  Link = ^Node;
  Node = record
    Value: Integer;
    Next: Link
  end;

var
  Head: Link;

procedure Insert(var List: Link; Value: Integer);
var
  Fresh: Link;
begin
  if (List <> nil) and (List^.Value < Value) then
    Insert(List^.Next, Value)
  else
  begin
    New(Fresh);
    Fresh^.Value := Value;
    Fresh^.Next := List;
    List := Fresh
  end
end;

procedure RemoveFirst(var List: Link);
var
  Old: Link;
begin
  Old := List;
  List := List^.Next;
  Dispose(Old)
end;

procedure Show(List: Link);
begin
  while List <> nil do
  begin
    Write(List^.Value, ' ');
    List := List^.Next
  end;
  WriteLn
end;

begin
  Head := nil;
  Insert(Head, 30);
  Insert(Head, 10);
  Insert(Head, 40);
  Insert(Head, 20);
  Show(Head);
  RemoveFirst(Head);
  Show(Head)
end.
