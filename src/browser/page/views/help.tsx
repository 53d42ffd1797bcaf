// The keys, and the reference of the library.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { COLORS, type Declared, FILL_PATTERNS } from "../engine/protocol";
import { explanations, words } from "../language";
import { lessonOf, topicOf } from "../reference/reference";
import { library, loadLibrary } from "../state/checking";
import { openLesson } from "../state/opening";
import { attempt, dialog } from "../state/view";
import { Button } from "./parts";

const MAX_FOUND = 30;
const UNITS = ["System", "Crt", "Graph", "Dos", null];

export function explanationOf({ name, place }: Declared): string {
  const topic = place ? undefined : topicOf(name);
  return topic ? explanations.value[topic] : "";
}

/** The name itself first, then those that start so, then those that mention it. */
function found(search: string): Declared[] {
  const plain = (text: string): string =>
    text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = plain(search.trim());
  const rank = (one: Declared): number => {
    const name = one.name.toLowerCase();
    const isMentioned = wanted.split(" ").every((word) => plain(explanationOf(one)).includes(word));
    return [name === wanted, name.startsWith(wanted), name.includes(wanted), isMentioned].indexOf(
      true,
    );
  };
  const ranked = library.value
    .map((one) => ({ one, rank: rank(one) }))
    .filter(({ rank }) => rank >= 0);
  return ranked.sort((first, second) => first.rank - second.rank).map(({ one }) => one);
}

export function Help({ search: first }: { search: string }): VNode {
  const said = words.value;
  const search = useSignal(first);
  useEffect(() => attempt(loadLibrary), []);
  const results = search.value.trim() ? found(search.value) : null;
  const lookUp = (name: string): void => {
    search.value = name;
  };

  return (
    <>
      <input
        // In a field of the type "search", Esc would empty it and not close the dialog.
        type="text"
        aria-label={said.searchReference}
        placeholder={said.searchReference}
        value={search.value}
        onInput={({ currentTarget }) => lookUp(currentTarget.value)}
      />
      <div class="scrolls">
        {results?.slice(0, MAX_FOUND).map((one) => (
          <Entry key={`${one.unit}.${one.name}`} declared={one} />
        ))}
        {results?.length === 0 && library.value.length > 0 && <p>{said.nothingFound}</p>}
        {results && results.length > MAX_FOUND && (
          <p class="quiet">{said.more(results.length - MAX_FOUND)}</p>
        )}
        {!results && <Overview lookUp={lookUp} />}
      </div>
    </>
  );
}

function Overview({ lookUp }: { lookUp: (name: string) => void }): VNode {
  const said = words.value;
  return (
    <>
      <p>{said.introduction}</p>
      {UNITS.map((unit) => (
        <details key={unit}>
          <summary>{unit ?? said.keywords}</summary>
          <div class="names">
            {library.value
              .filter((one) => one.unit === unit)
              .map(({ name }) => (
                <Button key={name} label={name} class="plain" action={() => lookUp(name)} />
              ))}
          </div>
        </details>
      ))}
      <table class="keys">
        <tbody>
          {said.keys.map(([keys, meaning]) => (
            <tr key={keys}>
              <th>{keys}</th>
              <td>{meaning}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <details>
        <summary>{said.licences}</summary>
        <pre>{document.getElementById("licences")?.textContent}</pre>
      </details>
    </>
  );
}

/** `isBrief` leaves the example's text out. */
export function Entry({ declared, isBrief }: { declared: Declared; isBrief?: boolean }): VNode {
  const { name, heading, unit, place } = declared;
  const lesson = place ? undefined : lessonOf(name);
  const runLesson = (): unknown => {
    dialog.value = null;
    return lesson && openLesson(topicOf(name) ?? name, lesson);
  };

  return (
    <article class="entry">
      <h3>
        <code>{heading || name}</code>{" "}
        <small>{place ? `${place.path}, ${words.value.atLine(place.line)}` : unit}</small>
      </h3>
      {!place && <Sample declared={declared} />}
      {explanationOf(declared) && <p>{explanationOf(declared)}</p>}
      {lesson && !isBrief && <pre>{lesson}</pre>}
      {lesson && <Button label={words.value.runExample} icon="run" showsLabel action={runLesson} />}
    </article>
  );
}

/** The colour that a register of the EGA's gives: two bits for each of red, green and blue. */
function shadeOf(bits: number): string {
  const level = (bit: number): number => 170 * ((bits >> bit) & 1) + 85 * ((bits >> (bit + 3)) & 1);
  return `rgb(${level(2)} ${level(1)} ${level(0)})`;
}

function Sample({ declared: { name, heading } }: { declared: Declared }): VNode | null {
  const [topic, value] = [topicOf(name), Number(heading.split(" = ")[1])];
  if (topic === "Black") return <span class="sample" style={{ background: COLORS[value] }} />;
  if (topic === "EGABlack") return <span class="sample" style={{ background: shadeOf(value) }} />;
  if (topic !== "SolidFill" || !FILL_PATTERNS[value]) return null;

  const dots = [];
  for (let y = 0; y < 16; y++) {
    for (let x = 0; x < 32; x++) {
      if (FILL_PATTERNS[value][8 * (y % 8) + (x % 8)] === "1") dots.push(`M${x} ${y}h1v1h-1z`);
    }
  }
  return (
    <svg class="sample" viewBox="0 0 32 16" aria-hidden="true">
      <path d={dots.join("")} />
    </svg>
  );
}
