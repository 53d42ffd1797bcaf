// What the page and the engine say to each other. The Rust files one folder up have the same types.

export type Bytes = Uint8Array<ArrayBuffer>;

export const ADAPTERS = ["cga", "ega", "vga"] as const;
export type Adapter = (typeof ADAPTERS)[number];

export const ALPHABETS = ["437", "850", "852", "866", "1251", "1252"] as const;
export type Alphabet = (typeof ALPHABETS)[number];

export const PORTS = [
  "pilas",
  "adivina",
  "buscarutas",
  "fibonacci",
  "recursivo",
  "hexadecimal",
] as const;
export type Port = (typeof PORTS)[number];

export interface EngineFile {
  path: string;
  bytes: Bytes;
}

export interface Job {
  task: "Run" | "Check" | "FindPrograms" | "Decode" | "Unzip" | "Zip";
  port: Port | null;
  main: string;
  typed: string[];
  mode: Adapter;
  is_spanish: boolean;
  alphabet: Alphabet | null;
  cycles: number | null;
  checks: boolean;
  is_debugged: boolean;
  has_keyboard: boolean;
  seed: number;
  clock: number | null;
}

export const PLAIN_JOB: Job = {
  task: "Run",
  port: null,
  main: "",
  typed: [],
  mode: "vga",
  is_spanish: false,
  alphabet: null,
  cycles: null,
  checks: false,
  is_debugged: false,
  has_keyboard: false,
  seed: 0,
  clock: null,
};

export interface KeyEvent {
  code: string;
  key: string;
  is_down: boolean;
  shift: boolean;
  control: boolean;
  alt: boolean;
}

export type Input =
  | { key: KeyEvent }
  | { text: string }
  | { mouse: { x: number; y: number; buttons: number } }
  | { cycles: number }
  | { lag: number }
  | { stop: true };

export interface Breakpoint {
  path: string;
  line: number;
}

export type Motion = "Run" | "In" | "Over" | "Out" | "ToStep";

export interface Aim {
  motion: Motion | null;
  step: number;
  breakpoints: Breakpoint[];
}

export interface Place {
  path: string;
  line: number;
  column: number;
  length: number;
}

export interface Problem {
  place: Place;
  cause: string;
  is_warning: boolean;
}

export interface Shown {
  form: "Simple" | "Array" | "Record";
  text: string;
  is_changed: boolean;
  target: number | null;
  is_dangling: boolean;
  parts: Variable[];
  parts_left_out: number;
}

export interface Variable {
  name: string;
  owner: string | null;
  value: Shown;
}

export interface Block {
  number: number;
  value: Shown | null;
}

export interface Call {
  number: number;
  heading: string;
  place: Place | null;
  variables: Variable[];
}

export interface CallNode {
  number: number;
  depth: number;
  heading: string;
  has_returned: boolean;
  result: string | null;
}

export interface State {
  step: number;
  place: Place | null;
  failure: string | null;
  calls: Call[];
  calls_left_out: number;
  globals: Variable[];
  heap: Block[];
  tree: { nodes: CallNode[]; left_out: number };
}

export interface Ended {
  code: number;
  was_stopped: boolean;
  results: string[];
  notes: string[];
  error: Problem | null;
  steps: number;
}

export interface Status {
  hint: string;
  uses_mouse: boolean;
  holdup: "Drawing" | "Delays" | null;
}

export interface Bodies {
  Programs: string[];
  Decoded: string;
  Checked: { problems: Problem[]; paths: string[] };
  File: string;
  Erased: string;
  Picture: { width: number; height: number; colors: number; text: string | null };
  /** Samples in a second. */
  Sound: number;
  Output: { start: number; text: string };
  Status: Status;
  State: State;
  Ended: Ended;
  Failed: string;
  Crashed: string;
  /** These two come from the worker: whether the program waits for input, and a job's end. */
  Waiting: boolean;
  Done: null;
}

export type ReportOf<Kind extends keyof Bodies> = { kind: Kind; body: Bodies[Kind]; bytes: Bytes };
export type Report = { [Kind in keyof Bodies]: ReportOf<Kind> }[keyof Bodies];

export function ofKind<Kind extends keyof Bodies>(reports: Report[], kind: Kind): ReportOf<Kind>[] {
  return reports.filter((report) => report.kind === kind) as ReportOf<Kind>[];
}

export interface Start {
  module: WebAssembly.Module;
  job: Job;
  files: EngineFile[];
  aim: Aim;
  speed: number;
}

/** From the page to a worker. */
export type Order =
  { start: Start } | { input: Input } | { aim: Aim } | { speed: number } | { hold: boolean };
