// What interrupts: a question, and a message above the page.

import { words } from "../words";
import { button, byId, make } from "./dom";

/** Shows what `fill` makes, until that answers or the dialog is closed. */
export function ask<T>(
  title: string,
  fill: (answer: (value: T) => void) => Node[],
): Promise<T | undefined> {
  return new Promise((resolve) => {
    const dialog = make("dialog", "");
    const answer = (value: T | undefined): void => {
      resolve(value);
      dialog.close();
    };
    const close = button(words.labels.close, () => answer(undefined));
    dialog.ariaLabel = title;
    dialog.append(make("h2", "", title), ...fill(answer), make("footer", "", close));
    dialog.onclose = (): void => {
      resolve(undefined);
      dialog.remove();
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function choose(title: string, choices: string[]): Promise<string | undefined> {
  return ask(title, (answer) => [
    make("div", "choices", ...choices.map((choice) => button(choice, () => answer(choice)))),
  ]);
}

export async function confirmed(question: string, action: string): Promise<boolean> {
  return (await choose(question, [action])) !== undefined;
}

export function askForText(title: string, suggestion: string): Promise<string | undefined> {
  return ask(title, (answer) => {
    const field = make("input", "");
    field.value = suggestion;
    field.ariaLabel = title;
    field.spellcheck = false;
    const form = make("form", "row", field, make("button", "", words.ok));
    form.onsubmit = (event): void => {
      event.preventDefault();
      answer(field.value.trim());
    };
    return [form];
  });
}

export function tell(message: string): void {
  byId("message-text").textContent = message;
  byId("message").hidden = message === "";
}

export function tellError(error: unknown): void {
  tell(error instanceof Error ? error.message : String(error));
}
