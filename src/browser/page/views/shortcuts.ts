// Turbo Pascal's keys, and who has the keyboard after a click.

import { words } from "../language";
import { check, takeChecked } from "../state/checking";
import { askForCondition, toggleBreakpoint } from "../state/files";
import { project } from "../state/project";
import {
  changeSpeed,
  isDebugged,
  isLive,
  runOrGoOn,
  showPlace,
  step,
  stepBack,
  stop,
  turnPc,
} from "../state/running";
import { saveZip } from "../state/sharing";
import { attempt, dialog, giveKeyboardTo, isFullScreen, shownPath, tell } from "../state/view";
import { cursorLine, wordAtCursor } from "./editor/editor";
import { focusScreen, screenHasKeyboard } from "./keyboard";
import { savePng, setFullScreen } from "./screen";
import { openFromDisk, showHelp } from "./toolbar";

type Commands = Record<string, () => unknown>;

async function compile(): Promise<void> {
  const result = await check(project.value, shownPath.value);
  if (!result) return;
  takeChecked(result);
  if (result.problems.length > 0) showPlace(result.problems[0].place);
  else tell(words.value.compiles);
}

function atCursor(action: (path: string, line: number) => unknown): () => unknown {
  return () => {
    const line = cursorLine();
    return line !== undefined && action(shownPath.value, line);
  };
}

const ALWAYS: Commands = {
  "Ctrl-F9": () => runOrGoOn(),
  "Ctrl-F2": stop,
  "Ctrl-F11": () => changeSpeed(-1),
  "Ctrl-F12": () => changeSpeed(1),
  "Shift-F11": () => turnPc(false),
  "Shift-F12": () => turnPc(true),
  "Alt-F11": () => setFullScreen(!isFullScreen.value),
  "Alt-F12": savePng,
};

const UNLESS_PLAYING: Commands = {
  "Ctrl-Enter": () => runOrGoOn(),
  F1: () => showHelp(),
  "Ctrl-F1": () => showHelp(wordAtCursor()),
  F2: saveZip,
  F3: () => openFromDisk("files"),
  F4: atCursor((path, line) => runOrGoOn([{ path, line, condition: "" }])),
  "Alt-F5": () => giveKeyboardTo(screenHasKeyboard() ? "editor" : "screen"),
  F7: () => step("In"),
  "Shift-F7": stepBack,
  F8: () => step("Over"),
  "Shift-F8": () => step("Out"),
  "Ctrl-F8": atCursor(toggleBreakpoint),
  "Ctrl-Shift-F8": atCursor(askForCondition),
  F9: compile,
  "Alt-F9": compile,
};

function obeyKey(event: KeyboardEvent): void {
  const held = [
    (event.ctrlKey || event.metaKey) && "Ctrl",
    event.altKey && "Alt",
    event.shiftKey && "Shift",
  ];
  const name = [...held, event.key].filter(Boolean).join("-");
  const isPlaying = screenHasKeyboard() && isLive.value && !isDebugged.value && !project.value.port;
  const command = ALWAYS[name] ?? (isPlaying ? undefined : UNLESS_PLAYING[name]);
  if (!command || dialog.value) return;
  event.preventDefault();
  event.stopPropagation();
  attempt(command);
}

/** A program that runs gets the keyboard back from a control that the mouse has used. */
export function returnKeyboard(): void {
  setTimeout(() => {
    const keeps = document.activeElement?.closest(
      "input:not([type=checkbox]), textarea, select, .cm-editor, [aria-expanded=true]",
    );
    if (isLive.value && !dialog.value && !keeps && getSelection()?.isCollapsed !== false)
      focusScreen();
  });
}

export function listenForShortcuts(): void {
  addEventListener("keydown", obeyKey, { capture: true });
  addEventListener("click", ({ detail }) => detail > 0 && returnKeyboard());
}
