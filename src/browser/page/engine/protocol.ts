// What the page and a worker say to each other. The engine's own messages are in `generated.ts`.

import type { EngineReport, Input, Job, Stepping } from "./generated";

export * from "./generated";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface EngineFile {
  path: string;
  bytes: Bytes;
}

export const PLAIN_JOB: Job = {
  task: "Run",
  port: null,
  main: "",
  typed: [],
  mode: "vga",
  language: "en",
  alphabet: null,
  cycles: null,
  checks: false,
  is_debugged: false,
  has_keyboard: false,
  seed: 0,
  clock: null,
};

/** Whether the program waits for input, and a job's end. */
type WorkerReport = { kind: "Waiting"; body: boolean } | { kind: "Done"; body: null };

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
  files: EngineFile[];
  stepping: Stepping;
  speed: number;
}

/** From the page to a worker. */
export type Order =
  | { start: Start }
  | { input: Input }
  | { stepping: Stepping }
  | { speed: number }
  | { hold: boolean };
