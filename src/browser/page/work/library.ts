// The projects that this browser keeps, in IndexedDB.

import type { Description, Project, ProjectFile } from "./project";

/** A later form needs a higher number, and an upgrade from this one. */
const VERSION = 1;

export interface Entry extends Description {
  id: string;
  /** Counts its savings, so that a tab can tell that another has saved it since. */
  revision: number;
  changed: number;
}

interface StoredFile extends ProjectFile {
  id: string;
}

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

async function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open("retrobgi", VERSION);
  request.onupgradeneeded = (): void => {
    request.result.createObjectStore("projects", { keyPath: "id" });
    request.result.createObjectStore("files", { keyPath: ["id", "path"] });
  };
  const database = await resultOf(request);
  database.onversionchange = (): void => database.close();
  return database;
}

/** Where the browser stores nothing, each of its methods fails. */
export class Library {
  private readonly database = openDatabase();

  /** Newest first. */
  async entries(): Promise<Entry[]> {
    const { projects } = await this.begin("readonly");
    const entries: Entry[] = await resultOf(projects.getAll());
    return entries.sort((one, other) => other.changed - one.changed);
  }

  async load(id: string): Promise<{ project: Project; revision: number } | undefined> {
    const { projects, files } = await this.begin("readonly");
    const [entry, stored] = await Promise.all([
      resultOf<Entry | undefined>(projects.get(id)),
      resultOf<StoredFile[]>(files.getAll(filesOf(id))),
    ]);
    const byPath = new Map(
      stored.map(({ path, bytes, isTyped }) => [path, { path, bytes, isTyped }]),
    );
    return entry && { project: { ...entry, files: byPath }, revision: entry.revision };
  }

  /**
   * Saves the changes since `revision`, which is 0 for a new project. If the stored one is not that
   * revision, it saves nothing and returns false.
   */
  async save(
    id: string,
    revision: number,
    project: Project,
    changed: Iterable<string>,
  ): Promise<boolean> {
    const { projects, files, transaction } = await this.begin("readwrite");
    const stored: Entry | undefined = await resultOf(projects.get(id));
    if ((stored?.revision ?? 0) !== revision) return false;

    const { name, port, main, settings, breakpoints } = project;
    const description: Description = { name, port, main, settings, breakpoints };
    projects.put({ ...description, id, revision: revision + 1, changed: Date.now() });
    for (const path of revision === 0 ? project.files.keys() : changed) {
      const file = project.files.get(path);
      if (file) files.put({ ...file, id });
      else files.delete([id, path]);
    }
    await endOf(transaction);
    return true;
  }

  async remove(id: string): Promise<void> {
    const { projects, files, transaction } = await this.begin("readwrite");
    projects.delete(id);
    files.delete(filesOf(id));
    await endOf(transaction);
  }

  private async begin(
    mode: IDBTransactionMode,
  ): Promise<{ projects: IDBObjectStore; files: IDBObjectStore; transaction: IDBTransaction }> {
    const transaction = (await this.database).transaction(["projects", "files"], mode);
    return {
      projects: transaction.objectStore("projects"),
      files: transaction.objectStore("files"),
      transaction,
    };
  }
}
