// Keys for the program: the keyboard, a phone's keyboard, and the keys on the screen.

import { signal, useSignal, useSignalEffect } from "@preact/signals";
import { createRef, type VNode } from "preact";
import { useRef } from "preact/hooks";
import type { KeyEvent } from "../engine/protocol";
import { words } from "../language";
import { isLive, send } from "../state/running";
import { keyboardRequest } from "../state/view";

/** A phone's keyboard tells of Backspace only if there is something to delete. */
const FILLER = "    ";
const REPEAT = { after: 350, every: 70 };
const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

type Modifier = "control" | "alt";

/** A text field has the focus for the screen, so that accents, pasting and phones work. */
const field = createRef<HTMLTextAreaElement>();
const held = new Map<string, KeyEvent>();
/** The pad's Ctrl and Alt stay down for one more key. */
const stuck = signal<Record<Modifier, boolean>>({ control: false, alt: false });

export function screenHasKeyboard(): boolean {
  return document.activeElement === field.current;
}

export function focusScreen(): void {
  field.current?.focus({ preventScroll: true });
}

function press(key: KeyEvent): void {
  const { control, alt } = stuck.value;
  const modified = { ...key, control: key.control || control, alt: key.alt || alt };
  held.set(key.code, modified);
  send({ key: modified });
}

function release(code: string): void {
  const key = held.get(code);
  held.delete(code);
  if (!key) return;
  send({ key: { ...key, is_down: false } });
  if (!/^(Control|Alt|Shift)/.test(code)) unstick();
}

function plainKey(code: string, key = code): KeyEvent {
  return { code, key, is_down: true, shift: false, control: false, alt: false };
}

function unstick(): void {
  const { control, alt } = stuck.value;
  stuck.value = { control: false, alt: false };
  if (control) release("ControlLeft");
  if (alt) release("AltLeft");
}

/** Shift-Tab leaves the screen, Ctrl-V or Cmd-V pastes, and what is composed arrives as text later. */
function isForBrowser({
  key,
  code,
  shiftKey,
  ctrlKey,
  altKey,
  metaKey,
  isComposing,
}: KeyboardEvent): boolean {
  const isPaste =
    ctrlKey && !altKey && (/^[a-z]$/i.test(key) ? key.toLowerCase() === "v" : code === "KeyV");
  const isOthers = ["Dead", "Process", "Unidentified", "F11", "F12"].includes(key);
  return metaKey || isComposing || isOthers || isPaste || (key === "Tab" && shiftKey);
}

function keyDown(event: KeyboardEvent): void {
  if (!isLive.value || event.defaultPrevented || isForBrowser(event)) return;
  event.preventDefault();

  // The right Alt types signs such as @, and so does a Mac's Option. With a letter that is Alt.
  const { code, key, shiftKey: shift, ctrlKey, altKey } = event;
  const isOption = IS_MAC && altKey;
  const isTyping = isOption
    ? key.length === 1 && (!code.startsWith("Key") || /[ -@[-`{-~]/.test(key))
    : event.getModifierState("AltGraph") || held.has("AltRight");
  press({
    code,
    key,
    is_down: true,
    shift,
    control: ctrlKey && !isTyping,
    alt: altKey && !isTyping,
  });
}

/** Sends what has been typed into the field, or deleted from it, once the browser has composed it. */
function readField(): void {
  const { value = FILLER } = field.current ?? {};
  let kept = 0;
  while (kept < FILLER.length && value[kept] === FILLER[kept]) kept++;
  const text = "\b".repeat(FILLER.length - kept) + value.slice(kept);
  if (field.current) field.current.value = FILLER;

  if (/^[a-z]$/i.test(text) && (stuck.value.control || stuck.value.alt)) {
    const code = `Key${text.toUpperCase()}`;
    press(plainKey(code, text));
    release(code);
  } else if (text) {
    send({ text });
  }
}

export function Keyboard(): VNode {
  useSignalEffect(() => {
    // The screen may be on a pane that is only about to show.
    if (keyboardRequest.value?.for !== "screen") return;
    focusScreen();
    if (!screenHasKeyboard()) requestAnimationFrame(focusScreen);
  });

  return (
    <textarea
      ref={field}
      id="keys"
      class="unseen"
      aria-label={words.value.keysForProgram}
      inputMode="none"
      autocapitalize="off"
      autocomplete="off"
      autocorrect={"off" as never}
      spellcheck={false}
      onFocus={({ currentTarget }) => {
        currentTarget.value = FILLER;
      }}
      onKeyDown={keyDown}
      onKeyUp={({ code }) => release(code)}
      onInput={({ isComposing }) => isComposing || readField()}
      onCompositionEnd={readField}
      onBlur={({ currentTarget }) => {
        for (const code of held.keys()) release(code);
        currentTarget.inputMode = "none";
      }}
    />
  );
}

function openPhoneKeyboard(): void {
  field.current?.blur();
  if (field.current) field.current.inputMode = "text";
  focusScreen();
}

export function Pads(): VNode {
  const said = words.value;
  const showsFunctionKeys = useSignal(false);
  const functionKeys = Array.from({ length: 10 }, (_, index) => `F${index + 1}`);
  return (
    <>
      <div id="arrows" class="pad">
        <PadKey code="ArrowUp" face="▲" label={said.up} />
        <PadKey code="ArrowLeft" face="◀︎" label={said.left} />
        <PadKey code="ArrowDown" face="▼" label={said.down} />
        <PadKey code="ArrowRight" face="▶︎" label={said.right} />
      </div>
      <div id="main-keys" class="pad">
        {showsFunctionKeys.value ? (
          functionKeys.map((code) => <PadKey key={code} code={code} face={code} />)
        ) : (
          <>
            <PadKey code="Escape" face="Esc" />
            <PadKey code="Tab" face="Tab" />
            <PadKey code="Enter" face={said.enter} />
            <StickyKey modifier="control" code="ControlLeft" face="Ctrl" />
            <StickyKey modifier="alt" code="AltLeft" face="Alt" />
            <PadKey code="Space" typed=" " face={said.space} />
          </>
        )}
        <button
          type="button"
          aria-label={said.functionKeys}
          aria-pressed={showsFunctionKeys.value}
          onClick={() => {
            showsFunctionKeys.value = !showsFunctionKeys.value;
          }}
        >
          Fn
        </button>
        <button type="button" class="wide" aria-label={said.keyboard} onClick={openPhoneKeyboard}>
          abc
        </button>
      </div>
    </>
  );
}

function PadKey({
  code,
  face,
  typed,
  label,
}: {
  code: string;
  face: string;
  typed?: string;
  label?: string;
}): VNode {
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const pressAndRepeat = (wait: number): void => {
    press(plainKey(code, typed));
    timer.current = setTimeout(() => pressAndRepeat(REPEAT.every), wait);
  };
  return (
    <button
      type="button"
      tabIndex={-1}
      data-code={code}
      aria-label={label}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        clearTimeout(timer.current);
        pressAndRepeat(REPEAT.after);
      }}
      onLostPointerCapture={() => {
        clearTimeout(timer.current);
        release(code);
      }}
      onContextMenu={(event) => event.preventDefault()}
    >
      {face}
    </button>
  );
}

/** A game that looks at the key itself finds it down until the next key, or the next tap. */
function StickyKey({
  modifier,
  code,
  face,
}: {
  modifier: Modifier;
  code: string;
  face: string;
}): VNode {
  const toggle = (event: Event): void => {
    event.preventDefault();
    const isDown = !stuck.value[modifier];
    stuck.value = { ...stuck.value, [modifier]: isDown };
    if (isDown) press(plainKey(code));
    else release(code);
  };
  return (
    <button type="button" tabIndex={-1} aria-pressed={stuck.value[modifier]} onPointerDown={toggle}>
      {face}
    </button>
  );
}
