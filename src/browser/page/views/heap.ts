// Lists and trees: each block of the heap is a box, and each pointer an arrow.

import {
  type EdgeLabel,
  Graph,
  type GraphLabel,
  layout,
  type NodeLabel,
  type Point,
} from "@dagrejs/dagre";
import type { Block, Shown, State, Variable } from "../engine/protocol";
import { words } from "../words";
import { byId } from "./dom";

const LETTER = 7.3;
const ROW = 17;
const PADDING = 6;
const MAX_ROWS = 8;
const MAX_LETTERS = 28;
const MAX_ROOTS = 24;

interface Leaf {
  name: string;
  value: Shown;
}

interface Box {
  id: string;
  className: string;
  rows: { text: string; isChanged: boolean }[];
  pointers: Leaf[];
}

/** The simple values inside one, each with the way to it. */
function leavesOf(name: string, value: Shown): Leaf[] {
  if (value.form === "Simple") return [{ name, value }];
  const inner = (part: Variable): string =>
    value.form === "Array" ? `${name}[${part.name}]` : [name, part.name].filter(Boolean).join(".");
  return value.parts.flatMap((part) => leavesOf(inner(part), part.value));
}

function boxOf({ number, value }: Block): Box {
  const leaves = value ? leavesOf("", value) : [];
  const rows = leaves.slice(0, MAX_ROWS).map(({ name, value }) => ({
    text: `${name} ${value.text}`.trim(),
    isChanged: value.is_changed,
  }));
  if (leaves.length > MAX_ROWS) rows.push({ text: "…", isChanged: false });

  const title = { text: value ? `#${number}` : `#${number} ${words.disposed}`, isChanged: false };
  const pointers = leaves.filter((leaf) => leaf.value.target !== null);
  return {
    id: `#${number}`,
    className: value ? "block" : "block disposed",
    rows: [title, ...rows],
    pointers,
  };
}

/** Of the calls, only the newest has its pointers drawn, and the globals come first. */
function rootsOf({ globals, calls }: State): Box[] {
  const variables = [...globals, ...(calls[0]?.variables ?? [])];
  const leaves = variables.flatMap(({ name, value }) => leavesOf(name, value));
  const pointers = leaves.filter(({ value }) => value.target !== null).slice(0, MAX_ROOTS);
  return pointers.map((leaf, index) => ({
    id: `root ${index}`,
    className: "root",
    rows: [{ text: leaf.name, isChanged: leaf.value.is_changed }],
    pointers: [leaf],
  }));
}

function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

function cut(text: string): string {
  return text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS - 1)}…` : text;
}

function drawBox({ className, rows }: Box, { x = 0, y = 0, width, height }: NodeLabel): SVGElement {
  const lines = rows.map(({ text, isChanged }, index) =>
    shape(
      "text",
      { x: PADDING, y: (index + 1) * ROW - 1, class: isChanged ? "changed" : "" },
      cut(text),
    ),
  );
  const transform = `translate(${x - width / 2} ${y - height / 2})`;
  return shape(
    "g",
    { class: className, transform },
    shape("rect", { width, height, rx: 3 }),
    ...lines,
  );
}

function drawArrow(points: Point[], isChanged: boolean): SVGElement {
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  return shape("polyline", { points: line, class: isChanged ? "arrow changed" : "arrow" });
}

export function showHeap(state: State | null): void {
  byId("heap").hidden = !state?.heap.length;
  if (!state?.heap.length) return;

  const blocks = state.heap.map(boxOf);
  const boxes = [...rootsOf(state), ...blocks];
  const arrows = boxes
    .flatMap((box) =>
      box.pointers.map(({ name, value }) => ({ v: box.id, w: `#${value.target}`, name, value })),
    )
    .filter(({ w }) => blocks.some(({ id }) => id === w));

  // A list reads best across, and a tree downwards.
  const isForwards = (box: Box, { value }: Leaf): boolean =>
    (value.target ?? 0) > Number(box.id.slice(1));
  const branches = blocks.some(
    (box) => box.pointers.filter((leaf) => isForwards(box, leaf)).length > 1,
  );
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({
    rankdir: branches ? "TB" : "LR",
    nodesep: 14,
    ranksep: 28,
    marginx: 4,
    marginy: 4,
  });
  for (const { id, rows } of boxes) {
    const letters = Math.max(...rows.map(({ text }) => cut(text).length));
    graph.setNode(id, {
      width: letters * LETTER + 2 * PADDING,
      height: rows.length * ROW + PADDING,
    });
  }
  for (const { v, w, name } of arrows) graph.setEdge(v, w, {}, name);
  // Left must stay on the left.
  layout(graph, { disableOptimalOrderHeuristic: branches });

  const drawing = byId("heap-drawing");
  drawing.replaceChildren(
    ...boxes.map((box) => drawBox(box, graph.node(box.id))),
    ...arrows.map(({ v, w, name, value }) =>
      drawArrow(graph.edge(v, w, name).points ?? [], value.is_changed),
    ),
  );
  const { width = 0, height = 0 } = graph.graph();
  drawing.parentElement?.setAttribute("width", `${width}`);
  drawing.parentElement?.setAttribute("height", `${height}`);
}
