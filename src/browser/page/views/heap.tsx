// The heap's blocks, with an arrow for each pointer.

import type { VNode } from "preact";
import type { State } from "../engine/protocol";
import { words } from "../language";
import { type Box, LINE, layOut, textOf } from "./heap_layout";

export function Heap({ state }: { state: State }): VNode {
  const { boxes, boxWidth, left, width, height } = layOut(state);
  const byNumber = new Map(boxes.map((box) => [box.number, box]));
  const arrows = boxes.flatMap((from) =>
    from.lines.map(({ name, value }, index) => {
      const to = byNumber.get(value.target ?? -1);
      if (!to) return null;
      const way = wayOf(from, index, to, boxWidth);
      return (
        <path
          key={`${from.number}.${name}`}
          class={value.is_dangling ? "arrow dangling" : "arrow"}
          data-from={`#${from.number}.${name}`}
          data-to={`#${to.number}`}
          d={way}
        />
      );
    }),
  );

  return (
    <svg
      role="img"
      aria-label={words.value.heap}
      viewBox={`${left} 0 ${width} ${height}`}
      style={{ width: `${width}px`, minWidth: `${0.7 * width}px` }}
    >
      <marker
        id="tip"
        viewBox="0 0 8 8"
        refX="8"
        refY="4"
        markerWidth="6"
        markerHeight="6"
        orient="auto"
      >
        <path d="M0 0 8 4 0 8z" />
      </marker>
      {boxes.map((box) => (
        <Block key={box.number} box={box} width={boxWidth} drawn={byNumber} />
      ))}
      {arrows}
    </svg>
  );
}

function Block({ box, width, drawn }: { box: Box; width: number; drawn: Map<number, Box> }): VNode {
  const names = [...new Set(box.tags.map(({ name }) => name))];
  const last = box.isDisposed ? words.value.disposed : box.hasMoreLines && "…";
  return (
    <g
      class={box.isDisposed ? "block disposed" : "block"}
      data-number={box.number}
      transform={`translate(${box.x} ${box.y})`}
    >
      <rect width={width} height={box.height} rx={3} />
      <text x={5} y={LINE - 3} class="number">{`#${box.number}`}</text>
      {box.lines.map((line, index) => (
        <text
          key={line.name}
          x={5}
          y={LINE * (index + 2) - 3}
          class={line.value.is_changed ? "changed" : undefined}
        >
          {textOf(line)}
          {line.value.target !== null && !drawn.has(line.value.target) && line.value.text}
        </text>
      ))}
      {last && (
        <text x={5} y={LINE * (box.lines.length + 2) - 3}>
          {last}
        </text>
      )}
      {names.length > 0 && (
        <>
          <text y={-14} class="tag">
            <title>{names.join(", ")}</title>
            {names.slice(0, 3).join(", ") + (names.length > 3 ? "…" : "")}
          </text>
          <path class="arrow" data-from={names.join()} data-to={`#${box.number}`} d="M6 -12V0" />
        </>
      )}
    </g>
  );
}

/** It leaves its line on the side that faces the target. */
function wayOf(from: Box, line: number, to: Box, width: number): string {
  const y = from.y + LINE * (line + 1.5);
  const [left, right] = [from.x + 1, from.x + width - 6];
  if (to === from) return `M${right} ${y}c34 0 34 ${from.y + 6 - y} 6 ${from.y + 6 - y}`;

  if (to.y === from.y) {
    const distance = to.x - from.x;
    if (distance > 0 && distance < 2 * width) return `M${right} ${y}H${to.x}`;
    if (distance < 0 && distance > -2 * width) return `M${left} ${y}H${to.x + width}`;
    // It passes under the blocks between.
    const under = from.y + Math.max(from.height, to.height) + 14;
    const middle = to.x + width / 2;
    return `M${right} ${y}C${right + 26} ${y} ${right + 26} ${under} ${right} ${under}H${middle}V${to.y + to.height}`;
  }

  const [x, out] = to.x < from.x ? [left, -24] : [right, 24];
  const [endX, endY, bend] =
    to.y > from.y ? [to.x + 0.6 * width, to.y, -22] : [to.x + width / 2, to.y + to.height, 22];
  return `M${x} ${y}C${x + out} ${y} ${endX} ${endY + bend} ${endX} ${endY}`;
}
