// One instance of the WebAssembly module. While it rests, all of it is in its memory and its stack
// pointer, so a copy of those two can be resumed later.

import type { Bytes, Ended, EngineReport, Files, Input, Job, Report, Stepping } from "./protocol";

const PAGE = 1 << 16;
/** Where Asyncify keeps the open calls of a resting engine. */
const CALLS_BYTES = 1 << 20;
const ASYNCIFY = { running: 0, unwinding: 1, rewinding: 2 };

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  reserve(length: number): number;
  give_away(): void;
  add_file(pathLength: number): void;
  add_input(): void;
  set_stepping(): void;
  perform(): void;
  asyncify_start_unwind(calls: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(calls: number): void;
  asyncify_stop_rewind(): void;
  asyncify_get_state(): number;
}

/** `boundary.rs` says what these mean. */
export interface Host {
  endTurn(milliseconds: number, steps: number, isIdle: boolean): boolean;
  needsRest(): boolean;
  wantsAll(): boolean;
  watchedSpeed(): number;
  report(report: Report): void;
}

export interface Rest {
  steps: number;
  isPaused: boolean;
}

export interface Snapshot {
  /** Those that are below the stack pointer are missing. */
  pages: (Int32Array | null)[];
  stackPointer: number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Instance {
  /** Of the latest run that got to its end. */
  ending: Ended | null = null;
  private readonly engine: Exports;
  private readonly calls: number;
  private rest: Rest | null = null;

  constructor(module: WebAssembly.Module, host: Host) {
    const page = {
      end_turn: (time: number, steps: number, isIdle: number): boolean =>
        host.endTurn(time, steps, isIdle !== 0),
      needs_rest: (): boolean => host.needsRest(),
      wants_all: (): boolean => host.wantsAll(),
      watched_speed: (): number => host.watchedSpeed(),
      rest: (steps: number, isPaused: number): void =>
        this.turnAround({ steps, isPaused: isPaused !== 0 }),
      report: (json: number, jsonLength: number, bytes: number, length: number): void => {
        const report: EngineReport = JSON.parse(decoder.decode(this.view(json, jsonLength)));
        if (report.kind === "Ended") this.ending = report.body;
        host.report({ ...report, bytes: this.view(bytes, length).slice() });
      },
    };
    this.engine = new WebAssembly.Instance(module, { page }).exports as unknown as Exports;
    this.calls = this.engine.reserve(CALLS_BYTES);
    this.engine.give_away();
  }

  /** Like `resume`, it returns at the engine's next rest, or with null once the job is done. */
  perform(job: Job, files: Files): Rest | null {
    for (const [path, bytes] of files) {
      const name = encoder.encode(path);
      this.pass(name, bytes);
      this.engine.add_file(name.length);
    }
    this.passJson(job);
    return this.enter();
  }

  resume(): Rest | null {
    this.engine.asyncify_start_rewind(this.calls);
    return this.enter();
  }

  addInput(input: Input): void {
    this.passJson(input);
    this.engine.add_input();
  }

  setStepping(stepping: Stepping): void {
    this.passJson(stepping);
    this.engine.set_stepping();
  }

  /** It shares the pages that have not changed with an `earlier` one. */
  snapshot(earlier: Snapshot | undefined): Snapshot {
    const stackPointer: number = this.engine.__stack_pointer.value;
    const pages = Array.from({ length: this.pageCount() }, (_, index) => {
      if ((index + 1) * PAGE <= stackPointer) return null;
      const page = new Int32Array(this.engine.memory.buffer, index * PAGE, PAGE / 4);
      const old = earlier?.pages[index];
      return old && areEqual(page, old) ? old : page.slice();
    });
    return { pages, stackPointer };
  }

  /** Memory cannot shrink, so a smaller snapshot needs a new instance. */
  canRestore(snapshot: Snapshot): boolean {
    return this.pageCount() <= snapshot.pages.length;
  }

  restore({ pages, stackPointer }: Snapshot): void {
    this.engine.memory.grow(pages.length - this.pageCount());
    const memory = new Int32Array(this.engine.memory.buffer);
    for (const [index, page] of pages.entries()) {
      if (page) memory.set(page, (index * PAGE) / 4);
    }
    this.engine.__stack_pointer.value = stackPointer;
  }

  private enter(): Rest | null {
    this.engine.perform();
    if (this.engine.asyncify_get_state() !== ASYNCIFY.unwinding) return null;
    this.engine.asyncify_stop_unwind();
    return this.rest;
  }

  /** The engine calls `rest` twice: on its way out, and again on its way back in. */
  private turnAround(rest: Rest): void {
    if (this.engine.asyncify_get_state() === ASYNCIFY.rewinding) {
      this.engine.asyncify_stop_rewind();
      return;
    }
    this.rest = rest;
    const bounds = new DataView(this.engine.memory.buffer, this.calls);
    bounds.setUint32(0, this.calls + 8, true);
    bounds.setUint32(4, this.calls + CALLS_BYTES, true);
    this.engine.asyncify_start_unwind(this.calls);
  }

  private pageCount(): number {
    return this.engine.memory.buffer.byteLength / PAGE;
  }

  private view(address: number, length: number): Bytes {
    return new Uint8Array(this.engine.memory.buffer, address >>> 0, length);
  }

  private pass(first: Uint8Array, second: Uint8Array = new Uint8Array()): void {
    const length = first.length + second.length;
    const room = this.view(this.engine.reserve(length), length);
    room.set(first);
    room.set(second, first.length);
  }

  private passJson(value: Job | Input | Stepping): void {
    this.pass(encoder.encode(JSON.stringify(value)));
  }
}

function areEqual(one: Int32Array, other: Int32Array): boolean {
  for (let index = 0; index < one.length; index++) {
    if (one[index] !== other[index]) return false;
  }
  return true;
}
