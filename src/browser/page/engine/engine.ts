// The page's way to the engine, which is always in a worker.

import {
  type EngineFile,
  type Job,
  type Order,
  ofKind,
  PLAIN_JOB,
  type Report,
  type Stepping,
} from "./protocol";

/** The build puts the text of `worker.ts` here. */
declare const WORKER_SOURCE: string;

const NO_STEPPING: Stepping = { motion: null, step: 0, breakpoints: [] };

export class EngineWorker {
  private readonly worker: Worker;

  constructor(address: string, listen: (report: Report) => void) {
    this.worker = new Worker(address);
    this.worker.onmessage = (event: MessageEvent<Report>): void => listen(event.data);
    this.worker.onerror = (event): void => {
      event.preventDefault();
      listen({ kind: "Crashed", body: event.message ?? "", bytes: new Uint8Array() });
    };
  }

  send(order: Order): void {
    this.worker.postMessage(order);
  }

  end(): void {
    this.worker.onmessage = null;
    this.worker.onerror = null;
    this.worker.terminate();
  }
}

export class Engine {
  private readonly address = URL.createObjectURL(
    new Blob([WORKER_SOURCE], { type: "text/javascript" }),
  );

  constructor(private readonly module: WebAssembly.Module) {}

  start(
    job: Job,
    files: EngineFile[],
    listen: (report: Report) => void,
    stepping = NO_STEPPING,
    speed = 1,
  ): EngineWorker {
    const worker = new EngineWorker(this.address, listen);
    worker.send({ start: { module: this.module, job, files, stepping, speed } });
    return worker;
  }

  /** For a job that needs no input. It fails with the engine's own words. */
  async perform(job: Partial<Job>, files: EngineFile[]): Promise<Report[]> {
    const reports: Report[] = [];
    await new Promise<void>((finish) => {
      const worker = this.start({ ...PLAIN_JOB, ...job }, files, (report) => {
        reports.push(report);
        if (report.kind !== "Done" && report.kind !== "Crashed") return;
        worker.end();
        finish();
      });
    });

    const [failure] = [...ofKind(reports, "Failed"), ...ofKind(reports, "Crashed")];
    if (failure) throw new Error(failure.body);
    return reports;
  }
}
