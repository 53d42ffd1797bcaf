// The text editor. It only shows the project: an edit goes there first, and is undone if that refuses.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import {
  ChangeSet,
  Compartment,
  EditorState,
  type Extension,
  Transaction,
} from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { batch, computed, effect, untracked } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../../language";
import { isSource } from "../../project/project";
import type { Change } from "../../project/text";
import { problems, shownText } from "../../state/checking";
import { edit } from "../../state/files";
import { home, project } from "../../state/project";
import { currentPlace, ending, isStale } from "../../state/running";
import { keyboardRequest, placeToShow, shownPath } from "../../state/view";
import { assistance } from "./assistance";
import { marks, rangeOf, setBreakpoints, setCurrent, setProblems } from "./marks";
import { pascal } from "./pascal";

let editor: EditorView | undefined;
/** Each file that has been shown keeps its cursor and its undo history. */
const states = new Map<string, EditorState>();
let statesAreOf: unknown;
let pathInEditor: string | undefined;
const phrases = new Compartment();

export function cursorLine(): number | undefined {
  return editor?.state.doc.lineAt(editor.state.selection.main.head).number;
}

export function wordAtCursor(): string {
  const word = editor?.state.wordAt(editor.state.selection.main.head);
  return (word && editor?.state.sliceDoc(word.from, word.to)) ?? "";
}

export function Editor(): VNode {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current as HTMLElement,
      dispatchTransactions: passOn,
    });
    editor = view;
    const stops = follow(view);
    return () => {
      for (const stop of stops) stop();
      if (pathInEditor !== undefined) states.set(pathInEditor, view.state);
      view.destroy();
      editor = pathInEditor = undefined;
    };
  }, []);
  return <div id="editor" ref={parent} hidden={shownText.value === null} />;
}

function passOn(transactions: readonly Transaction[], view: EditorView): void {
  const typed = transactions.filter((one) => one.docChanged && !one.annotation(Transaction.remote));
  if (typed.length === 0) {
    view.update(transactions);
    return;
  }

  const all = typed.reduce(
    (sum, one) => sum.compose(one.changes),
    ChangeSet.empty(view.state.doc.length),
  );
  const changes: Change[] = [];
  all.iterChanges((from, to, _, __, text) => changes.push({ from, to, insert: text.toString() }));
  const [before, after] = [view.state.doc, transactions[transactions.length - 1].newDoc];
  const moved = (line: number): number =>
    line > before.lines
      ? line
      : after.lineAt(all.mapPos(before.line(Math.max(1, line)).from, 1)).number;

  batch(() => {
    const isMade = edit(shownPath.value, changes, moved);
    view.update(isMade ? transactions : []);
  });
}

function wording(): Extension {
  return [
    EditorState.phrases.of(words.value.editorPhrases),
    EditorView.contentAttributes.of({ "aria-label": words.value.editor }),
  ];
}

function newState(path: string, doc: string): EditorState {
  return EditorState.create({
    doc,
    extensions: [
      isSource(path) ? [marks, pascal, bracketMatching(), assistance] : marks,
      history(),
      drawSelection(),
      highlightSpecialChars(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
      EditorState.tabSize.of(8),
      EditorView.darkTheme.of(true),
      phrases.of(wording()),
    ],
  });
}

/** Brings the editor to the text that the project has, which a program may have written. */
function showText(view: EditorView, path: string, text: string): void {
  if (statesAreOf !== home.value.first) {
    states.clear();
    [statesAreOf, pathInEditor] = [home.value.first, undefined];
  }
  if (path !== pathInEditor) {
    if (pathInEditor !== undefined) states.set(pathInEditor, view.state);
    pathInEditor = path;
    view.setState(states.get(path) ?? newState(path, text));
  }

  const old = view.state.doc.toString();
  if (old === text) return;
  let from = 0;
  while (old[from] === text[from]) from++;
  const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
  view.dispatch({ changes: { from, to: old.length, insert: text.slice(from) }, annotations });
}

/** Returns what ends that. Each mark is set again only when it changes, and till then moves with the text. */
function follow(view: EditorView): (() => void)[] {
  const inFile = <T,>(read: () => T, show: (value: T, path: string) => void): (() => void) =>
    effect(() => {
      const [value, path] = [read(), shownPath.value];
      untracked(() => {
        showText(view, path, shownText.value ?? "");
        show(value, path);
      });
    });
  const failure = computed(() => (isStale.value ? null : (ending.value?.error?.place ?? null)));

  return [
    inFile(
      () => [shownText.value, project.value.breakpoints, words.value] as const,
      ([, breakpoints], path) =>
        view.dispatch({
          effects: setBreakpoints.of(breakpoints.filter((one) => one.path === path)),
        }),
    ),
    inFile(wording, (extension) => view.dispatch({ effects: phrases.reconfigure(extension) })),
    inFile(
      () => problems.value,
      (all, path) =>
        view.dispatch({ effects: setProblems.of(all.filter(({ place }) => place.path === path)) }),
    ),
    inFile(
      () => currentPlace.value ?? failure.value,
      (place, path) => {
        const own = place?.path === path ? { place, hasFailed: place === failure.value } : null;
        const scroll = own
          ? [EditorView.scrollIntoView(rangeOf(own.place, view.state).from, { yMargin: 40 })]
          : [];
        view.dispatch({ effects: [setCurrent.of(own), ...scroll] });
      },
    ),
    inFile(
      () => placeToShow.value,
      (place, path) => {
        if (place?.path !== path) return;
        if (place.line > 0)
          view.dispatch({
            selection: { anchor: rangeOf(place, view.state).from },
            effects: EditorView.scrollIntoView(rangeOf(place, view.state).from, { y: "center" }),
          });
        placeToShow.value = null;
      },
    ),
    effect(() => {
      // The editor may be on a pane that is only about to show.
      if (keyboardRequest.value?.for !== "editor") return;
      view.focus();
      if (!view.hasFocus) requestAnimationFrame(() => view.focus());
    }),
  ];
}
