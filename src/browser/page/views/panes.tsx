// What lies under the screen: the slider, and the variables, the calls, the output or the input.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CallNode } from "../engine/protocol";
import { words } from "../language";
import { isRecursion } from "../project/project";
import { change, project } from "../state/project";
import { can, goToStep, inspect, isDebugged, phase, progress, run } from "../state/running";
import { type Pane, pane } from "../state/view";
import { Variables } from "./variables";

/** Deeper calls are indented no further. */
const MAX_INDENT = 40;

const VIEWS: Record<Pane, () => VNode> = {
  variables: Variables,
  calls: Calls,
  output: Output,
  input: Input,
};

export function Panes(): VNode {
  const { port } = project.value;
  const all: Pane[] = port
    ? isRecursion(port)
      ? ["calls"]
      : []
    : ["variables", "calls", "output", "input"];
  const View = pane.value && VIEWS[pane.value];
  const toggle = (one: Pane): void => {
    pane.value = pane.value === one ? null : one;
    if ((pane.value === "variables" || pane.value === "calls") && phase.value !== "running")
      inspect();
  };

  return (
    <section id="panes">
      <div class="tabs">
        <div role="tablist">
          {all.map((one) => (
            <button
              key={one}
              type="button"
              role="tab"
              aria-selected={pane.value === one}
              onClick={() => toggle(one)}
            >
              {words.value[one]}
              {one === "input" && project.value.input && " •"}
            </button>
          ))}
        </div>
        <Slider />
      </div>
      {View && (
        <div role="tabpanel" aria-label={pane.value ? words.value[pane.value] : undefined}>
          <View />
        </div>
      )}
    </section>
  );
}

function Slider(): VNode | null {
  const slider = useRef<HTMLInputElement>(null);
  const { step = 0, furthestStep = 0 } = progress.value ?? {};
  // The answer to an earlier move must not pull it from under the hand.
  useLayoutEffect(() => {
    if (slider.current && !slider.current.matches(":active")) slider.current.valueAsNumber = step;
  });

  if (!isDebugged.value || furthestStep < 2 || (!can.value.back && !can.value.stop)) return null;
  return (
    <input
      ref={slider}
      type="range"
      aria-label={words.value.slider}
      min={1}
      max={furthestStep}
      onInput={({ currentTarget }) => goToStep(currentTarget.valueAsNumber)}
    />
  );
}

function Calls(): VNode {
  const said = words.value;
  const list = useRef<HTMLDivElement>(null);
  const { nodes = [], left_out = 0 } = run.value?.calls.value ?? {};
  const newest = nodes.findLast((node) => !node.has_returned);
  useLayoutEffect(() => {
    const [whole, current] = [
      list.current,
      list.current?.querySelector<HTMLElement>("[aria-current]"),
    ];
    if (whole && current) whole.scrollTop = current.offsetTop - whole.clientHeight / 2;
  });

  const item = (node: CallNode, index: number): VNode => (
    <li
      key={index}
      class={node.has_returned ? "returned" : "open"}
      aria-current={node === newest ? "step" : undefined}
      style={{ "--depth": Math.min(node.depth - 1, MAX_INDENT) }}
    >
      <button type="button" title={said.atStep(node.step)} onClick={() => goToStep(node.step)}>
        {node.heading}
        {node.result !== null && (project.value.port ? " → " : " = ")}
        <b>{node.result}</b>
      </button>
    </li>
  );
  return (
    <div id="calls" ref={list}>
      {nodes.length === 0 && (
        <p class="quiet">{isDebugged.value ? said.noCalls : said.howToDebug}</p>
      )}
      <ul class="tree">{nodes.map(item)}</ul>
      {left_out > 0 && <p class="quiet">{said.moreCalls(left_out)}</p>}
    </div>
  );
}

function Output(): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    // So long a text is too slow to lay out at every frame.
    const refresh = (): void => {
      const { text = "", dropped = 0 } = run.peek()?.output.peek() ?? {};
      const [area, wanted] = [field.current, (dropped > 0 ? "…" : "") + text];
      if (!area || area.value === wanted) return;
      const { scrollTop, scrollHeight, clientHeight } = area;
      area.value = wanted;
      area.scrollTop = scrollTop + clientHeight >= scrollHeight - 4 ? area.scrollHeight : scrollTop;
    };
    const timer = setInterval(refresh, 200);
    const unsubscribe = progress.subscribe(() => phase.peek() !== "running" && refresh());
    refresh();
    return () => {
      clearInterval(timer);
      unsubscribe();
    };
  }, []);
  return <textarea ref={field} id="output" readOnly wrap="off" aria-label={words.value.output} />;
}

function Input(): VNode {
  return (
    <textarea
      id="input"
      wrap="off"
      spellcheck={false}
      aria-label={words.value.input}
      placeholder={words.value.aboutInput}
      value={project.value.input}
      onInput={({ currentTarget }) => change({ ...project.value, input: currentTarget.value })}
    />
  );
}
