// Where a project is written: the editor, its files, and the compiler's remarks as you type.

import type { Engine } from "./engine/engine";
import { type Checked, ofKind, type Place, type Problem } from "./engine/protocol";
import { tellError } from "./views/dialogs";
import { button, byId, fillSelect, make } from "./views/dom";
import { Editor } from "./views/editor";
import { FileList } from "./views/files";
import { words } from "./words";
import { isText, jobOf, type ProjectFile, typedFile } from "./work/project";
import type { Work } from "./work/work";

/** The source is checked once typing has paused for so many milliseconds. */
const TYPING_PAUSE = 350;
const MAX_LISTED_PROBLEMS = 3;

export interface DeskListener {
  edited(): void;
  breakpointsChanged(): void;
}

export class Desk {
  readonly editor: Editor;
  private readonly fileChoice = byId<HTMLSelectElement>("file");
  private list: FileList;
  private problems: Problem[] = [];
  private current: Place | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** These count requests, so that an answer to an old one can be dropped. */
  private checks = 0;
  private openings = 0;

  constructor(
    private readonly engine: Engine,
    private work: Work,
    listener: DeskListener,
  ) {
    this.list = this.newList();
    this.editor = new Editor({
      edited: (path, text) => {
        this.work.put(typedFile(path, text));
        listener.edited();
        this.checkSoon();
      },
      breakpointsChanged: (path, lines) => {
        this.work.setBreakpoints(path, lines);
        listener.breakpointsChanged();
      },
    });
    this.fileChoice.onchange = (): void =>
      void this.open(this.fileChoice.value).then(() => this.checkSoon());
  }

  async take(work: Work): Promise<void> {
    this.work = work;
    this.list = this.newList();
    this.current = null;
    this.editor.clear();
    this.showProblems([]);
    this.listFiles();
    await this.open(work.project.main);
  }

  listFiles(): void {
    const paths = [...this.work.project.files.keys()].sort((one, other) =>
      one.localeCompare(other),
    );
    fillSelect(
      this.fileChoice,
      paths.map((path) => [path, path]),
      this.editor.path,
    );
    this.list.draw();
  }

  async open(path: string): Promise<void> {
    const opening = ++this.openings;
    const { files, breakpoints } = this.work.project;
    const file = files.get(path);
    const text = file && isText(file) ? await this.textOf(file) : null;
    if (opening !== this.openings) return;

    const lines = breakpoints.filter((one) => one.path === path).map(({ line }) => line);
    this.editor.show(path, text, lines);
    this.editor.markProblems(this.problems);
    this.editor.markCurrent(this.current);
    this.fileChoice.value = path;
  }

  showSource(showsSource: boolean): void {
    this.work.describe({ settings: { ...this.work.project.settings, showsSource } });
    document.body.classList.toggle("writing", showsSource);
    byId("source").ariaPressed = `${showsSource}`;
  }

  markCurrent(place: Place | null): void {
    this.current = place;
    if (place && place.path !== this.editor.path) void this.open(place.path);
    else this.editor.markCurrent(place);
  }

  async goTo(place: Place): Promise<void> {
    this.showSource(true);
    await this.open(place.path);
    this.editor.goTo(place);
  }

  showProblems(problems: Problem[]): void {
    clearTimeout(this.timer);
    this.checks++;
    this.problems = problems;
    this.editor.markProblems(problems);

    const item = ({ place, cause, is_warning }: Problem): HTMLElement => {
      const text = `${place.path}, ${words.atLine(place.line)}: ${cause}`;
      return make(
        "li",
        "",
        button(text, () => void this.goTo(place), is_warning ? "warning" : "error"),
      );
    };
    byId("problems").replaceChildren(...problems.slice(0, MAX_LISTED_PROBLEMS).map(item));
  }

  /** A unit that the program does not use yet is checked by itself. */
  async check(): Promise<Problem[]> {
    const check = ++this.checks;
    const { path } = this.editor;
    let checked = await this.checkFrom(this.work.project.main);
    if (!checked.paths.includes(path) && /\.pas$/i.test(path)) checked = await this.checkFrom(path);
    if (check === this.checks) this.showProblems(checked.problems);
    return checked.problems;
  }

  checkSoon(): void {
    clearTimeout(this.timer);
    this.checks++;
    this.timer = setTimeout(() => this.check().catch(tellError), TYPING_PAUSE);
  }

  private async checkFrom(main: string): Promise<Checked> {
    const { project, files } = this.work;
    if (!project.files.has(main)) return { problems: [], paths: [], note: null };
    const reports = await this.engine.perform({ ...jobOf(project), task: "Check", main }, files);
    return ofKind(reports, "Checked")[0].body;
  }

  private async textOf(file: ProjectFile): Promise<string> {
    if (file.isTyped) return new TextDecoder().decode(file.bytes);
    const { alphabet } = this.work.project.settings;
    return ofKind(await this.engine.perform({ task: "Decode", alphabet }, [file]), "Decoded")[0]
      .body;
  }

  private newList(): FileList {
    return new FileList(this.work, (path) => {
      this.listFiles();
      void this.goTo({ path, line: 1, column: 0, length: 0 }).then(() => this.checkSoon());
    });
  }
}
