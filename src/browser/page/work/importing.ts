// Files, a folder or a zip from the user's disk.

import type { Engine } from "../engine/engine";
import { ofKind } from "../engine/protocol";
import { checkLimits, isSoundPath, MAX_FILES, type ProjectFile } from "./project";

export interface Chosen {
  path: string;
  file: File;
}

export function chosenIn(input: HTMLInputElement): Chosen[] {
  const chosen = Array.from(input.files ?? [], (file) => ({
    path: file.webkitRelativePath || file.name,
    file,
  }));
  input.value = "";
  return chosen;
}

/** It must be called while the event lasts. */
export async function droppedIn(transfer: DataTransfer): Promise<Chosen[]> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  );
  if (entries.length === 0)
    return Array.from(transfer.files, (file) => ({ path: file.name, file }));

  const chosen: Chosen[] = [];
  for (let entry = entries.pop(); entry && chosen.length <= MAX_FILES; entry = entries.pop()) {
    if (isHidden(entry.name)) continue;
    if (entry.isDirectory) {
      entries.push(...(await entriesOf(entry as FileSystemDirectoryEntry)));
    } else {
      const file = await new Promise<File>((ok, fail) =>
        (entry as FileSystemFileEntry).file(ok, fail),
      );
      chosen.push({ path: entry.fullPath.slice(1), file });
    }
  }
  return chosen;
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

function isHidden(path: string): boolean {
  return path.split("/").some((part) => part.startsWith("."));
}

/** A lone zip is unpacked, and a folder that holds everything gives its name. */
export async function readChosen(
  all: Chosen[],
  engine: Engine,
): Promise<{ name: string; files: ProjectFile[] }> {
  const chosen = all.filter(({ path }) => !isHidden(path));
  checkLimits(chosen.map(({ file }) => file.size));
  let files = await Promise.all(
    chosen.map(async ({ path, file }) => ({
      path,
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  );
  const [name = ""] = files[0]?.path.split("/") ?? [];

  if (files.length === 1 && /\.zip$/i.test(files[0].path)) {
    const reports = await engine.perform({ task: "Unzip" }, files).catch((error: Error) => {
      throw new Error(`${name}: ${error.message}`);
    });
    files = ofKind(reports, "File").map(({ body, bytes }) => ({ path: body, bytes }));
  }

  files = files.filter(({ path }) => isSoundPath(path) && !isHidden(path));
  const top = `${files[0]?.path.split("/")[0]}/`;
  const cut = files.every(({ path }) => path.startsWith(top)) ? top.length : 0;
  return {
    name: name.replace(/\.(zip|pas)$/i, ""),
    files: files.map(({ path, bytes }) => ({ path: path.slice(cut), bytes, isTyped: false })),
  };
}
