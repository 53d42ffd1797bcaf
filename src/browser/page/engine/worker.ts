// A worker's whole program. The engine runs here, so that nothing it does can freeze the page.

import type { Order, Report } from "./protocol";
import { Run } from "./run";

let run: Run | undefined;

function send(report: Report): void {
  postMessage(report, { transfer: [report.bytes.buffer] });
}

self.onmessage = ({ data: order }: MessageEvent<Order>): void => {
  if ("start" in order) run = new Run(order.start, send);
  else run?.obey(order);
};
