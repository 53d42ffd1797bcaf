// Input for the program: the keyboard, a phone's keyboard, the keys on the screen, and the mouse.

import type { Input, KeyEvent } from "../engine/protocol";
import { byId } from "./dom";

/** A phone's keyboard tells of Backspace only if there is something to delete. */
const FILLER = "    ";
const REPEAT = { after: 350, every: 70 };

export class Controls {
  /** A text field has the focus for the screen, so that accents, pasting and phones work. */
  private readonly field = byId<HTMLTextAreaElement>("keys");
  private readonly held = new Map<string, KeyEvent>();
  private fieldText = FILLER;
  isLive = false;
  usesMouse = false;

  constructor(private readonly send: (input: Input) => void) {
    this.resetField();
    this.field.onkeydown = (event): void => this.keyDown(event);
    this.field.onkeyup = (event): void => this.release(event.code);
    this.field.addEventListener("input", (event) =>
      this.readField((event as InputEvent).isComposing),
    );
    this.field.onblur = (): void => {
      for (const code of this.held.keys()) this.release(code);
      this.field.inputMode = "none";
    };
    byId("phone-keyboard").onclick = (): void => this.openPhoneKeyboard();

    for (const key of document.querySelectorAll<HTMLElement>("[data-code]")) this.addPadKey(key);
    this.addMouse(byId("picture"));
  }

  get hasFocus(): boolean {
    return document.activeElement === this.field;
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
  }

  private keyDown(event: KeyboardEvent): void {
    if (!this.isLive || event.defaultPrevented || isForBrowser(event)) return;
    event.preventDefault();

    // The right Alt is for typing characters such as @.
    const isTyping = event.getModifierState("AltGraph") || this.held.has("AltRight");
    const control = event.ctrlKey && !isTyping;
    const alt = event.altKey && !isTyping;
    this.press({
      code: event.code,
      key: event.key,
      is_down: true,
      shift: event.shiftKey,
      control,
      alt,
    });
  }

  private press(key: KeyEvent): void {
    this.held.set(key.code, key);
    this.send({ key });
  }

  private release(code: string): void {
    const key = this.held.get(code);
    this.held.delete(code);
    if (key) this.send({ key: { ...key, is_down: false } });
  }

  /** Sends what it takes to turn the field's old text into its new one. */
  private readField(isComposing: boolean): void {
    const [old, now] = [[...this.fieldText], [...this.field.value]];
    let same = 0;
    while (same < old.length && old[same] === now[same]) same++;

    const text = "\b".repeat(old.length - same) + now.slice(same).join("");
    if (text) this.send({ text });
    this.fieldText = this.field.value;
    if (!isComposing) this.resetField();
  }

  private resetField(): void {
    this.fieldText = FILLER;
    this.field.value = FILLER;
  }

  private openPhoneKeyboard(): void {
    this.field.blur();
    this.field.inputMode = "text";
    this.focus();
  }

  private addPadKey(element: HTMLElement): void {
    const { code = "", key = code } = element.dataset;
    const down: KeyEvent = { code, key, is_down: true, shift: false, control: false, alt: false };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const pressAndRepeat = (wait: number): void => {
      this.press(down);
      timer = setTimeout(() => pressAndRepeat(REPEAT.every), wait);
    };

    element.onpointerdown = (event): void => {
      event.preventDefault();
      element.setPointerCapture(event.pointerId);
      clearTimeout(timer);
      pressAndRepeat(REPEAT.after);
    };
    element.onlostpointercapture = (): void => {
      clearTimeout(timer);
      this.release(code);
    };
    element.oncontextmenu = (event): void => event.preventDefault();
  }

  private addMouse(picture: HTMLElement): void {
    const report = ({ clientX, clientY, buttons }: PointerEvent): void => {
      if (!this.usesMouse) return;
      const { left, top, width, height } = picture.getBoundingClientRect();
      const within = (share: number): number => Math.max(0, Math.min(1, share));
      const x = within((clientX - left) / width);
      const y = within((clientY - top) / height);
      this.send({ mouse: { x, y, buttons: buttons & 7 } });
    };

    picture.onpointerdown = (event): void => {
      picture.setPointerCapture(event.pointerId);
      report(event);
    };
    picture.onpointermove = report;
    picture.onpointerup = report;
    picture.onmousedown = (event): void => {
      event.preventDefault();
      this.focus();
    };
    picture.oncontextmenu = (event): void => {
      if (this.usesMouse) event.preventDefault();
    };
  }
}

/** Shift-Tab leaves the screen, Ctrl-V pastes, and what is being composed arrives as text later. */
function isForBrowser({ key, shiftKey, ctrlKey, metaKey, isComposing }: KeyboardEvent): boolean {
  return (
    metaKey ||
    isComposing ||
    ["Dead", "Process", "Unidentified", "F11", "F12"].includes(key) ||
    (key === "Tab" && shiftKey) ||
    (key === "v" && ctrlKey)
  );
}
