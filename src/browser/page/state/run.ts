// One run of a project, and all that it has shown. Its workers tell it where they are.

import { batch, computed, signal } from "@preact/signals";
import { EngineWorker } from "../engine/engine";
import {
  ADAPTERS,
  type Adapter,
  type Calls,
  type Checked,
  type Ended,
  type Figures,
  type Job,
  NO_STEPPING,
  type Order,
  type PanelRow,
  type Phase,
  PLAIN_JOB,
  type Progress,
  type Report,
  type ReportOf,
  type State,
  type Status,
  type Stepping,
  type Transcribed,
} from "../engine/protocol";
import { words } from "../language";
import { jobOf, type Project } from "../project/project";

/** A program that is stopped gets so many milliseconds to hand over its files. */
const TIME_TO_STOP = 400;
/** Of more characters of output, the oldest are dropped. */
const MAX_OUTPUT = 200_000;

/** The run on one adapter. */
export class Lane {
  readonly picture = signal<ReportOf<"Picture"> | null>(null);
  readonly figures = signal<Figures | null>(null);
  readonly progress = signal<Progress>({
    phase: "running",
    isDebugged: false,
    step: 0,
    furthestStep: 0,
    time: 0,
    work: 0,
    oldAnswer: "",
  });
  readonly phase = computed(() => this.progress.value.phase);
  readonly lastEnding = signal<Ended | null>(null);
  /** After a step back there is none again. */
  readonly ending = computed(() => (this.phase.value === "ended" ? this.lastEnding.value : null));
  readonly worker: EngineWorker;

  constructor(
    readonly adapter: Adapter,
    listen: (lane: Lane, report: Report) => void,
  ) {
    this.worker = new EngineWorker((report) => listen(this, report));
  }
}

/** What a run does beyond itself. */
export interface RunListener {
  checked(checked: Checked): void;
  fileChanged(report: ReportOf<"File" | "Erased">): void;
  sound(report: ReportOf<"Sound">): void;
}

export class Run {
  /** Side by side there are three. The last leads: it alone is debugged and heard. */
  readonly lanes: Lane[];
  readonly leader: Lane;
  readonly checked = signal<Checked | null>(null);
  readonly status = signal<Status | null>(null);
  readonly panel = signal<PanelRow[]>([]);
  readonly calls = signal<Calls | null>(null);
  readonly output = signal({ text: "", dropped: 0 });
  /** Why the engine could not go on. */
  readonly failure = signal("");
  /** The latest, with the step that it is of. */
  readonly state = signal<(State & { step: number }) | null>(null);
  private nextState: State | null = null;

  readonly phase = computed((): Phase => {
    const { value } = this.leader.phase;
    const others = this.lanes.map((lane) => lane.phase.value).find((phase) => phase !== "ended");
    return value === "ended" ? (others ?? value) : value;
  });

  constructor(
    /** As it was when the run began. */
    readonly project: Project,
    shown: string,
    stepping: Stepping,
    private readonly listener: RunListener,
  ) {
    const { mode, speed } = project.settings;
    const adapters = mode === "all" ? ADAPTERS : [mode];
    this.lanes = adapters.map(
      (adapter) => new Lane(adapter, (lane, report) => this.take(lane, report)),
    );
    this.leader = this.lanes[this.lanes.length - 1];

    const job: Job = {
      ...PLAIN_JOB,
      ...jobOf(project),
      shown,
      has_keyboard: true,
      seed: crypto.getRandomValues(new Uint32Array(1))[0],
      clock: Math.floor(Date.now() / 1000) - 60 * new Date().getTimezoneOffset(),
    };
    for (const lane of this.lanes) {
      const is_debugged = lane === this.leader && stepping.motion !== null;
      lane.progress.value = { ...lane.progress.value, isDebugged: is_debugged };
      lane.worker.start({
        job: { ...job, mode: lane.adapter, is_debugged },
        files: project.files,
        stepping: is_debugged ? stepping : NO_STEPPING,
        speed,
      });
    }
  }

  sendToAll(order: Order): void {
    for (const lane of this.lanes) lane.worker.send(order);
  }

  /** It asks first, so that open files get their buffers, but does not depend on an answer. */
  async stop(): Promise<void> {
    if (this.phase.value === "ended") return;
    this.sendToAll({ input: { stop: true } });

    let unsubscribe = (): void => {};
    const hasAnswered = await new Promise<boolean>((resolve) => {
      setTimeout(resolve, TIME_TO_STOP, false);
      unsubscribe = this.phase.subscribe((phase) => phase === "ended" && resolve(true));
    });
    unsubscribe();
    if (!hasAnswered) this.abandon();
  }

  abandon(): void {
    for (const lane of this.lanes) {
      lane.worker.end();
      lane.progress.value = { ...lane.progress.value, phase: "ended", isDebugged: false, step: 0 };
    }
  }

  private take(lane: Lane, report: Report): void {
    switch (report.kind) {
      case "Picture":
        lane.picture.value = report;
        break;
      case "Figures":
        lane.figures.value = report.body;
        break;
      case "Ended":
        lane.lastEnding.value = report.body;
        break;
      case "Progress":
        batch(() => this.takeProgress(lane, report.body));
        break;
      case "Failed":
      case "Crashed":
        // A panic says why, and is then a trap that does not.
        this.failure.value ||=
          report.kind === "Failed" ? report.body : words.value.crashed(report.body);
        this.abandon();
        break;
      default:
        if (lane === this.leader) this.takeFromLeader(report);
    }
  }

  private takeFromLeader(report: Report): void {
    switch (report.kind) {
      case "Checked":
        // A replay compiles again, and has no news.
        if (!this.checked.value) this.listener.checked(report.body);
        this.checked.value ??= report.body;
        break;
      case "File":
      case "Erased":
        if (this.lanes.length === 1) this.listener.fileChanged(report);
        break;
      case "Sound":
        this.listener.sound(report);
        break;
      case "Output":
        this.addOutput(report.body);
        break;
      case "Status":
        this.status.value = report.body;
        break;
      case "Panel":
        this.panel.value = report.body;
        break;
      case "Calls":
        this.calls.value = report.body;
        break;
      case "State":
        this.nextState = report.body;
        break;
    }
  }

  private takeProgress(lane: Lane, progress: Progress): void {
    const before = lane.phase.value;
    lane.progress.value = progress;
    if (lane !== this.leader) return;

    if (this.nextState) this.state.value = { ...this.nextState, step: progress.step };
    this.nextState = null;
    for (const { worker } of this.lanes.slice(0, -1)) {
      if (progress.phase === "paused") worker.send({ holdAt: progress.time });
      else if (before === "paused") worker.send({ hold: false });
    }
  }

  private addOutput({ start, text }: Transcribed): void {
    const dropped = Math.min(this.output.value.dropped, start);
    const whole = this.output.value.text.slice(0, start - dropped) + text;
    const kept = whole.slice(-MAX_OUTPUT);
    this.output.value = { text: kept, dropped: dropped + whole.length - kept.length };
  }
}
