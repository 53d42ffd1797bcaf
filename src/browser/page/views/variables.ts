// Every open call's variables, and the globals.

import type { Shown, State, Variable } from "../engine/protocol";
import { words } from "../words";
import { byId, make } from "./dom";

export function showVariables(state: State | null): void {
  const panel = byId("variables");
  if (!state) {
    panel.replaceChildren(make("p", "quiet", words.howToDebug));
    return;
  }

  const calls = state.calls.map(({ heading, place, variables }) =>
    section([heading, make("small", "", place ? words.atLine(place.line) : "")], variables),
  );
  const more =
    state.calls_left_out > 0 ? [make("p", "quiet", words.moreCalls(state.calls_left_out))] : [];
  const globals = state.globals.length > 0 ? [section([words.globals], state.globals)] : [];
  // A deep recursion must not push the globals out of sight.
  panel.replaceChildren(...calls.slice(0, 1), ...globals, ...calls.slice(1), ...more);
}

function section(heading: (Node | string)[], variables: Variable[]): HTMLElement {
  return make("section", "frame", make("h3", "", ...heading), fields(variables));
}

function fields(variables: Variable[]): HTMLElement {
  const row = ({ name, owner, value }: Variable): HTMLElement =>
    make(
      "tr",
      "",
      make("th", "", name, make("small", "", owner ? words.isAlias(owner) : "")),
      make("td", "", drawn(value)),
    );
  return make("table", "fields", ...variables.map(row));
}

function drawn(value: Shown): HTMLElement {
  if (value.form === "Record") return fields(value.parts);
  if (value.form === "Simple") {
    const text = value.is_dangling ? `${value.text} ${words.disposed}` : value.text;
    return make(value.is_changed ? "mark" : "span", value.is_dangling ? "dangling" : "", text);
  }

  const more =
    value.parts_left_out > 0 ? [make("small", "", words.more(value.parts_left_out))] : [];
  const isFlat = value.parts.every((part) => part.value.form === "Simple");
  return make("div", "", isFlat ? cells(value.parts) : grid(value.parts), ...more);
}

function cells(elements: Variable[]): HTMLElement {
  const cell = ({ name, value }: Variable): HTMLElement =>
    make("div", "", make("small", "", name), drawn(value));
  return make("div", "cells", ...elements.map(cell));
}

/** A row for each element, and a column for each of its own elements or fields. */
function grid(rows: Variable[]): HTMLElement {
  const names = (row: Variable): string[] => row.value.parts.map(({ name }) => name);
  const columns = [...new Set(rows.flatMap(names))];
  const line = (row: Variable): HTMLElement => {
    const byName = new Map(row.value.parts.map(({ name, value }) => [name, drawn(value)]));
    return make(
      "tr",
      "",
      make("th", "", row.name),
      ...columns.map((name) => make("td", "", byName.get(name) ?? "")),
    );
  };
  const head = make("tr", "", ...["", ...columns].map((name) => make("th", "", name)));
  return make("table", "grid", head, ...rows.map(line));
}
