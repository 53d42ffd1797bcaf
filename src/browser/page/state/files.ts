// The commands that change the open project's files, its name and its breakpoints.

import { batch } from "@preact/signals";
import { perform } from "../engine/engine";
import { type Alphabet, type Breakpoint, ofKind } from "../engine/protocol";
import { words } from "../language";
import type { Imported } from "../project/importing";
import {
  checkLimits,
  filesToCompile,
  folderOf,
  isFolder,
  isSoundPath,
  MAX_NAME,
  NO_BYTES,
  type Project,
  sizesOf,
  twinOf,
  withFiles,
  withoutFile,
  withRenamed,
  withSettings,
} from "../project/project";
import {
  type Change,
  isUnicodeData,
  MissingLetter,
  withConverted,
  withEdit,
} from "../project/text";
import { check, reading, readingOf } from "./checking";
import { change, changeSettings, home, project } from "./project";
import { showPlace } from "./running";
import { askForText, choose, confirmed, message, shownPath, tell } from "./view";

export function showFile(path: string): void {
  showPlace({ path, line: 0, column: 0, length: 0 });
}

/** Says whether it could be made. `moved` gives the new number of each old line. */
export function edit(path: string, changes: Change[], moved: (line: number) => number): boolean {
  return unlessLetterIsMissing(() => {
    const edited = withEdit(project.value, path, changes, reading.value);
    const move = (one: Breakpoint): Breakpoint =>
      one.path === path ? { ...one, line: moved(one.line) } : one;
    change({ ...edited, breakpoints: edited.breakpoints.map(move) });
  });
}

export function convert(path: string): void {
  unlessLetterIsMissing(() => change(withConverted(project.value, path, reading.value)));
}

function unlessLetterIsMissing(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    if (!(error instanceof MissingLetter)) throw error;
    const { letter, remedy } = error;
    if (remedy) tell(words.value.letterElsewhere(letter, remedy), chooserOf(remedy));
    else tell(words.value.letterNowhere(letter));
    return false;
  }
}

function chooserOf(alphabet: Alphabet): { label: string; perform: () => void } {
  return { label: words.value.useAlphabet(alphabet), perform: () => changeSettings({ alphabet }) };
}

/** Data in Unicode becomes what it would be had it been typed here, if an alphabet has its letters. */
export async function withTypedData(
  subject: Project,
  isMeant: (path: string) => boolean,
): Promise<Project> {
  const known = readingOf(await check(subject, subject.main));
  let converted = subject;
  for (const path of [...subject.files.keys()].filter(isMeant)) {
    try {
      converted = withConverted(converted, path, known);
    } catch (error) {
      if (!(error instanceof MissingLetter)) throw error;
    }
  }
  return converted;
}

/** A file that the project has already is replaced only if the user says so. */
export async function addFiles({ files, name, isWhole }: Imported): Promise<void> {
  const added = new Map(files);
  if (isWhole && files.size === 0) added.set(`${name}/`, NO_BYTES);
  checkLimits([...sizesOf(project.value.files), ...sizesOf(files)]);

  for (const [path, bytes] of files) {
    const twin = twinOf(project.value, path);
    if (!twin) continue;
    added.delete(path);
    if (!isFolder(path) && (await confirmed(words.value.nameTaken(twin), words.value.replace)))
      added.set(twin, bytes);
  }

  change(withFiles(project.value, added));
  const isGarbled = (path: string): boolean => isUnicodeData(project.value, path, reading.value);
  for (const path of [...added.keys()].filter(isGarbled)) convert(path);
  const first = [...added.keys()].find((path) => !isFolder(path));
  if (first) showFile(first);
}

async function askForPath(title: string, text: string): Promise<string | undefined> {
  const path = (await askForText(title, { text }))?.trim().replaceAll("\\", "/");
  if (!path || path === text) return undefined;
  if (!isSoundPath(path) || /(^|\/)\./.test(path)) throw new Error(words.value.badName(path));

  const isInWay = (other: string): boolean =>
    `${path}/`.toUpperCase().startsWith(`${other}/`.toUpperCase()) ||
    other.toUpperCase().startsWith(`${path}/`.toUpperCase());
  const twin = [...project.value.files.keys()].find((other) => other !== text && isInWay(other));
  if (twin) throw new Error(words.value.nameTaken(twin));
  return path;
}

export async function newFile(): Promise<void> {
  const path = await askForPath(words.value.newFile, folderOf(shownPath.value));
  if (!path) return;
  checkLimits([...sizesOf(project.value.files), [path, 0]]);
  change(withFiles(project.value, [[path, new Uint8Array()]]));
  if (!isFolder(path)) showFile(path);
}

export async function renameFile(from: string): Promise<void> {
  const to = await askForPath(words.value.rename, from);
  if (!to) return;
  if (isFolder(to)) throw new Error(words.value.badName(to));
  batch(() => {
    change(withRenamed(project.value, from, to));
    shownPath.value = to;
  });
}

export async function programsOf(subject: Project): Promise<string[]> {
  return ofKind(await perform({ task: "FindPrograms" }, filesToCompile(subject)), "Programs")[0]
    .body;
}

export async function chooseAmong(programs: string[]): Promise<string | undefined> {
  if (programs.length <= 1) return programs[0];
  return choose(
    words.value.whichProgram,
    programs.map((path) => ({ label: path, value: path })),
  );
}

export async function deleteFile(path: string): Promise<void> {
  const [before, { id }] = [project.value, home.value];
  let after = withoutFile(before, path);
  if (before.main === path) {
    const programs = await programsOf(after);
    const main = await chooseAmong(programs);
    if (main === undefined && programs.length > 0) return;
    after = { ...withoutFile(project.value, path), main: main ?? "" };
  }

  batch(() => {
    change(after);
    if (shownPath.value === path)
      shownPath.value = after.main || ([...after.files.keys()].find((one) => !isFolder(one)) ?? "");
  });
  tell(words.value.deleted(path), {
    label: words.value.undo,
    perform: () => id === home.value.id && restore(before, path),
  });
}

function restore(before: Project, path: string): void {
  const now = project.value;
  if (twinOf(now, path)) throw new Error(words.value.nameTaken(path));
  change({
    ...withFiles(now, [[path, before.files.get(path) ?? NO_BYTES]]),
    main: before.main === path ? path : now.main,
    breakpoints: [...now.breakpoints, ...before.breakpoints.filter((one) => one.path === path)],
    typed: [...now.typed, ...before.typed.filter((one) => one === path)],
  });
  message.value = null;
  if (!isFolder(path)) showFile(path);
}

export async function renameProject(): Promise<void> {
  const name = (await askForText(words.value.rename, { text: project.value.name }))?.trim();
  if (name) change({ ...project.value, name: name.slice(0, MAX_NAME), isNamed: true });
}

export function setMaze(bytes: Uint8Array<ArrayBuffer>): void {
  change({ ...withSettings(project.value, { maze: "own" }), files: new Map([["maze", bytes]]) });
}

function breakpointsBut(path: string, line: number): Breakpoint[] {
  return project.value.breakpoints.filter((one) => one.path !== path || one.line !== line);
}

export function toggleBreakpoint(path: string, line: number): void {
  const others = breakpointsBut(path, line);
  const wasSet = others.length < project.value.breakpoints.length;
  change({
    ...project.value,
    breakpoints: wasSet ? others : [...others, { path, line, condition: "" }],
  });
}

export async function askForCondition(path: string, line: number): Promise<void> {
  const old = project.value.breakpoints.find((one) => one.path === path && one.line === line);
  const condition = await askForText(words.value.conditionAt(line), {
    text: old?.condition ?? "",
    hint: "I = 3",
  });
  if (condition === undefined) return;
  change({
    ...project.value,
    breakpoints: [...breakpointsBut(path, line), { path, line, condition: condition.trim() }],
  });
}

export function setWatches(watches: string[]): void {
  change({ ...project.value, watches: [...new Set(watches)] });
}
