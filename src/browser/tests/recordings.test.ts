// The WebAssembly build against what Turbo Pascal did. It rests and resumes at every turn.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { ADAPTERS, type Bytes, type Job, ofKind, type Report } from "../page/engine/protocol";
import { perform, program } from "./engine";
import { bytesOf, nativeCommand, reference, references, scratch } from "./files";

function filesIn(folder: string, prefix: string): [string, Bytes][] {
  const paths = existsSync(reference(folder)) ? references(folder, "") : [];
  return paths.map((path) => [prefix + basename(path), bytesOf(path)]);
}

function run(source: string): Report[] {
  const main = source.endsWith(".scene") ? "A.SCENE" : "A.PAS";
  const data = filesIn(`${basename(dirname(source))}/files`, "");
  return perform(
    { main },
    new Map([[main, bytesOf(source)], ...data, ...filesIn("programs/fonts", "fonts/")]),
  );
}

function port(name: "pilas" | "recursivo"): Job["port"] {
  return {
    name,
    maze: "listing",
    maze_seed: 0,
    flood: "route",
    diagonal: false,
    strategy: "first",
  };
}

function assertPicture(reports: Report[], path: string): void {
  const [{ body, bytes }] = ofKind(reports, "Picture").slice(-1);
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  assert.deepEqual([body.width, body.height], [width, height], path);

  const differs = (index: number, at: number): boolean =>
    [0, 1, 2].some((level) => bytes[3 * index + level] !== data[4 * at + level]);
  assert.equal(bytes.subarray(3 * body.colors).findIndex(differs), -1, path);
}

function words(text: string | null): string {
  return (text ?? "").replaceAll("\r", "").replace(/ +$/gm, "").trimEnd();
}

function checkProbe(source: string): void {
  const beside = (extension: string): string => source.replace(/\.\w+$/, extension);
  const recorded = (extension: string): string | null =>
    existsSync(beside(extension)) ? readFileSync(beside(extension), "latin1") : null;
  const reports = run(source);

  const error = recorded(".error");
  if (error !== null) {
    const [{ place }] = ofKind(reports, "Checked")[0].body.problems;
    assert.equal(`line ${place.line}`, error.split("\t")[0], source);
    return;
  }
  assert.equal(ofKind(reports, "Ended")[0]?.body.code, Number(recorded(".code") ?? 0), source);

  if (recorded(".png") !== null) {
    assertPicture(reports, beside(".png"));
  } else if (recorded(".screen") !== null) {
    const text = ofKind(reports, "Picture").at(-1)?.body.text ?? null;
    assert.equal(words(text), words(readFileSync(beside(".screen"), "utf8")), source);
    // The native tests hold the attributes to the recording.
    const options = ["--display", "none", "--sandbox", "--screenshot", scratch("native.png")];
    execFileSync(nativeCommand("debug"), ["run", source, ...options], { stdio: "ignore" });
    assertPicture(reports, scratch("native.png"));
  } else {
    const written = ofKind(reports, "File").findLast(({ body }) => body === "OUT.TXT");
    assert.equal(Buffer.from(written?.bytes ?? []).toString("latin1"), recorded(".out"), source);
  }
}

/** Their last bits are only close to Borland's, so here they must be the native build's. */
const ONLY_CLOSE = ["runtime/real-functions-bits.pas"].map(reference);

for (const [folder, least] of Object.entries({
  language: 50,
  runtime: 30,
  pc: 38,
  misses: 56,
  programs: 25,
  corners: 9,
  integers: 4,
})) {
  test(`the probes of ${folder}`, () => {
    const probes = references(folder, ".pas");
    assert.ok(probes.length >= least, `${probes.length}`);
    for (const probe of probes.filter((probe) => !ONLY_CLOSE.includes(probe))) checkProbe(probe);
  });
}

test("the probes that are only close", () => {
  for (const probe of ONLY_CLOSE) {
    execFileSync(nativeCommand("debug"), ["run", probe, "--batch", "--saves", scratch("saves")]);
    const written = ofKind(run(probe), "File").at(-1)?.bytes;
    assert.deepEqual(written, bytesOf(join(scratch("saves"), "OUT.TXT")));
  }
});

test("all scenes", () => {
  const scenes = ["scenes", "mixed", "corners"].flatMap((folder) => references(folder, ".scene"));
  assert.equal(scenes.length, 183);
  scenes.forEach(checkProbe);
});

test("PILAS on three adapters", () => {
  for (const mode of ADAPTERS) {
    const reports = perform({ port: port("pilas"), mode }, new Map());
    assertPicture(reports, reference(`pilas/${mode === "cga" ? "cga-c3" : mode}.end.png`));
    assert.deepEqual(ofKind(reports, "Ended")[0].body.results, [
      "moves 485",
      "steps 112",
      "dead-ends 130",
      // A port in the page has its panel, as under --explain.
      "deepest 113",
    ]);
  }
});

test("the deepest that a source or a recursion can go is refused, and is no trap", () => {
  const nested = (open: string, close: string): string =>
    `var X: Integer; begin X := ${open.repeat(2000)}1${close.repeat(2000)} end.`;
  const sources = [
    nested("(", ")"),
    nested("Abs(", ")"),
    nested("SizeOf(", ")"),
    nested("X + ", ""),
    `begin ${"if True then begin ".repeat(2000)}`,
  ];
  for (const source of sources) {
    const reports = perform({}, program(source));
    assert.match(ofKind(reports, "Checked")[0].body.problems[0].cause, /\b(250|500)\b/);
  }

  const reports = perform({ port: port("recursivo") }, new Map(), "x".repeat(2000));
  assert.match(ofKind(reports, "Ended")[0].body.notes[0].text, /limit of 1000/);
});
