// The open project. This is its one copy: the editor, a run, a download, a link and the storage
// all read it here, and change it through `change`.

import { batch, computed, signal } from "@preact/signals";
import { words } from "../language";
import * as database from "../project/database";
import { fromJson, toJson, VERSION } from "../project/format";
import { newProject, type Project, type Settings, withSettings } from "../project/project";
import { shownPath, tell } from "./view";

/** A key in localStorage, before a project's id. */
const RESCUED = "retrobgi-unsaved-";

/** One opening of a project, and how it is being stored. */
export interface Home {
  id: string;
  /** What the address says until it is stored, as in `example=koch`. */
  origin: string;
  /** As it was opened. */
  first: Project;
  /** An example is not stored until someone has worked on it. */
  isKept: boolean;
  saved: database.Saved | null;
}

const nothing = newProject("", new Map(), {});
const current = signal(nothing);
export const project = computed(() => current.value);
export const settings = computed(() => current.value.settings);
export const home = signal<Home>({
  id: "",
  origin: "",
  first: nothing,
  isKept: false,
  saved: null,
});
export const cannotStore = signal(false);

export const isSettled = computed(
  () => !home.value.isKept || home.value.saved?.project === current.value,
);

let saving: Promise<void> | null = null;

export function setProject(opened: Project, place: Partial<Home>): void {
  batch(() => {
    current.value = opened;
    home.value = {
      id: database.newId(),
      origin: "",
      first: opened,
      isKept: false,
      saved: null,
      ...place,
    };
    shownPath.value = opened.main;
  });
  void saveSoon();
}

export function change(changed: Project): void {
  const { first, isKept } = home.value;
  const isWork =
    changed.files !== first.files ||
    changed.input !== first.input ||
    changed.isNamed !== first.isNamed;
  batch(() => {
    current.value = changed;
    if (isWork && !isKept) home.value = { ...home.value, isKept: true };
  });
  void saveSoon();
}

export function changeSettings(changed: Partial<Settings>): void {
  change(withSettings(current.value, changed));
}

/** Resolves once all is stored, or cannot be. */
export function saveSoon(): Promise<void> {
  saving ??= saveAll().finally(() => {
    saving = null;
    if (!isSettled.value && !cannotStore.value) void saveSoon();
  });
  return saving;
}

async function saveAll(): Promise<void> {
  try {
    while (!isSettled.value) await saveOnce();
  } catch {
    cannotStore.value = true;
  }
}

async function saveOnce(): Promise<void> {
  const [{ id, saved }, latest] = [home.value, current.value];
  // Without this, a browser that is short of room may clear the site's data.
  if (!saved) void navigator.storage?.persist?.().catch(() => {});
  const isSaved = await database.save(id, latest, saved);
  cannotStore.value = false;
  if (home.value.id !== id) return;

  if (isSaved) {
    home.value = {
      ...home.value,
      saved: { project: latest, revision: (saved?.revision ?? 0) + 1 },
    };
  } else {
    const name = words.value.copyOf(latest.name);
    home.value = { ...home.value, id: database.newId(), saved: null };
    current.value = { ...current.value, name, isNamed: true };
    tell(words.value.changedElsewhere(name));
  }
}

/** The page is going, and the database is too slow for that. Says whether nothing will be lost. */
export function rescue(): boolean {
  const { id, saved } = home.value;
  if (isSettled.value) return true;
  try {
    localStorage.setItem(RESCUED + id, `${saved?.revision ?? 0}\n${toJson(current.value)}`);
    return !cannotStore.value;
  } catch {
    return false;
  }
}

/** The page has stayed after all. */
export function forgetRescue(): void {
  try {
    localStorage.removeItem(RESCUED + home.value.id);
  } catch {
    // Then nothing was rescued.
  }
}

/** Stores what `rescue` has left. One more saving may have got through since. */
export async function storeRescued(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(RESCUED))) {
    const [revision, json] = localStorage.getItem(key)?.split("\n") ?? [];
    const { project: rescued } = fromJson(json, VERSION);
    const id = key.slice(RESCUED.length);
    const stored = (await database.load(id)) ?? null;

    const isOvertaken = stored !== null && stored.revision > Number(revision) + 1;
    if (isOvertaken) {
      const copy = { ...rescued, name: words.value.copyOf(rescued.name), isNamed: true };
      await database.save(database.newId(), copy, null);
    } else {
      await database.save(id, rescued, stored);
    }
    localStorage.removeItem(key);
  }
}
