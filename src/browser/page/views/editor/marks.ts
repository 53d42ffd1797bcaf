// What is laid over the text: breakpoints, problems, and the statement that is next.

import {
  type EditorState,
  type Extension,
  type Range,
  RangeSet,
  StateEffect,
  type StateEffectType,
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
  WidgetType,
} from "@codemirror/view";
import type { Breakpoint, Place, Problem } from "../../engine/protocol";
import { words } from "../../language";
import { askForCondition, toggleBreakpoint } from "../../state/files";
import { attempt, shownPath } from "../../state/view";

export const setBreakpoints = StateEffect.define<Breakpoint[]>();
export const setProblems = StateEffect.define<Problem[]>();
export const setCurrent = StateEffect.define<{ place: Place; hasFailed: boolean } | null>();

/** The text may have been edited since the place was found. */
export function rangeOf(
  { line, column, length }: Place,
  { doc }: EditorState,
): { from: number; to: number } {
  const row = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const from = Math.min(row.from + column, row.to);
  return { from, to: Math.min(from + length, row.to) };
}

class Label extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly className: string,
    private readonly action?: () => unknown,
  ) {
    super();
  }

  override eq(other: Label): boolean {
    return !this.action && this.text === other.text && this.className === other.className;
  }

  toDOM(): HTMLElement {
    const { text: textContent, className, action } = this;
    const element = Object.assign(document.createElement(action ? "span" : "div"), {
      textContent,
      className,
    });
    if (action) element.onclick = (): void => attempt(action);
    else element.role = "status";
    return element;
  }
}

function layer<T>(
  set: StateEffectType<T>,
  draw: (value: T, state: EditorState) => Range<Decoration>[],
): StateField<DecorationSet> {
  return StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(old, { changes, effects, state }) {
      const effect = effects.find((one) => one.is(set));
      return effect ? Decoration.set(draw(effect.value, state), true) : old.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

const conditions = layer(setBreakpoints, (all, { doc }) =>
  all
    .filter(({ line }) => line >= 1 && line <= doc.lines)
    .map(({ path, line, condition }) => {
      const text = condition ? `if ${condition}` : words.value.addCondition;
      const widget = new Label(text, condition ? "condition" : "condition empty", () =>
        askForCondition(path, line),
      );
      return Decoration.widget({ widget, side: 1 }).range(doc.line(line).to);
    }),
);

const problems = layer(setProblems, (all, state) =>
  all.flatMap(({ place, cause, is_warning }) => {
    const kind = is_warning ? "warning" : "error";
    const { from, to } = rangeOf({ ...place, length: Math.max(1, place.length) }, state);
    const message = Decoration.widget({
      widget: new Label(cause, `problem ${kind}`),
      block: true,
      side: 1,
    });
    const word = from < to ? [Decoration.mark({ class: `marked ${kind}` }).range(from, to)] : [];
    return [...word, message.range(state.doc.lineAt(from).to)];
  }),
);

const current = layer(setCurrent, (mark, state) => {
  if (!mark) return [];
  const { from, to } = rangeOf(mark.place, state);
  const line = Decoration.line({ class: mark.hasFailed ? "failed-line" : "current-line" }).range(
    state.doc.lineAt(from).from,
  );
  return from < to && !mark.hasFailed
    ? [line, Decoration.mark({ class: "current" }).range(from, to)]
    : [line];
});

const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

function dots({ state }: EditorView): RangeSet<GutterMarker> {
  const all: Range<GutterMarker>[] = [];
  for (const mark = state.field(conditions).iter(); mark.value; mark.next()) {
    all.push(dot.range(state.doc.lineAt(mark.from).from));
  }
  return RangeSet.of(all);
}

function onLine(action: (path: string, line: number) => unknown) {
  return (view: EditorView, line: BlockInfo): boolean => {
    attempt(() => action(shownPath.value, view.state.doc.lineAt(line.from).number));
    return true;
  };
}

const domEventHandlers = { click: onLine(toggleBreakpoint), contextmenu: onLine(askForCondition) };

export const marks: Extension = [
  conditions,
  problems,
  current,
  gutter({ class: "breakpoints", markers: dots, renderEmptyElements: true, domEventHandlers }),
  lineNumbers({ domEventHandlers }),
];
