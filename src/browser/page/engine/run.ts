// One job in a worker. It keeps the engine in step with real time, and takes it back to earlier steps.

import { History } from "./history";
import { type Host, Instance, type Rest } from "./instance";
import type { Input, Report, Start, Stepping } from "./protocol";

/** All times are in milliseconds. The engine rests this often, which gives over 60 pictures a second. */
const FRAME = 13;
/** A longer stall is forgotten, and not made up for in a rush. */
const MAX_LAG = 100;
/** A step back has about so much work to repeat. */
const WORK_PER_CHECKPOINT = 25;

type Phase = "running" | "idle" | "paused" | "done";

export class Run implements Host {
  private instance: Instance;
  private readonly history = new History();
  private phase: Phase = "running";
  private inputs: Input[] = [];
  private speed: number;
  private isHeld = false;
  private isCatchingUp = false;
  private turn = 0;
  /** When real time will have reached the program's. */
  private due = performance.now();
  private resumed = 0;
  private workSinceCheckpoint = 0;
  private cancelWake: () => void = () => {};
  private wasWaiting = false;

  constructor(
    private readonly start: Start,
    readonly report: (report: Report) => void,
  ) {
    this.speed = start.speed;
    this.instance = new Instance(start.module, this);
    this.begin(start.stepping);
  }

  addInput(input: Input): void {
    if (this.phase === "done") return;
    if (input.stop) {
      this.instance.addInput(input);
      this.isHeld = false;
      this.wake();
      return;
    }

    // Who types after a step back wants another future.
    const isTyped = input.text !== undefined || input.key?.is_down;
    if (isTyped && !this.isCatchingUp) this.history.forgetFuture();
    this.inputs.push(input);
    if (this.phase === "idle") this.wake();
  }

  setStepping(stepping: Stepping): void {
    if (stepping.motion === "ToStep") {
      this.goBack(stepping);
    } else if (this.phase !== "done") {
      this.instance.setStepping(stepping);
      if (stepping.motion && this.phase === "paused") this.wake();
    }
  }

  setSpeed(speed: number): void {
    const now = performance.now();
    this.due = now + (Math.max(0, this.due - now) * Math.min(this.speed, 1e6)) / speed;
    this.speed = speed;
    if (this.phase === "running") this.wakeWhenDue();
  }

  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    if (this.phase === "running" || this.phase === "idle") this.wake();
  }

  watchedSpeed(): number {
    return this.isCatchingUp ? 0 : this.speed;
  }

  endTurn(milliseconds: number, isIdle: boolean): boolean {
    const hasInput = this.deliverInputs();
    const now = performance.now();
    const needsNoWait = this.isCatchingUp || (isIdle && (hasInput || this.history.hasFuture));
    this.phase = isIdle && !needsNoWait ? "idle" : "running";

    if (needsNoWait) this.due = now;
    else if (isIdle) this.due = now + milliseconds;
    else this.due = Math.max(this.due, now - MAX_LAG) + milliseconds / this.speed;
    return Math.max(this.due, now) >= this.resumed + FRAME;
  }

  private deliverInputs(): boolean {
    this.turn++;
    const inputs = this.history.repeat(this.turn);
    if (!this.isCatchingUp && !this.history.hasFuture) {
      for (const input of this.inputs.splice(0)) {
        if (this.start.job.is_debugged) this.history.record(this.turn, input);
        inputs.push(input);
      }
    }
    for (const input of inputs) this.instance.addInput(input);
    return inputs.length > 0;
  }

  private begin(stepping: Stepping): void {
    this.instance.setStepping(stepping);
    this.work(() => this.instance.perform(this.start.job, this.start.files));
  }

  private goBack(stepping: Stepping): void {
    this.cancelWake();
    this.isCatchingUp = true;
    const checkpoint = this.history.goBackBefore(stepping.step);
    this.turn = checkpoint?.turn ?? 0;
    this.workSinceCheckpoint = 0;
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

  private wake(): void {
    this.cancelWake();
    if (this.isHeld) return;
    this.due = Math.min(this.due, performance.now() + FRAME);
    if (this.phase === "paused") this.due = performance.now();
    if (this.phase === "running") this.reportLag();
    this.work(() => this.instance.resume());
  }

  /** A program that is debugged must repeat itself, so its clock may fall behind. */
  private reportLag(): void {
    if (this.start.job.is_debugged || !Number.isFinite(this.speed)) return;
    const behind = Math.min(performance.now() - this.due, MAX_LAG) - FRAME;
    this.instance.addInput({ lag: Math.round(Math.max(0, behind) * this.speed) });
  }

  private work(untilRest: () => Rest | null): void {
    this.phase = "running";
    this.resumed = performance.now();
    const rest = untilRest();
    this.workSinceCheckpoint += performance.now() - this.resumed;

    if (!rest) {
      this.phase = "done";
      this.report({ kind: "Done", body: null, bytes: new Uint8Array() });
      return;
    }
    if (rest.isPaused) {
      this.phase = "paused";
      this.isCatchingUp = false;
    }
    this.reportWaiting();
    this.keepCheckpoint(rest);
    if (!rest.isPaused) this.wakeWhenDue();
  }

  private reportWaiting(): void {
    const isWaiting = this.phase === "idle";
    if (isWaiting !== this.wasWaiting) {
      this.report({ kind: "Waiting", body: isWaiting, bytes: new Uint8Array() });
    }
    this.wasWaiting = isWaiting;
  }

  private keepCheckpoint({ steps }: Rest): void {
    if (!this.start.job.is_debugged || this.workSinceCheckpoint < WORK_PER_CHECKPOINT) return;
    // A long wait for input would push out all that came before it.
    if (steps === this.history.newest?.steps) return;

    const snapshot = this.instance.snapshot(this.history.newest?.snapshot);
    this.history.add({ snapshot, steps, turn: this.turn });
    this.workSinceCheckpoint = 0;
  }

  private wakeWhenDue(): void {
    this.cancelWake();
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
