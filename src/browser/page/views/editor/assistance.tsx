// Completion, the hint inside a call, and what shows on hover. The engine's compiler answers them all.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  insertCompletionText,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  EditorView,
  hoverTooltip,
  keymap,
  showTooltip,
  type Tooltip,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { render, type VNode } from "preact";
import type { Answer, Declared, OpenCall, Place, Watch } from "../../engine/protocol";
import { askAt, loadLibrary } from "../../state/checking";
import { currentPlace, peek, showPlace } from "../../state/running";
import { attempt, shownPath } from "../../state/view";
import { Entry } from "../help";
import { WatchValue } from "../variables";
import { rangeOf } from "./marks";

/** In milliseconds after the last key. */
const HINT_PAUSE = 100;

function placeAt({ doc }: EditorState, position: number): Place {
  const { number, from } = doc.lineAt(position);
  return { path: shownPath.peek(), line: number, column: position - from, length: 0 };
}

function element(content: VNode): HTMLElement {
  const parent = document.createElement("div");
  render(content, parent);
  return parent;
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/[a-z_]\w*/i);
  const from = word?.from ?? context.pos;
  if (!word && !context.explicit && !context.matchBefore(/[\w^\])]\./)) return null;
  const [answer, library] = await Promise.all([
    askAt("Complete", placeAt(context.state, context.pos)),
    loadLibrary(),
  ]);
  if (!answer?.is_in_code) return null;

  const visible = new Set(answer.names.map(({ name }) => name.toLowerCase()));
  const others = answer.is_after_dot
    ? []
    : library.filter(({ name }) => !visible.has(name.toLowerCase()));
  const options = [
    ...answer.names.map((one) => option(one, one.place ? 2 : 1)),
    ...others.map((one) => (one.unit ? withUnit(one, one.unit, answer) : option(one, 1))),
  ];
  return { from, options, validFor: /^\w*$/ };
}

function option(declared: Declared, boost: number): Completion {
  const { name, heading } = declared;
  return {
    label: name,
    detail: heading.slice(heading.indexOf(` ${name}`) + name.length + 1, 70),
    boost,
    info: () => element(<Entry declared={declared} isBrief />),
  };
}

/** Taking it adds its unit to the `uses`. */
function withUnit(declared: Declared, unit: string, { uses, has_uses }: Answer): Completion {
  const apply = (view: EditorView, _: Completion, from: number, to: number): void => {
    view.dispatch(insertCompletionText(view.state, declared.name, from, to));
    if (!uses) return;
    const at = rangeOf(uses, view.state).from;
    const insert = has_uses ? `, ${unit}` : at === 0 ? `uses ${unit};\n` : `\nuses ${unit};`;
    view.dispatch({ changes: { from: at, insert }, userEvent: "input.complete" });
  };
  return { ...option(declared, 0), detail: `  uses ${unit}`, apply };
}

/** Enter takes only a name that the arrows have chosen, so that it never gets in the way. */
function acceptFirst(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

const setHint = StateEffect.define<Tooltip | null>();

const hint = StateField.define<Tooltip | null>({
  create: () => null,
  update: (old, { effects, changes }) => {
    const effect = effects.find((one) => one.is(setHint));
    return effect ? effect.value : old && { ...old, pos: changes.mapPos(old.pos) };
  },
  provide: (field) => showTooltip.from(field),
});

function hintAt(pos: number, { before, parameter, after }: OpenCall): Tooltip {
  const content = (
    <code class="call-hint">
      {before}
      <b>{parameter}</b>
      {after}
    </code>
  );
  return { pos, above: true, create: () => ({ dom: element(content) }) };
}

/** It comes with typing, and follows the cursor until that leaves the call. */
const hinter = ViewPlugin.define((view) => {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const refresh = async (): Promise<void> => {
    const { doc, selection } = view.state;
    const position = selection.main.head;
    const mayBeInCall =
      view.hasFocus &&
      doc
        .sliceString(Math.max(0, position - 400), position)
        .split(";")
        .at(-1)
        ?.includes("(");
    const call = mayBeInCall
      ? (await askAt("Describe", placeAt(view.state, position)))?.call
      : null;
    if (doc !== view.state.doc || (!call && !view.state.field(hint, false))) return;
    const line = doc.lineAt(position);
    view.dispatch({
      effects: setHint.of(call ? hintAt(line.from + line.text.search(/\S|$/), call) : null),
    });
  };
  return {
    update({ docChanged, selectionSet, focusChanged, state }: ViewUpdate): void {
      if (!docChanged && !((selectionSet || focusChanged) && state.field(hint))) return;
      clearTimeout(timer);
      timer = setTimeout(() => attempt(refresh), HINT_PAUSE);
    },
    destroy: (): void => clearTimeout(timer),
  };
});

/** Only if its first name means there what it means at the statement that is next. */
async function valueAt(
  state: EditorState,
  position: number,
  expression: string,
): Promise<Watch | undefined> {
  const paused = currentPlace.peek();
  const { from, text } = state.doc.lineAt(position);
  const start = text.lastIndexOf(expression, position - from);
  if (!paused || start < 0) return undefined;

  const first = (await askAt("Describe", placeAt(state, from + start)))?.word;
  const names = (await askAt("Complete", paused))?.names ?? [];
  const isVisible = names.some((one) => JSON.stringify(one) === JSON.stringify(first));
  return isVisible ? peek(expression) : undefined;
}

async function describe({ state }: EditorView, position: number): Promise<Tooltip | null> {
  const range = state.wordAt(position);
  const answer = range && (await askAt("Describe", placeAt(state, range.from)));
  if (!range || !answer?.is_in_code) return null;

  const word = state.sliceDoc(range.from, range.to).toLowerCase();
  const declared =
    answer.word ?? (await loadLibrary()).find(({ name, heading }) => !heading && name === word);
  if (!declared) return null;
  const watch = declared.heading.startsWith("var")
    ? await valueAt(state, range.from, answer.expression)
    : undefined;

  const content = (
    <div class="hover">
      {watch && (
        <div class="value">
          {watch.text} = <WatchValue watch={watch} />
        </div>
      )}
      <Entry declared={declared} isBrief />
    </div>
  );
  return { pos: range.from, end: range.to, create: () => ({ dom: element(content) }) };
}

function goToDeclaration(event: MouseEvent, view: EditorView): boolean {
  const position = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
  if (position === null) return false;
  attempt(async () => {
    const place = (await askAt("Describe", placeAt(view.state, position)))?.word?.place;
    if (place) showPlace(place);
  });
  return true;
}

export const assistance: Extension = [
  autocompletion({
    override: [complete],
    selectOnOpen: false,
    icons: false,
    activateOnTypingDelay: 0,
    interactionDelay: 0,
  }),
  keymap.of([{ key: "Tab", run: acceptFirst }]),
  hint,
  hinter,
  hoverTooltip(describe, { hideOnChange: true }),
  EditorView.domEventHandlers({ mousedown: goToDeclaration }),
];
