// @ts-check
// Plays the run that is packed in this page. `mod.rs` and `tiles.rs` describe its data.

/**
 * @typedef {[red: number, green: number, blue: number]} Rgb
 * @typedef {{text: string, paper: number, ink: number}[]} Row
 * @typedef {{width: number, tile: [number, number], shown: [number, number], palette: Rgb[]}} Layout
 * @typedef {{title: string, note: string, columns: number, colors: Rgb[], layouts: Layout[],
 *   hints: string[], rows: Row[]}} Run
 * @typedef {[sincePrevious: number, isLarge: number, layout: number, hint: number,
 *   panel: number[], source: number[], changes: number[]]} Step
 */

/** A long Delay is played in so many milliseconds. */
const LONGEST_STEP = 1500;
/** A statement that had no time of its own, as in a loop's later turns, gets this much. */
const SHORTEST_STATEMENT = 150;
/** A saved picture has twice the window's pixels, for a projector. */
const SLIDE = { picture: [1280, 960], cell: [24, 48], font: "bold 40px monospace" };

/** @param {string} id @returns {HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const picture = /** @type {HTMLCanvasElement} */ (element("picture"));
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {string} id @returns {Response} */
function unpack(id) {
  const bytes = Uint8Array.from(atob(element(id).textContent ?? ""), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** The tiles that are on the screen, which can follow the steps both ways. */
class TiledScreen {
  /** @param {Uint8Array} pixels @param {Step[]} steps */
  constructor(pixels, steps) {
    /** @type {Uint8Array[]} */
    this.tiles = [];
    for (let at = 0; at < pixels.length; at += 1 + pixels[at]) {
      this.tiles.push(pixels.subarray(at + 1, at + 1 + pixels[at]));
    }
    /** @type {number[]} */
    this.placed = [];
    this.steps = steps;
    this.step = -1;
    this.exact = document.createElement("canvas");
  }

  /** @param {number} step @returns {void} */
  goTo(step) {
    while (this.step < step) this.swap(++this.step);
    while (this.step > step) this.swap(this.step--);
  }

  /**
   * A step then holds the tiles that it replaced, so a second swap undoes the first.
   * @param {number} step @returns {void}
   */
  swap(step) {
    const changes = this.steps[step][6];
    for (let index = 0, place = 0; index < changes.length; index += 2) {
      place += changes[index];
      const replaced = this.placed[place];
      this.placed[place] = changes[index + 1];
      changes[index + 1] = replaced;
    }
  }

  /** @param {Layout} layout @returns {void} */
  paint({ width, tile: [tileWidth, tileHeight], shown, palette }) {
    const across = Math.ceil(width / tileWidth);
    const image = new ImageData(shown[0], shown[1]);
    const colors = new Uint32Array(Uint8Array.from(palette.flatMap((rgb) => [...rgb, 255])).buffer);
    const pixels = new Uint32Array(image.data.buffer);

    for (let y = 0; y < image.height; y++) {
      for (let x = 0; x < image.width; x++) {
        const place = Math.floor(y / tileHeight) * across + Math.floor(x / tileWidth);
        const tile = this.tiles[this.placed[place]];
        pixels[y * image.width + x] = colors[tile[(y % tileHeight) * tileWidth + (x % tileWidth)]];
      }
    }
    [this.exact.width, this.exact.height] = shown;
    penOf(this.exact).putImageData(image, 0, 0);

    // Whole multiples keep the pixels sharp, and the browser smooths only the rest of the way.
    picture.width = shown[0] * Math.ceil(SLIDE.picture[0] / shown[0]);
    picture.height = shown[1] * Math.ceil(SLIDE.picture[1] / shown[1]);
    penOf(picture).imageSmoothingEnabled = false;
    penOf(picture).drawImage(this.exact, 0, 0, picture.width, picture.height);
  }
}

class Player {
  /** @param {Run} run @param {Step[]} steps @param {TiledScreen} screen */
  constructor(run, steps, screen) {
    this.run = run;
    this.steps = steps;
    this.screen = screen;
    this.last = steps.length - 1;
    this.step = 0;
    this.hasStatements = steps.some(([, isLarge]) => !isLarge);
    /** The timer that brings the address up to date. */
    this.addressTimer = 0;
    /** @type {number | null} The request for the next frame, while it plays. */
    this.playing = null;
  }

  /** @param {number} index @returns {string} */
  color(index) {
    return `rgb(${this.run.colors[index].join()})`;
  }

  /** @param {number} step @returns {void} */
  show(step) {
    this.step = Math.max(0, Math.min(this.last, step));
    const [, , layout, hint, panel, source] = this.steps[this.step];
    this.screen.goTo(this.step);
    this.screen.paint(this.run.layouts[layout]);

    element("panel").replaceChildren(...panel.map((row) => this.rowElement(row)));
    element("source").replaceChildren(...source.map((row) => this.rowElement(row)));
    element("hint").textContent = this.run.hints[hint];
    element("place").textContent = `${this.step + 1} / ${this.steps.length}`;
    slider.value = String(this.step + 1);
    this.bringMarkIntoView();
  }

  /** @param {number} number @returns {HTMLElement} */
  rowElement(number) {
    const row = document.createElement("div");
    for (const { text, paper, ink } of this.run.rows[number]) {
      const isGround = paper === this.run.colors.length - 1;
      const stretch = row.appendChild(document.createElement(isGround ? "span" : "mark"));
      stretch.textContent = text;
      stretch.style.background = this.color(paper);
      stretch.style.color = this.color(ink);
      stretch.classList.toggle("ball", text === "●");
    }
    return row;
  }

  /** A phone is narrower than a line of source. @returns {void} */
  bringMarkIntoView() {
    const source = element("source");
    const mark = source.querySelector("mark");
    const start = mark ? mark.offsetLeft - source.offsetLeft : 0;
    source.scrollLeft = Math.min(start, start + (mark?.offsetWidth ?? 0) - source.clientWidth + 8);
  }

  /** @param {number} step @returns {void} */
  stopAt(step) {
    cancelAnimationFrame(this.playing ?? 0);
    this.playing = null;
    element("play").textContent = element("play").dataset.play ?? "";
    this.show(step);
    this.updateAddress();
    // A browser refuses changes that come too fast, as a dragged slider's do.
    clearTimeout(this.addressTimer);
    this.addressTimer = window.setTimeout(() => this.updateAddress(), 1000);
  }

  /** @returns {void} */
  updateAddress() {
    try {
      history.replaceState(null, "", `#${this.step + 1}`);
    } catch {
      // The timer tries again.
    }
  }

  /** Goes to the nearest call or return. @param {1 | -1} direction @returns {void} */
  skip(direction) {
    let step = this.step + direction;
    while (step > 0 && step < this.last && !this.steps[step][1]) step += direction;
    this.stopAt(step);
  }

  /** @returns {void} */
  playOrPause() {
    if (this.playing !== null) return this.stopAt(this.step);
    if (this.step === this.last) this.show(0);
    element("play").textContent = element("play").dataset.pause ?? "";

    let before = performance.now();
    let owed = 0;
    /** @param {number} now @returns {void} */
    const frame = (now) => {
      // A hidden tab gets no frames, and must not make up for them.
      owed += Math.min(now - before, 250) * Number(speed.value);
      before = now;

      let step = this.step;
      while (step < this.last && owed >= this.timeOf(step)) owed -= this.timeOf(step++);
      if (step === this.last) return this.stopAt(step);
      if (step !== this.step) this.show(step);
      this.playing = requestAnimationFrame(frame);
    };
    this.playing = requestAnimationFrame(frame);
  }

  /** @param {number} step @returns {number} */
  timeOf(step) {
    const shortest = this.hasStatements ? SHORTEST_STATEMENT : 0;
    return Math.max(shortest, Math.min(this.steps[step + 1][0], LONGEST_STEP));
  }

  /** The picture, the panel and the source, laid out as in the window. @returns {void} */
  save() {
    const [, , , , panel, source] = this.steps[this.step];
    const [width, height] = SLIDE.picture;
    const [cellWidth, cellHeight] = SLIDE.cell;
    const slide = document.createElement("canvas");
    slide.width =
      width + (panel.length + source.length > 0 ? (this.run.columns + 2) * cellWidth : 0);
    slide.height = height + source.length * cellHeight;

    const pen = penOf(slide);
    pen.fillStyle = this.color(this.run.colors.length - 1);
    pen.fillRect(0, 0, slide.width, slide.height);
    pen.drawImage(picture, 0, 0, width, height);
    for (const [y, row] of panel.entries()) {
      this.drawRow(pen, row, width + cellWidth, y * cellHeight);
    }
    for (const [y, row] of source.entries()) {
      this.drawRow(pen, row, cellWidth, height + y * cellHeight);
    }

    const link = document.createElement("a");
    link.href = slide.toDataURL("image/png");
    link.download = `step-${this.step + 1}.png`;
    link.click();
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {number} number @param {number} x @param {number} y
   * @returns {void}
   */
  drawRow(pen, number, x, y) {
    const [cellWidth, cellHeight] = SLIDE.cell;
    pen.font = SLIDE.font;
    pen.textBaseline = "middle";
    for (const { text, paper, ink } of this.run.rows[number]) {
      for (const character of text) {
        pen.fillStyle = this.color(paper);
        pen.fillRect(x, y, cellWidth, cellHeight);
        pen.fillStyle = this.color(ink);
        pen.fillText(character, x, y + cellHeight / 2, cellWidth);
        x += cellWidth;
      }
    }
  }
}

/** @param {Player} player @returns {void} */
function connect(player) {
  /** @type {[button: string, key: string, action: () => void][]} */
  const controls = [
    ["first", "Home", () => player.stopAt(0)],
    ["earlier-call", "PageUp", () => player.skip(-1)],
    ["back", "ArrowLeft", () => player.stopAt(player.step - 1)],
    ["play", " ", () => player.playOrPause()],
    ["forward", "ArrowRight", () => player.stopAt(player.step + 1)],
    ["later-call", "PageDown", () => player.skip(1)],
    ["last", "End", () => player.stopAt(player.last)],
  ];
  for (const [button, , action] of controls) element(button).onclick = action;
  element("save").onclick = () => player.save();
  slider.oninput = () => player.stopAt(Number(slider.value) - 1);

  // Up and Down are left to the box of speeds.
  document.onkeydown = (event) => {
    const control = controls.find(([, key]) => key === event.key);
    const isOthers = event.altKey || event.ctrlKey || event.metaKey;
    if (control && !isOthers) {
      event.preventDefault();
      control[2]();
    }
  };
  // Else Space would also press the button that was clicked last.
  document.onkeyup = (event) => event.key !== " ";

  // An address that ends in #12 opens that step.
  window.onhashchange = () => player.stopAt((parseInt(location.hash.slice(1), 10) || 1) - 1);
  window.dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @returns {Promise<void>} */
async function start() {
  /** @type {[Run, Layout[], Step[], ArrayBuffer]} */
  const [run, layouts, steps, pixels] = await Promise.all([
    unpack("run").json(),
    unpack("layouts").json(),
    unpack("steps").json(),
    unpack("tiles").arrayBuffer(),
  ]);
  run.layouts = layouts;

  document.title = element("title").textContent = run.title;
  element("note").textContent = run.note;
  slider.max = String(steps.length);
  const player = new Player(run, steps, new TiledScreen(new Uint8Array(pixels), steps));
  element("earlier-call").hidden = element("later-call").hidden = !player.hasStatements;
  connect(player);
}

start();
