// Where projects come from: the examples, the user's disk, a link, a saved page, and stored work.

import { batch } from "@preact/signals";
import { words } from "../language";
import * as database from "../project/database";
import { type Example, exampleProject, lessonProject } from "../project/examples";
import { type Loaded, VERSION } from "../project/format";
import { type Chosen, type Imported, readChosen } from "../project/importing";
import {
  areSameBytes,
  isRecursion,
  isSource,
  MAX_NAME,
  newProject,
  type Project,
  withSettings,
} from "../project/project";
import { check, takeChecked } from "./checking";
import { addFiles, chooseAmong, programsOf, renameProject, setMaze, withTypedData } from "./files";
import { type Home, home, isSettled, project, saveSoon, setProject, settings } from "./project";
import { can, dismissRun, start } from "./running";
import {
  askForText,
  barred,
  choose,
  confirmed,
  giveKeyboardTo,
  message,
  pane,
  side,
  sourceShare,
  tell,
} from "./view";

/** What is done with a project once it is open. One's own work waits, since a run may change it. */
export type Then = "run" | "wait";

/** Says whether it has opened. */
export async function open(opened: Project, place: Partial<Home>, then: Then): Promise<boolean> {
  if (!(await dismissRun())) return false;
  await saveSoon();
  if (!isSettled.value && !(await confirmed(words.value.wouldBeLost, words.value.leave)))
    return false;

  // Its data cannot be shown before its code page is known.
  const result = await check(opened, opened.main);
  batch(() => {
    setProject(opened, place);
    takeChecked(result);
    pane.value = isRecursion(opened.port) ? "calls" : opened.input ? "input" : null;
    side.value = "screen";
    sourceShare.value = null;
    barred.value = [];
    message.value = null;
  });

  if (then === "run") await start();
  else if (opened.settings.showsSource) giveKeyboardTo("editor");
  return true;
}

/** Version 1 kept typed data in UTF-8, and converted it for each run. */
export async function upgraded({ project: old, version }: Loaded): Promise<Project> {
  if (version === VERSION) return old;
  const typed = old.typed.filter((path) => !isSource(path));
  return typed.length > 0
    ? withTypedData({ ...old, typed }, (path) => typed.includes(path))
    : { ...old, typed };
}

export async function openNew(): Promise<void> {
  await open(
    lessonProject(words.value.firstName, words.value.firstProgram),
    { origin: "new" },
    "wait",
  );
}

export async function openLesson(name: string, source: string): Promise<void> {
  await open(lessonProject(name, source), { origin: `help=${name}` }, "run");
}

/** A port starts on the adapter that was being looked at. */
export async function openExample(example: Example): Promise<void> {
  const fresh = exampleProject(example);
  const { mode, palette } = settings.value;
  await open(
    fresh.port ? withSettings(fresh, { mode, palette }) : fresh,
    { origin: `example=${example}` },
    "run",
  );
}

/** Says whether there is such a project. */
export async function openStored(
  id: string,
  then: Then,
  adjust = (it: Project): Project => it,
): Promise<boolean> {
  await saveSoon();
  const stored = await database.load(id).catch(() => undefined);
  if (!stored) return false;
  const opened = adjust(await upgraded(stored));
  await open(opened, { id, isKept: true, saved: stored }, opened.port ? "run" : then);
  return true;
}

export async function openChosen(chosen: Chosen[]): Promise<void> {
  await openImported(await readChosen(chosen));
}

/** What is dropped on a project may be meant for it. */
export async function openDropped(chosen: Chosen[]): Promise<void> {
  const imported = await readChosen(chosen);
  const { port, name } = project.value;
  const [[path, bytes] = []] = imported.files;

  const takesMaze = port === "pilas" || port === "buscarutas";
  if (
    takesMaze &&
    imported.files.size === 1 &&
    !imported.isWhole &&
    bytes &&
    !/\.(pas|pp|p|scene|exe|com)$/i.test(path ?? "")
  ) {
    setMaze(bytes);
    return start();
  }

  const choices = [
    { label: words.value.addTo(name), value: addFiles },
    { label: words.value.openAsNew, value: openImported },
  ];
  const action = port
    ? openImported
    : await choose(words.value.whatToDoWith(imported.name), choices);
  await action?.(imported);
}

async function openImported({ name, files, isWhole, alphabet, leftOut }: Imported): Promise<void> {
  const fresh = {
    ...newProject(name.slice(0, MAX_NAME), files, { mode: settings.value.mode, alphabet }),
    isNamed: isWhole,
  };
  const earlier = await earlierOpeningOf(fresh);
  if (earlier) {
    const choices = [
      { label: words.value.goOnWithStored, value: true },
      { label: words.value.startAfresh, value: false },
    ];
    const isUnchanged =
      earlier.project.files.size === files.size && hasAll(earlier.project, fresh, () => true);
    const goesOn =
      isUnchanged || (await choose(words.value.openedBefore(earlier.project.name), choices));
    if (goesOn === undefined) return;
    if (goesOn) {
      const main = await chooseProgram(fresh, leftOut);
      if (main !== undefined) await openStored(earlier.id, "run", (it) => ({ ...it, main }));
      return;
    }
  }

  const main = await chooseProgram(fresh, leftOut);
  if (main === undefined || !(await open({ ...fresh, main }, { isKept: true }, "run"))) return;
  if (leftOut.length > 0) tell(leftOut.slice(0, 3).join(". "));
}

function hasAll(one: Project, other: Project, counts: (path: string) => boolean): boolean {
  return [...other.files].every(
    ([path, bytes]) => !counts(path) || areSameBytes(one.files.get(path), bytes),
  );
}

/** The newest stored project that has the same sources. */
async function earlierOpeningOf(
  fresh: Project,
): Promise<{ id: string; project: Project } | undefined> {
  await saveSoon();
  for (const { id, main } of await database.entries().catch(() => [])) {
    const stored = fresh.files.has(main) ? await database.load(id) : undefined;
    if (stored && hasAll(stored.project, fresh, isSource)) return { id, project: stored.project };
  }
  return undefined;
}

async function chooseProgram(fresh: Project, leftOut: string[]): Promise<string | undefined> {
  const programs = await programsOf(fresh);
  if (programs.length > 0) return chooseAmong(programs);

  // A lone source that is not finished opens all the same, with its error.
  const paths = [...fresh.files.keys()];
  if (paths.length === 1 && /\.(pas|scene)$/i.test(paths[0])) return paths[0];
  if (leftOut.length > 0) throw new Error(`${fresh.name}: ${leftOut[0]}`);
  const hasExe = paths.some((path) => /\.(exe|com)$/i.test(path));
  throw new Error(hasExe ? words.value.onlyExe(fresh.name) : words.value.noProgram(fresh.name));
}

export async function renameStored({ id, name: text }: database.Entry): Promise<void> {
  if (id === home.value.id) return renameProject();
  const name = (await askForText(words.value.rename, { text }))?.trim().slice(0, MAX_NAME);
  const stored = await database.load(id);
  if (name && stored)
    await database.save(id, { ...(await upgraded(stored)), name, isNamed: true }, stored);
}

export async function removeStored({ id, name }: database.Entry): Promise<void> {
  if (!(await confirmed(words.value.reallyRemove(name), words.value.remove))) return;
  if (id === home.value.id) await openExample("pilas");
  await database.remove(id);
}

/** Takes what another tab has stored, unless that would disturb this one. */
export async function catchUp(): Promise<void> {
  const { id, saved } = home.value;
  const entry = (await database.entries().catch(() => [])).find((one) => one.id === id);
  const isBehind = saved && entry && entry.revision > saved.revision && home.value.saved === saved;
  if (isBehind && isSettled.value && !can.value.stop) await openStored(id, "wait");
}
