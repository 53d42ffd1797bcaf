// The tree of the calls so far.

import type { CallNode, State } from "../engine/protocol";
import { words } from "../words";
import { byId, make } from "./dom";

/** Deeper calls are indented no further. */
const MAX_INDENT = 40;

export function showCalls(state: State | null): void {
  const panel = byId("calls");
  if (!state?.tree.nodes.length) {
    panel.replaceChildren(make("p", "quiet", state ? words.noCalls : words.howToDebug));
    return;
  }

  const newest = state.calls[0]?.number;
  const item = ({ number, depth, heading, has_returned, result }: CallNode): HTMLElement => {
    const outcome = result === null ? [] : [" = ", make("b", "", result)];
    const element = make("li", has_returned ? "returned" : "open", heading, ...outcome);
    element.ariaLevel = `${depth}`;
    element.ariaCurrent = number === newest ? "step" : null;
    element.style.setProperty("--depth", `${Math.min(depth - 1, MAX_INDENT)}`);
    return element;
  };

  const { nodes, left_out } = state.tree;
  const more = left_out > 0 ? [make("p", "quiet", words.moreCalls(left_out))] : [];
  panel.replaceChildren(make("ul", "tree", ...nodes.map(item)), ...more);
  const current = panel.querySelector<HTMLElement>("[aria-current]");
  panel.scrollTop = current ? current.offsetTop - panel.clientHeight / 2 : panel.scrollHeight;
}
