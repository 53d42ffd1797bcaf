// What it takes to go back: copies of the engine from earlier moments, and the input since.

import type { Snapshot } from "./instance";
import type { Input } from "./protocol";

const MAX_CHECKPOINTS = 16;

export interface Checkpoint {
  snapshot: Snapshot;
  steps: number;
  turn: number;
}

export class History {
  private checkpoints: Checkpoint[] = [];
  private readonly log: { turn: number; input: Input }[] = [];
  /** How much of the log the engine has had. The rest is its future, after a step back. */
  private given = 0;

  get newest(): Checkpoint | undefined {
    return this.checkpoints.at(-1);
  }

  get hasFuture(): boolean {
    return this.given < this.log.length;
  }

  /** When there are too many, the one goes that leaves the smallest gap for its age. */
  add(checkpoint: Checkpoint): void {
    const all = this.checkpoints;
    all.push(checkpoint);
    if (all.length <= MAX_CHECKPOINTS) return;

    const gaps = all.slice(1, -1).map((_, before) => {
      const next = all[before + 2];
      return (next.steps - all[before].steps) / (checkpoint.steps - all[before].steps + 1);
    });
    all.splice(1 + gaps.indexOf(Math.min(...gaps)), 1);
  }

  /** The last checkpoint before a step. With none, the run must start again. */
  goBackBefore(step: number): Checkpoint | undefined {
    this.checkpoints = this.checkpoints.filter(({ steps }) => steps < step);
    const turn = this.newest?.turn ?? 0;
    this.given = this.log.findLastIndex((entry) => entry.turn <= turn) + 1;
    return this.newest;
  }

  record(turn: number, input: Input): void {
    this.given = this.log.push({ turn, input });
  }

  /** What came at this turn the last time. */
  repeat(turn: number): Input[] {
    const inputs: Input[] = [];
    while (this.log[this.given]?.turn <= turn) inputs.push(this.log[this.given++].input);
    return inputs;
  }

  forgetFuture(): void {
    this.log.length = this.given;
  }
}
