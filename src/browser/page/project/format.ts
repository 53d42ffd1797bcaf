// The form in which a project is stored and sent. `docs/formats.md` describes its versions.
// Anyone may have made a link, so nothing in it is taken on trust.

import {
  ALPHABETS,
  type Breakpoint,
  type Bytes,
  type Files,
  FLOODS,
  MAZES,
  PALETTES,
  PORTS,
  STRATEGIES,
} from "../engine/protocol";
import { words } from "../language";
import { fromBase64, pack, toBase64, unpack } from "./packing";
import {
  checkLimits,
  type Description,
  isSoundPath,
  MAX_BYTES,
  MAX_NAME,
  MODES,
  oneOf,
  type Project,
  type Settings,
  SPEEDS,
  sizesOf,
  USUAL_SETTINGS,
} from "./project";
import { inUtf8 } from "./text";

export const VERSION = 2;
/** What version 1 called every project that was written in the page. */
const UNNAMED = ["My program", "Mi programa"];
const MAX_CYCLES = 10_000_000;

export type Fields = Record<string, unknown>;

/** A project as it was read. In version 1, the files that are `typed` are still in UTF-8. */
export interface Loaded {
  project: Project;
  version: number;
}

export function descriptionOf({ files: _, ...description }: Project): Description {
  return description;
}

export function toJson(project: Project): string {
  const files = [...project.files].map(([path, bytes]) => ({ path, ...contentsOf(bytes) }));
  return JSON.stringify({ ...descriptionOf(project), files });
}

/** Text packs better than base64 does. */
function contentsOf(bytes: Bytes): Fields {
  const isPlain = bytes.every((code) => (code >= 32 && code < 127) || code === 10 || code === 13);
  return isPlain ? { text: new TextDecoder().decode(bytes) } : { base64: toBase64(bytes) };
}

export function fromJson(json: string, version: number): Loaded {
  const fields: Fields = JSON.parse(json);
  const entries = fields.files as Fields[];
  const typed = entries.filter(({ text }) => text !== undefined).map(({ path }) => path);
  const files = new Map(entries.map(readFile));
  return readProject(version === 1 ? { ...fields, typed } : fields, files, version);
}

/** For a link or a saved page. */
export async function toPacked(project: Project): Promise<string> {
  return `${VERSION}.${await pack(toJson(project))}`;
}

export async function fromPacked(text: string): Promise<Loaded> {
  const damaged = (): never => {
    throw new Error(words.value.damagedLink);
  };
  const [, version, packed] = /^([1-9]\d*)\.(.*)$/s.exec(text) ?? damaged();
  if (Number(version) > VERSION) throw new Error(words.value.newerLink);

  const json = await unpack(packed, MAX_BYTES * 1.5).catch(damaged);
  if (!json) throw new Error(words.value.tooLarge(MAX_BYTES >> 20));
  const loaded = await json
    .text()
    .then((text) => fromJson(text, Number(version)))
    .catch(damaged);
  checkLimits(sizesOf(loaded.project.files));
  return loaded;
}

export function readProject(fields: Fields, files: Files, version: number): Loaded {
  const name = textOf(fields.name).slice(0, MAX_NAME);
  const project: Project = {
    name,
    isNamed: version === 1 ? !UNNAMED.includes(name) : fields.isNamed === true,
    port: oneOf(PORTS, fields.port, null),
    main: textOf(fields.main),
    settings: readSettings(fields.settings as Fields),
    breakpoints: (fields.breakpoints as Fields[]).map(readBreakpoint),
    watches: ((fields.watches ?? []) as unknown[]).map(textOf),
    input: textOf(fields.input ?? ""),
    typed: ((fields.typed ?? []) as unknown[]).map(textOf),
    files,
  };
  return { project, version };
}

function readFile({ path, text, base64 }: Fields): [string, Bytes] {
  const name = textOf(path);
  if (!isSoundPath(name)) throw new TypeError();
  return [name, text === undefined ? fromBase64(textOf(base64)) : inUtf8(textOf(text))];
}

function readBreakpoint({ path, line, condition = "" }: Fields): Breakpoint {
  if (typeof line !== "number" || line !== line >>> 0) throw new TypeError();
  return { path: textOf(path), line, condition: textOf(condition) };
}

/** What is missing or unknown is as in `usual`. */
export function readSettings(fields: Fields, usual: Settings = USUAL_SETTINGS): Settings {
  const pc = (fields.pc ?? { ...usual.pc, ...fields }) as Fields;
  const truthOf = (name: "checks" | "showsSource" | "diagonal"): boolean =>
    oneOf([true, false], fields[name], usual[name]);
  return {
    mode: oneOf(MODES, fields.mode, usual.mode),
    palette: oneOf(PALETTES, fields.palette, usual.palette),
    alphabet: oneOf(ALPHABETS, fields.alphabet, usual.alphabet),
    pc: { cycles: wholeOf(pc.cycles, MAX_CYCLES, 0), only_drawing: pc.only_drawing === true },
    speed: oneOf(SPEEDS, fields.speed, usual.speed),
    checks: truthOf("checks"),
    showsSource: truthOf("showsSource"),
    maze: oneOf(MAZES, fields.maze, usual.maze),
    seed: wholeOf(fields.seed, 0xffff_ffff, usual.seed),
    flood: oneOf(FLOODS, fields.flood, usual.flood),
    diagonal: truthOf("diagonal"),
    strategy: oneOf(STRATEGIES, fields.strategy, usual.strategy),
  };
}

function wholeOf(value: unknown, most: number, otherwise: number): number {
  return typeof value === "number" && value === value >>> 0 && value <= most ? value : otherwise;
}

/** Half of a surrogate pair would be no text to the engine. */
function textOf(value: unknown): string {
  if (typeof value !== "string" || /\p{Cs}/u.test(value)) throw new TypeError();
  return value;
}
