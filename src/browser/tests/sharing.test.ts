import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { scratch } from "./files";
import { visitor } from "./playground";

const visit = visitor();

const COUNTER = `{$I-} uses Graph; var F: Text; N, Driver, Mode: Integer; { </script> }
begin
  Assign(F, 'RUNS'); Reset(F); if IOResult = 0 then Read(F, N);
  Rewrite(F); Write(F, N + 1); Close(F);
  DetectGraph(Driver, Mode); Write('run ', N + 1, ' on ', Driver)
end.`;

function link(fields: object): string {
  return `#program=1.${gzipSync(JSON.stringify(fields)).toString("base64url")}`;
}

/** In version 1 of the form, which must always open. */
const VERSION_1 = {
  name: "<img src=x>",
  port: null,
  main: "src/<i>.PAS",
  settings: {
    mode: "ega",
    alphabet: "866",
    cycles: 3000,
    speed: 2,
    checks: true,
    showsSource: true,
  },
  breakpoints: [{ path: "src/<i>.PAS", line: 2 }],
  files: [
    { path: "src/<i>.PAS", text: "begin Write({$I WORD.INC});\nWriteLn end." },
    { path: "WORD.INC", base64: Buffer.from("'\xa4\xa0'", "latin1").toString("base64url") },
  ],
};

test("a link carries the program and its settings to another browser", async (t) => {
  const page = await visit(t);
  await page.write(COUNTER);
  await page.click("EGA", "Link");
  const address = await page.page.locator("dialog input").inputValue();
  const other = await visit(t, address.slice(address.indexOf("#")));
  await other.shows("#screen-text", "run 1 on 3");
});

test("a saved page opens straight into its program, and remembers", async (t) => {
  const page = await visit(t);
  await page.write(COUNTER);
  await page.click("CGA");
  const saved = pathToFileURL(await page.download("Save as page")).href;

  const other = await (await visit(t)).newTab(saved);
  await other.shows("#screen-text", "run 1 on 1");
  await other.page.waitForURL(/#project=/);
  await (await other.newTab(saved)).shows("#screen-text", "run 2 on 1");
});

test("a link of version 1 opens whole, and its names stay text", async (t) => {
  const page = await visit(t, link(VERSION_1));
  await page.shows("#headline", "Step 2, line 2");
  await page.shows("#screen-text", "да");
  await page.shows("#file", "src/<i>.PAS");
  assert.equal(await page.page.locator("img, i").count(), 0);
  assert.equal(await page.page.getByLabel("Speed").inputValue(), "2");
});

test("work that version 1 stored opens", async (t) => {
  const page = await visit(t);
  const { files, ...description } = VERSION_1;
  await page.page.evaluate(`new Promise((done) => {
    indexedDB.deleteDatabase("retrobgi");
    const request = indexedDB.open("retrobgi", 1);
    request.onupgradeneeded = () => {
      const entry = { ...${JSON.stringify(description)}, id: "old", revision: 3, changed: 0 };
      const bytes = new TextEncoder().encode("begin { stored } end.");
      request.result.createObjectStore("projects", { keyPath: "id" }).put(entry);
      request.result.createObjectStore("files", { keyPath: ["id", "path"] })
        .put({ id: "old", path: ${JSON.stringify(files[0].path)}, bytes, isTyped: true });
    };
    request.onsuccess = () => done(request.result.close());
  })`);
  await page.reload();
  await page.click("My work", "<img src=x>");
  await page.shows("#editor", "{ stored }");
});

test("a damaged, newer or oversized link says so", async (t) => {
  const cases: [string, string][] = [
    [link(VERSION_1).slice(0, -9), "damaged"],
    [link({ ...VERSION_1, files: [{ path: "../A.PAS", text: "" }] }), "damaged"],
    [link({ files: 3 }), "damaged"],
    [link(VERSION_1).replace("=1.", "=2."), "newer"],
    [link({ name: " ".repeat(100 << 20) }), "limit of 64 MiB"],
  ];
  for (const [fragment, message] of cases)
    await (await visit(t, fragment)).shows("#message", message);
});

test("a damaged zip, and one with no program, say so", async (t) => {
  const page = await visit(t, "#example=hanoi");
  await page.tab("Files");
  const zip = readFileSync(await page.download("Download as zip"));
  await page.open(scratch("cut.zip", zip.subarray(0, 200)));
  await page.shows("#message", /cut\.zip: .*damaged/);
  await page.open(scratch("bad.zip", zip.fill(7, 100, 110)));
  await page.shows("#message", /bad\.zip: HANOI\.PAS in it cannot be unpacked/);
  await page.open(scratch("GAME.EXE", "MZ"));
  await page.shows("#message", "needs DOSBox");
});
