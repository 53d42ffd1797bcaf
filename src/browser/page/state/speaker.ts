// Plays the samples that the engine makes, one piece after another.

import type { ReportOf } from "../engine/protocol";

/** In seconds: the head start of a first piece, and how far sound may fall behind the picture. */
const LEAD = 0.05;
const MAX_LAG = 0.3;

export class Speaker {
  private context: AudioContext | undefined;
  private readonly playing = new Set<AudioBufferSourceNode>();
  private end = 0;

  constructor() {
    // A browser lets sound start only from a key or a touch.
    for (const gesture of ["keydown", "pointerup"]) {
      addEventListener(gesture, () => void this.context?.resume(), { capture: true });
    }
  }

  play({ body: rate, bytes }: ReportOf<"Sound">): void {
    this.context ??= new AudioContext({ sampleRate: rate });
    const now = this.context.currentTime;
    if (this.end > now + MAX_LAG) this.silence();

    const samples = new Int16Array(bytes.buffer);
    const buffer = this.context.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 0x8000),
      0,
    );
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.onended = (): void => void this.playing.delete(source);
    this.playing.add(source);

    const start = this.end > now ? this.end : now + LEAD;
    source.start(start);
    this.end = start + buffer.duration;
  }

  silence(): void {
    for (const source of this.playing) source.stop();
    this.playing.clear();
    this.end = 0;
  }
}
