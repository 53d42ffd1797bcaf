// A project: its files, which of them is run, and how.

import type {
  Adapter,
  Alphabet,
  Breakpoint,
  Bytes,
  EngineFile,
  Job,
  Port,
} from "../engine/protocol";
import { language, words } from "../words";

/** `project/mod.rs` and `archive.rs` have the same limits. */
export const MAX_FILES = 5000;
export const MAX_BYTES = 64 << 20;
const MAX_PATH = 255;

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
/** 0 is the usual PC, which draws as one of 3,000 cycles and calculates fast. */
export const CYCLES = [100, 200, 400, 800, 1500, 3000, 0, 10_000, 20_000, 50_000, 100_000, 300_000];

export interface ProjectFile extends EngineFile {
  /** Whether it was written in the editor, and so is in UTF-8. */
  isTyped: boolean;
}

export interface Settings {
  mode: Adapter;
  alphabet: Alphabet | null;
  cycles: number;
  speed: number;
  checks: boolean;
  showsSource: boolean;
}

export const USUAL_SETTINGS: Settings = {
  mode: "vga",
  alphabet: null,
  cycles: 0,
  speed: 1,
  checks: false,
  showsSource: false,
};

/** All of a project but its files. */
export interface Description {
  name: string;
  /** With a port, there are no files. */
  port: Port | null;
  main: string;
  settings: Settings;
  breakpoints: Breakpoint[];
}

export interface Project extends Description {
  files: Map<string, ProjectFile>;
}

export function newProject(
  name: string,
  files: ProjectFile[],
  settings: Partial<Settings>,
): Project {
  return {
    name,
    port: null,
    main: files[0]?.path ?? "",
    settings: { ...USUAL_SETTINGS, ...settings },
    breakpoints: [],
    files: new Map(files.map((file) => [file.path, file])),
  };
}

export function typedFile(path: string, text: string): ProjectFile {
  return { path, bytes: new TextEncoder().encode(text) as Bytes, isTyped: true };
}

export function jobOf({ port, main, files, settings }: Project): Partial<Job> {
  const { mode, alphabet, cycles, checks } = settings;
  const typed = [...files.values()].filter((file) => file.isTyped).map((file) => file.path);
  return { port, main, typed, mode, alphabet, cycles, checks, language };
}

export function checkLimits(sizes: number[]): void {
  if (sizes.length > MAX_FILES) throw new Error(words.tooManyFiles(MAX_FILES));
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_BYTES) {
    throw new Error(words.tooLarge(MAX_BYTES >> 20));
  }
}

export function isSoundPath(path: string): boolean {
  const parts = path.split("/");
  return path.length <= MAX_PATH && parts.every((part) => !/^\.{0,2}$|[\\\p{Cc}]/u.test(part));
}

export function isSource(path: string): boolean {
  return /\.(pas|pp|p|inc|scene)$/i.test(path);
}

/** DOS text may have signs that are control characters, and any file may have zeros after its end. */
export function isText({ path, bytes, isTyped }: ProjectFile): boolean {
  return isTyped || isSource(path) || (bytes.length < 1 << 20 && !bytes.includes(0));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
