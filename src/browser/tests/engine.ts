// The WebAssembly build with no browser.

import { Instance } from "../page/engine/instance";
import {
  type Files,
  type Job,
  NO_STEPPING,
  type Order,
  ofKind,
  PLAIN_JOB,
  type Progress,
  type Report,
  type Start,
  type State,
  type Stepping,
} from "../page/engine/protocol";
import { Run } from "../page/engine/run";
import { inUtf8 } from "../page/project/text";
import { bytesOf, ENGINE } from "./files";

const module = new WebAssembly.Module(bytesOf(ENGINE));

export function program(source: string): Files {
  return new Map([["A.PAS", inUtf8(source)]]);
}

/** It rests and resumes at every turn. */
export function perform(job: Partial<Job>, files: Files, typed = ""): Report[] {
  const reports: Report[] = [];
  const instance = new Instance(module, {
    endTurn: () => true,
    needsRest: () => true,
    wantsAll: () => false,
    watchedSpeed: () => 0,
    report: (report) => reports.push(report),
  });
  instance.addInput({ text: typed });
  let rest = instance.perform({ ...PLAIN_JOB, main: "A.PAS", ...job }, files);
  while (rest) rest = instance.resume();
  return reports;
}

/** A worker's run of a source, paused at its first statement. */
export class Debugging {
  private readonly reports: Report[] = [];
  private readonly run: Run;
  private notice = (): void => {};

  constructor(source: string, seed: number, checks = false) {
    const job = {
      ...PLAIN_JOB,
      main: "A.PAS",
      is_debugged: true,
      has_keyboard: true,
      seed,
      checks,
    };
    const stepping: Stepping = { ...NO_STEPPING, motion: "In" };
    this.run = new Run({ module, job, files: program(source), stepping, speed: 64 }, (report) => {
      this.reports.push(report);
      if (report.kind === "Progress" && report.body.phase !== "running") this.notice();
    });
  }

  get progress(): Progress {
    return ofKind(this.reports, "Progress").slice(-1)[0].body;
  }

  get state(): State {
    return ofKind(this.reports, "State").slice(-1)[0].body;
  }

  get screen(): string | null {
    return ofKind(this.reports, "Picture").slice(-1)[0].body.text;
  }

  /** Resolves once it stands still or waits. */
  obey(order: Exclude<Order, { start: Start }>): Promise<void> {
    return new Promise((resolve) => {
      this.notice = resolve;
      this.run.obey(order);
    });
  }

  move(motion: Stepping["motion"], step = 0): Promise<void> {
    return this.obey({ stepping: { ...NO_STEPPING, motion, step } });
  }

  end(): void {
    this.run.obey({ input: { stop: true } });
  }
}
