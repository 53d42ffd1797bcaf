// Puts the engine, the script, the styles and the licences into one page: assemble.ts ENGINE PAGE

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { type Build, licences } from "./licences";

const MAX_BYTES = 3_500_000;
const BUILD: Build = {
  target: "wasm32-unknown-unknown",
  features: ["--no-default-features", "--features", "cli"],
};
const EXAMPLES = "../../examples";

function bundle(
  entry: string,
  constants: Record<string, unknown> = {},
): { text: string; inputs: string[] } {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
    target: ["chrome110", "firefox115", "safari16.4"],
    define,
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

const [enginePath, pagePath] = process.argv.slice(2);
const examples = readdirSync(EXAMPLES).filter((name) => name.endsWith(".PAS"));
const script = bundle("page/main.tsx", {
  WORKER_SOURCE: bundle("page/engine/worker.ts").text,
  CHEAT_BANNER: /╔.*╝/s.exec(readFileSync(`${EXAMPLES}/numeros.sh`, "utf8"))?.[0],
  EXAMPLE_FILES: Object.fromEntries(
    examples.map((name) => [
      name,
      readFileSync(`${EXAMPLES}/${name}`, "utf8").replaceAll("\r", ""),
    ]),
  ),
});

// The page can run no other script, and reach no network.
const hash = createHash("sha256").update(script.text).digest("base64");
const parts: Record<string, string> = {
  policy: `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval' blob:; worker-src blob:; style-src 'unsafe-inline'; img-src data:`,
  style: bundle("page/styles/index.css").text,
  licences: licences(BUILD, script.inputs),
  engine: gzipSync(readFileSync(enginePath), { level: 9 }).toString("base64url"),
  script: script.text,
};

const page = readFileSync("page/index.html", "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (_, name: string) => parts[name],
);
const size = Buffer.byteLength(page);
if (size > MAX_BYTES) throw new Error(`the page has ${size} bytes, over the limit of ${MAX_BYTES}`);
writeFileSync(pagePath, page);
console.log(`${pagePath}: ${size} bytes`);
