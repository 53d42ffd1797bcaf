// Work is never lost or misshown.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { ofKind } from "../page/engine/protocol";
import { perform } from "./engine";
import { bytesOf, nativeCommand, scratch, seeded } from "./files";
import { type Playground, visitor } from "./playground";

const visit = visitor();

const ECHO =
  "var F: Text; S: string; begin Assign(F, 'IN.TXT'); Reset(F); ReadLn(F, S); Write(S, Length(S)) end.";
const APPENDER = `{$I-} var F: Text; begin Assign(F, 'LOG'); Append(F); if IOResult <> 0 then Rewrite(F);
  Write(F, 'x'); Close(F); Write('done') end.`;

function latin1(text: string): Buffer {
  return Buffer.from(text, "latin1");
}

/** Each file's bytes in hexadecimal, as the zip has them. */
async function filesOf(page: Playground): Promise<Record<string, string>> {
  const zip = bytesOf(await page.download("Share", "Download as zip"));
  const files = ofKind(perform({ task: "Unzip" }, new Map([["zip", zip]])), "File");
  return Object.fromEntries(
    files.map(({ body, bytes }) => [body, Buffer.from(bytes).toString("hex")]),
  );
}

test("random edits, runs, reloads, downloads and reopenings change no byte of a model's", async (t) => {
  const below = seeded(20260101);
  const codes: Record<string, number> = { a: 97, Z: 90, ñ: 164, é: 130, "░": 176 };
  const model = new Map([
    ["A.PAS", latin1(APPENDER)],
    ["ONE.TXT", latin1("first\r\nsecond\nthird \xA4\xFF\x1A")],
    ["TWO.TXT", latin1("unix\n")],
  ]);
  mkdirSync(scratch("model"));
  for (const [path, bytes] of model) scratch(`model/${path}`, bytes);
  const append = (path: string, bytes: Buffer): unknown =>
    model.set(path, Buffer.concat([model.get(path) ?? latin1(""), bytes]));

  let page = await visit(t);
  const opened = async (): Promise<void> => {
    await page.shows("#headline", "Exit code 0");
    append("LOG", latin1("x"));
  };
  const show = async (path: string): Promise<void> => {
    if ((await page.page.locator("#source").count()) === 0) await page.click("Source");
    await page.click(path);
  };
  const data = (): string => ["ONE.TXT", "TWO.TXT"][below(2)];
  const actions = [
    async (): Promise<void> => {
      const [path, letter] = [data(), Object.keys(codes)[below(5)]];
      await show(path);
      await page.press("Control+End");
      await page.page.keyboard.insertText(letter);
      append(path, Buffer.from([codes[letter]]));
    },
    async (): Promise<void> => {
      const path = data();
      await show(path);
      await page.press("Control+Home", "Enter");
      model.set(
        path,
        Buffer.concat([latin1(path === "ONE.TXT" ? "\r\n" : "\n"), model.get(path) ?? latin1("")]),
      );
    },
    async (): Promise<void> => {
      await page.run();
      append("LOG", latin1("x"));
    },
    (): Promise<void> => page.reload(),
    async (): Promise<void> => {
      const path = [...model.keys()][below(model.size)];
      await show(path);
      assert.deepEqual(await page.shownFile(), model.get(path));
    },
    async (): Promise<void> => {
      await show(data());
      await page.click("This file", "Delete", "Undo");
    },
    async (): Promise<void> => {
      const [link, zip] = [await page.link(), await page.download("Share", "Download as zip")];
      const byLink = below(2) === 0;
      await page.page.close();
      page = await visit(t, byLink ? link : "");
      if (!byLink) await page.open(zip);
      await opened();
    },
  ];

  await page.open(scratch("model"));
  await opened();
  for (let count = 1; count <= 60; count++) {
    await actions[below(actions.length)]();
    const expected = Object.fromEntries(
      [...model].map(([path, bytes]) => [path, bytes.toString("hex")]),
    );
    if (count % 6 === 0) assert.deepEqual(await filesOf(page), expected, `after ${count} actions`);
  }
});

test("typed data gives the same here, from its zip and from the command", async (t) => {
  for (const word of ["Muñoz", "Ávila", "Привет"]) {
    const page = await visit(t);
    await page.write(ECHO);
    await page.newFile("IN.TXT", word);
    await page.run();
    const expected = `${word}${word.length}`;
    await page.shows("#screen-text", expected);

    const zip = await page.download("Share", "Download as zip");
    const options = ["run", zip, "--display", "none", "--sandbox"];
    assert.equal(
      execFileSync(nativeCommand("debug"), options, { encoding: "utf8" }).trim(),
      expected,
    );
    const other = await visit(t);
    await other.open(zip);
    await other.shows("#screen-text", expected);
  }
});

test("a UTF-8 file is as if it were typed here, once it is added or converted", async (t) => {
  const page = await visit(t);
  await page.write(ECHO);
  await page.pick(scratch("IN.TXT", "\uFEFFañó\n"), "Add a file", "From this computer");
  await page.shows("#editor", "añó");
  await page.run();
  await page.shows("#screen-text", "añó3");

  const other = await visit(t);
  await other.pick(
    [scratch("ECHO.PAS", ECHO), scratch("IN.TXT", "añó")],
    "Open",
    "A file or a zip",
  );
  await other.click("Convert IN.TXT");
  await other.run();
  await other.shows("#screen-text", "añó3");
});

test("what a program wrote shows in its alphabet, and an edit leaves the other bytes", async (t) => {
  const page = await visit(t);
  await page.write(
    "var F: Text; begin Assign(F, 'OUT.TXT'); Rewrite(F); Write(F, 'да'#255#10#13); Close(F) end.",
  );
  await page.run();
  await page.click("OUT.TXT");
  await page.shows("#editor", "да");
  await page.page.keyboard.insertText("я");
  assert.deepEqual(await page.shownFile(), latin1("\xEF\xA4\xA0\xFF\n\r"));

  await page.page.locator(".cm-content").focus();
  await page.page.keyboard.insertText("ñ");
  await page.shows("#message", "has no ñ");
  assert.deepEqual(await page.shownFile(), latin1("\xEF\xA4\xA0\xFF\n\r"));
});

test("a Windows source is offered its reading at once, also after an edit", async (t) => {
  const page = await visit(t);
  await page.open(scratch("WIN.PAS", latin1("begin Write('n\xFAmero') end.")));
  await page.click("Source");
  await page.page.locator(".cm-content").focus();
  await page.press("Space");
  await page.click("número (1252)");
  await page.shows("#editor", "número");
  assert.deepEqual(await page.shownFile(), latin1(" begin Write('n\xFAmero') end."));
});

test("a letter of an answer is kept in a Spanish project, and offered a remedy in another", async (t) => {
  const spanish = await visit(t, "", { locale: "es-MX" });
  await spanish.click("Nuevo");
  await spanish.shows("#editor", "program Hola");
  await spanish.click("Ejecutar");
  await spanish.answer("Ávila");
  await spanish.shows("#screen-text", "¡Hola, Ávila!");

  const page = await visit(t, "#new");
  await page.click("Run");
  await page.answer("Ávila");
  await page.click("Á (850)", "Run");
  await page.answer("Ávila");
  await page.shows("#screen-text", "Hello, Ávila!");
});

test("one's own work waits for Run after a reload", async (t) => {
  const page = await visit(t);
  await page.open(scratch("LOGGER.PAS", APPENDER));
  await page.shows("#screen-text", "done");
  await page.reload();
  await page.button("Start the program").waitFor();
  assert.equal((await filesOf(page)).LOG, "78");
});

const GAME = `uses Crt, Step; var F: Text; N: Integer;
begin Assign(F, 'score.dat'); Reset(F); Read(F, N); Rewrite(F); Write(F, N + Size); Close(F); Write('best ', N);
  repeat Delay(10) until False end.`;

test("a high score outlives a reload at once or after Pause, and is offered with the same folder", async (t) => {
  mkdirSync(scratch("game/src"), { recursive: true });
  mkdirSync(scratch("game/lib"));
  scratch("game/lib/STEP.PAS", "unit Step; interface const Size = 5; implementation end.");
  scratch("game/src/SETUP.PAS", "begin end.");
  scratch("game/src/SCORE.DAT", "10");
  scratch("game/src/GAME.PAS", GAME);

  const page = await visit(t);
  await page.open(scratch("game"));
  await page.click("src/GAME.PAS");
  await page.shows("#screen-text", "best 10");
  await page.reload();
  await page.click("Start the program");
  await page.shows("#screen-text", "best 15");
  await page.click("Pause");
  await page.reload();

  await page.open(scratch("game"));
  await page.click("Go on with what it has saved", "src/GAME.PAS");
  await page.shows("#screen-text", "best 20");
  await page.click("Source");
  await page.shows("#tree details[open]", "GAME.PAS");
});

test("an edit that the database has no time for is rescued", async (t) => {
  const page = await visit(t);
  await page.write("begin { first } end.");
  await page.page.evaluate(
    "IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) }); 0",
  );
  await page.replaceText("begin { last } end.");
  await page.reload();
  await page.shows("#editor", "{ last }");
});

test("an empty folder is kept, also in a zip, a link and a saved page", async (t) => {
  mkdirSync(scratch("nest/DROPPED"), { recursive: true });
  scratch(
    "nest/A.PAS",
    "{$I-} begin MkDir('MADE'); Write(IOResult); ChDir('DROPPED'); Write(' ', IOResult) end.",
  );
  const page = await visit(t);
  await page.drop(scratch("nest"));
  await page.shows("#screen-text", "0 0");
  await page.shows("#headline", "Exit");
  await page.reload();
  assert.deepEqual(Object.keys(await filesOf(page)).sort(), ["A.PAS", "DROPPED/", "MADE/"]);

  await (await visit(t, await page.link())).shows("#screen-text", "5 0");
  const saved = await page.download("Share", "Save as page");
  await (await (await visit(t)).newTab(`file://${saved}`)).shows("#screen-text", "5 0");
});

test("a dropped file opens or is added, and a huge source changes nothing", async (t) => {
  const page = await visit(t);
  await page.drop(scratch("ECHO.PAS", ECHO));
  await page.shows("#headline", "Exit code 2");
  await page.drop(scratch("IN.TXT", "abc"));
  await page.click("Add it to ECHO");
  await page.shows("#editor", "abc");

  await page.drop(scratch("HUGE.PAS", " ".repeat(5 << 20)));
  await page.shows("#message", /HUGE.PAS.*4 MiB/);
  await page.run();
  await page.shows("#screen-text", "abc3");
});

test("Run takes the program that is shown, and deleting the main one chooses another", async (t) => {
  const page = await visit(t);
  await page.write("program First; begin Write('one') end.");
  await page.shows("header .name", "First");
  await page.newFile("B.PAS", "program Second; begin Write('two') end.");
  await page.run();
  await page.shows("#screen-text", "two");

  await page.click("This file", "Delete");
  await page.shows("#editor", "First");
  await page.run();
  await page.shows("#screen-text", "one");
  await page.click("Undo");
  await page.shows("#editor", "Second");

  await page.page.locator("header .name").click();
  await page.page.keyboard.type("Lesson 3\n");
  await page.replaceText("program Third; begin end.");
  await page.run();
  await page.reload();
  await page.shows("header .name", "Lesson 3");
});

test("a program that overwrites its own source or typed data loses nothing", async (t) => {
  const page = await visit(t);
  await page.write(
    "var F: Text; begin Assign(F, 'in.txt'); Rewrite(F); Close(F); Assign(F, 'hello.pas'); Erase(F) end.",
  );
  await page.newFile("IN.TXT", "A");
  await page.click("Run");
  await page.shows("#message", "retrobgi-kept/");
  await page.shows("#headline", "Exit");
  const files = await filesOf(page);
  assert.equal(files["retrobgi-kept/IN.TXT"], "41");
  assert.match(Buffer.from(files["retrobgi-kept/HELLO.PAS"], "hex").toString(), /Erase/);
});

test("work survives a second tab, a closed connection and the way back", async (t) => {
  const page = await visit(t);
  await page.page.addInitScript(`const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...all) { window.database = this; return transaction.apply(this, all) };
    navigator.storage.persist = async () => { window.hasAsked = true }`);
  await page.reload();
  await page.write("program Mine; begin { first } end.");
  await page.shows("header .name", "Mine");
  await page.until("window.hasAsked");

  const second = await page.newTab(page.page.url());
  await second.replaceText("program Mine; begin { second } end.");
  await second.reload();
  await page.page.evaluate("database.close()");
  await page.replaceText("program Mine; begin { third } end.");
  await page.shows("#message", "Another tab");

  await page.click("Examples", "Hanoi");
  await page.shows("#editor", "Towers");
  await page.page.goBack();
  await page.shows("#editor", "third");
  await page.click("Open", "My work", "Mine");
  await page.shows("#editor", "second");
});

test("where nothing can be stored, the page says so and asks before work is lost", async (t) => {
  const page = await visit(t);
  await page.page.addInitScript("IDBFactory.prototype.open = () => { throw new Error('denied'); }");
  await page.reload();
  await page.page.locator("#unstored").waitFor();
  await page.write("begin end.");
  await page.click("Examples", "Fire");
  await page.shows("dialog", "would be lost");
});

test("the Input pane feeds each run, and then the keyboard takes over", async (t) => {
  const page = await visit(t);
  await page.write(
    "var A, B, C: Integer; begin ReadLn(A); ReadLn(B); ReadLn(C); Write('=', A + B + C) end.",
  );
  await page.tab("Input");
  await page.page.locator("#input").fill("10\n20");
  await page.reload();
  for (const [typed, sum] of [
    ["3", "=33"],
    ["4", "=34"],
  ]) {
    await page.click("Run");
    await page.answer(typed);
    await page.shows("#screen-text", sum);
  }
});
