// The editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type Playground, visitor } from "./playground";

const visit = visitor();

async function pointAt(
  page: Playground,
  word: string,
  action: "hover" | "click" = "hover",
): Promise<void> {
  const { x, y } = await page.page.evaluate<{ x: number; y: number }>(`(() => {
    const texts = document.createTreeWalker(document.querySelector(".cm-content"), NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (texts.nextNode()) {
      const at = texts.currentNode.data.lastIndexOf(${JSON.stringify(word)});
      if (at >= 0) { range.setStart(texts.currentNode, at); range.setEnd(texts.currentNode, at + 1) }
    }
    const { x, y } = range.getBoundingClientRect();
    return { x: x + 5, y: y + 8 };
  })()`);
  await page.page.mouse.move(0, 0);
  await page.page.mouse.move(x, y, { steps: 2 });
  if (action === "click") await page.page.mouse.click(x, y);
}

test("an error shows once and goes when it is mended, and any letters run", async (t) => {
  const page = await visit(t);
  await page.write("var S: string;\nbegin\n  ReadLn(S); WritLn('¡<b>', S, '</b>!')\nend.");
  await page.click("Run");
  await page.shows("#headline", "does not compile");
  await page.shows(".marked.error", "WritLn");
  assert.equal((await page.text("#app")).match(/WriteLn/g)?.length, 1);

  await page.replaceText(
    "var S: string;\nbegin\n  ReadLn(S); WriteLn('¡<b>', S, '</b>!'); if S = '' then;\n  Halt(7)\nend.",
  );
  await page.page.locator(".problem.error").waitFor({ state: "detached" });
  assert.doesNotMatch(await page.text("#headline"), /compile/);
  await page.press("Control+F9");
  await page.answer("año");
  await page.shows("#headline", "Exit code 7");
  await page.shows("#screen-text", "¡<b>año</b>!");
});

test("a unit that nothing uses yet is checked, and Output keeps what has scrolled away", async (t) => {
  const page = await visit(t);
  await page.write("var N: Byte; begin for N := 1 to 100 do WriteLn('row ', N) end.");
  await page.newFile("TWICE.PAS", "unit Twice; interface var X: Nonsense; implementation end.");
  await page.shows(".marked.error", "Nonsense");
  await page.run();
  await page.tab("Output");
  assert.match(await page.page.locator("#output").inputValue(), /^row 1\n.*row 100\n$/s);
});

test("a drawing is written with completion, hints and indentation alone", async (t) => {
  const page = await visit(t);
  const { keyboard } = page.page;
  const complete = async (start: string, name: string): Promise<void> => {
    await keyboard.type(start);
    await page.shows(".cm-tooltip-autocomplete li:first-child", name);
    await page.press("Tab");
  };
  await page.write("program Sun;");
  await keyboard.type("\nvar\nD, M: Integer;\nP: record Radius: Word end;\nbegin\nP");
  await complete(".", "Radius");
  await keyboard.type(" := 50;\n");
  await complete("InitGr", "InitGraph");
  await keyboard.type("(D, M, '');\nif D > 0 then\nbegin\n");
  await complete("FloodF", "FloodFill");
  await keyboard.type("(1, 2, ");
  await page.shows(".call-hint b", "BorderColor");
  await keyboard.type("Red)\nend\nend.");

  assert.equal(
    await page.editorText(),
    `program Sun;
uses Graph;
var
  D, M: Integer;
  P: record Radius: Word end;
begin
  P.Radius := 50;
  InitGraph(D, M, '');
  if D > 0 then
  begin
    FloodFill(1, 2, Red)
  end
end.`,
  );
  await page.run();
  assert.deepEqual(await page.colorAt(0.5, 0.5), [255, 255, 255]);
});

test("a name is explained on hover, on Ctrl-F1 and in Help, and an own one leads home", async (t) => {
  const page = await visit(t);
  await page.write(
    "uses Graph;\nvar Total: array[1..3] of Byte;\nbegin\n  SetFillStyle(HatchFill, LightRed);\n  Total[1] := 0\nend.",
  );
  await pointAt(page, "LightRed");
  await page.shows(".hover", "const LightRed = 12");
  assert.equal(
    await page.page.locator(".hover .sample").evaluate((it) => it.style.background),
    "rgb(255, 85, 85)",
  );
  await pointAt(page, "HatchFill");
  await page.page.locator(".hover svg.sample").waitFor();
  await pointAt(page, "Total");
  await page.shows(".hover", "var Total: array[1..3] of Byte");

  await page.page.keyboard.down("Control");
  await pointAt(page, "Total", "click");
  await page.page.keyboard.up("Control");
  await page.until(
    "getSelection().anchorNode.parentElement.closest('.cm-line')?.textContent.startsWith('var')",
  );

  await pointAt(page, "SetFillStyle", "click");
  await page.press("Control+F1");
  await page.shows("dialog .entry:first-child", "procedure SetFillStyle(Style, Color: Word)");
  await page.page.getByRole("dialog").getByRole("textbox").fill("floods the screen");
  await page.click("Run the example");
  await page.shows("#editor", "FloodFill(160");
  await page.shows("#headline", "Waiting");
  assert.deepEqual(await page.colorAt(0.25, 0.2), [0, 170, 0]);
});

test("while it is paused, a variable shows its value on hover, but not one of another scope", async (t) => {
  const page = await visit(t);
  await page.write(
    "var Row: array[1..3] of Byte; Index: Byte;\nprocedure P; var Index: Char; begin Index := 'x' end;\nbegin\n  Row[2] := 7;\n  Row[Row[2] - 5] := 1\nend.",
  );
  await page.toggleBreakpoint(5);
  await page.step("Control+F9");
  await pointAt(page, "Row");
  await page.shows(".hover .value", "Row[2] = 7");
  await pointAt(page, "Index");
  await page.shows(".hover", "Index: Char");
  assert.equal(await page.page.locator(".hover .value").count(), 0);
});
