import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { PAGE, scratch } from "./files";
import { type Playground, visitor } from "./playground";

const visit = visitor();

const COUNTER = `{$I-} uses Graph; var F: Text; N, Driver, Mode: Integer; { </script> }
begin
  Assign(F, 'RUNS'); Reset(F); if IOResult = 0 then Read(F, N);
  Rewrite(F); Write(F, N + 1); Close(F);
  DetectGraph(Driver, Mode); Write('run ', N + 1, ' on ', Driver)
end.`;

function link(fields: object, version = 2): string {
  return `#program=${version}.${gzipSync(JSON.stringify(fields)).toString("base64url")}`;
}

const VERSION_2 = {
  name: "<img src=x>",
  isNamed: true,
  port: null,
  main: "src/<i>.PAS",
  settings: {
    mode: "ega",
    alphabet: "866",
    pc: { cycles: 3000, only_drawing: false },
    speed: 2,
    checks: true,
    showsSource: true,
  },
  breakpoints: [{ path: "src/<i>.PAS", line: 2, condition: "N = 5" }],
  watches: ["N * 2"],
  input: "5",
  typed: [],
  files: [
    {
      path: "src/<i>.PAS",
      text: "var N: Byte; begin ReadLn(N); Write({$I WORD.INC});\nWriteLn end.",
    },
    { path: "WORD.INC", base64: Buffer.from("'\xa4\xa0'", "latin1").toString("base64url") },
    { path: "EMPTY/", text: "" },
  ],
};

/** The page of 4375fa0 made these of one project. */
const VERSION_1 = JSON.parse(readFileSync(new URL("version1.json", import.meta.url), "utf8"));

async function assertVersion1(page: Playground): Promise<void> {
  await page.shows("#headline", "line 6");
  await page.step("Control+F9");
  await page.shows("#screen-text", "ÁMuñoz Íscar11");
  await page.shows("header [aria-pressed=true]", "EGA");
  await page.click("IN.TXT");
  assert.equal(await page.editorText(), "Muñoz Íscar\nsecond");
  await page.click("OUT.TXT");
  assert.equal(await page.editorText(), "ÁMuñoz Íscar");

  await page.click("Settings");
  assert.deepEqual((await page.page.locator("option:checked").allTextContents()).slice(0, 2), [
    "2×",
    "10000 cycles",
  ]);
}

test("a link of version 1 opens whole", async (t) => {
  await assertVersion1(await visit(t, `#${VERSION_1.link}`));
});

test("what a page of version 1 was saved with opens whole", async (t) => {
  const html = readFileSync(PAGE, "utf8").replace('<div id="saved" hidden>', VERSION_1.saved);
  await assertVersion1(
    await (await visit(t)).newTab(pathToFileURL(scratch("old.html", html)).href),
  );
});

test("work that version 1 stored opens whole, also after it is stored again", async (t) => {
  const page = await visit(t);
  await page.page.evaluate(`new Promise((done) => {
    const { projects, files } = ${JSON.stringify(VERSION_1)};
    const request = indexedDB.open("retrobgi", 1);
    request.onsuccess = () => {
      const transaction = request.result.transaction(["projects", "files"], "readwrite");
      for (const project of projects) transaction.objectStore("projects").put(project);
      for (const file of files) {
        transaction.objectStore("files").put({ ...file, bytes: Uint8Array.from(atob(file.bytes), (c) => c.charCodeAt(0)) });
      }
      transaction.oncomplete = done;
    };
  })`);
  await page.click("Open", "My work", "My program");
  await page.shows("header .name", "Names");
  await page.reload();
  await page.click("Run");
  await assertVersion1(page);
});

test("a link of version 2 opens whole, and its names stay text", async (t) => {
  const page = await visit(t, link(VERSION_2));
  await page.shows("#headline", "Step 3, line 2");
  await page.shows("#screen-text", "да");
  await page.shows("#tree", /EMPTY\/.*<i>.PAS/);
  await page.tab("Variables");
  await page.shows("#watches", "N * 210");
  assert.equal(await page.page.locator("img[src], i").count(), 0);
});

test("a link carries the program and its settings, and an iframe only plays it", async (t) => {
  const page = await visit(t);
  await page.write(COUNTER);
  await page.click("EGA");
  await (await visit(t, await page.link())).shows("#screen-text", "run 1 on 3");

  // As on plain http.
  await page.page.evaluate(
    "Object.defineProperty(navigator, 'clipboard', { value: undefined }); 0",
  );
  await page.click("Share", "Link", "Copy an iframe");
  await page.shows("dialog [role=status]", "Copied");
  const host = scratch("host.html", await page.page.locator("dialog input").inputValue());
  const frame = await page.page.context().newPage();
  await frame.goto(pathToFileURL(host).href);
  const inner = frame.frameLocator("iframe");
  await inner.locator("#screen-text", { hasText: "run 1 on 3" }).waitFor({ state: "attached" });
  assert.equal(await inner.locator("header, #editor").count(), 0);
  await inner.getByRole("button", { name: "Open the source" }).click();
  await inner.locator("header").waitFor();
});

test("a saved page opens straight into its program, and remembers", async (t) => {
  const page = await visit(t);
  await page.write(COUNTER);
  await page.click("CGA");
  const saved = pathToFileURL(await page.download("Share", "Save as page, to play")).href;

  const other = await (await visit(t)).newTab(saved);
  await other.shows("#screen-text", "run 1 on 1");
  await other.page.waitForURL(/#project=.*view=play/);
  await other.reload();
  await (await other.newTab(saved)).shows("#screen-text", "run 2 on 1");
});

test("a damaged, newer or oversized link says so", async (t) => {
  const cases: [string, string][] = [
    [link(VERSION_2).slice(0, -9), "damaged"],
    [link({ ...VERSION_2, files: [{ path: "../A.PAS", text: "" }] }), "damaged"],
    [link({ files: 3 }), "damaged"],
    [link(VERSION_2, 3), "newer"],
    [link({ name: " ".repeat(100 << 20) }), "limit of 64 MiB"],
  ];
  for (const [fragment, message] of cases)
    await (await visit(t, fragment)).shows("#message", message);
});

test("a damaged zip, and one with no program, say so", async (t) => {
  const page = await visit(t, "#example=hanoi");
  const zip = readFileSync(await page.download("Share", "Download as zip"));
  await page.open(scratch("cut.zip", zip.subarray(0, 200)));
  await page.shows("#message", /cut\.zip: .*damaged/);
  await page.open(scratch("bad.zip", zip.fill(7, 100, 110)));
  await page.shows("#message", /bad: .*HANOI\.PAS.*unpacked/);
  await page.open(scratch("GAME.EXE", "MZ"));
  await page.shows("#message", "needs DOSBox");
});

test("the address follows the adapter and the language, and no English is left in Spanish", async (t) => {
  const page = await visit(t, "#example=koch");
  await page.click("CGA");
  await page.choose("Language", "Español");
  await page.page.waitForURL(/#example=koch&mode=cga&lang=es$/);
  await page.replaceText("begin X := 1 end.");
  await page.shows(".problem", /desconocido|declar/);

  const names = await page.page.evaluate<string[]>(
    `[...document.querySelectorAll("[aria-label], [title], button")].map((it) => it.ariaLabel + " " + it.title + " " + it.textContent.slice(0, 30))`,
  );
  assert.deepEqual(
    names.filter((name) => /\b(the|step|file|run|screen|source|save)\b/i.test(name)),
    [],
  );
});
