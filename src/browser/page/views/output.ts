// All that the program has written, with what has scrolled off its screen.

import type { Transcribed } from "../engine/protocol";
import { byId } from "./dom";

/** Of more characters, the oldest are dropped. */
const MAX_LENGTH = 200_000;
const REFRESH_TIME = 200;

export class Output {
  private readonly field = byId<HTMLTextAreaElement>("output");
  private text = "";
  private dropped = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  add({ start, text }: Transcribed): void {
    this.dropped = Math.min(this.dropped, start);
    const whole = this.text.slice(0, start - this.dropped) + text;
    this.text = whole.slice(-MAX_LENGTH);
    this.dropped += whole.length - this.text.length;
    this.timer ??= setTimeout(() => this.refresh(), REFRESH_TIME);
  }

  clear(): void {
    this.add({ start: 0, text: "" });
    this.refresh();
  }

  refresh(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { scrollTop, scrollHeight, clientHeight } = this.field;
    const wasAtEnd = scrollTop + clientHeight >= scrollHeight - 4;
    this.field.value = (this.dropped > 0 ? "…" : "") + this.text;
    this.field.scrollTop = wasAtEnd ? this.field.scrollHeight : scrollTop;
  }
}
