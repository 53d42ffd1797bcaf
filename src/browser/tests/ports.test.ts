import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { reference, scratch } from "./files";
import { PHONE, visitor } from "./playground";

const visit = visitor();

test("it opens on PILAS, whose stack steps forwards and back", async (t) => {
  const page = await visit(t);
  await page.shows("#about", /VGA 640x480, 16 colours.*a dead end.*Trying.*REALIZA_MOVIMIENTO/);
  await page.click("Pause");
  await page.shows("#headline", "Step");
  const before = [await page.text("#headline"), await page.text("#panel")];
  await page.step("F7");
  assert.notEqual(await page.text("#panel"), before[1]);
  await page.step("Shift+F7");
  assert.deepEqual([await page.text("#headline"), await page.text("#panel")], before);

  await page.press("F2");
  await page.shows("#message", "no files");
});

test("PILAS ends on the adapter and in the palette that the address names", async (t) => {
  const page = await visit(t, "#example=pilas&mode=cga&palette=c0");
  await page.choose("Speed", "64");
  await page.shows("#results", "moves 485");
  const { width, height, data } = PNG.sync.read(readFileSync(await page.download("Save as PNG")));
  assert.deepEqual([width, height], [1280, 960]);
  assert.ok(data.includes(Buffer.from([255, 85, 85, 255])));
});

test("side by side the three step together, and each tells its time", async (t) => {
  const page = await visit(t, "#example=pilas&mode=all");
  const pictures = async (): Promise<string[]> => {
    await page.page.waitForTimeout(500);
    return page.page
      .locator(".monitor canvas")
      .evaluateAll((all: HTMLCanvasElement[]) => all.map((one) => one.toDataURL()));
  };
  await page.shows("#panel", /depth +1\d/);
  await page.click("Pause");
  await page.shows("#headline", "Step");
  const before = await pictures();
  await page.step("F7");
  assert.ok((await pictures()).every((picture, index) => picture !== before[index]));
  await page.step("Shift+F7");
  assert.ok((await pictures()).every((picture, index) => picture === before[index]));

  await page.choose("Speed", "64");
  await page.click("Go on");
  await page.shows("#headline", "Exit code 0");
  const captions = await page.page.locator("figcaption").allTextContents();
  const recorded = [
    ["CGA 320x200", 8, 13.7],
    ["EGA 640x350", 16, 41.1],
    ["VGA 640x480", 22, 37.0],
  ] as const;
  for (const [index, [figures, cell, seconds]] of recorded.entries()) {
    const [, took] =
      new RegExp(`^${figures}.*Cells of ${cell} .* (\\S+) s`).exec(captions[index]) ?? [];
    assert.ok(Math.abs(Number(took) / seconds - 1) < 0.01, captions[index]);
  }
});

test("one's own program runs on all three with one input, stacked on a phone", async (t) => {
  const page = await visit(t, "#example=pilas&mode=all", PHONE);
  const source =
    "uses Graph; var D, M, N: Integer; begin ReadLn(N); DetectGraph(D, M); if D = EGA then Halt(N) end.";
  await page.open(scratch("THREE.PAS", source));
  await page.shows("header .name", "THREE");
  await page.answer("7");
  await page.shows("#headline", "Exit code 7");
  const boxes = await page.page
    .locator(".monitor canvas")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().y));
  assert.ok(boxes[0] < boxes[1] && boxes[1] < boxes[2]);
});

test("a link carries a random maze, a pasted one, and the flood's options", async (t) => {
  const page = await visit(t, "#example=buscarutas");
  await page.click("Random", "Fill");
  await page.page.getByLabel("Diagonals").check();
  await page.choose("Speed", "64");
  await page.shows("#results", "filled");
  const other = await visit(t, await page.link());
  await other.choose("Speed", "64");
  await other.shows("#results", "filled");
  assert.equal(await other.text("#about"), await page.text("#about"));

  await page.click("Route", "Paste");
  await page.page.locator("dialog textarea").fill("#####\n....#\n###.#\n###..\n#####");
  await page.click("OK");
  await page.shows("#results", "steps 6");
  await (await visit(t, await page.link())).shows("#results", "steps 6");
});

test("a cheat at the number game sees the 1 once, and the banner", async (t) => {
  const page = await visit(t, "#example=adivina");
  // The recorded game had this seed.
  await page.page.addInitScript("crypto.getRandomValues = (numbers) => numbers.fill(4)");
  await page.reload();
  await page.shows("#panel", /THE RULES.*4536|THE RULES.*5040/);
  for (const line of readFileSync(reference("adivina/cheat.input"), "utf8").trimEnd().split("\n")) {
    await page.shows("#headline", "Waiting");
    const question = await page.text("#hint");
    await page.page.keyboard.type(/^\d{4}$/.test(line) ? line : `${line}\n`);
    await page.page.locator("#hint", { hasNotText: question }).waitFor({ state: "attached" });
    // An Enter that follows four digits at once is taken for a habit.
    await page.page.waitForTimeout(1000);
  }
  await page.page.getByRole("img", { name: "TRAMPOSO" }).waitFor();
  assert.equal((await page.text("#app")).match(/exit code/gi)?.length, 1);
});

test("the small recursions fill the Calls pane", async (t) => {
  for (const [port, typed, expected] of [
    ["fibonacci", "2", ["F(2) → returns 1", "F(0) → returns 0", "F(1) → returns 1"]],
    ["hexadecimal", "26", ["HEXA(26) → mod 16 is 10: A", "HEXA(1) → mod 16 is 1: 1"]],
    ["recursivo", "a", ["LEER: 'a' → writes 'a'", "LEER: Enter → writes Enter"]],
  ] as const) {
    const page = await visit(t, `#example=${port}`);
    await page.answer(typed);
    await page.shows("#headline", "Exit code 0");
    assert.deepEqual(await page.page.locator(".tree li").allTextContents(), expected);
  }
});
