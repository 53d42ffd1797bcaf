// The project that is open. All changes go through here, and are stored at once.

import type { Breakpoint } from "../engine/protocol";
import { words } from "../words";
import { type Library, newId } from "./library";
import { type Description, isSource, type Project, type ProjectFile } from "./project";

/** The engine keeps old contents in a folder of this name too. */
const KEPT_FOLDER = "retrobgi-kept";

export interface WorkListener {
  stored(work: Work): void;
  /** Another tab had changed it, so it goes on as a copy. */
  copied(work: Work): void;
  notStored(): void;
}

export class Work {
  private isUnsaved = false;
  private changedPaths = new Set<string>();
  private isSaving = false;

  /** With `revision` 0 it is stored only once it changes. */
  constructor(
    readonly project: Project,
    private readonly library: Library,
    private readonly listener: WorkListener,
    public id: string = newId(),
    public revision: number = 0,
  ) {}

  get files(): ProjectFile[] {
    return [...this.project.files.values()];
  }

  /** Whether all its changes are stored. */
  get isSettled(): boolean {
    return !this.isUnsaved && !this.isSaving;
  }

  /** Whether it has changes that could not be stored. */
  get isAtRisk(): boolean {
    return this.isUnsaved && !this.isSaving;
  }

  /** Trying an example on another adapter makes no copy of it. */
  describe(change: Partial<Description>): void {
    Object.assign(this.project, change);
    if (this.revision > 0) this.save();
  }

  setBreakpoints(path: string, lines: number[]): void {
    const others = this.project.breakpoints.filter((one) => one.path !== path);
    const own = lines.map((line): Breakpoint => ({ path, line }));
    this.describe({ breakpoints: [...others, ...own] });
  }

  put(file: ProjectFile): void {
    this.project.files.set(file.path, file);
    this.save(file.path);
  }

  remove(path: string): void {
    if (this.project.files.delete(path)) this.save(path);
  }

  rename(from: string, to: string): void {
    const { files, main, breakpoints } = this.project;
    const file = files.get(from);
    if (!file) return;

    const renamed = (path: string): string => (path === from ? to : path);
    this.describe({
      main: renamed(main),
      breakpoints: breakpoints.map((one) => ({ ...one, path: renamed(one.path) })),
    });
    this.put({ ...file, path: to });
    this.remove(from);
  }

  /** Before a program changes a file: what a person wrote is kept. Returns where, if it is. */
  keepIfWritten(path: string): string | undefined {
    const file = this.project.files.get(path);
    if (!file || !(file.isTyped || isSource(path))) return undefined;

    let place = `${KEPT_FOLDER}/${path}`;
    while (this.project.files.has(place)) place += "~";
    this.put({ ...file, path: place });
    return place;
  }

  save(changedPath?: string): void {
    if (changedPath !== undefined) this.changedPaths.add(changedPath);
    this.isUnsaved = true;
    if (!this.isSaving) void this.saveAll();
  }

  private async saveAll(): Promise<void> {
    this.isSaving = true;
    while (this.isUnsaved) {
      const paths = this.changedPaths;
      this.changedPaths = new Set();
      this.isUnsaved = false;
      try {
        await this.saveOnce(paths);
      } catch {
        this.changedPaths = new Set([...paths, ...this.changedPaths]);
        this.isUnsaved = true;
        this.listener.notStored();
        break;
      }
    }
    this.isSaving = false;
  }

  private async saveOnce(paths: Set<string>): Promise<void> {
    while (!(await this.library.save(this.id, this.revision, this.project, paths))) {
      this.id = newId();
      this.revision = 0;
      this.project.name = words.copyOf(this.project.name);
      this.listener.copied(this);
    }
    this.revision++;
    this.listener.stored(this);
  }
}
