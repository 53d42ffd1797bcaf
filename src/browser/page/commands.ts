// What each button and each of Turbo Pascal's keys does.

import type { Engine } from "./engine/engine";
import { savePage, saveZip, shareLink } from "./sharing";
import type { Shelf } from "./shelf";
import { ask, tell, tellError } from "./views/dialogs";
import { byId, make } from "./views/dom";
import { words } from "./words";
import { chosenIn, droppedIn } from "./work/importing";

type Command = () => unknown;

function attempt(command: Command): void {
  (async (): Promise<unknown> => command())().catch(tellError);
}

function showHelp(): Promise<unknown> {
  const row = ([keys, meaning]: string[]): HTMLElement =>
    make("tr", "", make("th", "", keys), make("td", "", meaning));
  const licences = make("pre", "", byId("licences").textContent);
  licences.tabIndex = 0;
  return ask(words.labels.help, () => [
    make("p", "", words.introduction),
    make("table", "keys", ...words.keys.map(row)),
    make("details", "", make("summary", "", words.licences), licences),
  ]);
}

export function connectButtons(shelf: Shelf, engine: Engine): void {
  const { bench } = shelf;
  const { desk, screen, speaker, controls } = bench.views;
  const picker = (id: string): HTMLInputElement => byId<HTMLInputElement>(`${id}-picker`);
  const commands: Record<string, Command> = {
    new: () => shelf.openNew(),
    "open-files": () => picker("files").click(),
    "open-folder": () => picker("folder").click(),
    "add-files": () => picker("more").click(),
    "my-work": () => shelf.showStored(),
    link: () => shareLink(bench.work.project),
    "save-page": () => savePage(bench.work.project),
    zip: () => saveZip(bench.work.project, engine),
    rescue: () => saveZip(bench.work.project, engine),
    help: showHelp,
    run: () => bench.run(),
    pause: () => bench.pause(),
    stop: () => bench.stop(),
    back: () => bench.stepBack(),
    in: () => bench.step("In"),
    over: () => bench.step("Over"),
    out: () => bench.step("Out"),
    source: () => desk.showSource(!bench.work.project.settings.showsSource),
    program: () => shelf.changeProgram(),
    png: () => screen.savePng(bench.work.project.name),
    full: () => {
      screen.toggleFull();
      controls.focus();
    },
    sound: () => {
      speaker.isMuted = !speaker.isMuted;
      speaker.silence();
      byId("sound").ariaPressed = `${!speaker.isMuted}`;
    },
    "close-message": () => tell(""),
  };
  for (const [id, command] of Object.entries(commands))
    byId(id).onclick = (): void => attempt(command);

  for (const id of ["files", "folder"]) {
    picker(id).onchange = (): void => attempt(() => shelf.openChosen(chosenIn(picker(id))));
  }
  picker("more").onchange = (): void => attempt(() => shelf.addChosen(chosenIn(picker("more"))));
}

export function connectKeys({ bench }: Shelf): void {
  const { desk, controls } = bench.views;
  const press =
    (id: string): Command =>
    () =>
      byId(id).click();
  const always: Record<string, Command> = {
    "Ctrl-F9": press("run"),
    "Ctrl-F2": press("stop"),
    "Ctrl-F11": () => bench.nudge("speed", -1),
    "Ctrl-F12": () => bench.nudge("speed", 1),
    "Shift-F11": () => bench.nudge("cycles", -1),
    "Shift-F12": () => bench.nudge("cycles", 1),
    "Alt-F11": press("full"),
    "Alt-F12": press("png"),
  };
  const unlessPlaying: Record<string, Command> = {
    "Ctrl-Enter": press("run"),
    F1: press("help"),
    F2: press("zip"),
    F3: press("open-files"),
    F4: () => bench.runToCursor(),
    "Alt-F5": () => (controls.hasFocus ? desk.editor.focus() : controls.focus()),
    F7: press("in"),
    "Shift-F7": press("back"),
    F8: press("over"),
    "Shift-F8": press("out"),
    "Ctrl-F8": () => desk.editor.toggleBreakpoint(),
    F9: () => bench.compile(),
    "Alt-F9": () => bench.compile(),
  };

  const listen = (event: KeyboardEvent): void => {
    const held = [
      (event.ctrlKey || event.metaKey) && "Ctrl",
      event.altKey && "Alt",
      event.shiftKey && "Shift",
    ];
    const name = [...held, event.key].filter(Boolean).join("-");
    const command = always[name] ?? (bench.isPlaying ? undefined : unlessPlaying[name]);
    if (!command || document.querySelector("dialog")) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(command);
  };
  addEventListener("keydown", listen, { capture: true });
}

export function connectWindow(shelf: Shelf): void {
  addEventListener("hashchange", () =>
    attempt(async () => (await shelf.mayLeave()) && shelf.openAddress()),
  );
  addEventListener("focus", () => attempt(() => shelf.catchUp()));
  addEventListener("beforeunload", (event) => {
    if (!shelf.bench.work.isSettled) event.preventDefault();
  });

  addEventListener("dragover", (event) => event.preventDefault());
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const dropped = droppedIn(event.dataTransfer);
    attempt(async () => shelf.openChosen(await dropped));
  };
  addEventListener("drop", drop, { capture: true });
}
