// The page's way to the engine, which is always in a worker.

import {
  type Files,
  type Job,
  NO_STEPPING,
  type Order,
  ofKind,
  PLAIN_JOB,
  type Report,
  type Start,
} from "./protocol";

/** The build puts the text of `worker.ts` here. */
declare const WORKER_SOURCE: string;

let module: WebAssembly.Module;
let workerAddress: string;

export async function loadEngine(code: Blob | null): Promise<void> {
  module = await WebAssembly.compile(await new Response(code).arrayBuffer());
  workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
}

export class EngineWorker {
  private readonly worker = new Worker(workerAddress);

  constructor(listen: (report: Report) => void) {
    this.worker.onmessage = (event: MessageEvent<Report>): void => listen(event.data);
    this.worker.onerror = (event): void => {
      event.preventDefault();
      listen({ kind: "Crashed", body: event.message ?? "", bytes: new Uint8Array() });
    };
  }

  start(start: Omit<Start, "module">): void {
    this.send({ start: { ...start, module } });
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

// One worker does all the short jobs, one after another, so that none waits for a worker's start.
let helper: EngineWorker | undefined;
let takeReport: (report: Report) => void;
let lastJob: Promise<unknown> = Promise.resolve();

/** For a job that needs no input. It fails with the engine's own words. */
export function perform(job: Partial<Job>, files: Files): Promise<Report[]> {
  const reports = lastJob.then(() => performNow({ ...PLAIN_JOB, ...job }, files));
  lastJob = reports.catch(() => {});
  return reports;
}

async function performNow(job: Job, files: Files): Promise<Report[]> {
  const reports: Report[] = [];
  await new Promise<void>((finish) => {
    takeReport = (report): void => {
      reports.push(report);
      if (report.kind === "Crashed") {
        helper?.end();
        helper = undefined;
      }
      if (report.kind === "Done" || report.kind === "Crashed") finish();
    };
    helper ??= new EngineWorker((report) => takeReport(report));
    helper.start({ job, files, stepping: NO_STEPPING, speed: 1 });
  });

  const [failure] = [...ofKind(reports, "Failed"), ...ofKind(reports, "Crashed")];
  if (failure) throw new Error(failure.body);
  return reports;
}
