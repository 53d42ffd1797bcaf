// What is being looked at, and what interrupts: a message, or a dialog.

import { signal } from "@preact/signals";
import type { Place } from "../engine/protocol";
import { words } from "../language";

export type Pane = "variables" | "calls" | "output" | "input";

export interface Choice<T = unknown> {
  label: string;
  value: T;
}

export interface Message {
  text: string;
  action?: { label: string; perform: () => unknown };
}

export interface Question {
  title: string;
  /** With this, the answer is typed. */
  field?: { text: string; isLong?: boolean; hint?: string };
  choices: Choice[];
  answer: (value: unknown) => void;
}

export type Dialog =
  | { kind: "question"; question: Question }
  | { kind: "help"; search: string }
  | { kind: "settings" | "work" }
  | { kind: "link"; address: string };

export const shownPath = signal("");
/** The editor goes here each time that it is set. */
export const placeToShow = signal<Place | null>(null);
/** With null, they are folded away. */
export const pane = signal<Pane | null>(null);
/** On a phone only one of them shows. */
export const side = signal<"source" | "screen">("screen");
/** The shares of the width and of the height that lie before the two dividers. */
export const sourceShare = signal<number | null>(null);
export const screenShare = signal(0.56);
/** The names of the arrays that show as bars. */
export const barred = signal<readonly string[]>([]);

/** As `view=play` asks. */
export const isPlayView = signal(false);
export const isFullScreen = signal(false);
export const isMuted = signal(false);
export const pointedPixel = signal<[x: number, y: number] | null>(null);
/** Each time that it is set, that one gets the keyboard. */
export const keyboardRequest = signal<{ for: "screen" | "editor" } | null>(null);

export const message = signal<Message | null>(null);
export const dialog = signal<Dialog | null>(null);

export function giveKeyboardTo(owner: "screen" | "editor"): void {
  side.value = owner === "screen" ? "screen" : "source";
  keyboardRequest.value = { for: owner };
}

export function tell(text: string, action?: Message["action"]): void {
  message.value = { text, action };
}

/** Whatever goes wrong in it becomes a message. */
export function attempt(action: () => unknown): void {
  (async (): Promise<unknown> => action())().catch((error: unknown) =>
    tell(error instanceof Error ? error.message : String(error)),
  );
}

/** Each of these gives undefined if the dialog is closed. */
export function choose<T>(
  title: string,
  choices: Choice<T>[],
  field?: Question["field"],
): Promise<T | undefined> {
  return new Promise((resolve) => {
    const answer = (value: unknown): void => resolve(value as T | undefined);
    dialog.value = { kind: "question", question: { title, choices, field, answer } };
  });
}

export function askForText(title: string, field: Question["field"]): Promise<string | undefined> {
  return choose<string>(title, [], field);
}

export async function confirmed(title: string, label: string): Promise<boolean> {
  const choices = [
    { label, value: true },
    { label: words.value.cancel, value: false },
  ];
  return (await choose(title, choices)) ?? false;
}
