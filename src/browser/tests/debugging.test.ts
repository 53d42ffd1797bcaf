import assert from "node:assert/strict";
import { test } from "node:test";
import { visitor } from "./playground";

const visit = visitor();

const FIBONACCI = `var Answer: Integer;
function Fib(N: Integer): Integer;
begin
  if N < 2 then
    Fib := N
  else Fib := Fib(N - 1) + Fib(N - 2)
end;
begin
  Answer := Fib(4);
  WriteLn(Answer)
end.`;

test("a breakpoint, and steps in, over and out", async (t) => {
  const page = await visit(t);
  await page.write(FIBONACCI);
  await page.toggleBreakpoint(5);
  await page.click("Run");
  await page.shows(".current", "Fib := N");
  const headings = await page.page.locator(".frame h3").allTextContents();
  assert.deepEqual(headings, ["Fib(0)line 5", "Globals", "Fib(2)line 6", "Fib(4)line 6"]);

  await page.step("F7");
  await page.shows(".frame mark", "0");
  await page.toggleBreakpoint(5);
  await page.step("Shift+F8");
  await page.shows(".frame:first-child h3", "Fib(2)line 7");
  await page.step("F8");
  await page.shows(".frame:first-child h3", "Fib(4)line 7");

  await page.tab("Calls");
  const calls = await page.page.locator(".tree li").allTextContents();
  assert.deepEqual(
    [calls.length, ...calls.slice(0, 3)],
    [9, "Fib(4) = 3", "Fib(2) = 1", "Fib(0) = 0"],
  );
});

test("a step back goes across input, Random and drawing, and forwards to the same", async (t) => {
  const page = await visit(t);
  await page.write(`uses Graph; var Driver, Mode, Typed, Drawn: Integer;
begin
  ReadLn(Typed);
  Randomize; Drawn := Random(30000);
  InitGraph(Driver, Mode, '');
  Bar(0, 0, 639, 479);
  WriteLn(Typed + Drawn)
end.`);
  await page.toggleBreakpoint(7);
  await page.click("Run");
  await page.answer("42");
  await page.shows(".current", "WriteLn");
  const globals = await page.text("#variables");
  assert.match(globals, /Typed42/);
  assert.deepEqual(await page.colorAt(0.5, 0.5), [255, 255, 255]);

  await page.step("Shift+F7");
  assert.deepEqual(await page.colorAt(0.5, 0.5), [0, 0, 0]);
  while ((await page.step("Shift+F7")) > 1);
  assert.match(await page.text("#variables"), /Typed0Drawn0/);
  assert.equal(await page.text("#screen-text"), "");

  await page.step("Control+F9");
  assert.equal(await page.text("#variables"), globals);
});

test("steps back from far into a run, and from its end", async (t) => {
  const page = await visit(t);
  await page.write(
    "var N, Sum: LongInt;\nbegin\n  for N := 1 to 1000000 do\n    Inc(Sum, N and 1);\n  WriteLn(Sum)\nend.",
  );
  await page.step("F7");
  await page.step("Control+F9");
  await page.shows("#screen-text", "500000");

  while (!/N999999(?!\d)/.test(await page.text("#variables"))) await page.step("Shift+F7");
  assert.match(await page.text("#variables"), /Sum500000/);
  assert.equal(await page.page.locator("#output").inputValue(), "");
});

test("the checks stop at a disposed node, which is drawn, and can be turned off", async (t) => {
  const page = await visit(t);
  await page.write(`type Link = ^Node; Node = record Value: Integer; Next: Link end;
var Head: Link;
begin
  New(Head); New(Head^.Next); Head^.Value := 7; Dispose(Head^.Next);
  Head^.Next^.Value := 8
end.`);
  await page.click("Run");
  await page.shows("#headline", "Exit code 204");
  await page.shows("#problems", /line 5.*line 4/);

  await page.step("F7");
  await page.step("Control+F9");
  await page.shows("#notes", "204");
  await page.shows("#heap .disposed", "#2");
  await page.shows("#heap .block", "Value 7");
  assert.equal(await page.page.locator("#heap .arrow").count(), 2);

  await page.click("Stop");
  await page.shows("#headline", "Stopped");
  await page.page.getByLabel("Checks").uncheck();
  await page.click("Run");
  await page.shows("#headline", "Exit code 0");
});
