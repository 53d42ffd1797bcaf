// The projects that this browser keeps, in IndexedDB. Where it keeps nothing, each function fails.

import type { Bytes } from "../engine/protocol";
import { descriptionOf, type Loaded, readProject, VERSION } from "./format";
import type { Description, Project } from "./project";

export interface Entry extends Pick<Description, "name" | "main"> {
  id: string;
  /** Counts its savings, so that a tab can tell that another has saved it since. */
  revision: number;
  changed: number;
  version?: number;
}

/** A project as the database has it. */
export interface Saved {
  project: Project;
  revision: number;
}

interface StoredFile {
  id: string;
  path: string;
  bytes: Bytes;
  /** Only in version 1. */
  isTyped?: boolean;
}

interface Stores {
  projects: IDBObjectStore;
  files: IDBObjectStore;
  transaction: IDBTransaction;
}

let connection: Promise<IDBDatabase> | undefined;

export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

function endOf(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = (): void => resolve();
    transaction.onabort = (): void => reject(transaction.error);
  });
}

function filesOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("retrobgi", 1);
  request.onupgradeneeded = (): void => {
    request.result.createObjectStore("projects", { keyPath: "id" });
    request.result.createObjectStore("files", { keyPath: ["id", "path"] });
  };
  const database = await resultOf(request);
  database.onversionchange = (): void => database.close();
  return database;
}

/** A browser may close the connection at any time, and then it is opened again. */
async function begin(mode: IDBTransactionMode): Promise<Stores> {
  const start = async (database: Promise<IDBDatabase>): Promise<IDBTransaction> =>
    (await database).transaction(["projects", "files"], mode);
  connection ??= connect();
  const transaction = await start(connection).catch(() => {
    connection = connect();
    return start(connection);
  });
  const [projects, files] = ["projects", "files"].map((name) => transaction.objectStore(name));
  return { projects, files, transaction };
}

/** Newest first. */
export async function entries(): Promise<Entry[]> {
  const { projects } = await begin("readonly");
  const all: Entry[] = await resultOf(projects.getAll());
  return all.sort((one, other) => other.changed - one.changed);
}

export async function load(id: string): Promise<(Loaded & Saved) | undefined> {
  const { projects, files } = await begin("readonly");
  const [entry, stored] = await Promise.all([
    resultOf<Entry | undefined>(projects.get(id)),
    resultOf<StoredFile[]>(files.getAll(filesOf(id))),
  ]);
  if (!entry) return undefined;

  const typed = stored.filter(({ isTyped }) => isTyped).map(({ path }) => path);
  const byPath = new Map(stored.map(({ path, bytes }) => [path, bytes]));
  return {
    ...readProject({ typed, ...entry }, byPath, entry.version ?? 1),
    revision: entry.revision,
  };
}

/** Saves what differs from `before`. If that is not what is stored, it saves nothing and says no. */
export async function save(id: string, project: Project, before: Saved | null): Promise<boolean> {
  const { projects, files, transaction } = await begin("readwrite");
  const stored: Entry | undefined = await resultOf(projects.get(id));
  if (stored && stored.revision !== before?.revision) return false;

  const revision = (before?.revision ?? 0) + 1;
  projects.put({ ...descriptionOf(project), id, version: VERSION, revision, changed: Date.now() });
  // Another tab may have deleted it, and then all is saved again.
  const old = stored ? before?.project.files : undefined;
  for (const [path, bytes] of project.files) {
    if (bytes !== old?.get(path)) files.put({ id, path, bytes });
  }
  for (const path of old?.keys() ?? []) {
    if (!project.files.has(path)) files.delete([id, path]);
  }
  await endOf(transaction);
  return true;
}

export async function remove(id: string): Promise<void> {
  const { projects, files, transaction } = await begin("readwrite");
  projects.delete(id);
  files.delete(filesOf(id));
  await endOf(transaction);
}
