// The list of a project's files, and what can be done to them.

import { words } from "../words";
import { baseName, isSoundPath, type ProjectFile, typedFile } from "../work/project";
import type { Work } from "../work/work";
import { askForText, confirmed, tell } from "./dialogs";
import { button, byId, download, make } from "./dom";

export class FileList {
  /** `show` opens a file in the editor, and is also called when the list has changed. */
  constructor(
    private readonly work: Work,
    private readonly show: (path: string) => void,
  ) {
    byId("new-file").onclick = (): void => void this.create();
  }

  draw(): void {
    const files = this.work.files.sort((one, other) => one.path.localeCompare(other.path));
    byId("files").replaceChildren(...files.map((file) => this.row(file)));
  }

  private row({ path, bytes }: ProjectFile): HTMLElement {
    const action = (label: string, act: () => void): HTMLElement => {
      const element = button(label, act, "small");
      element.ariaLabel = `${label}: ${path}`;
      return element;
    };
    return make(
      "li",
      "",
      button(path, () => this.show(path), "name"),
      make("small", "", words.size(bytes.length)),
      action(words.download, () => download(baseName(path), bytes)),
      action(words.rename, () => void this.rename(path)),
      action(words.remove, () => void this.remove(path)),
    );
  }

  private async create(): Promise<void> {
    const path = await this.askForPath(words.labels.newFile, "");
    if (path === undefined) return;
    this.work.put(typedFile(path, ""));
    this.show(path);
  }

  private async rename(from: string): Promise<void> {
    const to = await this.askForPath(words.rename, from);
    if (to === undefined) return;
    this.work.rename(from, to);
    this.show(to);
  }

  private async remove(path: string): Promise<void> {
    if (!(await confirmed(words.reallyRemove(path), words.remove))) return;
    this.work.remove(path);
    this.show(this.work.project.main);
  }

  /** DOS sees no difference between capitals and small letters, nor may a file be a folder too. */
  private async askForPath(title: string, old: string): Promise<string | undefined> {
    const path = (await askForText(title, old))?.replaceAll("\\", "/");
    if (path === undefined || path === old) return undefined;

    const asFolder = (name: string): string => `${name.toUpperCase()}/`;
    const clashes = ({ path: other }: ProjectFile): boolean =>
      other !== old &&
      (asFolder(other).startsWith(asFolder(path)) || asFolder(path).startsWith(asFolder(other)));
    if (!isSoundPath(path)) tell(words.badName(path));
    else if (this.work.files.some(clashes)) tell(words.nameTaken(path));
    else return path;
    return undefined;
  }
}
