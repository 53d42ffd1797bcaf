// What the compiler says of the open project. It is asked again whenever that could differ.

import { computed, effect, signal, untracked } from "@preact/signals";
import { perform } from "../engine/engine";
import { type Answer, type Checked, type Declared, ofKind, type Place } from "../engine/protocol";
import { language } from "../language";
import { filesToCompile, isSource, jobOf, MAX_NAME, type Project } from "../project/project";
import { type Reading, textOf } from "../project/text";
import { change, home, project, settings } from "./project";
import { attempt, shownPath } from "./view";

/** The source is checked once typing has paused for so many milliseconds. */
const TYPING_PAUSE = 350;

export const checked = signal<Checked | null>(null);
export const reading = computed(() => readingOf(checked.value));
export const problems = computed(() => checked.value?.problems ?? []);
export const shownText = computed(() => textOf(project.value, shownPath.value, reading.value));
/** It is filled when it is first needed. */
export const library = signal<Declared[]>([]);

export function readingOf(result: Checked | null): Reading {
  return { codePage: result?.code_page ?? "437", sources: result?.paths ?? [] };
}

/** Null for a project that has no program. */
export async function check(subject: Project, shown: string): Promise<Checked | null> {
  if (subject.port) return null;
  const job = { ...jobOf(subject), task: "Check" as const, shown };
  const reports = await perform(job, filesToCompile(subject)).catch(() => []);
  return ofKind(reports, "Checked")[0]?.body ?? null;
}

export function takeChecked(result: Checked | null): void {
  checked.value = result;
  const { name, isNamed, main } = project.value;
  const newName = result?.name?.slice(0, MAX_NAME);
  const isOwn = home.value.isKept && result?.program === main;
  if (newName && isOwn && !isNamed && newName !== name) change({ ...project.value, name: newName });
}

export function keepChecking(): void {
  // A game that keeps saving its scores needs no compiler for that.
  let sources: unknown[] = [];
  const subject = computed(() => {
    const known = checked.peek()?.paths ?? [];
    const { files, main } = project.value;
    const compiled = [...files].filter(([path]) => isSource(path) || known.includes(path)).flat();
    const all = [
      ...compiled,
      files.size,
      main,
      shownPath.value,
      settings.value.alphabet,
      language.value,
    ];
    if (all.length !== sources.length || all.some((one, at) => one !== sources[at])) sources = all;
    return sources;
  });

  effect(() => {
    const asked = subject.value;
    const timer = setTimeout(
      () =>
        attempt(async () => {
          const result = await check(project.value, shownPath.value);
          if (asked === subject.value) takeChecked(result);
        }),
      TYPING_PAUSE,
    );
    return () => clearTimeout(timer);
  });
}

export async function askAt(
  task: "Describe" | "Complete",
  { path, line, column }: Place,
): Promise<Answer | null> {
  const subject = untracked(() => project.value);
  const job = { ...jobOf(subject), task, shown: path, line, column };
  const reports = await perform(job, filesToCompile(subject)).catch(() => []);
  return ofKind(reports, "Answer")[0]?.body ?? null;
}

export async function loadLibrary(): Promise<Declared[]> {
  if (library.value.length === 0) {
    library.value = ofKind(await perform({ task: "ListLibrary" }, new Map()), "Library")[0].body;
  }
  return library.value;
}
