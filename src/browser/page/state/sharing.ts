// The open project on its way out: as a link, as a page of its own, as a zip, or one file of it.

import { perform } from "../engine/engine";
import { ofKind } from "../engine/protocol";
import { words } from "../language";
import { newId } from "../project/database";
import { toPacked } from "../project/format";
import { baseName, NO_BYTES } from "../project/project";
import { choicesOf } from "./address";
import { project } from "./project";
import { dialog, tell } from "./view";

/** In characters. Browsers take longer links, but mail and chat programs cut them. */
const MAX_LINK = 30_000;

/** The page as it was before any script changed it. */
const original = document.documentElement.cloneNode(true) as HTMLElement;

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadFile(path: string): void {
  download(baseName(path), project.value.files.get(path) ?? NO_BYTES);
}

export async function shareLink(): Promise<void> {
  const { port, settings } = project.value;
  const fragment =
    port && settings.maze !== "own"
      ? [`example=${port}`, ...choicesOf(project.value)].join("&")
      : `program=${await toPacked(project.value)}`;
  if (fragment.length > MAX_LINK) throw new Error(words.value.tooLargeForLink(MAX_LINK));
  dialog.value = { kind: "link", address: `${location.href.split("#")[0]}#${fragment}` };
}

export async function savePage(view: "full" | "play"): Promise<void> {
  const page = original.cloneNode(true) as HTMLElement;
  const saved = page.querySelector("#saved") as HTMLElement;
  Object.assign(saved.dataset, { id: newId(), parcel: await toPacked(project.value), view });
  download(`${project.value.name}.html`, `<!doctype html>\n${page.outerHTML}`);
}

export async function saveZip(): Promise<void> {
  const { name, port, files, settings } = project.value;
  if (port) return tell(words.value.portHasNoFiles);
  const reports = await perform({ task: "Zip", alphabet: settings.alphabet }, files);
  download(`${name}.zip`, ofKind(reports, "File")[0].bytes);
}
