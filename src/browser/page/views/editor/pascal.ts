// Pascal's colours, after Turbo Pascal's blue IDE, and its indentation.

import {
  HighlightStyle,
  indentOnInput,
  indentService,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { pascal as mode } from "@codemirror/legacy-modes/mode/pascal";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { indentationOf, REINDENTS } from "./indentation";

/** The library's mode has later Pascals' words, which here are ordinary names. */
const ORDINARY =
  /^(read|write|result|index|name|message|local|default|out|on|is|as|class|try|self)$/i;

function token(stream: StringStream, state: unknown): string | null {
  // In Pascal a backslash escapes nothing, as in 'C:\'.
  const isInComment = (state as { tokenize: unknown }).tokenize;
  if (!isInComment && stream.match(/^('[^']*'?|#\$?\w+)/)) return "string";
  if (!isInComment && stream.match(/^\$[\da-f]+/i)) return "number";

  const style = mode.token(stream, state);
  return style === "keyword" && ORDINARY.test(stream.current()) ? "variable" : style;
}

const language = StreamLanguage.define({
  ...mode,
  token,
  languageData: { commentTokens: { block: { open: "{", close: "}" } }, indentOnInput: REINDENTS },
});

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: "#ffffff", fontWeight: "bold" },
  { tag: tags.comment, color: "#aab4d0" },
  { tag: tags.string, color: "#6ff5f5" },
  { tag: tags.number, color: "#8dfa8d" },
]);

const indentation = indentService.of((context, position) => {
  const { from, text } = context.lineAt(position, 1);
  return indentationOf(context.state.sliceDoc(Math.max(0, from - 20_000), from), text);
});

export const pascal: Extension = [
  language,
  syntaxHighlighting(colors),
  indentation,
  indentOnInput(),
];
