// How far a line is indented, from the words that the lines before it end and start with.

const STEP = 2;

/** A line that starts so may move as it is typed, and back if the word goes on. */
export const REINDENTS = /^\s*(end|until|begin|else|var|const|type|procedure|function)\w?$/i;

const OPENS = /\b(begin|repeat|record|object|asm|of|var|const|type|label|uses)$/;
/** One statement follows such a line. */
const LEADS_ON = /\b(then|do|else)$|:$/;
const DECLARES = /^(var|const|type|label|uses|procedure|function|constructor|destructor|program)\b/;

interface Line {
  indentation: number;
  code: string;
}

function linesOf(text: string): Line[] {
  const blank = (piece: string): string =>
    piece.startsWith("'") ? "''" : piece.replace(/[^\n]/g, " ");
  const code = text.replace(/'[^'\n]*'|\{[^}]*\}|\(\*.*?\*\)|\/\/[^\n]*/gs, blank).toLowerCase();
  const lines = code.split("\n").filter((line) => line.trim());
  return lines.map((line) => ({
    indentation: line.replaceAll("\t", "        ").search(/\S/),
    code: line.trim(),
  }));
}

/** The index of the last line with an `opens` that no `closes` has answered. */
function unanswered(lines: Line[], opens: RegExp, closes: RegExp): number {
  let depth = 0;
  return lines.findLastIndex(({ code }) =>
    (code.match(/\w+/g) ?? []).reverse().some((word) => {
      depth += Number(closes.test(word)) - Number(opens.test(word));
      return depth < 0;
    }),
  );
}

function openBlock(lines: Line[]): number {
  return unanswered(lines, /^(begin|case|record|object|asm|repeat)$/, /^(end|until)$/);
}

/** That of the line which the statement that has just ended starts on. */
function statementStart(lines: Line[], stopsAt?: RegExp): number {
  let index = lines.length - 1;
  if (/^(end|until)\b/.test(lines[index].code)) index = Math.max(0, openBlock(lines.slice(0, -1)));
  for (; index > 0 && !stopsAt?.test(lines[index].code); index--) {
    const { code, indentation } = lines[index];
    const isItsIf = (one: Line): boolean =>
      one.indentation === indentation && /^if\b/.test(one.code);
    if (/^else\b/.test(code)) index = Math.max(0, lines.slice(0, index).findLastIndex(isItsIf));
    if (index === 0 || !LEADS_ON.test(lines[index - 1].code)) break;
  }
  return lines[index].indentation;
}

export function indentationOf(before: string, line: string): number {
  const lines = linesOf(before);
  const [previous, code] = [lines.at(-1), line.trim().toLowerCase()];
  if (!previous) return 0;

  const block = lines[openBlock(lines)];
  if (/^(end|until)\b/.test(code)) return block?.indentation ?? 0;
  if (/^else\b/.test(code)) return statementStart(lines, /\bif\b/);
  if (/^begin\b/.test(code) && LEADS_ON.test(previous.code)) return previous.indentation;

  const startsPart = /^begin\b/.test(code) || DECLARES.test(code);
  if (startsPart && !block) {
    const lasts = [DECLARES, /^end;/].map((start) =>
      lines.findLast(({ code }) => start.test(code)),
    );
    return Math.min(previous.indentation, ...lasts.flatMap((one) => one?.indentation ?? []));
  }
  if (OPENS.test(previous.code) || LEADS_ON.test(previous.code)) return previous.indentation + STEP;
  return previous.code.endsWith(";") ? statementStart(lines) : previous.indentation;
}
