// A file's bytes as the editor's text, and back. An edit changes only the bytes that it touches.
//
// A source is read as the compiler reads it, and data as the program will: in its screen's page.

import { ALPHABETS, type Alphabet, type Bytes, PAGES } from "../engine/protocol";
import { isFolder, isSource, type Project, withFiles, withSettings } from "./project";

type Encoding = Alphabet | "utf-8" | "utf-16le" | "utf-16be";

const BYTE_ORDER_MARK = "\uFEFF";
const MAX_DATA_BYTES = 1 << 20;

/** In the editor's text, where a line ends with one character. */
export interface Change {
  from: number;
  to: number;
  insert: string;
}

/** What the compiler has found out about a project. */
export interface Reading {
  /** That of the program's screen. */
  codePage: Alphabet;
  /** The files that it has read, whatever they are called. */
  sources: readonly string[];
}

/** No alphabet has this letter together with the project's others. */
export class MissingLetter extends Error {
  constructor(
    readonly letter: string,
    /** One that has it. */
    readonly remedy: Alphabet | undefined,
  ) {
    super(letter);
  }
}

function unicodeOf(bytes: Bytes): Encoding | null {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return encoding;
  } catch {
    return null;
  }
}

/** With its mark and its own line ends. */
function decode(bytes: Bytes, encoding: Encoding): string {
  if (!(encoding in PAGES)) return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const { upperHalf } = PAGES[encoding as Alphabet];
  return Array.from(bytes, (code) => upperHalf[code - 128] ?? String.fromCharCode(code)).join("");
}

function missingIn(alphabet: Alphabet, text: string): string | undefined {
  return [...text].find((letter) => letter > "\x7F" && !PAGES[alphabet].upperHalf.includes(letter));
}

function encode(text: string, encoding: Encoding): Bytes {
  if (encoding === "utf-8") return new TextEncoder().encode(text) as Bytes;
  if (encoding === "utf-16le" || encoding === "utf-16be") {
    const units = new DataView(new ArrayBuffer(2 * text.length));
    for (let at = 0; at < text.length; at++) {
      units.setUint16(2 * at, text.charCodeAt(at), encoding === "utf-16le");
    }
    return new Uint8Array(units.buffer);
  }
  const { upperHalf } = PAGES[encoding];
  return Uint8Array.from(text, (it) =>
    it > "\x7F" ? 128 + upperHalf.indexOf(it) : it.charCodeAt(0),
  );
}

export function inUtf8(text: string): Bytes {
  return encode(text, "utf-8");
}

function isCompiled(path: string, { sources }: Reading): boolean {
  return isSource(path) || sources.includes(path);
}

function encodingOf({ settings }: Project, path: string, bytes: Bytes, reading: Reading): Encoding {
  if (isCompiled(path, reading)) return unicodeOf(bytes) ?? settings.alphabet ?? "437";
  return settings.alphabet ? PAGES[settings.alphabet].screen : reading.codePage;
}

/** DOS text may have signs that are control characters, but only a source has zeros after its end. */
function isText(path: string, bytes: Bytes): boolean {
  return (
    !isFolder(path) && (isSource(path) || (bytes.length < MAX_DATA_BYTES && !bytes.includes(0)))
  );
}

/** Null for a file that is no text. */
export function textOf(project: Project, path: string, reading: Reading): string | null {
  const bytes = project.files.get(path);
  if (!bytes || !isText(path, bytes)) return null;
  return plain(decode(bytes, encodingOf(project, path, bytes, reading)));
}

function plain(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** The changes are in order. */
export function withEdit(
  project: Project,
  path: string,
  changes: Change[],
  reading: Reading,
): Project {
  const bytes = project.files.get(path);
  if (!bytes) return project;
  const old = decode(bytes, encodingOf(project, path, bytes, reading));
  const lineEnd = /\r\n?|\n/.exec(old)?.[0] ?? "\r\n";

  let [inEditor, inFile] = [0, old.startsWith(BYTE_ORDER_MARK) ? 1 : 0];
  const advanceTo = (offset: number): number => {
    for (; inEditor < offset; inEditor++) inFile += old.startsWith("\r\n", inFile) ? 2 : 1;
    return inFile;
  };
  let [text, copied] = ["", 0];
  for (const { from, to, insert } of changes) {
    text += old.slice(copied, advanceTo(from)) + insert.replaceAll("\n", lineEnd);
    copied = advanceTo(to);
  }
  return withText(project, path, text + old.slice(copied), reading);
}

/** A letter that the project's alphabet lacks moves it to another, if nothing else changes by that. */
function withText(project: Project, path: string, text: string, reading: Reading): Project {
  const bytes = project.files.get(path) ?? new Uint8Array();
  const candidates = [project, ...ALPHABETS.map((alphabet) => withSettings(project, { alphabet }))];
  let missing = "";

  for (const candidate of candidates) {
    const encoding = encodingOf(candidate, path, bytes, reading);
    const letter = encoding in PAGES ? missingIn(encoding as Alphabet, text) : undefined;
    missing ||= letter ?? "";
    if (letter || (candidate !== project && !readsAlike(project, candidate, path, reading)))
      continue;

    const isNewlyTyped = !isCompiled(path, reading) && !project.typed.includes(path);
    const typed = isNewlyTyped ? [...project.typed, path] : project.typed;
    return { ...withFiles(candidate, [[path, encode(text, encoding)]]), typed };
  }
  throw new MissingLetter(
    missing,
    ALPHABETS.find((alphabet) => !missingIn(alphabet, missing)),
  );
}

/** Whether all files but one do, and the screen keeps the letters of the sources. */
function readsAlike(one: Project, other: Project, except: string, reading: Reading): boolean {
  const screenOf = ({ settings }: Project): Alphabet =>
    settings.alphabet ? PAGES[settings.alphabet].screen : reading.codePage;

  return [...one.files.keys()].every((path) => {
    if (path === except) return true;
    const text = textOf(one, path, reading) ?? "";
    const isLost = (letter: string): boolean =>
      !missingIn(screenOf(one), letter) && !!missingIn(screenOf(other), letter);
    return (
      text === (textOf(other, path, reading) ?? "") && !text.match(/[^\0-\x7F]/g)?.some(isLost)
    );
  });
}

/** Whether it is data that a modern editor has saved, and that a program would read garbled. */
export function isUnicodeData({ files }: Project, path: string, reading: Reading): boolean {
  const bytes = files.get(path);
  if (!bytes || isCompiled(path, reading) || bytes.length >= MAX_DATA_BYTES) return false;
  const encoding = bytes.some((code) => code > 127) && unicodeOf(bytes);
  if (!encoding) return false;

  // Two of DOS's letters may happen to be one rare character of UTF-8.
  const text = decode(bytes, encoding);
  const isKnown = (letter: string): boolean => ALPHABETS.some((page) => !missingIn(page, letter));
  return (
    !text.includes("\0") &&
    (text.startsWith(BYTE_ORDER_MARK) || !!text.match(/[^\0-\x7F]/g)?.some(isKnown))
  );
}

/** Makes a file in Unicode what it would be had it been typed here. */
export function withConverted(project: Project, path: string, reading: Reading): Project {
  const bytes = project.files.get(path);
  const encoding = bytes && !isCompiled(path, reading) && unicodeOf(bytes);
  if (!bytes || !encoding) return project;
  const text = plain(decode(bytes, encoding)).normalize("NFC").replaceAll("\n", "\r\n");
  return withText(project, path, text, reading);
}
