// One run of the open project, from its start to its end, and all that it shows.

import type { Desk } from "./desk";
import type { Engine, EngineWorker } from "./engine/engine";
import {
  type Breakpoint,
  type Ended,
  type Input,
  type Job,
  type Motion,
  type Order,
  PLAIN_JOB,
  type Problem,
  type Report,
  type State,
  type Stepping,
} from "./engine/protocol";
import type { Controls } from "./views/controls";
import { tell } from "./views/dialogs";
import type { Output } from "./views/output";
import type { Panels } from "./views/panels";
import type { Screen } from "./views/screen";
import type { Speaker } from "./views/speaker";
import { type Phase, plainNote, type StatusLine } from "./views/status";
import { words } from "./words";
import { jobOf } from "./work/project";
import type { Work } from "./work/work";

/** A program that is stopped gets so many milliseconds to hand over its files. */
const TIME_TO_STOP = 400;

export interface Views {
  desk: Desk;
  screen: Screen;
  controls: Controls;
  speaker: Speaker;
  output: Output;
  panels: Panels;
  status: StatusLine;
}

export class Session {
  phase: Phase = "running";
  /** Whether the source has been edited since it was compiled. */
  isStale = false;
  private readonly worker: EngineWorker;
  private step = 0;
  private isShown = true;
  private stopping: Promise<void> | undefined;
  private hasStopped: () => void = () => {};
  private readonly changedFiles = new Set<string>();

  /** With a `motion` the program is debugged, and `also` is a breakpoint for this once. */
  constructor(
    engine: Engine,
    private readonly work: Work,
    private readonly views: Views,
    readonly motion: Motion | null,
    also: Breakpoint[] = [],
  ) {
    const job: Job = {
      ...PLAIN_JOB,
      ...jobOf(work.project),
      is_debugged: this.isDebugged,
      has_keyboard: true,
      seed: crypto.getRandomValues(new Uint32Array(1))[0],
      clock: Math.floor(Date.now() / 1000) - 60 * new Date().getTimezoneOffset(),
    };
    const { speed } = work.project.settings;
    this.worker = engine.start(
      job,
      work.files,
      (report) => this.take(report),
      this.stepping(motion, also),
      speed,
    );

    views.output.clear();
    views.panels.show(null);
    views.status.clear();
    this.enter("running");
  }

  get isDebugged(): boolean {
    return this.motion !== null;
  }

  get isLive(): boolean {
    return this.phase !== "ended" && !this.stopping;
  }

  private get canGoBack(): boolean {
    return this.isDebugged && !this.stopping && this.step > 1;
  }

  send(order: Order): void {
    this.worker.send(order);
  }

  input(input: Input): void {
    const isRelease = input.key?.is_down === false;
    if (this.phase === "running" || isRelease || "cycles" in input) this.send({ input });
  }

  move(motion: Motion, also: Breakpoint[] = []): void {
    if (this.phase === "held") this.send({ hold: false });
    else this.send({ stepping: this.stepping(motion, also) });
    this.enter("running");
  }

  pause(): void {
    if (this.phase !== "running") return;
    if (this.isDebugged) {
      this.move("In");
    } else {
      this.send({ hold: true });
      this.views.speaker.silence();
      this.enter("held");
    }
  }

  /** While the program runs or waits for input, this goes back from the last pause. */
  stepBack(): void {
    if (!this.canGoBack) return;
    this.step--;
    this.send({ stepping: { ...this.stepping("ToStep"), step: this.step } });
    this.enter("returning");
  }

  updateBreakpoints(): void {
    if (this.isDebugged && !this.isStale) this.send({ stepping: this.stepping(null) });
  }

  /** It asks first, so that open files get their buffers, but does not depend on an answer. */
  stop(): Promise<void> {
    this.stopping ??= new Promise<void>((resolve) => {
      this.hasStopped = resolve;
      this.send({ input: { stop: true } });
      if (this.phase === "ended") resolve();
      else setTimeout(resolve, TIME_TO_STOP);
    }).then(() => {
      this.worker.end();
      if (!this.isShown) return;
      this.views.speaker.silence();
      if (this.phase !== "ended") this.views.status.showEnd(words.stopped, []);
      this.enter("ended");
    });
    return this.stopping;
  }

  /** For another that takes its place. */
  dismiss(): Promise<void> {
    this.isShown = false;
    this.views.speaker.silence();
    return this.stop();
  }

  private stepping(motion: Motion | null, also: Breakpoint[] = []): Stepping {
    return { motion, step: 0, breakpoints: [...this.work.project.breakpoints, ...also] };
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    const { controls, status, desk } = this.views;
    controls.isLive = phase === "running";
    status.showPhase(phase, { isDebugged: this.isDebugged, canGoBack: this.canGoBack });
    if (phase === "running" || phase === "ended") desk.markCurrent(null);
  }

  private take(report: Report): void {
    if (report.kind === "File" || report.kind === "Erased") this.changeFile(report);
    else if (this.isShown) this.show(report);
    if (report.kind === "Done") this.hasStopped();
  }

  private show(report: Report): void {
    const { screen, speaker, output, status, controls } = this.views;
    switch (report.kind) {
      case "Picture":
        screen.show(report);
        break;
      case "Sound":
        speaker.play(report);
        break;
      case "Output":
        output.add(report.body);
        break;
      case "Status":
        controls.usesMouse = report.body.uses_mouse;
        status.showHints(report.body);
        break;
      case "Waiting":
        status.showWaiting(report.body);
        if (report.body && this.isDebugged) controls.focus();
        break;
      case "Checked":
        this.showProblems(report.body.problems);
        break;
      case "State":
        this.showPause(report.body);
        break;
      case "Ended":
        this.showEnd(report.body);
        break;
      case "Failed":
        this.fail(report.body);
        break;
      case "Crashed":
        this.fail(words.crashed(report.body));
        break;
    }
  }

  private showProblems(problems: Problem[]): void {
    const { desk, status } = this.views;
    if (!this.isStale) desk.showProblems(problems);
    const error = problems.find((problem) => !problem.is_warning);
    if (!error) return;

    status.showEnd(words.doesNotCompile, []);
    this.enter("ended");
    void desk.goTo(error.place);
  }

  private showPause(state: State): void {
    // Another step back is on its way.
    if (this.phase === "returning" && state.step > this.step) return;

    const { desk, panels, status, output } = this.views;
    this.step = state.step;
    this.enter("paused");
    if (!this.isStale) desk.markCurrent(state.place);
    panels.show(state);
    status.showPause(state);
    output.refresh();
  }

  private showEnd({ code, was_stopped, results, notes, error, steps }: Ended): void {
    const { desk, status, output, panels } = this.views;
    this.step = steps + 1;
    panels.show(null);
    status.showEnd(
      was_stopped ? words.stopped : words.exitCode(code),
      [...results.map(plainNote), ...notes],
      code,
    );
    if (error && !this.isStale) desk.showProblems([error]);
    output.refresh();
    this.enter("ended");
  }

  private fail(message: string): void {
    if (this.phase === "ended") return;
    tell(message);
    this.views.status.showEnd(words.stopped, []);
    this.step = 0;
    this.enter("ended");
  }

  private changeFile({
    kind,
    body: path,
    bytes,
  }: Extract<Report, { kind: "File" | "Erased" }>): void {
    const isNews = kind === "Erased" || !this.work.project.files.has(path);
    const kept =
      this.changedFiles.has(path) && !this.isStale ? undefined : this.work.keepIfWritten(path);
    this.changedFiles.add(path);
    if (kind === "File") this.work.put({ path, bytes, isTyped: false });
    else this.work.remove(path);

    const { desk } = this.views;
    if (kept) tell(words.keptOld(path, kept));
    if (isNews || kept) desk.listFiles();
    if (this.isShown && path === desk.editor.path) void desk.open(path);
  }
}
