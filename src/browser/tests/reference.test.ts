import assert from "node:assert/strict";
import { test } from "node:test";
import { englishReference } from "../../language/english/reference";
import { ofKind } from "../page/engine/protocol";
import { LESSONS } from "../page/reference/lessons";
import { topicOf } from "../page/reference/reference";
import { SHARED } from "../page/reference/topics";
import { indentationOf } from "../page/views/editor/indentation";
import { perform, program } from "./engine";

const library = ofKind(perform({ task: "ListLibrary" }, new Map()), "Library")[0].body;

test("every name of the four units and every keyword has an entry, and every entry a name", () => {
  assert.ok(library.length > 500, `${library.length}`);
  const lacking = library.filter(
    ({ name, unit, heading }) => !topicOf(name) || (unit && !heading.includes(name)),
  );
  assert.deepEqual(lacking, []);

  const names = new Set(library.map(({ name }) => name.toLowerCase()));
  const listed = [
    ...Object.keys(englishReference),
    ...Object.values(SHARED).flatMap((all) => all.split(" ")),
  ];
  assert.deepEqual(
    listed.filter((name) => !names.has(name.toLowerCase())),
    [],
  );
});

test("every example runs with the checks on, uses its name and shows something", () => {
  for (const [name, source] of Object.entries(LESSONS)) {
    const reports = perform({ checks: true }, program(source), "3 4\n");
    assert.deepEqual(ofKind(reports, "Checked")[0].body.problems, [], name);
    assert.equal(ofKind(reports, "Ended")[0].body.code, 0, name);
    assert.ok(source.includes(name), name);

    const { body, bytes } = ofKind(reports, "Picture").slice(-1)[0];
    assert.ok(new Set(bytes.subarray(3 * body.colors)).size > 1, name);
    assert.equal(body.text === null, source.includes("InitGraph"), name);
  }
});

test("each line of a tidy source gets the indentation that it has", () => {
  const lines = `program A;
type
  P = record
    X: Integer { begin }
  end;
var
  I: Integer;
procedure Q;
var
  J: Byte;
begin
  repeat
    Write('end')
  until True
end;
begin
  for I := 1 to 2 do
    if I = 1 then
      Q
    else
      Q;
  while False do
  begin
    case I of
      1: Q;
    end;
    Q
  end;
  Q
end.`.split("\n");
  const found = lines.map(
    (line, index) =>
      " ".repeat(indentationOf(lines.slice(0, index).join("\n"), line)) + line.trim(),
  );
  assert.deepEqual(found, lines);
});
