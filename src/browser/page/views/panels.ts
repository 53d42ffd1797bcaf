// The tabs under the screen. Only the one that shows is drawn, so a step stays quick.

import type { State } from "../engine/protocol";
import { showCalls } from "./calls";
import { byId } from "./dom";
import { showHeap } from "./heap";
import { showVariables } from "./variables";

const TABS = ["output", "variables", "calls", "files"] as const;
type Tab = (typeof TABS)[number];

export class Panels {
  private tab: Tab = "output";
  private state: State | null = null;

  constructor() {
    for (const [index, tab] of TABS.entries()) {
      const element = byId(`${tab}-tab`);
      element.onclick = (): void => this.select(tab);
      element.onkeydown = ({ key }): void => {
        const move = { ArrowRight: 1, ArrowLeft: TABS.length - 1 }[key];
        if (!move) return;
        this.select(TABS[(index + move) % TABS.length]);
        byId(`${this.tab}-tab`).focus();
      };
    }
    this.select(this.tab);
  }

  select(chosen: Tab): void {
    this.tab = chosen;
    for (const tab of TABS) {
      byId(`${tab}-tab`).ariaSelected = `${tab === chosen}`;
      byId(`${tab}-tab`).tabIndex = tab === chosen ? 0 : -1;
      byId(`${tab}-panel`).hidden = tab !== chosen;
    }
    this.draw();
  }

  /** A run's first pause brings the variables forward. */
  show(state: State | null): void {
    const isFirstPause = state !== null && this.state === null;
    this.state = state;
    if (isFirstPause && this.tab !== "calls") this.select("variables");
    else this.draw();
  }

  private draw(): void {
    if (this.tab === "calls") showCalls(this.state);
    if (this.tab === "variables") {
      showHeap(this.state);
      showVariables(this.state);
    }
  }
}
