// The debugger against plain models, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { VNode } from "preact";
import { NO_STEPPING, type State } from "../page/engine/protocol";
import { Heap } from "../page/views/heap";
import { layOut } from "../page/views/heap_layout";
import { Debugging } from "./engine";
import { seeded } from "./files";

/** Each as `from to`, from the elements that the page would draw. */
function arrowsIn(node: unknown): string[] {
  if (Array.isArray(node)) return node.flatMap(arrowsIn);
  const { type, props } = (node ?? {}) as VNode<Record<string, unknown>>;
  if (typeof type === "function") return arrowsIn((type as (props: unknown) => unknown)(props));
  const own = props?.["data-from"] ? `${props["data-from"]}`.split(",") : [];
  return [
    ...own.map((from) => `${from} ${props["data-to"]}`),
    ...(props ? arrowsIn(props.children) : []),
  ];
}

function drawnArrows(state: State): string[] {
  return state.heap.length === 0 ? [] : arrowsIn(Heap({ state })).sort();
}

const TREE = "type Link = ^Node; Node = record Key: Integer; Left, Right: Link end;";

test("in random lists, trees and cycles, the arrows are the pointers", async () => {
  for (let seed = 1; seed <= 25; seed++) {
    const below = seeded(seed * 7919);
    const variables = ["A", "B", "C", "D"];
    // By their spellings: `A`, or `#3.Left`.
    const pointers = new Map<string, string>();
    const disposed = new Set<string>();
    const statements: string[] = [];
    const expected: string[][] = [];
    let blocks = 0;

    const reachable = (): string[] => {
      const arrows = new Set(variables.filter((name) => pointers.has(name)));
      for (const from of arrows) {
        const block = pointers.get(from) ?? "";
        const fields = disposed.has(block) ? [] : [`${block}.Left`, `${block}.Right`];
        for (const field of fields.filter((one) => pointers.has(one))) arrows.add(field);
      }
      return [...arrows].map((from) => `${from} ${pointers.get(from)}`).sort();
    };
    const somePointer = (): [source: string, spelling: string] => {
      const [name, field] = [variables[below(4)], ["Left", "Right"][below(2)]];
      const block = pointers.get(name);
      return block && !disposed.has(block) && below(3) > 0
        ? [`${name}^.${field}`, `${block}.${field}`]
        : [name, name];
    };

    while (statements.length < 40) {
      const [[to, spelling], [from, other]] = [somePointer(), somePointer()];
      const [action, target] = [below(10), pointers.get(other)];
      if (action < 4) {
        statements.push(`New(${to})`);
        pointers.set(spelling, `#${++blocks}`);
      } else if (action < 8 && target) {
        statements.push(`${to} := ${from}`);
        pointers.set(spelling, target);
      } else if (action === 8 && target && !disposed.has(target)) {
        statements.push(`Dispose(${from})`);
        disposed.add(target);
      } else {
        statements.push(`${to} := nil`);
        pointers.delete(spelling);
      }
      expected.push(reachable());
    }

    const run = new Debugging(
      `${TREE} var A, B, C, D: Link; begin ${statements.join(";\n")} end.`,
      1,
      true,
    );
    for (const [index, arrows] of expected.entries()) {
      await run.move("In");
      assert.deepEqual(
        drawnArrows(run.state),
        arrows,
        `seed ${seed}: ${statements.slice(0, index + 1)}`,
      );

      const { boxes, boxWidth } = layOut(run.state);
      const overlaps = boxes.some((one) =>
        boxes.some(
          (other) => one !== other && one.y === other.y && Math.abs(one.x - other.x) < boxWidth,
        ),
      );
      assert.ok(!overlaps, `seed ${seed}`);
    }
    run.end();
  }
});

test("in a growing tree left stays left, and no node that is in it moves", async () => {
  const keys = [50, 70, 30, 60, 20, 80, 40, 45, 55, 10, 65];
  const run = new Debugging(
    `${TREE} var Root: Link;
procedure Add(var T: Link; Key: Integer);
begin
  if T = nil then begin New(T); T^.Key := Key; T^.Left := nil; T^.Right := nil end
  else if Key < T^.Key then Add(T^.Left, Key) else Add(T^.Right, Key)
end;
begin ${keys.map((key) => `Add(Root, ${key})`).join(";")} end.`,
    1,
  );

  const places = new Map<number, string>();
  while (run.progress.phase !== "ended") {
    await run.move("In");
    const { boxes } = layOut(run.state);
    for (const { number, x, y, lines } of boxes) {
      assert.equal(`${x} ${y}`, places.get(number) ?? `${x} ${y}`);
      places.set(number, `${x} ${y}`);
      for (const { name, value } of lines.filter((line) => line.value.target)) {
        const child = boxes.find((box) => box.number === value.target);
        assert.ok(child && child.y > y && child.x < x === (name === "Left"));
      }
    }
  }
  assert.equal(places.size, keys.length);
});

const DICE = `var Typed, Sum, Round, Turn: LongInt;
begin
  Randomize;
  for Round := 1 to 3 do
  begin
    ReadLn(Typed);
    for Turn := 1 to Typed do Inc(Sum, Random(1000));
    WriteLn(Sum)
  end
end.`;

test("steps back and forth, across input and Random, find what a straight run finds", async () => {
  const seen = (run: Debugging): string =>
    JSON.stringify([run.screen, run.state.place, run.state.globals.map(({ value }) => value.text)]);
  const answers = ["7\n", "300\n", "12\n"];

  for (const seed of [1, 2, 3]) {
    const straight = new Debugging(DICE, seed);
    const expected = ["", seen(straight)];
    for (
      const left = [...answers];
      straight.progress.phase !== "ended";
      expected.push(seen(straight))
    ) {
      await straight.move("In");
      if (straight.progress.phase === "waiting")
        await straight.obey({ input: { text: left.shift() } });
    }

    const [run, below] = [new Debugging(DICE, seed), seeded(seed * 104729)];
    const readings = expected.flatMap((one, step) => (one.includes('"line":6') ? [step] : []));
    for (let count = 0; count < 150; count++) {
      const { step, furthestStep, phase } = run.progress;
      const near = readings[below(3)] + below(3) - 1;
      const action = below(6);
      if (action === 0) await run.move("ToStep", 1 + below(furthestStep));
      else if (action === 1 && near <= furthestStep) await run.move("ToStep", near);
      else if (action === 2 || phase === "ended") await run.obey({ back: NO_STEPPING });
      else await run.move(action === 3 ? "Run" : "In");

      while (run.progress.phase === "waiting") {
        const text = answers[readings.indexOf(run.progress.step)];
        const isAgain = run.progress.step < run.progress.furthestStep;
        assert.equal(run.progress.oldAnswer, isAgain ? text : "");
        await run.obey({ input: { text } });
      }
      assert.equal(seen(run), expected[run.progress.step], `seed ${seed}, from step ${step}`);
    }
    run.end();
  }
});
