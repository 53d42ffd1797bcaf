// The PC's screen, at 4:3.

import type { ReportOf } from "../engine/protocol";
import { byId, download, make } from "./dom";

const PNG_SIZE = { width: 1280, height: 960 };
/** More pixels than this a side would cost more than they show. */
const MAX_SIDE = 2200;
const TEXT_ROWS = 25;
const ZOOMS = [3, 2, 1.5];

export class Screen {
  private readonly canvas = byId<HTMLCanvasElement>("picture");
  /** With one pixel for each of the PC's. */
  private readonly exact = make("canvas", "");
  private image = new ImageData(1, 1);
  private next: ReportOf<"Picture"> | null = null;
  private size = { width: 640, height: 480 };

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.size = {
        width: contentRect.width * devicePixelRatio,
        height: contentRect.height * devicePixelRatio,
      };
      this.enlarge(this.canvas, this.size);
    }).observe(this.canvas);
  }

  show(picture: ReportOf<"Picture">): void {
    if (!this.next) requestAnimationFrame(() => this.paint());
    this.next = picture;

    const text = picture.body.text ?? "";
    const readable = byId("screen-text");
    if (readable.textContent !== text) readable.textContent = text;

    // Beside the editor, a text screen is enlarged while its lower rows are empty.
    const rows = picture.body.text === null ? Number.POSITIVE_INFINITY : text.split("\n").length;
    const zoom = ZOOMS.find((zoom) => rows * zoom <= TEXT_ROWS) ?? 1;
    this.canvas.style.setProperty("--zoom", `${zoom}`);
  }

  clear(): void {
    const body = { width: 1, height: 1, colors: 1, text: null };
    this.show({ kind: "Picture", body, bytes: new Uint8Array(4) });
  }

  savePng(name: string): void {
    const sharp = make("canvas", "");
    this.enlarge(sharp, PNG_SIZE);
    const saved = Object.assign(make("canvas", ""), PNG_SIZE);
    saved.getContext("2d")?.drawImage(sharp, 0, 0, saved.width, saved.height);
    saved.toBlob((png) => png && download(`${name}.png`, png));
  }

  /** A phone's browser may have no full screen, so the stage first fills the page. */
  toggleFull(): void {
    const isFull = document.body.classList.toggle("full");
    if (isFull) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
    document.onfullscreenchange = (): void => {
      if (!document.fullscreenElement) document.body.classList.remove("full");
    };
  }

  private paint(): void {
    if (!this.next) return;
    const { body, bytes } = this.next;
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
    this.enlarge(this.canvas, this.size);
  }

  /** By whole numbers, which keeps edges sharp. The browser's smoothing does the small rest. */
  private enlarge(target: HTMLCanvasElement, size: { width: number; height: number }): void {
    const side = (own: number, wanted: number): number =>
      own * Math.max(1, Math.round(Math.min(wanted, MAX_SIDE) / own + 0.3));
    const width = side(this.exact.width, size.width);
    const height = side(this.exact.height, size.height);
    if (target.width !== width || target.height !== height)
      Object.assign(target, { width, height });

    const pen = target.getContext("2d", { alpha: false });
    if (!pen) return;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.exact, 0, 0, width, height);
  }
}
