// The open project and its run, and the commands that act on them.

import { Desk } from "./desk";
import type { Engine } from "./engine/engine";
import type { Breakpoint, Motion } from "./engine/protocol";
import { Session, type Views } from "./session";
import { Controls } from "./views/controls";
import { tell } from "./views/dialogs";
import { byId } from "./views/dom";
import { Output } from "./views/output";
import { Panels } from "./views/panels";
import { Screen } from "./views/screen";
import { SettingsView } from "./views/settings";
import { Speaker } from "./views/speaker";
import { StatusLine } from "./views/status";
import { words } from "./words";
import { CYCLES, type Settings, SPEEDS } from "./work/project";
import type { Work } from "./work/work";

export class Workbench {
  readonly views: Views;
  private readonly settings = new SettingsView((change) => this.change(change));
  private session: Session | undefined;
  /** Counts starts and openings, each of which overtakes one that still waits. */
  private requests = 0;

  constructor(
    private readonly engine: Engine,
    public work: Work,
  ) {
    const desk = new Desk(engine, work, {
      edited: () => {
        if (this.session) this.session.isStale = true;
      },
      breakpointsChanged: () => this.session?.updateBreakpoints(),
    });
    this.views = {
      desk,
      screen: new Screen(),
      controls: new Controls((input) => this.session?.input(input)),
      speaker: new Speaker(),
      output: new Output(),
      panels: new Panels(),
      status: new StatusLine((alphabet) => {
        this.change({ alphabet });
        void this.start(null);
      }),
    };
  }

  /** Whether F7 and the like belong to the program. */
  get isPlaying(): boolean {
    return this.views.controls.hasFocus && this.views.controls.isLive && !this.session?.isDebugged;
  }

  get isRunning(): boolean {
    return this.session?.isLive ?? false;
  }

  async open(work: Work, then: "run" | "write"): Promise<void> {
    if (!(await this.dismissSession())) return;
    this.work = work;
    const { name, port, settings } = work.project;
    const { desk, screen, output, panels, status, controls } = this.views;

    document.title = `${name} - retrobgi`;
    document.body.classList.toggle("port", port !== null);
    document.body.classList.toggle("writing", settings.showsSource);
    byId("source").ariaPressed = `${settings.showsSource}`;
    byId("about").textContent = port ? words.about[port] : "";
    this.settings.show(settings);
    screen.clear();
    output.clear();
    panels.show(null);
    status.clear();
    status.showPhase("ended", { isDebugged: false, canGoBack: false });
    controls.isLive = false;

    const taken = desk.take(work);
    if (then === "run") await this.run();
    await taken;
    if (then === "write") {
      status.showEnd(words.ready, []);
      desk.editor.focus();
      desk.checkSoon();
    }
  }

  /** Goes on from a pause, and else starts afresh. */
  async run(also: Breakpoint[] = []): Promise<void> {
    const session = this.pausedSession();
    const isDebugged = this.work.project.breakpoints.length + also.length > 0;
    if (session && (session.isDebugged || !isDebugged)) session.move("Run", also);
    else await this.start(isDebugged ? "Run" : null, also);
    if (!this.session?.isDebugged || session) this.views.controls.focus();
  }

  runToCursor(): Promise<void> {
    const { path, line } = this.views.desk.editor;
    return this.run([{ path, line }]);
  }

  /** With no run to step in, the program starts, and pauses at its first statement. */
  async step(motion: Motion): Promise<void> {
    const session = this.session;
    if (this.work.project.port) return;
    if (session?.isDebugged && session.isLive && !session.isStale) session.move(motion);
    else if (motion !== "Out") await this.start("In");
  }

  stepBack(): void {
    this.session?.stepBack();
  }

  pause(): void {
    this.session?.pause();
  }

  stop(): void {
    void this.session?.stop();
  }

  async compile(): Promise<void> {
    const { desk } = this.views;
    const [first] = await desk.check();
    if (first) await desk.goTo(first.place);
    else tell(words.compiles);
  }

  change(change: Partial<Settings>): void {
    const { project } = this.work;
    this.work.describe({ settings: { ...project.settings, ...change } });
    this.settings.show(project.settings);

    const { desk, controls } = this.views;
    if (change.alphabet !== undefined) void desk.open(desk.editor.path);
    if (change.speed !== undefined) this.session?.send({ speed: change.speed });
    else if (change.cycles !== undefined) this.session?.input({ cycles: change.cycles });
    else if (project.port || this.isRunning) {
      void this.start(this.session?.motion ?? null).then(() => change.mode && controls.focus());
    }
  }

  /** To the next choice up or down. */
  nudge(setting: "speed" | "cycles", by: 1 | -1): void {
    const choices = setting === "speed" ? SPEEDS : CYCLES;
    const next = choices[choices.indexOf(this.work.project.settings[setting]) + by];
    if (next !== undefined) this.change({ [setting]: next });
  }

  private pausedSession(): Session | undefined {
    const session = this.session;
    return session?.isLive && session.phase !== "running" && !session.isStale ? session : undefined;
  }

  private async start(motion: Motion | null, also: Breakpoint[] = []): Promise<void> {
    if (!(await this.dismissSession())) return;
    if (motion) this.views.desk.showSource(true);
    this.session = new Session(this.engine, this.work, this.views, motion, also);
  }

  /** Says whether nothing else has been asked for meanwhile. */
  private async dismissSession(): Promise<boolean> {
    const request = ++this.requests;
    await this.session?.dismiss();
    if (request !== this.requests) return false;
    this.session = undefined;
    return true;
  }
}
