// What stands after `#` in the address. It follows the state, and the state follows it.

import { computed, effect, signal } from "@preact/signals";
import { chosenLanguage, languageOf, words } from "../language";
import { EXAMPLES, exampleProject } from "../project/examples";
import { type Fields, fromPacked, readSettings } from "../project/format";
import { oneOf, type Project, type Settings, USUAL_SETTINGS } from "../project/project";
import { lessonOf } from "../reference/reference";
import { open, openLesson, openNew, openStored, upgraded } from "./opening";
import { type Home, home, project } from "./project";
import { chooseAndRestart } from "./running";
import { attempt, isPlayView, tell } from "./view";

const PORT_CHOICES = ["palette", "maze", "seed", "flood", "diagonal", "strategy"] as const;

/** While the address is being read, it is not written. */
const isFollowing = signal(true);

/** As in `mode=cga&palette=c1`. */
export function choicesOf({ port, settings }: Project): string[] {
  const unusual = PORT_CHOICES.filter((name) => port && settings[name] !== USUAL_SETTINGS[name]);
  return (["mode", ...unusual] as const).map((name) => `${name}=${settings[name]}`);
}

export function viewChoices(isPlay: boolean): string[] {
  return [chosenLanguage.value && `lang=${chosenLanguage.value}`, isPlay && "view=play"].filter(
    (one) => !!one,
  ) as string[];
}

const subject = computed(() =>
  home.value.isKept ? `project=${home.value.id}` : home.value.origin,
);
const fragment = computed(() =>
  [subject.value, ...choicesOf(project.value), ...viewChoices(isPlayView.value)]
    .filter(Boolean)
    .join("&"),
);

/** Each project is a page in the browser's history, so that Back returns to the one before. */
export function keepAddress(): void {
  let shown: Home["first"] | undefined;
  effect(() => {
    const [hash, { first }] = [`#${fragment.value}`, home.value];
    if (isFollowing.value) {
      shown = undefined;
      return;
    }
    if (shown && shown !== first) history.pushState(null, "", hash);
    else if (hash !== location.hash) history.replaceState(null, "", hash);
    shown = first;
  });
  addEventListener("hashchange", () => attempt(followAddress));
}

/** Opens what it names, or else what the page was saved with, or else PILAS. */
export async function followAddress(): Promise<void> {
  const address = new URLSearchParams(location.hash.slice(1));
  const saved = (document.getElementById("saved") as HTMLElement).dataset;
  isFollowing.value = true;
  try {
    chosenLanguage.value = languageOf(address.get("lang")) ?? chosenLanguage.value;
    isPlayView.value =
      (address.get("view") ?? (address.has("mode") ? null : saved.view)) === "play";
    await openAddressed(address, saved);
  } catch (error) {
    await open(exampleProject("pilas"), { origin: "example=pilas" }, "run");
    throw error;
  } finally {
    isFollowing.value = false;
  }
}

function settingsIn(address: URLSearchParams, usual: Settings): Settings {
  const fields: Fields = Object.fromEntries(
    [...address].map(([name, value]) => [name, value.toLowerCase()]),
  );
  const diagonal = address.has("diagonal") ? fields.diagonal !== "false" : undefined;
  return readSettings({ ...fields, pc: usual.pc, seed: Number(fields.seed), diagonal }, usual);
}

async function openAddressed(address: URLSearchParams, saved: DOMStringMap): Promise<unknown> {
  const adjust = (it: Project): Project => {
    const settings = settingsIn(address, it.settings);
    return JSON.stringify(settings) === JSON.stringify(it.settings) ? it : { ...it, settings };
  };
  const [example, link, stored, help] = ["example", "program", "project", "help"].map((key) =>
    address.get(key),
  );

  if (stored === home.value.id) {
    const { pc: _, ...choices } = adjust(project.value).settings;
    return chooseAndRestart(choices);
  }
  if (link !== null)
    return open(
      adjust(await upgraded(await fromPacked(link))),
      { origin: `program=${link}` },
      "run",
    );
  if (stored !== null && (await openStored(stored, "wait", adjust))) return;
  if (address.has("new")) return openNew();
  const lesson = help === null ? undefined : lessonOf(help);
  if (help && lesson) return openLesson(help, lesson);

  if (saved.parcel && example === null) {
    // What a game has saved since is stored under the page's own name.
    const { id = "", parcel } = saved;
    return (
      (await openStored(id, "run", adjust)) ||
      open(adjust(await upgraded(await fromPacked(parcel))), { id }, "run")
    );
  }

  const known = oneOf(EXAMPLES, example, "pilas" as const);
  await open(adjust(exampleProject(known)), { origin: `example=${known}` }, "run");
  if (stored !== null) tell(words.value.notHere);
  if (example !== null && example !== known) tell(words.value.noSuchExample(example));
}
