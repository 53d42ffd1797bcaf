// A project: its files, which of them is run, and how. It is never changed, only replaced.

import {
  ADAPTERS,
  type Alphabet,
  type Breakpoint,
  type Bytes,
  type Files,
  type Flood,
  type Job,
  type MazeOrigin,
  type Palette,
  type Pc,
  type Port,
  type Strategy,
} from "../engine/protocol";
import { language, words } from "../language";

/** `project/mod.rs` and `archive.rs` have the same limits. */
export const MAX_FILES = 5000;
export const MAX_BYTES = 64 << 20;
export const MAX_SOURCE_BYTES = 4 << 20;
export const MAX_NAME = 100;
const MAX_PATH = 255;
/** The engine keeps old contents in a folder of this name too. */
const KEPT_FOLDER = "retrobgi-kept";

export const MODES = [...ADAPTERS, "all"] as const;
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
export const NO_BYTES: Bytes = new Uint8Array();

export interface Settings {
  mode: (typeof MODES)[number];
  palette: Palette;
  alphabet: Alphabet | null;
  pc: Pc;
  speed: number;
  checks: boolean;
  showsSource: boolean;

  // Only the ports have these.
  maze: MazeOrigin;
  seed: number;
  flood: Flood;
  diagonal: boolean;
  strategy: Strategy;
}

export const USUAL_SETTINGS: Settings = {
  mode: "vga",
  palette: "c3",
  alphabet: null,
  pc: { cycles: 0, only_drawing: false },
  speed: 1,
  checks: false,
  showsSource: false,
  maze: "listing",
  seed: 1,
  flood: "route",
  diagonal: false,
  strategy: "first",
};

/** All of a project but its files. */
export interface Description {
  readonly name: string;
  /** Until it is, the name follows the `program` line. */
  readonly isNamed: boolean;
  /** With a port, the only file is a maze. */
  readonly port: Port | null;
  readonly main: string;
  readonly settings: Readonly<Settings>;
  readonly breakpoints: readonly Breakpoint[];
  readonly watches: readonly string[];
  /** Lines that each run reads before it asks the keyboard. */
  readonly input: string;
  /** The paths of the data that a person has typed, and no program has changed since. */
  readonly typed: readonly string[];
}

export interface Project extends Description {
  readonly files: Files;
}

export function newProject(name: string, files: Files, settings: Partial<Settings>): Project {
  return {
    name,
    isNamed: false,
    port: null,
    main: [...files.keys()][0] ?? "",
    settings: { ...USUAL_SETTINGS, ...settings },
    breakpoints: [],
    watches: [],
    input: "",
    typed: [],
    files,
  };
}

export function withSettings(project: Project, settings: Partial<Settings>): Project {
  return { ...project, settings: { ...project.settings, ...settings } };
}

export function withFiles(project: Project, files: Iterable<[string, Bytes]>): Project {
  return { ...project, files: new Map([...project.files, ...files]) };
}

/** The folder that it was in stays. */
export function withoutFile(project: Project, path: string): Project {
  const files = new Map(project.files);
  files.delete(path);
  if (folderOf(path)) files.set(folderOf(path), NO_BYTES);
  return {
    ...project,
    files,
    breakpoints: project.breakpoints.filter((one) => one.path !== path),
    typed: project.typed.filter((one) => one !== path),
  };
}

export function withRenamed(project: Project, from: string, to: string): Project {
  const renamed = (path: string): string => (path === from ? to : path);
  return {
    ...withFiles(withoutFile(project, from), [[to, project.files.get(from) ?? NO_BYTES]]),
    main: renamed(project.main),
    breakpoints: project.breakpoints.map((one) => ({ ...one, path: renamed(one.path) })),
    typed: project.typed.map(renamed),
  };
}

/** A free place for the contents that a program is about to change. */
export function placeToKeep({ files }: Project, path: string): string {
  let place = `${KEPT_FOLDER}/${path}`;
  while (files.has(place)) place += "~";
  return place;
}

export function jobOf({ port, main, settings, input }: Project): Partial<Job> {
  const { mode, palette, alphabet, pc, checks, maze, seed, flood, diagonal, strategy } = settings;
  return {
    port: port && { name: port, maze, maze_seed: seed, flood, diagonal, strategy },
    main,
    mode: mode === "all" ? "vga" : mode,
    palette,
    alphabet,
    pc,
    checks,
    input,
    language: language.value,
  };
}

/** All that a compiler could want, and no huge data. */
export function filesToCompile({ files }: Project): Files {
  return new Map([...files].filter(([path, bytes]) => isSource(path) || bytes.length < 1 << 20));
}

export function checkLimits(sizes: [path: string, size: number][]): void {
  if (sizes.length > MAX_FILES) throw new Error(words.value.tooManyFiles(MAX_FILES));
  if (sizes.reduce((sum, [, size]) => sum + size, 0) > MAX_BYTES) {
    throw new Error(words.value.tooLarge(MAX_BYTES >> 20));
  }
}

export function sizesOf(files: Files): [string, number][] {
  return [...files].map(([path, bytes]) => [path, bytes.length]);
}

export function isSoundPath(path: string): boolean {
  const parts = path.replace(/\/$/, "").split("/");
  return path.length <= MAX_PATH && parts.every((part) => !/^\.{0,2}$|[\\\p{Cc}]/u.test(part));
}

/** The path that DOS would take for the same. */
export function twinOf({ files }: Project, path: string): string | undefined {
  return [...files.keys()].find((one) => one.toUpperCase() === path.toUpperCase());
}

export function isSource(path: string): boolean {
  return /\.(pas|pp|p|inc|scene)$/i.test(path);
}

export function isFolder(path: string): boolean {
  return path.endsWith("/");
}

/** With its `/`, or empty for the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
}

export function baseName(path: string): string {
  return path.slice(folderOf(path).length);
}

export function areSameBytes(one: Bytes | undefined, other: Bytes | undefined): boolean {
  if (one === other) return true;
  return one?.length === other?.length && !!one?.every((byte, index) => byte === other?.[index]);
}

export function oneOf<T, Other>(
  choices: readonly T[],
  value: unknown,
  otherwise: Other,
): T | Other {
  return choices.find((choice) => choice === value) ?? otherwise;
}

export function isRecursion(port: Port | null): boolean {
  return port === "fibonacci" || port === "recursivo" || port === "hexadecimal";
}
