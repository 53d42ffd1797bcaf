// Where projects come from: the examples, the user's disk, a link, a saved page, and stored work.

import type { Engine } from "./engine/engine";
import { ADAPTERS, ofKind } from "./engine/protocol";
import { ask, askForText, choose, confirmed, tell, tellError } from "./views/dialogs";
import { button, byId, make } from "./views/dom";
import { language, words } from "./words";
import { EXAMPLES, type Example, exampleProject, firstProgram } from "./work/examples";
import { type Chosen, readChosen } from "./work/importing";
import { type Entry, Library } from "./work/library";
import { fromParcel, oneOf } from "./work/parcel";
import { checkLimits, newProject, type Project } from "./work/project";
import { Work, type WorkListener } from "./work/work";
import { Workbench } from "./workbench";

export class Shelf implements WorkListener {
  readonly bench: Workbench;
  private readonly library = new Library();

  constructor(private readonly engine: Engine) {
    this.bench = new Workbench(engine, this.workOn(exampleProject("pilas")));
    this.library.entries().catch(() => this.notStored());

    const examples = EXAMPLES.map((example) =>
      button(words.examples[example], () => this.openExample(example)),
    );
    byId("examples").replaceChildren(...examples);
  }

  stored(work: Work): void {
    if (work !== this.bench.work) return;
    byId("unstored").hidden = true;
    setAddress(`project=${work.id}`);
  }

  copied(work: Work): void {
    tell(words.changedElsewhere(work.project.name));
  }

  notStored(): void {
    byId("unstored").hidden = false;
  }

  /** What the address after `#` names, or else what the page was saved with, or else PILAS. */
  async openAddress(): Promise<void> {
    const address = new URLSearchParams(location.hash.slice(1));
    const { id = "", parcel } = byId("saved").dataset;
    const [example, link, stored] = ["example", "program", "project"].map((key) =>
      address.get(key),
    );
    try {
      if (link !== null) return await this.open(this.workOn(await fromParcel(link)));
      if (stored !== null && (await this.openStored(stored))) return;
      if (parcel && example === null) {
        // What a game has saved since is stored under the page's own name.
        if (!(await this.openStored(id, "run")))
          await this.open(this.workOn(await fromParcel(parcel), id));
        return;
      }
      if (stored !== null) tell(words.notHere);
      if (example !== null && !oneOf(EXAMPLES, example, null)) tell(words.noSuchExample(example));
    } catch (error) {
      tellError(error);
    }

    const project = exampleProject(oneOf(EXAMPLES, example, "pilas" as const));
    project.settings.mode = oneOf(ADAPTERS, address.get("mode")?.toLowerCase(), "vga" as const);
    await this.open(this.workOn(project));
  }

  async openNew(): Promise<void> {
    if (!(await this.mayLeave())) return;
    setAddress("");
    await this.bench.open(this.workOn(firstProgram()), "write");
  }

  async openChosen(chosen: Chosen[]): Promise<void> {
    tell("");
    const { name, files } = await readChosen(chosen, this.engine);
    const project = newProject(name, files, { mode: this.bench.work.project.settings.mode });
    const main = await this.chooseProgram(project);
    if (main === undefined || !(await this.mayLeave())) return;

    const work = this.workOn({ ...project, main });
    await this.open(work);
    work.save();
  }

  /** A file that the project has already is replaced only if the user says so. */
  async addChosen(chosen: Chosen[]): Promise<void> {
    const { work, views } = this.bench;
    const { files } = await readChosen(chosen, this.engine);
    checkLimits([...work.files, ...files].map(({ bytes }) => bytes.length));
    for (const file of files) {
      const old = work.files.find(({ path }) => path.toUpperCase() === file.path.toUpperCase());
      if (old && !(await confirmed(words.nameTaken(old.path), words.replace))) continue;
      work.put({ ...file, path: old?.path ?? file.path });
    }
    views.desk.listFiles();
    await views.desk.open(views.desk.editor.path);
  }

  async changeProgram(): Promise<void> {
    const { work } = this.bench;
    const main = await this.chooseProgram(work.project);
    if (main === undefined) return;
    work.describe({ main });
    await this.open(work);
  }

  async showStored(): Promise<void> {
    const entries = await this.library.entries().catch(() => []);
    const action = await ask<() => Promise<unknown>>(words.labels.myWork, (answer) => {
      const row = (entry: Entry): HTMLElement =>
        make(
          "li",
          "",
          button(
            entry.name,
            () => answer(async () => (await this.mayLeave()) && this.openStored(entry.id)),
            "name",
          ),
          make("small", "", new Date(entry.changed).toLocaleString(language)),
          button(words.rename, () => answer(() => this.rename(entry)), "small"),
          button(words.remove, () => answer(() => this.remove(entry)), "small"),
        );
      return [
        entries.length ? make("ul", "rows", ...entries.map(row)) : make("p", "", words.noWork),
      ];
    });
    await action?.();
  }

  /** Takes what another tab has stored, unless that would disturb this one. */
  async catchUp(): Promise<void> {
    const { work } = this.bench;
    const entry = (await this.library.entries().catch(() => [])).find(({ id }) => id === work.id);
    const isBehind = entry && entry.revision > work.revision && work === this.bench.work;
    if (isBehind && work.isSettled && !this.bench.isRunning)
      await this.openStored(work.id, "write");
  }

  private async openExample(example: Example): Promise<void> {
    if (!(await this.mayLeave())) return;
    const project = exampleProject(example);
    const { mode } = this.bench.work.project.settings;
    if (project.port) project.settings.mode = mode;
    tell("");
    setAddress(`example=${example}&mode=${project.settings.mode}`);
    await this.open(this.workOn(project));
  }

  /** What was being written waits to be run. Says whether there is such a project. */
  private async openStored(id: string, then?: "run" | "write"): Promise<boolean> {
    const stored = await this.library.load(id).catch(() => undefined);
    if (!stored) return false;
    const work = new Work(stored.project, this.library, this, id, stored.revision);
    setAddress(`project=${id}`);
    await this.bench.open(work, then ?? (stored.project.settings.showsSource ? "write" : "run"));
    return true;
  }

  private async chooseProgram({ name, files }: Project): Promise<string | undefined> {
    const reports = await this.engine.perform({ task: "FindPrograms" }, [...files.values()]);
    const programs = ofKind(reports, "Programs")[0].body;
    if (programs.length > 1) return choose(words.whichProgram, programs);
    if (programs.length === 1) return programs[0];

    // A lone source that is not finished opens all the same, with its error.
    const paths = [...files.keys()];
    if (paths.length === 1 && /\.(pas|scene)$/i.test(paths[0])) return paths[0];
    throw new Error(
      paths.some((path) => /\.(exe|com)$/i.test(path))
        ? words.onlyExe(name)
        : words.noProgram(name),
    );
  }

  private async rename(entry: Entry): Promise<void> {
    const name = await askForText(words.rename, entry.name);
    const stored = await this.library.load(entry.id);
    if (!name || !stored) return;
    if (entry.id === this.bench.work.id) this.bench.work.describe({ name });
    else await this.library.save(entry.id, stored.revision, { ...stored.project, name }, []);
  }

  private async remove(entry: Entry): Promise<void> {
    if (!(await confirmed(words.reallyRemove(entry.name), words.remove))) return;
    await this.library.remove(entry.id);
    if (entry.id !== this.bench.work.id) return;
    setAddress("");
    await this.openAddress();
  }

  async mayLeave(): Promise<boolean> {
    return !this.bench.work.isAtRisk || confirmed(words.wouldBeLost, words.leave);
  }

  private open(work: Work): Promise<void> {
    return this.bench.open(work, "run");
  }

  private workOn(project: Project, id?: string): Work {
    return new Work(project, this.library, this, id);
  }
}

/** A language that the address has asked for stays in it. */
function setAddress(fragment: string): void {
  const language = /\blang=\w+/.exec(location.hash) ?? [];
  const hash = `#${[fragment, ...language].filter(Boolean).join("&")}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}
