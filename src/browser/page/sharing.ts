// A project on its way out: as a link, as a page of its own, or as a zip.

import type { Engine } from "./engine/engine";
import { ofKind } from "./engine/protocol";
import { ask } from "./views/dialogs";
import { button, download, make } from "./views/dom";
import { words } from "./words";
import { newId } from "./work/library";
import { toParcel } from "./work/parcel";
import type { Project } from "./work/project";

/** In characters. Browsers take longer links, but mail and chat programs cut them. */
const MAX_LINK = 30_000;

/** The page as it was before any script changed it. */
const original = document.documentElement.cloneNode(true) as HTMLElement;

export async function shareLink(project: Project): Promise<void> {
  const { port, settings } = project;
  const fragment = port
    ? `example=${port}&mode=${settings.mode}`
    : `program=${await toParcel(project)}`;
  if (fragment.length > MAX_LINK) throw new Error(words.tooLargeForLink(MAX_LINK));

  const field = make("input", "");
  field.value = `${location.href.split("#")[0]}#${fragment}`;
  field.readOnly = true;
  field.ariaLabel = words.labels.link;
  field.onfocus = (): void => field.select();
  const copy = button(words.copy, () => {
    field.select();
    void navigator.clipboard?.writeText(field.value).then(() => copy.replaceChildren(words.copied));
  });

  const remark = location.protocol === "file:" ? words.linkIsLocal : words.linkHasAll;
  await ask(words.labels.link, () => [make("div", "row", field, copy), make("p", "", remark)]);
}

export async function savePage(project: Project): Promise<void> {
  const page = original.cloneNode(true) as HTMLElement;
  const saved = page.querySelector("#saved") as HTMLElement;
  saved.dataset.id = newId();
  saved.dataset.parcel = await toParcel(project);
  download(`${project.name}.html`, `<!doctype html>\n${page.outerHTML}`);
}

export async function saveZip(project: Project, engine: Engine): Promise<void> {
  const reports = await engine.perform({ task: "Zip" }, [...project.files.values()]);
  download(`${project.name}.zip`, ofKind(reports, "File")[0].bytes);
}
