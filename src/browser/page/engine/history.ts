// What it takes to return to any moment of a run: copies of the engine, and all the input.

import type { Snapshot } from "./instance";
import type { Input } from "./protocol";

const MAX_CHECKPOINTS = 24;
/** In milliseconds. A run that is repeated with the debugger may start to wait so much earlier. */
const DRIFT = 2;

export interface Moment {
  /** In emulated milliseconds. */
  time: number;
  steps: number;
}

interface Entry extends Moment {
  wasWaiting: boolean;
  input: Input;
}

export interface Checkpoint extends Moment {
  snapshot: Snapshot;
  given: number;
}

export class History {
  furthest: Moment = { time: 0, steps: 0 };
  /** In the order of their steps. */
  private checkpoints: Checkpoint[] = [];
  private readonly log: Entry[] = [];
  /** How much of the log the engine has had. The rest is its future, after a step back. */
  private given = 0;
  /** The step at which the program asks again. The old future holds until it is answered. */
  private askingAgainAt: number | null = null;

  get hasFuture(): boolean {
    return this.given < this.log.length;
  }

  /** Whether the run has been no further than this. */
  isPresent({ time }: Moment): boolean {
    return this.askingAgainAt === null && !this.hasFuture && time >= this.furthest.time;
  }

  reach(now: Moment): void {
    if (this.askingAgainAt !== null && now.steps > this.askingAgainAt) this.forgetFuture(now);
    if (this.askingAgainAt !== null) return;
    this.furthest = {
      time: Math.max(this.furthest.time, now.time),
      steps: Math.max(this.furthest.steps, now.steps),
    };
  }

  /** When there are too many, the one goes that leaves the smallest gap for its distance. */
  keep(now: Moment, take: (near: Snapshot | undefined) => Snapshot): void {
    const all = this.checkpoints;
    const before = all.findLastIndex(({ steps }) => steps <= now.steps);
    // A long wait for input would push out all that came before it.
    if (this.askingAgainAt !== null || all[before]?.steps === now.steps) return;
    all.splice(before + 1, 0, { ...now, snapshot: take(all[before]?.snapshot), given: this.given });
    if (all.length <= MAX_CHECKPOINTS) return;

    const losses = all.slice(1, -1).map(({ steps }, previous) => {
      const gap = all[previous + 2].steps - all[previous].steps;
      return gap / (Math.abs(now.steps - steps) + gap);
    });
    all.splice(1 + losses.indexOf(Math.min(...losses)), 1);
  }

  /** The last checkpoint before a step. With none, the run must start again. */
  goBackBefore(step: number): Checkpoint | undefined {
    const checkpoint = this.checkpoints.findLast(({ steps }) => steps < step);
    this.given = checkpoint?.given ?? 0;
    this.askingAgainAt = null;
    return checkpoint;
  }

  record(now: Moment, wasWaiting: boolean, input: Input): void {
    if (!this.isPresent(now)) this.forgetFuture(now);
    this.given = this.log.push({ ...now, wasWaiting, input });
  }

  /** What came at this moment the last time. */
  repeat(now: Moment, isWaiting: boolean): Input[] {
    const inputs: Input[] = [];
    while (this.askingAgainAt === null && this.hasFuture) {
      const entry = this.log[this.given];
      if (entry.time > now.time + (isWaiting && entry.wasWaiting ? DRIFT : 0)) break;
      this.log[this.given++] = { ...entry, ...now };
      inputs.push(entry.input);
    }
    return inputs;
  }

  askAgain({ steps }: Moment): void {
    if (this.hasFuture) this.askingAgainAt ??= steps;
  }

  /** The text that the question got before, if it is being asked again. */
  get oldAnswer(): string {
    const future = this.askingAgainAt === null ? [] : this.log.slice(this.given);
    const typed = future.filter(({ steps }) => steps === this.askingAgainAt).map(textOf);
    const apply = (text: string, key: string): string =>
      key === "\b" ? text.slice(0, -1) : text + key;
    return [...typed.join("")].reduce(apply, "");
  }

  private forgetFuture(now: Moment): void {
    this.log.length = this.given;
    this.checkpoints = this.checkpoints.filter(
      ({ time, steps, given }) => time < now.time && steps <= now.steps && given <= this.given,
    );
    this.furthest = now;
    this.askingAgainAt = null;
  }
}

function textOf({ input: { key, text = "" } }: Entry): string {
  if (!key?.is_down || key.control || key.alt) return text;
  const special: Record<string, string> = { Enter: "\n", Backspace: "\b" };
  return key.key.length === 1 ? key.key : (special[key.key] ?? "");
}
