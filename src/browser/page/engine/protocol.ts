// What the page and a worker say to each other. The engine's own messages are in `generated.ts`.

import type { EngineReport, Input, Job, Stepping } from "./generated";

export * from "./generated";

export type Bytes = Uint8Array<ArrayBuffer>;

/** By their paths. A folder's ends with `/`, and it has no bytes. */
export type Files = ReadonlyMap<string, Bytes>;

export const PLAIN_JOB: Job = {
  task: "Run",
  port: null,
  main: "",
  shown: "",
  line: 1,
  column: 0,
  mode: "vga",
  palette: "c3",
  language: "en",
  alphabet: null,
  pc: { cycles: 0, only_drawing: false },
  checks: false,
  is_debugged: false,
  has_keyboard: false,
  input: "",
  seed: 0,
  clock: null,
};

export const NO_STEPPING: Stepping = {
  motion: null,
  step: 0,
  breakpoints: [],
  watches: [],
  room: 1,
};

export type Phase = "running" | "waiting" | "paused" | "ended";

/** Where a run is. Only its worker decides this. */
export interface Progress {
  phase: Phase;
  /** If not, it has no steps. */
  isDebugged: boolean;
  /** The end counts as one more. */
  step: number;
  furthestStep: number;
  /** In emulated milliseconds. */
  time: number;
  /** The real milliseconds that it has taken to get here. */
  work: number;
  /** While it waits after a step back: what was typed here before. */
  oldAnswer: string;
}

type WorkerReport = { kind: "Progress"; body: Progress } | { kind: "Done"; body: null };

export type Report = (EngineReport | WorkerReport) & { bytes: Bytes };
export type ReportOf<Kind extends Report["kind"]> = Extract<Report, { kind: Kind }>;

export function ofKind<Kind extends Report["kind"]>(
  reports: Report[],
  kind: Kind,
): ReportOf<Kind>[] {
  return reports.filter((report): report is ReportOf<Kind> => report.kind === kind);
}

export interface Start {
  module: WebAssembly.Module;
  job: Job;
  files: Files;
  stepping: Stepping;
  speed: number;
}

/** From the page to a worker. `stepping` and `back` turn a plain run into one that is debugged. */
export type Order =
  | { start: Start }
  | { input: Input }
  | { stepping: Stepping }
  | { back: Stepping }
  | { speed: number }
  | { hold: boolean }
  | { holdAt: number };
