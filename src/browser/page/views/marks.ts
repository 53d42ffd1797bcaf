// What the debugger adds to the editor: breakpoints in the margin, and the statement that is next.

import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  type BlockInfo,
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  lineNumbers,
} from "@codemirror/view";
import type { Place } from "../engine/protocol";

export const setBreakpoints = StateEffect.define<number[]>();
export const setCurrent = StateEffect.define<Place | null>();

const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(marks, { changes, effects, newDoc }) {
    const lines = effects.find((effect) => effect.is(setBreakpoints))?.value;
    if (!lines) return marks.map(changes);
    const existing = lines.filter((line: number) => line >= 1 && line <= newDoc.lines);
    return RangeSet.of(
      existing.map((line: number) => dot.range(newDoc.line(line).from)),
      true,
    );
  },
});

const current = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, state }) {
    const effect = effects.find((effect) => effect.is(setCurrent));
    if (!effect) return marks.map(changes);
    if (!effect.value) return Decoration.none;

    const { from, to } = rangeOf(effect.value, state);
    const line = Decoration.line({ class: "current-line" }).range(state.doc.lineAt(from).from);
    const statement = from < to ? [Decoration.mark({ class: "current" }).range(from, to)] : [];
    return Decoration.set([line, ...statement], true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The text may have been edited since the place was found. */
export function rangeOf(
  { line, column, length }: Place,
  { doc }: EditorState,
): { from: number; to: number } {
  const row = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const from = Math.min(row.from + column, row.to);
  return { from, to: Math.min(from + length, row.to) };
}

export function breakpointLines(state: EditorState): number[] {
  const lines = new Set<number>();
  for (const mark = state.field(breakpoints).iter(); mark.value; mark.next()) {
    lines.add(state.doc.lineAt(mark.from).number);
  }
  return [...lines];
}

export function toggleBreakpoint(view: EditorView, position: number): boolean {
  const { number } = view.state.doc.lineAt(position);
  const lines = breakpointLines(view.state);
  const toggled = lines.includes(number)
    ? lines.filter((line) => line !== number)
    : [...lines, number];
  view.dispatch({ effects: setBreakpoints.of(toggled) });
  return true;
}

const domEventHandlers = {
  click: (view: EditorView, line: BlockInfo): boolean => toggleBreakpoint(view, line.from),
};

export const debuggerMarks: Extension = [
  breakpoints,
  current,
  gutter({
    class: "breakpoints",
    markers: (view) => view.state.field(breakpoints),
    renderEmptyElements: true,
    domEventHandlers,
  }),
  lineNumbers({ domEventHandlers }),
];
