// Where the tests find what they test.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve("../..");
const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
export const PAGE = join(TARGET, "playground/retrobgi.html");
export const ENGINE = join(TARGET, "playground/engine.wasm");

const scratchFolder = mkdtempSync(join(tmpdir(), "playground-"));
process.on("exit", () => rmSync(scratchFolder, { recursive: true, force: true }));

/** A path in a folder that goes when the tests end. */
export function scratch(name: string, contents?: string | Uint8Array): string {
  const path = join(scratchFolder, name);
  if (contents !== undefined) writeFileSync(path, contents);
  return path;
}

export function nativeCommand(profile: "debug" | "release"): string {
  return join(TARGET, profile, "retrobgi");
}

export function reference(path: string): string {
  return join(ROOT, "tests/reference", path);
}

export function references(folder: string, extension: string): string[] {
  const names = readdirSync(reference(folder)).filter((name) => name.endsWith(extension));
  return names.map((name) => reference(join(folder, name)));
}

export function bytesOf(path: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(readFileSync(path));
}

/** Gives whole numbers under a limit, the same ones for the same seed. */
export function seeded(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 134775813) + 1) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}
