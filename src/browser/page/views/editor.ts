// The text editor. Each file that has been open keeps its cursor and its undo history.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightSpecialChars,
  keymap,
  type ViewUpdate,
} from "@codemirror/view";
import type { Place, Problem } from "../engine/protocol";
import { words } from "../words";
import { byId } from "./dom";
import {
  breakpointLines,
  debuggerMarks,
  rangeOf,
  setBreakpoints,
  setCurrent,
  toggleBreakpoint,
} from "./marks";
import { pascalColors } from "./pascal";

export interface EditorListener {
  edited(path: string, text: string): void;
  breakpointsChanged(path: string, lines: number[]): void;
}

export class Editor {
  path = "";
  private readonly view = new EditorView({ parent: byId("editor") });
  private readonly others = new Map<string, EditorState>();

  constructor(private readonly listener: EditorListener) {}

  get line(): number {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** With a null `text`, the file is not one that can be edited. */
  show(path: string, text: string | null, breakpoints: number[]): void {
    this.others.set(this.path, this.view.state);
    this.path = path;
    const known = this.others.get(path);
    this.view.setState(known?.doc.toString() === text ? known : this.newState(text, breakpoints));
  }

  clear(): void {
    this.show("", null, []);
    this.others.clear();
  }

  markProblems(problems: Problem[]): void {
    const { state } = this.view;
    const diagnostic = ({ place, cause, is_warning }: Problem): Diagnostic => ({
      ...rangeOf({ ...place, length: Math.max(1, place.length) }, state),
      severity: is_warning ? "warning" : "error",
      message: cause,
    });
    const own = problems.filter(({ place }) => place.path === this.path);
    this.view.dispatch(setDiagnostics(state, own.map(diagnostic)));
  }

  markCurrent(place: Place | null): void {
    const own = place?.path === this.path ? place : null;
    const scroll = own
      ? [EditorView.scrollIntoView(rangeOf(own, this.view.state).from, { yMargin: 40 })]
      : [];
    this.view.dispatch({ effects: [setCurrent.of(own), ...scroll] });
  }

  goTo(place: Place): void {
    this.view.dispatch({
      selection: { anchor: rangeOf(place, this.view.state).from },
      scrollIntoView: true,
    });
    this.focus();
  }

  toggleBreakpoint(): void {
    toggleBreakpoint(this.view, this.view.state.selection.main.head);
  }

  focus(): void {
    this.view.focus();
  }

  private newState(text: string | null, breakpoints: number[]): EditorState {
    const state = EditorState.create({
      doc: text ?? words.notText,
      extensions: [
        debuggerMarks,
        history(),
        drawSelection(),
        highlightSpecialChars(),
        bracketMatching(),
        pascalColors,
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
        EditorState.readOnly.of(text === null),
        EditorState.tabSize.of(8),
        EditorState.phrases.of(words.editorPhrases),
        EditorView.darkTheme.of(true),
        EditorView.contentAttributes.of({ "aria-label": words.editor }),
        EditorView.updateListener.of((update) => this.passOn(update)),
      ],
    });
    return state.update({ effects: setBreakpoints.of(breakpoints) }).state;
  }

  private passOn({ docChanged, state, startState }: ViewUpdate): void {
    if (docChanged) this.listener.edited(this.path, state.doc.toString());
    const lines = breakpointLines(state);
    if (lines.join() !== breakpointLines(startState).join()) {
      this.listener.breakpointsChanged(this.path, lines);
    }
  }
}
