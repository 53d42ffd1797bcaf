// Files, a folder or a zip from the user's disk.

import { perform } from "../engine/engine";
import { ALPHABETS, type Alphabet, type Bytes, type Files, ofKind } from "../engine/protocol";
import { language, words } from "../language";
import { checkLimits, isSoundPath, isSource, MAX_FILES, MAX_SOURCE_BYTES, oneOf } from "./project";

/** A folder's path ends with `/`, and its file is empty. */
export type Chosen = [path: string, file: Blob];

export interface Imported {
  name: string;
  files: Files;
  /** Whether it was a folder or a zip. */
  isWhole: boolean;
  alphabet: Alphabet | null;
  /** Why some members of a zip are missing. */
  leftOut: string[];
}

interface DroppedItem extends DataTransferItem {
  getAsFileSystemHandle?: () => Promise<FileSystemHandle | null>;
}

/** Resolves only if something is chosen. */
export function pick(what: "file" | "files" | "folder"): Promise<Chosen[]> {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: what === "files",
    webkitdirectory: what === "folder",
  });
  return new Promise((resolve) => {
    input.onchange = (): void =>
      resolve(
        Array.from(input.files ?? [], (file) => [file.webkitRelativePath || file.name, file]),
      );
    input.click();
  });
}

/** It must be called while the event lasts. */
export async function droppedIn({ items }: DataTransfer): Promise<Chosen[]> {
  const chosen: Chosen[] = [];
  const readers = Array.from(items, async (item: DroppedItem) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    // On a page from a disk, Chromium lets no entry be read, and has handles instead.
    if (!entry?.isDirectory) file && chosen.push([file.name, file]);
    else if (item.getAsFileSystemHandle)
      await readHandle(await item.getAsFileSystemHandle(), "", chosen);
    else await readEntry(entry, chosen);
  });
  await Promise.all(readers);
  return chosen;
}

async function readHandle(
  handle: FileSystemHandle | null,
  folder: string,
  chosen: Chosen[],
): Promise<void> {
  if (!handle || isHidden(handle.name) || chosen.length > MAX_FILES) return;
  const path = folder + handle.name;
  if (handle instanceof FileSystemFileHandle) {
    chosen.push([path, await handle.getFile()]);
    return;
  }
  chosen.push([`${path}/`, new Blob()]);
  for await (const inner of (handle as FileSystemDirectoryHandle).values()) {
    await readHandle(inner, `${path}/`, chosen);
  }
}

async function readEntry(entry: FileSystemEntry, chosen: Chosen[]): Promise<void> {
  if (isHidden(entry.name) || chosen.length > MAX_FILES) return;
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    chosen.push([
      path,
      await new Promise<File>((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail)),
    ]);
    return;
  }

  chosen.push([`${path}/`, new Blob()]);
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((ok, fail) => reader.readEntries(ok, fail));
  for (let some = await next(); some.length > 0; some = await next()) {
    for (const inner of some) await readEntry(inner, chosen);
  }
}

function isHidden(path: string): boolean {
  return path.split("/").some((part) => part.startsWith("."));
}

/** A lone zip is unpacked, and a folder that holds everything gives its name. */
export async function readChosen(all: Chosen[]): Promise<Imported> {
  const chosen = all.filter(([path]) => !isHidden(path));
  const [name = ""] = chosen[0]?.[0].split("/") ?? [];
  const huge = chosen.find(
    ([path, { size }]) => isSource(path) && !path.includes("/") && size > MAX_SOURCE_BYTES,
  );
  if (huge) throw new Error(`${huge[0]}: ${words.value.tooLarge(MAX_SOURCE_BYTES >> 20)}`);
  checkLimits(chosen.map(([path, { size }]) => [path, size]));

  const read = async ([path, file]: Chosen): Promise<[string, Bytes]> => [
    path.normalize("NFC"),
    new Uint8Array(await file.arrayBuffer()),
  ];
  let files = await Promise.all(chosen.map(read));

  const isZip = files.length === 1 && /\.zip$/i.test(files[0][0]);
  const unzip = (): ReturnType<typeof perform> =>
    perform({ task: "Unzip", language: language.value }, new Map(files)).catch((error: Error) => {
      throw new Error(`${name}: ${error.message}`);
    });
  const reports = isZip ? await unzip() : [];
  if (isZip) files = ofKind(reports, "File").map(({ body, bytes }) => [body, bytes]);

  files = files.filter(([path]) => isSoundPath(path) && !isHidden(path));
  const top = `${files[0]?.[0].split("/")[0]}/`;
  const cut = files.every(([path]) => path.startsWith(top)) ? top.length : 0;
  const inside = files.filter(([path]) => path.length > cut);
  return {
    name: name.replace(/\.(zip|pas)$/i, ""),
    files: new Map(inside.map(([path, bytes]) => [path.slice(cut), bytes])),
    isWhole: isZip || cut > 0,
    alphabet: oneOf(ALPHABETS, ofKind(reports, "Alphabet")[0]?.body, null),
    leftOut: ofKind(reports, "LeftOut").map(({ body }) => body),
  };
}
