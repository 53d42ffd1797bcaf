import assert from "node:assert/strict";
import { test } from "node:test";
import { ADDRESS, visitor } from "./playground";

const visit = visitor();

test("a first program is marked, mended and run by keyboard, in any letters", async (t) => {
  const page = await visit(t);
  await page.write("var S: string;\nbegin\n  ReadLn(S); WritLn('¡<b>', S, '</b>!')\nend.");
  await page.shows(".cm-lintRange-error", "WritLn");
  await page.shows("#problems", /line 3.*WriteLn/);

  await page.replaceText(
    "var S: string;\nbegin\n  ReadLn(S); WriteLn('¡<b>', S, '</b>!'); if S = '' then; Halt(7)\nend.",
  );
  await page.shows("#problems .warning", "then");
  await page.press("Control+F9");
  await page.answer("año");
  await page.shows("#headline", "Exit code 7");
  await page.shows("#screen-text", "¡<b>año</b>!");
});

test("a project has units and data, and what the program writes joins them and the zip", async (t) => {
  const page = await visit(t);
  await page.write(`uses Twice; var F: Text; S: string; N: Integer;
begin
  Assign(F, 'in.txt'); Reset(F); ReadLn(F, S);
  Assign(F, 'OUT.TXT'); Rewrite(F); Write(F, Length(S), Double(S)); Close(F);
  for N := 1 to 100 do WriteLn('row ', N)
end.`);
  const unit =
    "unit Twice; interface function Double(S: string): string; implementation function Double; begin Double := S + S end; end.";
  for (const [name, text] of Object.entries({ "TWICE.PAS": unit, "IN.TXT": "ñu" })) {
    await page.click("New file");
    await page.page.keyboard.type(`${name}\n`);
    await page.shows("#file option:checked", name);
    await page.replaceText(text);
  }
  await page.click("Run");
  await page.shows("#headline", "Exit code 0");
  assert.match(await page.page.locator("#output").inputValue(), /^row 1\n.*row 100\n$/s);

  await page.tab("Files");
  const zip = await page.download("Download as zip");
  const other = await visit(t);
  await other.open(zip);
  await other.shows("#screen-text", "row 100");
  await other.tab("Files");
  await other.click("OUT.TXT");
  await other.shows("#editor", "ñu");

  await page.click("OUT.TXT");
  await page.shows("#editor", "2ñuñu");
});

test("a program that overwrites its own source loses nothing", async (t) => {
  const page = await visit(t);
  await page.write("var F: Text; begin Assign(F, 'hello.pas'); Rewrite(F); Close(F) end.");
  await page.click("Run");
  await page.shows("#message", "retrobgi-kept/HELLO.PAS");
  await page.page.locator("#file").selectOption("retrobgi-kept/HELLO.PAS");
  await page.shows("#editor", "Rewrite(F)");
});

test("work survives a reload, a second tab and someone's link", async (t) => {
  const page = await visit(t);
  await page.write("begin { first } end.");
  await page.page.waitForURL(/#project=/);
  await page.reload();
  await page.shows("#editor", "{ first }");

  const second = await page.newTab(page.page.url());
  await second.replaceText("begin { second } end.");
  await second.reload();
  await second.shows("#editor", "{ second }");
  await page.replaceText("begin { third } end.");
  await page.shows("#message", "Another tab");

  await page.go(`${ADDRESS}#example=hanoi`);
  await page.shows("#editor", "Towers");
  for (const [name, text] of Object.entries({
    "My program": "second",
    "My program (copy)": "third",
  })) {
    await page.click("My work", name);
    await page.shows("#editor", text);
  }
});

test("where nothing can be stored, the page says so and asks before work is lost", async (t) => {
  const page = await visit(t);
  await page.page.addInitScript("IDBFactory.prototype.open = () => { throw new Error('denied'); }");
  await page.reload();
  await page.page.locator("#unstored").waitFor();
  await page.write("begin end.");
  await page.click("Fire");
  await page.shows("dialog", "would be lost");
});

test("the page speaks the browser's language, and so does the compiler", async (t) => {
  const page = await visit(t, "", { locale: "es-MX" });
  await page.click("Nuevo");
  await page.shows("#editor", "program Hola");
  await page.replaceText("begin X := 1 end.");
  await page.shows("#problems", /línea 1: .*desconocido|línea 1: .*declar/);
});
