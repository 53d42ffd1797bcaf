// The watches, every open call's variables, and the globals.

import type { VNode } from "preact";
import type { Shown, State, Variable, Watch } from "../engine/protocol";
import { words } from "../language";
import { setWatches } from "../state/files";
import { project } from "../state/project";
import { can, canShowMore, currentState, inspect, phase, run, showMore } from "../state/running";
import { barred } from "../state/view";
import { Heap } from "./heap";
import { Button } from "./parts";

export function Variables(): VNode {
  const said = words.value;
  const state = run.value?.state.value;
  const canInspect = can.value.back && (phase.value === "paused" || phase.value === "ended");

  // One that the run has left stays, faded, so that nothing flickers between two steps.
  return (
    <div id="variables" class={state && !currentState.value ? "past" : undefined}>
      <div class="frames">
        <Watches values={state?.watches ?? []} />
        {state && <Frames state={state} />}
        {!state && !canInspect && <p class="quiet">{said.howToDebug}</p>}
        {!state && canInspect && <Button label={said.showVariables} action={inspect} />}
      </div>
      {state && state.heap.length > 0 && (
        <div id="heap">
          {state.has_more_blocks && <More text={said.moreNodes} />}
          <Heap state={state} />
        </div>
      )}
    </div>
  );
}

function Watches({ values }: { values: Watch[] }): VNode {
  const { watches } = project.value;
  const add = (event: SubmitEvent): void => {
    event.preventDefault();
    const field = (event.target as HTMLFormElement).elements[0] as HTMLInputElement;
    if (field.value.trim()) setWatches([...watches, field.value.trim()]);
    field.value = "";
  };

  return (
    <form id="watches" onSubmit={add}>
      <input
        type="text"
        aria-label={words.value.addWatch}
        placeholder={words.value.addWatch}
        spellcheck={false}
        autocapitalize="off"
      />
      <table class="fields">
        <tbody>
          {watches.map((text) => (
            <tr key={text}>
              <th>{text}</th>
              <td>
                <WatchValue watch={values.find((one) => one.text === text)} />
              </td>
              <td>
                <Button
                  label={words.value.removeWatch(text)}
                  icon="close"
                  class="plain"
                  action={() => setWatches(watches.filter((one) => one !== text))}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </form>
  );
}

export function WatchValue({ watch }: { watch: Watch | undefined }): VNode {
  return watch?.value ? (
    <Value value={watch.value} name={watch.text} />
  ) : (
    <small>{watch?.cause}</small>
  );
}

/** A deep recursion must not push the globals out of sight. */
function Frames({ state }: { state: State }): VNode {
  const said = words.value;
  const [newest, ...older] = state.calls.map(({ number, heading, place, variables }) => (
    <section key={number} class="frame">
      <h3>
        {heading}
        <small>{place && said.atLine(place.line)}</small>
      </h3>
      <Fields variables={variables} owner="" />
    </section>
  ));
  return (
    <>
      {newest}
      {state.globals.length > 0 && (
        <section class="frame">
          <h3>{said.globals}</h3>
          <Fields variables={state.globals} owner="" />
          {state.globals_left_out > 0 && <More text={said.more(state.globals_left_out)} />}
        </section>
      )}
      {older}
      {state.calls_left_out > 0 && <More text={said.moreCalls(state.calls_left_out)} />}
    </>
  );
}

function More({ text }: { text: string }): VNode {
  return canShowMore.value ? (
    <Button label={text} class="more" action={showMore} />
  ) : (
    <small>{text}</small>
  );
}

function Fields({ variables, owner: whole }: { variables: Variable[]; owner: string }): VNode {
  return (
    <table class="fields">
      <tbody>
        {variables.map(({ name, owner, value }, index) => (
          <tr key={index}>
            <th>
              {name}
              {owner && <small>{words.value.isAlias(owner)}</small>}
            </th>
            <td>
              <Value value={value} name={whole + name} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Value({ value, name }: { value: Shown; name: string }): VNode {
  if (value.form === "Record") return <Fields variables={value.parts} owner={`${name}.`} />;
  if (value.form === "Array") return <ArrayValue value={value} name={name} />;
  if (value.form === "LeftOut") return <More text="…" />;

  const text = value.is_dangling ? `${value.text} ${words.value.disposed}` : value.text;
  const Tag = value.is_changed ? "mark" : "span";
  return <Tag class={value.is_dangling ? "dangling" : undefined}>{text}</Tag>;
}

function ArrayValue({
  value: { parts, parts_left_out },
  name,
}: {
  value: Shown;
  name: string;
}): VNode {
  const isFlat = parts.every(({ value }) => value.parts.length === 0);
  const hasNumbers = parts.some(({ value }) => value.form === "Number");
  const isBarred = hasNumbers && barred.value.includes(name);
  const toggle = (): void => {
    barred.value = isBarred ? barred.value.filter((one) => one !== name) : [...barred.value, name];
  };

  return (
    <div class="array">
      {isBarred ? (
        <Bars parts={parts} />
      ) : isFlat ? (
        <Cells parts={parts} />
      ) : (
        <Grid rows={parts} name={name} />
      )}
      {hasNumbers && (
        <Button
          label={words.value.asBars(name)}
          icon="bars"
          class="plain"
          isPressed={isBarred}
          action={toggle}
        />
      )}
      {parts_left_out > 0 && <More text={words.value.more(parts_left_out)} />}
    </div>
  );
}

/** A Boolean is a square that is filled or empty. */
function Element({ value, name }: { value: Shown; name: string }): VNode {
  if (value.form !== "Boolean") return <Value value={value} name={name} />;
  const classes = ["square", value.text === "TRUE" && "filled", value.is_changed && "changed"];
  return (
    <span
      role="img"
      aria-label={value.text}
      title={value.text}
      class={classes.filter(Boolean).join(" ")}
    />
  );
}

function Cells({ parts }: { parts: Variable[] }): VNode {
  return (
    <div class="cells">
      {parts.map(({ name, value }) => (
        <div key={name}>
          <small>{name}</small>
          <Element value={value} name={name} />
        </div>
      ))}
    </div>
  );
}

function Bars({ parts }: { parts: Variable[] }): VNode {
  const numbers = parts.map(({ value }) => Number(value.text) || 0);
  const [low, high] = [Math.min(0, ...numbers), Math.max(0, ...numbers)];
  const share = (length: number): string => `${(100 * length) / (high - low || 1)}%`;
  return (
    <div class="bars">
      {parts.map(({ name, value }, index) => (
        <div key={name} title={`[${name}] = ${value.text}`}>
          <i
            class={value.is_changed ? "changed" : undefined}
            style={{
              height: share(Math.abs(numbers[index])),
              bottom: share(Math.min(0, numbers[index]) - low),
            }}
          />
          {parts.length <= 24 && <small>{value.text}</small>}
        </div>
      ))}
    </div>
  );
}

/** A row for each element, and a column for each of its own elements or fields. */
function Grid({ rows, name }: { rows: Variable[]; name: string }): VNode {
  const columns = [...new Set(rows.flatMap(({ value }) => value.parts.map((part) => part.name)))];
  const line = (row: Variable): VNode => {
    const byName = new Map(row.value.parts.map((part) => [part.name, part.value]));
    const cell = (value: Shown | undefined, column: string): VNode => (
      <td key={column}>
        {value && <Element value={value} name={`${name}[${row.name}, ${column}]`} />}
      </td>
    );
    return (
      <tr key={row.name}>
        <th>{row.name}</th>
        {columns.map((column) => cell(byName.get(column), column))}
        {row.value.parts_left_out > 0 && (
          <td>
            <More text={words.value.more(row.value.parts_left_out)} />
          </td>
        )}
      </tr>
    );
  };
  return (
    <table class="grid">
      <tbody>
        <tr>
          {["", ...columns].map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
        {rows.map(line)}
      </tbody>
    </table>
  );
}
