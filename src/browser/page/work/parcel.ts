// A project as one text, for a link or a saved page. `docs/formats.md` describes it.

import { ADAPTERS, ALPHABETS, type Breakpoint, PORTS } from "../engine/protocol";
import { words } from "../words";
import { fromBase64, pack, toBase64, unpack } from "./packing";
import {
  CYCLES,
  checkLimits,
  isSoundPath,
  MAX_BYTES,
  newProject,
  type Project,
  type ProjectFile,
  type Settings,
  SPEEDS,
  typedFile,
  USUAL_SETTINGS,
} from "./project";

const VERSION = 1;
const MAX_NAME = 100;

type Fields = Record<string, unknown>;

export async function toParcel({
  name,
  port,
  main,
  settings,
  breakpoints,
  files,
}: Project): Promise<string> {
  const entry = ({ path, bytes, isTyped }: ProjectFile): Fields =>
    isTyped ? { path, text: new TextDecoder().decode(bytes) } : { path, base64: toBase64(bytes) };
  const entries = [...files.values()].map(entry);
  return `${VERSION}.${await pack(JSON.stringify({ name, port, main, settings, breakpoints, files: entries }))}`;
}

/** Anyone may have made the parcel, so nothing in it is taken on trust. */
export async function fromParcel(parcel: string): Promise<Project> {
  const damaged = (): never => {
    throw new Error(words.damagedParcel);
  };
  const [, version, packed] = /^(\d+)\.(.*)$/s.exec(parcel) ?? damaged();
  if (Number(version) > VERSION) throw new Error(words.newerParcel);

  const json = await unpack(packed, MAX_BYTES * 1.5).catch(damaged);
  if (!json) throw new Error(words.tooLarge(MAX_BYTES >> 20));
  const project = await json.text().then(JSON.parse).then(readProject).catch(damaged);
  checkLimits([...project.files.values()].map((file) => file.bytes.length));
  return project;
}

function readProject(fields: Fields): Project {
  const files = (fields.files as Fields[]).map(readFile);
  const project = newProject(
    textOf(fields.name).slice(0, MAX_NAME),
    files,
    readSettings(fields.settings as Fields),
  );
  project.port = oneOf(PORTS, fields.port, null);
  project.main = textOf(fields.main);
  project.breakpoints = (fields.breakpoints as Fields[]).map(readBreakpoint);
  return project;
}

function readFile({ path, text, base64 }: Fields): ProjectFile {
  const name = textOf(path);
  if (!isSoundPath(name)) throw new TypeError();
  if (text !== undefined) return typedFile(name, textOf(text));
  return { path: name, bytes: fromBase64(textOf(base64)), isTyped: false };
}

function readBreakpoint({ path, line }: Fields): Breakpoint {
  if (typeof line !== "number" || line !== line >>> 0) throw new TypeError();
  return { path: textOf(path), line };
}

function readSettings(fields: Fields): Settings {
  return {
    mode: oneOf(ADAPTERS, fields.mode, USUAL_SETTINGS.mode),
    alphabet: oneOf(ALPHABETS, fields.alphabet, null),
    cycles: oneOf(CYCLES, fields.cycles, USUAL_SETTINGS.cycles),
    speed: oneOf(SPEEDS, fields.speed, USUAL_SETTINGS.speed),
    checks: fields.checks === true,
    showsSource: fields.showsSource === true,
  };
}

/** Half of a surrogate pair would be no text to the engine. */
function textOf(value: unknown): string {
  if (typeof value !== "string" || /\p{Cs}/u.test(value)) throw new TypeError();
  return value;
}

export function oneOf<T, Other>(
  choices: readonly T[],
  value: unknown,
  otherwise: Other,
): T | Other {
  return choices.find((choice) => choice === value) ?? otherwise;
}
