import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, visitor } from "./playground";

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
  await page.shows(".frame:first-of-type h3", "Fib(2)line 7");
  await page.step("F8");
  await page.shows(".frame:first-of-type h3", "Fib(4)line 7");

  await page.tab("Calls");
  const calls = await page.page.locator(".tree li").allTextContents();
  assert.deepEqual(
    [calls.length, ...calls.slice(0, 3)],
    [9, "Fib(4) = 3", "Fib(2) = 1", "Fib(0) = 0"],
  );
  await page.page.locator(".tree button", { hasText: "Fib(0)" }).first().click();
  await page.tab("Variables");
  await page.shows(".frame h3", "Fib(0)line 4");
});

const SUM = `uses Graph; var Driver, Mode, Typed, Drawn: Integer;
begin
  ReadLn(Typed);
  Randomize; Drawn := Random(30000);
  InitGraph(Driver, Mode, '');
  Bar(0, 0, 639, 479);
  WriteLn(Typed + Drawn)
end.`;

test("a step back goes across drawing and input, which is asked for again", async (t) => {
  const page = await visit(t);
  await page.write(SUM);
  await page.toggleBreakpoint(7);
  await page.click("Run");
  await page.answer("42");
  await page.shows(".current", "WriteLn");
  assert.equal(await page.editorText(), SUM.replace("Drawn)", "Drawn)add a condition"));
  const globals = await page.text("#variables");
  assert.match(globals, /Typed42/);
  assert.deepEqual(await page.colorAt(0.5, 0.5), [255, 255, 255]);

  await page.step("Shift+F7");
  assert.deepEqual(await page.colorAt(0.5, 0.5), [0, 0, 0]);
  while ((await page.step("Shift+F7")) > 1);
  assert.match(await page.text("#variables"), /Typed0Drawn0/);
  await page.click("Go on", "42");
  await page.shows(".current", "WriteLn");
  assert.equal(await page.text("#variables"), globals);

  await page.page.getByRole("slider").fill("1");
  await page.shows("#headline", "Step 1,");
  await page.click("Go on");
  await page.answer("7");
  await page.shows("#variables", /Typed7Drawn[1-9]/);
});

test("while it waits, each control does what it says or is disabled", async (t) => {
  const page = await visit(t);
  await page.write(SUM);
  await page.step("F7");
  await page.press("F7");
  await page.shows("#headline", "Waiting");
  await page.page.keyboard.type("12");
  await page.shows("#screen-text", "12");
  for (const name of ["Pause", "Step in", "Step over", "Step out"])
    assert.ok(await page.button(name).isDisabled());
  await page.press("F7", "F8");

  assert.equal(await page.step("Shift+F7"), 1);
  assert.equal(await page.text("#screen-text"), "");
  await page.press("F7");
  await page.answer("5");
  await page.shows("#variables", "Typed5Drawn");
});

test("an edit while it is paused takes the marker away, and offers a restart", async (t) => {
  const page = await visit(t);
  await page.write(FIBONACCI);
  await page.step("F7");
  await page.step("F7");
  await page.press("Control+Home", "Enter");
  await page.shows("#notes", "old text");
  assert.equal(await page.page.locator(".current").count(), 0);
  assert.equal(await page.step("F7"), 3);

  await page.press("Control+z");
  await page.page.locator(".current").waitFor();
  await page.press("Enter");
  await page.click("Restart");
  await page.shows("#headline", "Exit code 0");
});

test("a breakpoint that is set during a plain run stops it, if its condition holds", async (t) => {
  const page = await visit(t);
  await page.write(
    "uses Crt; var N, Step: LongInt;\nbegin\n  ReadLn(Step);\n  repeat\n    Inc(N, Step); Write('.'); Delay(5)\n  until False\nend.",
  );
  await page.click("Run");
  await page.answer("3");
  await page.shows("#screen-text", ".....");
  await page.toggleBreakpoint(5);
  await page.shows("#variables", /N[1-9]\d+Step3/);

  await page.page.locator(".condition").click();
  await page.page.keyboard.type("N mod 300 = 0\n");
  await page.page.getByLabel("Watch, as").fill("N mod 100 + Step");
  await page.press("Enter");
  await page.step("Control+F9");
  await page.shows("#variables", /N mod 100 \+ Step3.*N\d*00Step3/);
});

test("a run that has ended keeps its variables and calls, and goes back from there", async (t) => {
  const page = await visit(t);
  await page.write(FIBONACCI);
  await page.run();
  await page.tab("Variables");
  await page.shows("#variables", "Answer3");
  await page.tab("Calls");
  await page.shows("#calls", "Fib(4) = 3");

  await page.write(
    "var N, Sum: LongInt;\nbegin\n  for N := 1 to 1000000 do\n    Inc(Sum, N and 1);\n  WriteLn(Sum)\nend.",
  );
  await page.run();
  await page.step("Shift+F7");
  while (!/N999999(?!\d)/.test(await page.text("#variables"))) await page.step("Shift+F7");
  assert.match(await page.text("#variables"), /Sum500000/);
  assert.equal(await page.text("#screen-text"), "");
});

const DANGLING = `type Link = ^Node; Node = record Value: Integer; Next: Link end;
var Head: Link;
procedure Spoil(Node: Link); begin
  Node^.Next^.Value := 8
end;
begin New(Head); New(Head^.Next); Head^.Value := 7; Dispose(Head^.Next); Spoil(Head) end.`;

test("a failure keeps its calls and its heap, says why once, and the checks can be turned off", async (t) => {
  const page = await visit(t);
  await page.write(DANGLING);
  await page.click("Run");
  await page.shows("#notes", /204.*line 6/s);
  await page.shows(".frame h3", "Spoil(→#1)line 4");
  await page.shows("#heap .disposed", "#2");
  await page.shows(".failed-line", "Value := 8");
  assert.equal(await page.page.locator("#notes li, .problem").count(), 1);
  await page.step("Shift+F7");
  await page.shows(".current", "Value := 8");

  await page.click("Stop", "Settings");
  await page.page.getByLabel("Checks").uncheck();
  await page.press("Escape");
  await page.run();
  await page.shows("#headline", "Exit code 0");
});

test("a phone shows why a run has stopped", async (t) => {
  const page = await visit(t, "", PHONE);
  await page.write(DANGLING);
  await page.click("Run");
  await page.shows("#notes", "204");
  const box = await page.page.locator("#notes li").boundingBox();
  assert.ok(box && box.y + box.height < PHONE.viewport.height);
});

test("what is too large says so and opens, and arrays show as a board and as bars", async (t) => {
  const page = await visit(t);
  await page.write(`type Link = ^Node; Node = record Next: Link end;
var Big: array[1..2000] of Byte; Board: array[1..3, 1..4] of Boolean; Few: array[1..2] of Integer; Head, P: Link; I: Integer;
begin Board[2, 3] := True; Few[1] := 5; Few[2] := 10; for I := 1 to 100 do begin New(P); P^.Next := Head; Head := P end end.`);
  await page.run();
  await page.tab("Variables");
  await page.shows("#heap", "There are more nodes");
  await page.click("and 976 more");
  await page.page.locator(".block").nth(99).waitFor({ state: "attached" });
  assert.equal(await page.page.locator(".cells > div").count(), 2002);

  const squares = await page.page
    .locator(".grid .square")
    .evaluateAll((all) => all.map((one) => +one.classList.contains("filled")));
  assert.equal(squares.join(""), "000000100000");
  await page.click("Few as bars");
  assert.deepEqual(
    await page.page.locator(".bars i").evaluateAll((all) => all.map((one) => one.style.height)),
    ["50%", "100%"],
  );
});
