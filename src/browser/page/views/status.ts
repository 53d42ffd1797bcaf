// The line under the screen, and which of the buttons for a run can be used.

import type { Alphabet, Note, State, Status } from "../engine/protocol";
import { words } from "../words";
import { button, byId, make } from "./dom";

/** A run that is not debugged can only be `held`. One that is `returning` is on its way back. */
export type Phase = "running" | "held" | "paused" | "returning" | "ended";

export function plainNote(text: string): Note {
  return { text, remedies: [] };
}

export class StatusLine {
  private readonly headline = byId("headline");

  constructor(private readonly chooseAlphabet: (alphabet: Alphabet) => void) {}

  clear(): void {
    this.showEnd("", []);
    this.showHints({ hint: "", uses_mouse: false, slowdown: null });
  }

  showPhase(
    phase: Phase,
    { isDebugged, canGoBack }: { isDebugged: boolean; canGoBack: boolean },
  ): void {
    document.body.dataset.phase = phase;
    document.body.classList.toggle("debugging", isDebugged);
    const isPaused = phase === "paused" || phase === "held" || phase === "returning";
    byId("run").textContent = isPaused ? words.goOn : words.labels.run;

    // A button that is really disabled would drop the keyboard's focus.
    byId("pause").ariaDisabled = `${phase !== "running"}`;
    byId("stop").ariaDisabled = `${phase === "ended"}`;
    byId("back").ariaDisabled = `${!canGoBack}`;
    byId("out").ariaDisabled = `${phase !== "paused"}`;

    if (phase === "running") this.showEnd(words.running, []);
    if (phase === "held") this.showEnd(words.paused, []);
  }

  showWaiting(isWaiting: boolean): void {
    if (document.body.dataset.phase !== "running") return;
    this.headline.textContent = isWaiting ? words.waiting : words.running;
    // A screen reader says the question.
    if (isWaiting)
      byId("prompt").textContent =
        byId("screen-text").textContent.trimEnd().split("\n").at(-1) ?? "";
  }

  showHints({ hint, uses_mouse, slowdown }: Status): void {
    byId("hint").textContent = slowdown ? words.slowdowns[slowdown] : hint;
    document.body.classList.toggle("mouse", uses_mouse);
  }

  showPause({ step, place, failure }: State): void {
    const where = place ? `, ${words.atLine(place.line)}` : "";
    this.showEnd(
      `${words.atStep(step)}${where}`,
      failure ? [plainNote(failure)] : [],
      failure ? 1 : 0,
    );
  }

  showEnd(headline: string, notes: Note[], code = 0): void {
    this.headline.textContent = headline;
    this.headline.classList.toggle("failed", code !== 0);
    byId("notes").replaceChildren(...notes.map((note) => this.item(note)));
  }

  private item({ text, remedies }: Note): HTMLElement {
    const buttons = remedies.map(({ alphabet, sample }) =>
      button(`${alphabet}: ${sample}`, () => this.chooseAlphabet(alphabet)),
    );
    return make("li", "", text, ...buttons);
  }
}
