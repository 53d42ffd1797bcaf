// A port's explanation, its choices, and its panel as text.

import type { VNode } from "preact";
import {
  COLORS,
  FLOODS,
  PALETTES,
  type PanelRow,
  type Port as PortName,
  type Sample,
  STRATEGIES,
} from "../engine/protocol";
import { words } from "../language";
import { pick } from "../project/importing";
import { checkLimits } from "../project/project";
import { inUtf8 } from "../project/text";
import { setMaze } from "../state/files";
import { project, settings } from "../state/project";
import { chooseAndRestart, ending, run, start } from "../state/running";
import { askForText } from "../state/view";
import { Button, Check, Segments } from "./parts";
import { Figures } from "./screen";

/** The build takes it from `examples/numeros.sh`. */
declare const CHEAT_BANNER: string;

export function Port({ port }: { port: PortName }): VNode {
  const said = words.value;
  const { mode, palette, flood, diagonal, strategy } = settings.value;
  const hasMaze = port === "pilas" || port === "buscarutas";
  const results = ending.value?.results ?? [];

  return (
    <section id="about" aria-label={said.examples[port]}>
      <div class="introduction">
        <h2>{said.examples[port]}</h2>
        <p>{said.about[port]}</p>
        {run.value && mode !== "all" && (
          <p>
            <Figures lane={run.value.leader} />
          </p>
        )}
        {hasMaze && <MazeChoice />}
        {hasMaze && (mode === "cga" || mode === "all") && (
          <Choice label={said.palette}>
            <Segments
              label={said.palette}
              options={PALETTES}
              value={palette}
              nameOf={(one) => (one === "mono" ? said.mono : one.toUpperCase())}
              choose={(palette) => chooseAndRestart({ palette })}
            />
          </Choice>
        )}
        {port === "buscarutas" && (
          <Choice label={said.flood}>
            <Segments
              label={said.flood}
              options={FLOODS}
              value={flood}
              nameOf={(one) => said.floods[one]}
              choose={(flood) => chooseAndRestart({ flood })}
            />
            <Check
              label={said.diagonal}
              value={diagonal}
              choose={(diagonal) => chooseAndRestart({ diagonal })}
            />
          </Choice>
        )}
        {port === "adivina" && (
          <Choice label={said.strategy}>
            <Segments
              label={said.strategy}
              options={STRATEGIES}
              value={strategy}
              nameOf={(one) => said.strategies[one]}
              choose={(strategy) => chooseAndRestart({ strategy })}
            />
          </Choice>
        )}
      </div>
      {port === "adivina" && ending.value?.code === 1 && (
        <div id="banner" role="img" aria-label="TRAMPOSO">
          <pre aria-hidden="true">{CHEAT_BANNER}</pre>
        </div>
      )}
      <Panel />
      {results.length > 0 && (
        <p id="results">{results.filter((line) => !line.startsWith("route")).join("  ")}</p>
      )}
    </section>
  );
}

function Choice({ label, children }: { label: string; children: VNode | VNode[] }): VNode {
  return (
    <div class="choice">
      <small>{label}</small>
      {children}
    </div>
  );
}

function MazeChoice(): VNode {
  const said = words.value;
  const { maze } = settings.value;
  const use = (bytes: Uint8Array<ArrayBuffer>): Promise<void> => {
    setMaze(bytes);
    return start();
  };
  const paste = async (): Promise<unknown> => {
    const old = new TextDecoder().decode(project.value.files.get("maze"));
    const text = await askForText(said.pasteMaze, {
      text: old.includes("\0") ? "" : old,
      isLong: true,
      hint: "#######\n....#.#\n#.#...#\n#.#.#..\n#######",
    });
    return text && use(inUtf8(text));
  };
  const open = async (): Promise<void> => {
    const [[path, file]] = await pick("file");
    checkLimits([[path, file.size]]);
    await use(new Uint8Array(await file.arrayBuffer()));
  };

  return (
    <Choice label={said.maze}>
      <fieldset class="segments" aria-label={said.maze}>
        <Button
          label={said.listingsMaze}
          isPressed={maze === "listing"}
          action={() => chooseAndRestart({ maze: "listing", seed: 1 })}
        />
        <Button
          label={said.randomMaze}
          isPressed={maze === "random"}
          action={() =>
            chooseAndRestart({ maze: "random", seed: 2 + Math.floor(Math.random() * 99_998) })
          }
        />
        <Button label={said.pasteMaze} isPressed={maze === "own"} action={paste} />
        <Button label={said.openMaze} action={open} />
      </fieldset>
    </Choice>
  );
}

function Panel(): VNode {
  // The stack grows and shrinks, so all that stays comes first.
  const rows = run.value?.panel.value ?? [];
  const keys = rows.filter(({ role }) => role === "Key");
  const others = rows.filter(({ role, text }) => role !== "Key" && (role === "Stack" || text));
  return (
    <>
      {keys.length > 0 && (
        <ul id="legend">
          {keys.map(({ swatches, text }) => (
            <li key={text}>
              {swatches.map((swatch, index) => (
                <Swatch key={index} swatch={swatch} />
              ))}
              {text}
            </li>
          ))}
        </ul>
      )}
      <div id="panel">
        {others.map((row, index) => (
          <Row key={index} row={row} />
        ))}
      </div>
    </>
  );
}

function Swatch({ swatch }: { swatch: Sample }): VNode {
  return (
    <i class={`swatch ${swatch.pattern.toLowerCase()}`} style={{ color: COLORS[swatch.color] }} />
  );
}

function Row({ row: { role, text, calls, count } }: { row: PanelRow }): VNode {
  if (role === "Heading") return <h3>{text}</h3>;
  if (role === "Text") return <p>{text}</p>;
  return (
    <ol class="stack">
      {calls.map((call, index) => (
        <li key={index}>{call}</li>
      ))}
      {count > calls.length && <li class="quiet">{words.value.moreCalls(count - calls.length)}</li>}
    </ol>
  );
}
