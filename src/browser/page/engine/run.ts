// One job in a worker. It keeps the engine in step with real time, and takes it to any earlier moment.
//
// A run is plain, and so fast, until a step is asked for. Then it is repeated with the debugger.

import { History, type Moment } from "./history";
import { type Host, Instance, type Rest } from "./instance";
import type { Input, Job, Order, Phase, Progress, Report, Start, Stepping } from "./protocol";

/** All times are in milliseconds. The engine rests this often, which gives over 60 pictures a second. */
const FRAME = 13;
/** A longer stall is forgotten, and not made up for in a rush. */
const MAX_LAG = 100;
/** A step back has about so much work to repeat. */
const WORK_PER_CHECKPOINT = 20;
/** While the program runs, its progress is reported this often. */
const PROGRESS_TIME = 200;
const LAST_STEP = Number.MAX_SAFE_INTEGER;

/** The run repeats itself unseen, until that time, a pause or its end. */
interface Replay {
  time: number;
  afterwards: () => void;
}

export class Run implements Host {
  private job: Job;
  private instance: Instance;
  private readonly history = new History();
  private phase: Phase = "running";
  private now: Moment = { time: 0, steps: 0 };
  private turnStart = 0;
  private inputs: Input[] = [];
  private speed: number;
  private replay: Replay | null = null;
  /** With this the engine rests at its next turn, shows all, and then it is called. */
  private atNextRest: (() => void) | null = null;
  /** While it is held: how much of its current wait is left. */
  private heldFor: number | null = null;
  private hasJustStartedToWait = false;

  /** When real time will have reached the program's. */
  private due = performance.now();
  private resumed = 0;
  private work = 0;
  private workAtCheckpoint = 0;
  private cancelWake: () => void = () => {};
  private reported = { phase: "", at: 0 };

  constructor(
    private readonly start: Start,
    readonly report: (report: Report) => void,
  ) {
    this.job = start.job;
    this.speed = start.speed;
    this.instance = new Instance(start.module, this);
    this.begin(start.stepping);
  }

  obey(order: Exclude<Order, { start: Start }>): void {
    if ("input" in order) this.addInput(order.input);
    else if ("stepping" in order) this.setStepping(order.stepping);
    else if ("back" in order) this.stepBack(order.back);
    else if ("speed" in order) this.setSpeed(order.speed);
    else if ("hold" in order) this.hold(order.hold);
    else this.holdAt(order.holdAt);
  }

  private addInput(input: Input): void {
    if (this.phase === "ended") return;
    if (input.stop) {
      this.instance.addInput(input);
      this.replay = null;
      this.heldFor = null;
      this.wake();
    } else {
      this.inputs.push(input);
      if (this.phase === "waiting" && this.heldFor === null) this.wake();
    }
  }

  private setStepping(stepping: Stepping): void {
    if (!this.job.is_debugged) {
      // One that is held pauses at its next step, and any other goes on.
      const motion = stepping.motion ?? (this.heldFor === null ? "Run" : "In");
      this.repeatWithDebugger(stepping, () => this.setStepping({ ...stepping, motion }));
    } else if (stepping.motion === "ToStep") {
      this.goTo(stepping, { time: Number.POSITIVE_INFINITY, afterwards: () => {} });
    } else if (this.replay && stepping.motion) {
      this.replay.afterwards = (): void => this.setStepping(stepping);
    } else if (this.phase === "ended") {
      this.showEndAgain(stepping);
    } else {
      this.instance.setStepping(stepping);
      if (this.phase === "paused") this.wake();
    }
  }

  /** To the step before, or from the middle of a statement to its start. */
  private stepBack(stepping: Stepping): void {
    if (!this.job.is_debugged) {
      this.repeatWithDebugger(stepping, () => this.stepBack(stepping));
    } else if (this.replay) {
      const { afterwards } = this.replay;
      this.replay.afterwards = (): void => {
        afterwards();
        this.stepBack(stepping);
      };
    } else {
      const step = Math.max(1, this.now.steps - (this.phase === "paused" ? 1 : 0));
      this.setStepping({ ...stepping, motion: "ToStep", step });
    }
  }

  private setSpeed(speed: number): void {
    const now = performance.now();
    this.due = now + (Math.max(0, this.due - now) * this.speed) / speed;
    this.speed = speed;
    if (this.phase === "running") this.wakeWhenDue();
  }

  private hold(isHeld: boolean): void {
    if (this.phase === "ended" || this.phase === "paused") return;
    if (this.replay) {
      this.replay.afterwards = (): void => this.hold(isHeld);
      return;
    }

    const left = this.heldFor ?? this.due - performance.now();
    if (isHeld && this.heldFor === null && this.phase === "running" && left < MAX_LAG) {
      this.atNextRest = (): void => this.setHold(0);
    } else {
      this.atNextRest = null;
      this.due = performance.now() + left;
      this.setHold(isHeld ? left : null);
    }
  }

  /** For a run that follows another. */
  private holdAt(time: number): void {
    const replay = { time, afterwards: (): void => this.setHold(0) };
    if (time < this.turnStart) {
      this.goTo({ ...this.start.stepping, step: 0 }, replay);
    } else if (this.phase !== "ended" && time > this.now.time) {
      this.replay = replay;
      this.heldFor = null;
      this.wake();
    } else if (this.phase !== "ended") {
      this.replay = null;
      this.setHold(0);
    }
  }

  watchedSpeed(): number {
    return this.replay ? 0 : this.speed;
  }

  wantsAll(): boolean {
    const isLongWait = this.due - performance.now() > MAX_LAG;
    return this.atNextRest !== null || (!this.replay && (this.hasJustStartedToWait || isLongWait));
  }

  needsRest(): boolean {
    return (
      this.atNextRest !== null || Math.max(this.due, performance.now()) >= this.resumed + FRAME
    );
  }

  endTurn(time: number, steps: number, isIdle: boolean): boolean {
    this.turnStart = this.now.time;
    this.now = { time, steps };
    const hasInput = this.deliverInputs(isIdle);
    const isStuck = isIdle && !hasInput && this.history.isPresent(this.now);
    if (this.replay && (time >= this.replay.time || isStuck)) {
      this.atNextRest = this.replay.afterwards;
      this.replay = null;
    }
    this.history.reach(this.now);

    const needsNoWait = this.replay !== null || (isIdle && hasInput);
    this.phase = isIdle && !needsNoWait ? "waiting" : "running";
    this.hasJustStartedToWait = this.phase === "waiting" && this.reported.phase !== "waiting";

    const [now, passed] = [performance.now(), time - this.turnStart];
    if (needsNoWait) this.due = now;
    else if (isIdle) this.due = now + passed;
    else this.due = Math.max(this.due, now - MAX_LAG) + passed / this.speed;
    return this.needsRest();
  }

  /** Who types after a step back wants another future. A key's release can wait. */
  private deliverInputs(isIdle: boolean): boolean {
    if (isIdle && !this.replay) this.history.askAgain(this.now);
    const inputs = this.history.repeat(this.now, isIdle);

    const isDeliberate = ({ key, mouse }: Input): boolean => key?.is_down ?? mouse?.buttons !== 0;
    if (!this.replay && (this.history.isPresent(this.now) || this.inputs.some(isDeliberate))) {
      for (const input of this.inputs.splice(0)) {
        this.history.record(this.now, isIdle, input);
        inputs.push(input);
      }
    }
    for (const input of inputs) this.instance.addInput(input);
    return inputs.length > 0;
  }

  private repeatWithDebugger(stepping: Stepping, afterwards: () => void): void {
    const time =
      this.phase === "ended" && !this.wasStopped ? Number.POSITIVE_INFINITY : this.now.time;
    this.job = { ...this.job, is_debugged: true };
    this.goTo({ ...stepping, motion: "ToStep", step: LAST_STEP }, { time, afterwards });
  }

  /** With other watches. */
  private showEndAgain(stepping: Stepping): void {
    if (stepping.motion !== null) return;
    const step = this.wasStopped ? this.now.steps : this.now.steps + 1;
    this.setStepping({ ...stepping, motion: "ToStep", step });
  }

  private get wasStopped(): boolean {
    return this.instance.ending?.was_stopped ?? false;
  }

  private goTo(stepping: Stepping, replay: Replay): void {
    this.cancelWake();
    this.replay = replay;
    this.reported = { phase: "", at: performance.now() };
    this.atNextRest = null;
    this.heldFor = null;
    this.workAtCheckpoint = this.work;

    const checkpoint = this.history.goBackBefore(stepping.step);
    this.now = { time: checkpoint?.time ?? 0, steps: checkpoint?.steps ?? 0 };
    this.turnStart = this.now.time;
    if (!checkpoint || !this.instance.canRestore(checkpoint.snapshot)) {
      this.instance = new Instance(this.start.module, this);
    }

    if (checkpoint) {
      this.instance.restore(checkpoint.snapshot);
      this.instance.setStepping(stepping);
      this.wake();
    } else {
      this.begin(stepping);
    }
  }

  private begin(stepping: Stepping): void {
    this.instance.setStepping(stepping);
    this.workUntilRest(() => this.instance.perform(this.job, this.start.files));
  }

  private setHold(left: number | null): void {
    this.heldFor = left;
    this.reportProgress();
    this.wakeWhenDue();
  }

  private wake(): void {
    this.cancelWake();
    this.due = Math.min(this.due, performance.now() + FRAME);
    if (this.phase === "paused") this.due = performance.now();
    if (this.phase === "running") this.reportLag();
    this.workUntilRest(() => this.instance.resume());
  }

  /** A program that is debugged must repeat itself, so its clock may fall behind. */
  private reportLag(): void {
    if (this.job.is_debugged || this.replay) return;
    const behind = Math.min(performance.now() - this.due, MAX_LAG) - FRAME;
    this.instance.addInput({ lag: Math.round(Math.max(0, behind) * this.speed) });
  }

  private workUntilRest(work: () => Rest | null): void {
    this.phase = "running";
    this.resumed = performance.now();
    const rest = work();
    this.work += performance.now() - this.resumed;

    this.now = { ...this.now, steps: (rest ?? this.instance.ending)?.steps ?? 0 };
    let afterwards = this.atNextRest;
    this.atNextRest = null;
    if (!rest || rest.isPaused) {
      this.phase = rest ? "paused" : "ended";
      afterwards = this.replay?.afterwards ?? null;
      this.replay = null;
    }

    this.history.reach({ ...this.now, steps: this.now.steps + (rest ? 0 : 1) });
    this.reportProgress();
    if (rest) this.keepCheckpoint();
    else this.report({ kind: "Done", body: null, bytes: new Uint8Array() });
    this.wakeWhenDue();
    afterwards?.();
  }

  private reportProgress(): void {
    const isHeld = this.heldFor !== null && this.phase !== "ended";
    const phase = isHeld ? "paused" : this.phase;
    const at = performance.now();
    const isNews = phase !== this.reported.phase || phase === "paused" || phase === "ended";
    // A short replay is over before the page need hear of it.
    const isQuiet = this.replay !== null || !isNews;
    if (isQuiet && at < this.reported.at + PROGRESS_TIME) return;

    this.reported = { phase, at };
    const body: Progress = {
      phase,
      isDebugged: this.job.is_debugged,
      step: this.now.steps + (phase === "ended" ? 1 : 0),
      furthestStep: this.history.furthest.steps,
      time: this.now.time,
      work: this.work,
      oldAnswer: phase === "waiting" ? this.history.oldAnswer : "",
    };
    this.report({ kind: "Progress", body, bytes: new Uint8Array() });
  }

  private keepCheckpoint(): void {
    if (!this.job.is_debugged || this.work < this.workAtCheckpoint + WORK_PER_CHECKPOINT) return;
    this.history.keep(this.now, (near) => this.instance.snapshot(near));
    this.workAtCheckpoint = this.work;
  }

  private wakeWhenDue(): void {
    this.cancelWake();
    if (this.heldFor !== null || this.phase === "paused" || this.phase === "ended") return;
    this.cancelWake = after(this.due - performance.now(), () => this.wake());
  }
}

/** Returns what cancels it. A timer takes 4 ms at least, and a message lets others in with no wait. */
function after(milliseconds: number, action: () => void): () => void {
  if (milliseconds >= 1) {
    const timer = setTimeout(action, milliseconds);
    return () => clearTimeout(timer);
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = action;
  port2.postMessage(null);
  return () => {
    port1.onmessage = null;
    port1.close();
  };
}
