// The licences of all that the page or the command holds: npm's packages, Rust's crates and the fonts.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

interface Part {
  name: string;
  folder: string;
  /** As its manifest names it. */
  licence: string;
}

/** What a build is for, and the options that choose its features. */
export interface Build {
  target: string;
  features: string[];
}

function crates({ target, features }: Build): Part[] {
  const cargo = (...words: string[]): string =>
    execFileSync("cargo", [...words, "--locked", ...features], {
      encoding: "utf8",
      maxBuffer: 1 << 26,
    });

  const tree = cargo(
    "tree",
    "--target",
    target,
    "--edges",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ").slice(0, 2).join(" ")));
  const { packages }: { packages: Record<string, string>[] } = JSON.parse(
    cargo("metadata", "--format-version", "1", "--filter-platform", target),
  );
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, manifest_path, license }) => ({
      name,
      folder: dirname(manifest_path),
      licence: license,
    }));
}

function npmPackages(inputs: string[]): Part[] {
  const folders = inputs.map((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]);
  return [...new Set(folders)]
    .filter((folder) => folder !== undefined)
    .map((folder) => {
      const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      return { name, folder, licence: license };
    });
}

/** `inputs` are the files that went into the page's script. A text that several share is given once. */
export function licences(build: Build, inputs: string[]): string {
  const parts = [...npmPackages(inputs), ...crates(build)];
  const holders = new Map<string, string[]>();
  for (const { name, folder } of parts) {
    for (const file of readdirSync(folder).filter((file) =>
      /^(licen[cs]e|copying|notice)/i.test(file),
    )) {
      const text = readFileSync(join(folder, file), "utf8")
        .replace(/[ \t\r]+/g, " ")
        .trim();
      holders.set(text, [...(holders.get(text) ?? []), name]);
    }
  }

  return [
    [
      "Rust's standard library: MIT OR Apache-2.0",
      ...parts.map(({ name, licence }) => `${name}: ${licence}`),
    ].join("\n"),
    readFileSync("../layer/fonts/LICENSES.md", "utf8"),
    ...Array.from(holders, ([text, names]) => `# ${names.join(", ")}\n\n${text}`),
  ].join("\n\n");
}
