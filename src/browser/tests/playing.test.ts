import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { reference, scratch } from "./files";
import { visitor } from "./playground";

const visit = visitor();

test("it opens on PILAS, which ends on the adapter that the address names", async (t) => {
  await (await visit(t)).shows("#about", "PILAS");

  const page = await visit(t, "#example=pilas&mode=cga");
  await page.page.getByLabel("Speed").selectOption("64");
  await page.shows("#notes", "moves 485");
  const { width, height, data } = PNG.sync.read(readFileSync(await page.download("PNG")));
  assert.deepEqual([width, height], [1280, 960]);
  assert.ok(
    data.includes(Buffer.from([170, 0, 170, 255])) ||
      data.includes(Buffer.from([255, 85, 255, 255])),
  );
});

test("a cheat at the number game sees the 1", async (t) => {
  const page = await visit(t);
  // The recorded game had this seed.
  await page.page.addInitScript("crypto.getRandomValues = (numbers) => numbers.fill(4)");
  await page.reload();
  await page.click("Number game");
  await page.shows("#hint", "name");
  for (const line of readFileSync(reference("adivina/cheat.input"), "utf8").trimEnd().split("\n")) {
    await page.shows("#headline", "Waiting");
    const question = await page.text("#hint");
    await page.page.keyboard.type(/^\d{4}$/.test(line) ? line : `${line}\n`);
    await page.page.locator("#hint", { hasNotText: question }).waitFor({ state: "attached" });
    // An Enter that follows four digits at once is taken for a habit.
    await page.page.waitForTimeout(1000);
  }
  await page.shows("#headline", "Exit code 1");
});

test("a folder's program is picked, finds its unit, and keeps its high score", async (t) => {
  mkdirSync(scratch("game/src"), { recursive: true });
  mkdirSync(scratch("game/lib"));
  scratch("game/lib/STEP.PAS", "unit Step; interface const Size = 5; implementation end.");
  scratch("game/src/SETUP.PAS", "begin end.");
  scratch("game/src/SCORE.DAT", "10");
  scratch(
    "game/src/GAME.PAS",
    `uses Step; var F: Text; N: Integer;
begin Assign(F, 'score.dat'); Reset(F); Read(F, N); Rewrite(F); Write(F, N + Size); Close(F); Write('best ', N) end.`,
  );

  const page = await visit(t);
  await page.page.locator("#folder-picker").setInputFiles(scratch("game"));
  await page.click("src/GAME.PAS");
  await page.shows("#screen-text", "best 10");
  await page.page.waitForURL(/#project=/);
  await page.reload();
  await page.shows("#screen-text", "best 15");
});

const KEYS = `uses Crt; var Code, Last: Byte;
begin
  Write('ready');
  repeat
    Code := Port[$60];
    if Code <> Last then Write(' ', Code);
    Last := Code;
    while KeyPressed do Write(' c', Ord(ReadKey))
  until False
end.`;

test("a held key is known by its place, and is let go when the focus leaves", async (t) => {
  const page = await visit(t);
  await page.open(scratch("KEYS.PAS", KEYS));
  await page.shows("#screen-text", "ready");
  await page.page.locator("#keys").dispatchEvent("keydown", { code: "KeyW", key: "z" });
  await page.shows("#screen-text", / 17\b/);
  await page.shows("#screen-text", "c122");
  await page.press("Shift+Tab");
  await page.shows("#screen-text", " 145");
});

test("the mouse and the speaker", async (t) => {
  const source = `uses Crt, Dos; var R: Registers;
begin
  R.AX := 0; Intr($33, R); WriteLn('ready');
  repeat R.AX := 3; Intr($33, R) until R.BX = 2;
  Write(R.CX div 80, ' ', R.DX div 50); Sound(440); Delay(200); NoSound
end.`;
  const page = await visit(t);
  await page.page.evaluate(`AudioBufferSourceNode.prototype.start = function () {
    const samples = this.buffer.getChannelData(0);
    document.body.dataset.waves = +(document.body.dataset.waves ?? 0) + samples.filter((s, at) => s > 0 && samples[at - 1] <= 0).length;
  }`);
  await page.open(scratch("MOUSE.PAS", source));
  await page.shows("#screen-text", "ready");
  await page.page.locator("body.mouse").waitFor();
  const box = await page.page.locator("#picture").boundingBox();
  assert.ok(box && Math.abs(box.width / box.height - 4 / 3) < 0.01);
  await page.page.mouse.click(box.x + 0.7 * box.width, box.y + 0.3 * box.height, {
    button: "right",
    delay: 100,
  });

  await page.shows("#headline", "Exit code 0");
  await page.shows("#screen-text", "5 1");
  const waves = Number(await page.page.locator("body").getAttribute("data-waves"));
  assert.ok(Math.abs(waves - 88) <= 4, `${waves} waves`);
});

test("a phone has keys on the screen and its own keyboard, and nothing sticks out", async (t) => {
  for (const viewport of [
    { width: 390, height: 750 },
    { width: 750, height: 342 },
  ]) {
    const page = await visit(t, "", { viewport, hasTouch: true, isMobile: true });
    const source =
      "uses Crt; var S: string; begin Write('>'); Write(Ord(ReadKey), Ord(ReadKey)); ReadLn(S); Write('[', S, ']') end.";
    await page.open(scratch("PHONE.PAS", source));
    await page.shows("#screen-text", ">");
    await page.button("Up").tap();
    await page.shows("#screen-text", ">072");

    await page.button("Keyboard").tap();
    assert.equal(await page.page.locator("#keys:focus").getAttribute("inputmode"), "text");
    await page.page.keyboard.insertText("holo");
    await page.page.evaluate("document.execCommand('delete')");
    await page.page.keyboard.insertText("a\n");
    await page.shows("#screen-text", "[hola]");
    assert.equal(await page.page.evaluate("document.documentElement.scrollWidth"), viewport.width);
  }
});

test("Stop ends any loop, and an open file keeps its text", async (t) => {
  const page = await visit(t);
  for (const loop of [
    "repeat until False",
    "repeat Write('x') until False",
    "Delay(60000)",
    "ReadLn",
  ]) {
    await page.write(
      `uses Crt; var F: Text; begin Assign(F, 'A.TXT'); Rewrite(F); Write(F, 'kept'); Write('x'); ${loop} end.`,
    );
    await page.click("Run");
    await page.shows("#screen-text", "x");
    await page.click("Stop");
    await page.shows("#headline", "Stopped");
    await page.page.locator("#file").selectOption("A.TXT");
    await page.shows("#editor", /kept$/);
  }
});

test("a trap in the engine is reported, and loses nothing", async (t) => {
  const page = await visit(t);
  await page.write("begin ReadLn { precious } end.");
  await page.shows("#headline", "F7");
  await page.click("Run");
  await page.shows("#headline", "Waiting");
  for (const worker of page.page.workers()) {
    await worker
      .evaluate(
        "DataView = class { constructor() { throw new WebAssembly.RuntimeError('planted'); } }; 0",
      )
      .catch(() => {});
  }
  await page.shows("#message", /has failed.*planted/);
  await page.shows("#editor", "precious");
  await page.click("Run");
  await page.answer("");
  await page.shows("#headline", "Exit code 0");
});
