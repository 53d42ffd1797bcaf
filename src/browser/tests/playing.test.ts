import assert from "node:assert/strict";
import { test } from "node:test";
import { scratch } from "./files";
import { PHONE, visitor } from "./playground";

const visit = visitor();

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
  await page.page.locator("#stage.mouse").waitFor();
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

const CODES = "uses Crt; begin Write('>'); repeat Write(Ord(ReadKey), ' ') until False end.";

test("a composed letter is one key, and pasting and a Mac's Option work", async (t) => {
  const page = await visit(t);
  await page.page.addInitScript(
    "Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })",
  );
  await page.reload();
  await page.open(scratch("CODES.PAS", CODES));
  await page.shows("#screen-text", ">");

  const session = await page.page.context().newCDPSession(page.page);
  await session.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await session.send("Input.insertText", { text: "á" });
  const keys = page.page.locator("#keys");
  for (const event of [
    { code: "KeyV", key: "V", ctrlKey: true },
    { code: "KeyV", key: "v", metaKey: true },
    { code: "KeyX", key: "≈", altKey: true },
    { code: "Digit2", key: "@", altKey: true },
  ]) {
    await keys.dispatchEvent("keydown", event);
  }
  await page.shows("#screen-text", />160 0 45 64\s*$/);
});

test("no control takes the keys from a game or restarts it", async (t) => {
  const page = await visit(t);
  await page.open(scratch("CODES.PAS", CODES));
  await page.shows("#screen-text", ">");
  const uses = [
    (): Promise<void> => page.click("Sound"),
    (): Promise<void> => page.click("VGA"),
    (): Promise<void> => page.choose("Alphabet", "850"),
    (): Promise<void> => page.click("Full screen"),
    (): Promise<void> => page.page.locator("#picture").click(),
  ];
  await page.page.evaluate("navigator.keyboard.lock = async () => { window.isLocked = true }; 0");
  for (const use of uses) {
    await use();
    await page.page.locator("#keys:focus").waitFor();
    await page.press("a");
  }
  await page.shows("#screen-text", ">97 97 97 97 97");
  await page.until("window.isLocked");

  await page.shows("#notes", "old text or settings");
  await page.click("Restart");
  await page.shows("#screen-text", />\s*$/);
});

test("the whole screen shows at any size, with the pixel under the pointer", async (t) => {
  const page = await visit(t, "#example=koch");
  for (const [width, height] of [
    [1400, 900],
    [933, 600],
    [800, 500],
  ]) {
    await page.page.setViewportSize({ width, height });
    const [stage, box] = await Promise.all(
      ["#stage", "#picture"].map((it) => page.page.locator(it).boundingBox()),
    );
    assert.ok(stage && box && box.y >= stage.y && box.y + box.height <= stage.y + stage.height);
    assert.ok(Math.min(stage.width - box.width, stage.height - box.height) < 10);
  }

  await page.page.setViewportSize({ width: 1400, height: 900 });
  await page.page.locator(".divider.across").focus();
  const narrow = (await page.page.locator("#picture").boundingBox())?.width ?? 0;
  await page.press("ArrowLeft", "ArrowLeft");
  const { width = 0, height = 0 } = (await page.page.locator("#picture").boundingBox()) ?? {};
  assert.ok(width > narrow);
  await page.page
    .locator("#picture")
    .hover({ position: { x: (320.5 * width) / 640, y: (120.5 * height) / 480 } });
  await page.shows("#pixel", /x 3(19|20) +y 1(19|20)/);
});

test("Shift-F12 draws faster and calculates no slower, and Shift-F11 takes that back", async (t) => {
  const page = await visit(t, "#example=fire");
  await page.shows("#headline", "Running");
  for (const [key, shown] of [
    ["Shift+F12", "usual, but draws as"],
    ["Shift+F11", /^usual$/],
  ] as const) {
    await page.press(key);
    await page.click("Settings");
    await page.shows("select[aria-label=PC] option:checked", shown);
    await page.press("Escape");
  }
});

test("a phone has keys, upright and sideways, and nothing sticks out", async (t) => {
  for (const viewport of [PHONE.viewport, { width: 750, height: 342 }]) {
    const page = await visit(t, "", { ...PHONE, viewport });
    await page.write(CODES);
    await page.button("Run").tap();
    await page.shows("#screen-text", ">");
    for (const key of [
      "Up",
      "Tab",
      "Ctrl",
      "Left",
      "Function keys",
      "F2",
      "Function keys",
      "Keyboard",
    ])
      await page.button(key).tap();
    await page.shows("#screen-text", ">0 72 9 0 115 0 60");

    assert.equal(await page.page.locator("#keys:focus").getAttribute("inputmode"), "text");
    await page.page.keyboard.insertText("o");
    await page.page.evaluate("document.execCommand('delete')");
    await page.button("Alt").tap();
    await page.page.keyboard.insertText("x");
    await page.shows("#screen-text", "60 111 8 0 45");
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
    await page.click("A.TXT");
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
  await page.shows("#notes", /has failed.*planted/);
  await page.shows("#editor", "precious");
  await page.click("Run");
  await page.answer("");
  await page.shows("#headline", "Exit code 0");
});
