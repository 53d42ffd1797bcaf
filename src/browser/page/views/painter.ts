// Puts the engine's pictures on a canvas.

import type { ReportOf } from "../engine/protocol";

type Picture = ReportOf<"Picture">;
type Size = { width: number; height: number };

const PNG_SIZE: Size = { width: 1280, height: 960 };
/** More pixels than this a side would cost more than they show. */
const MAX_SIDE = 2200;

export class Painter {
  /** With one pixel for each of the PC's. */
  private readonly exact = document.createElement("canvas");
  private image = new ImageData(1, 1);
  private next: Picture | null = null;
  private frame = 0;
  private readonly observer = new ResizeObserver(([{ contentRect }]) => {
    this.size = {
      width: contentRect.width * devicePixelRatio,
      height: contentRect.height * devicePixelRatio,
    };
    this.enlarge();
  });

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private size: Size = { width: 640, height: 480 },
  ) {
    this.observer.observe(canvas);
  }

  show(picture: Picture | null): void {
    if (!this.next) this.frame = requestAnimationFrame(() => this.next && this.paint(this.next));
    this.next = picture;
  }

  end(): void {
    cancelAnimationFrame(this.frame);
    this.observer.disconnect();
  }

  paint({ body, bytes }: Picture): void {
    this.next = null;
    if (this.image.width !== body.width || this.image.height !== body.height) {
      this.image = new ImageData(body.width, body.height);
      Object.assign(this.exact, { width: body.width, height: body.height });
    }

    const rgba = new Uint8Array(4 * 256).fill(255);
    for (let color = 0; color < body.colors; color++) {
      rgba.set(bytes.subarray(3 * color, 3 * color + 3), 4 * color);
    }
    const palette = new Uint32Array(rgba.buffer);
    const indices = bytes.subarray(3 * body.colors);
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < pixels.length; at++) pixels[at] = palette[indices[at]];

    this.exact.getContext("2d")?.putImageData(this.image, 0, 0);
    this.enlarge();
  }

  /** By whole numbers, which keeps edges sharp. The browser's smoothing does the small rest. */
  private enlarge(): void {
    const side = (own: number, wanted: number): number =>
      own * Math.max(1, Math.round(Math.min(wanted, MAX_SIDE) / own + 0.3));
    const width = side(this.exact.width, this.size.width);
    const height = side(this.exact.height, this.size.height);
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });

    const pen = this.canvas.getContext("2d", { alpha: false });
    if (!pen) return;
    pen.imageSmoothingEnabled = false;
    if (this.image.width === 1) pen.clearRect(0, 0, width, height);
    pen.drawImage(this.exact, 0, 0, width, height);
  }
}

/** For saving. */
export function sideBySide(pictures: Picture[]): HTMLCanvasElement {
  const { width, height } = PNG_SIZE;
  const whole = Object.assign(document.createElement("canvas"), {
    width: width * pictures.length,
    height,
  });
  for (const [index, picture] of pictures.entries()) {
    const sharp = document.createElement("canvas");
    const painter = new Painter(sharp, PNG_SIZE);
    painter.paint(picture);
    painter.end();
    whole.getContext("2d")?.drawImage(sharp, index * width, 0, width, height);
  }
  return whole;
}
