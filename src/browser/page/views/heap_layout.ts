// Where the heap's blocks are drawn. A block's place follows from the way to it from its root, so it
// stays put while others come and go. A list runs to the right, and a tree hangs down.

import type { Shown, State, Variable } from "../engine/protocol";

export const LINE = 14;
const LETTER = 6.7;
const GAP = { across: 30, down: 34 };
const MAX_PLAIN_LINES = 8;
const MAX_LETTERS = 24;
/** In columns, for each level of a tree: how far a child lies beside its parent. */
const SPREADS = [2, 1, 0.5];

/** Such a field leads back to where its block was reached from, and such a one to the right. */
const BACKWARD = /prev|prior|back|pred|parent|father|^up|^ant|padre|^pai/i;
const RIGHT = /right|^r$|^der|^dir/i;

export interface Line {
  name: string;
  value: Shown;
}

export interface Box {
  number: number;
  isDisposed: boolean;
  lines: Line[];
  hasMoreLines: boolean;
  /** The variables that point at it. */
  tags: Line[];
  x: number;
  y: number;
  height: number;
}

export interface Layout {
  boxes: Box[];
  boxWidth: number;
  left: number;
  width: number;
  height: number;
}

function leavesOf(name: string, value: Shown): Line[] {
  if (value.form !== "Array" && value.form !== "Record") return [{ name, value }];
  const nameOf = (part: Variable): string =>
    value.form === "Array" ? `${name}[${part.name}]` : name ? `${name}.${part.name}` : part.name;
  return value.parts.flatMap((part) => leavesOf(nameOf(part), part.value));
}

export function textOf({ name, value }: Line): string {
  const text = `${name} ${value.target === null ? value.text : " "}`.trimStart();
  return text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS - 1)}…` : text;
}

function boxesOf({ heap, calls, globals }: State): Box[] {
  const variables = [...calls.flatMap((call) => call.variables), ...globals];
  const roots = variables.flatMap(({ name, value }) => leavesOf(name, value));

  const boxes = heap.map(({ number, value }): Box => {
    const all = value ? leavesOf("", value) : [];
    const lines = all.filter(
      (line, index) => index < MAX_PLAIN_LINES || line.value.target !== null,
    );
    const hasMoreLines = lines.length < all.length;
    const height = LINE * (1 + Math.max(1, lines.length) + Number(hasMoreLines)) + 4;
    const tags = roots.filter((root) => root.value.target === number);
    return { number, isDisposed: !value, lines, hasMoreLines, tags, x: 0, y: 0, height };
  });
  return boxes.sort((one, other) => one.number - other.number);
}

/** Its fields that can lead on, from left to right. One that has no value yet may be a pointer. */
function forwardLines({ lines }: Box, pointerNames: Set<string>): Line[] {
  const pointers = lines.filter(({ name }) => pointerNames.has(name) && !BACKWARD.test(name));
  return pointers.sort(
    (one, other) => Number(RIGHT.test(one.name)) - Number(RIGHT.test(other.name)),
  );
}

interface Branch {
  parent: Box;
  /** From -1 for the leftmost field to 1, or null in a list. */
  side: number | null;
}

/** Each block hangs from the oldest one that points at it, unless that would close a circle. */
function branchesOf(boxes: Box[]): Map<Box, Branch> {
  const byNumber = new Map(boxes.map((box) => [box.number, box]));
  const allLines = boxes.flatMap((box) => box.lines);
  const pointerNames = new Set(
    allLines.filter(({ value }) => value.form === "Pointer").map(({ name }) => name),
  );

  const branches = new Map<Box, Branch>();
  const rootOf = (box: Box): Box => {
    let root = box;
    for (let branch = branches.get(root); branch; branch = branches.get(root)) root = branch.parent;
    return root;
  };
  for (const parent of boxes) {
    const lines = forwardLines(parent, pointerNames);
    for (const [index, { value }] of lines.entries()) {
      const child = byNumber.get(value.target ?? -1);
      if (!child || branches.has(child) || rootOf(parent) === child) continue;
      branches.set(child, {
        parent,
        side: lines.length === 1 ? null : (2 * index) / (lines.length - 1) - 1,
      });
    }
  }
  return branches;
}

export function layOut(state: State): Layout {
  const boxes = boxesOf(state);
  const branches = branchesOf(boxes);
  const letters = Math.max(
    10,
    ...boxes.flatMap((box) => box.lines.map((line) => textOf(line).length)),
  );
  const boxWidth = 5 * LETTER * Math.ceil(letters / 5) + 10;
  const rowHeight = Math.max(...boxes.map((box) => box.height)) + GAP.down;

  // Older blocks choose first, and one that finds its place taken goes lower.
  const places = new Map<Box, { root: Box; column: number; row: number; level: number }>();
  const place = (box: Box): { root: Box; column: number; row: number; level: number } => {
    const [known, branch] = [places.get(box), branches.get(box)];
    if (known) return known;
    const found = branch ? { ...place(branch.parent) } : { root: box, column: 0, row: 0, level: 0 };
    if (branch?.side === null) found.column++;
    else if (branch) {
      found.column += branch.side * (SPREADS[found.level++] ?? 0.5);
      found.row++;
    }
    const isTaken = (): boolean =>
      [...places.values()].some(
        ({ root, column, row }) =>
          root === found.root && row === found.row && Math.abs(column - found.column) < 1,
      );
    while (isTaken()) found.row++;
    places.set(box, found);
    return found;
  };

  // Each root's blocks get a band of rows, under those of the older ones.
  let top = GAP.down - 8;
  const hasTree =
    [...branches.values()].some(({ side }) => side !== null) || boxes.some(isTreeNode);
  for (const root of new Set(boxes.map((box) => place(box).root))) {
    const band = boxes.filter((box) => place(box).root === root);
    for (const box of band) {
      box.x = place(box).column * (boxWidth + (hasTree ? 8 : GAP.across));
      box.y = top + place(box).row * rowHeight;
    }
    top = Math.max(...band.map((box) => box.y)) + rowHeight;
  }

  const room = hasTree ? 3.5 * (boxWidth + 8) : 0;
  const left = Math.min(-room, ...boxes.map((box) => box.x)) - 12;
  const width = Math.max(room, ...boxes.map((box) => box.x)) + boxWidth + 2 * GAP.across - left;
  return { boxes, boxWidth, left, width, height: top - 8 };
}

function isTreeNode({ lines }: Box): boolean {
  return (
    lines.filter(({ name, value }) => value.form === "Pointer" && !BACKWARD.test(name)).length > 1
  );
}
