// The current run, what follows from its phase, and the commands that act on it.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type {
  Breakpoint,
  Checked,
  Input,
  Motion,
  Place,
  ReportOf,
  Stepping,
  Watch,
} from "../engine/protocol";
import { words } from "../language";
import {
  areSameBytes,
  isSource,
  placeToKeep,
  type Settings,
  SPEEDS,
  withFiles,
  withoutFile,
} from "../project/project";
import { takeChecked } from "./checking";
import { change, changeSettings, project, settings } from "./project";
import { Run } from "./run";
import { Speaker } from "./speaker";
import {
  giveKeyboardTo,
  isMuted,
  isPlayView,
  pane,
  placeToShow,
  shownPath,
  side,
  tell,
} from "./view";

/** A plain run that has taken fewer milliseconds than this shows its variables without being asked. */
const CHEAP_WORK = 400;
/** Each request for more of the variables gives so many times more. */
const MORE_ROOM = 8;
const MAX_ROOM = 64;

export const run = signal<Run | null>(null);
export const phase = computed(() => run.value?.phase.value ?? null);
export const progress = computed(() => run.value?.leader.progress.value ?? null);
export const isLive = computed(() => phase.value === "running" || phase.value === "waiting");
export const isDebugged = computed(() => progress.value?.isDebugged ?? false);
export const room = signal(1);
/** What the mouse is over, as one more watch. */
const peeked = signal<string | null>(null);

export const compileError = computed(() =>
  run.value?.checked.value?.problems.find((one) => !one.is_warning),
);
/** Side by side, it is the first that is not 0. */
export const ending = computed(() => {
  const all =
    phase.value === "ended" ? (run.value?.lanes.map((lane) => lane.ending.value) ?? []) : [];
  return all.find((one) => one?.code) ?? all.at(-1) ?? null;
});

/** Whether the run is of a text that has been edited since, or of other settings. */
export const isStale = computed(() => {
  const began = run.value?.project;
  if (!began) return false;
  const now = project.value;
  const isEdited = (path: string): boolean =>
    !areSameBytes(began.files.get(path), now.files.get(path));
  return (
    !!run.value?.checked.value?.paths.some(isEdited) ||
    began.settings.alphabet !== now.settings.alphabet ||
    began.settings.checks !== now.settings.checks
  );
});

/** The state, while the run is still at its step. */
export const currentState = computed(() => {
  const state = run.value?.state.value;
  return state && state.step === progress.value?.step && phase.value !== "running" ? state : null;
});
export const currentPlace = computed(() =>
  isStale.value || phase.value === "ended" ? null : (currentState.value?.place ?? null),
);

export const hasSteps = computed(
  () => project.value.port !== "adivina" && !/\.scene$/i.test(project.value.main),
);
export const can = computed(() => {
  const step = progress.value?.step ?? 0;
  const hasPast = isDebugged.value
    ? step > (phase.value === "paused" ? 1 : 0)
    : !!run.value?.checked.value;
  const isUsable =
    !compileError.value && !run.value?.failure.value && (phase.value !== "ended" || !!ending.value);
  return {
    pause: phase.value === "running",
    stop: phase.value !== null && phase.value !== "ended",
    step: hasSteps.value && phase.value !== "waiting",
    out: hasSteps.value && phase.value === "paused",
    back: hasSteps.value && hasPast && isUsable,
  };
});

const speaker = new Speaker();
/** Counts starts, each of which overtakes one that still waits for the last run to stop. */
let starts = 0;

function stepping(motion: Motion | null, also: Breakpoint[] = [], step = 0): Stepping {
  // The lines of an edited text are not those of the run.
  const { breakpoints } = isStale.value && run.value ? run.value.project : project.value;
  const watches = [...project.value.watches, ...(peeked.value === null ? [] : [peeked.value])];
  return { motion, step, breakpoints: [...breakpoints, ...also], watches, room: room.value };
}

/** Says whether nothing else has been asked for meanwhile. */
export async function dismissRun(): Promise<boolean> {
  const request = ++starts;
  await run.value?.stop();
  if (request !== starts) return false;
  run.value?.abandon();
  run.value = null;
  return true;
}

export async function start(motion: Motion | null = null, also: Breakpoint[] = []): Promise<void> {
  if (!(await dismissRun())) return;
  const { port, breakpoints } = project.value;
  const needsSteps = hasSteps.value && (port !== null || breakpoints.length + also.length > 0);

  batch(() => {
    room.value = 1;
    const listener = { checked: takeProgram, fileChanged: takeFile, sound: play };
    const first = stepping(motion ?? (needsSteps ? "Run" : null), also);
    run.value = new Run(project.value, shownPath.value, first, listener);
    if (motion === null) giveKeyboardTo("screen");
  });
}

/** Goes on from a pause, and else starts afresh. */
export async function runOrGoOn(also: Breakpoint[] = []): Promise<void> {
  if (phase.value !== "paused") return start(null, also);
  const needsSteps = isDebugged.value || also.length > 0;
  if (needsSteps) run.value?.leader.worker.send({ stepping: stepping("Run", also) });
  if (!isDebugged.value || run.value?.leader.phase.value === "ended")
    run.value?.sendToAll({ hold: false });
  giveKeyboardTo("screen");
}

/** With no run to step in, the program starts, and pauses at its first statement. */
export async function step(motion: Motion): Promise<void> {
  if (!(motion === "Out" ? can.value.out : can.value.step)) return;
  if (!can.value.stop) return start("In");
  run.value?.leader.worker.send({ stepping: stepping(project.value.port ? "In" : motion) });
}

export function stepBack(): void {
  if (can.value.back) run.value?.leader.worker.send({ back: stepping(null) });
}

export function goToStep(number: number): void {
  run.value?.leader.worker.send({ stepping: stepping("ToStep", [], number) });
}

export function pause(): void {
  if (!can.value.pause) return;
  if (isDebugged.value && run.value?.leader.phase.value !== "ended") void step("In");
  else run.value?.sendToAll({ hold: true });
}

export function stop(): Promise<void> | undefined {
  return run.value?.stop();
}

/** Has a run that stands still report its variables. */
export function inspect(): void {
  if (can.value.back && !currentState.value)
    run.value?.leader.worker.send({ stepping: stepping(null) });
}

export function showMore(): void {
  room.value = Math.min(MAX_ROOM, room.value * MORE_ROOM);
}

export const canShowMore = computed(() => room.value < MAX_ROOM);

/** The value of an expression at the current step, if there is one. */
export async function peek(text: string): Promise<Watch | undefined> {
  if (phase.value !== "paused" || !currentPlace.value) return undefined;
  peeked.value = text;

  let unsubscribe = (): void => {};
  const watch = await new Promise<Watch | undefined>((resolve) => {
    unsubscribe = currentState.subscribe((state) => {
      const found = state?.watches.find((one) => one.text === text);
      if (found || !state) resolve(found);
    });
  });
  unsubscribe();
  return watch;
}

export function send(input: Input): void {
  if (isLive.value || input.key?.is_down === false) run.value?.sendToAll({ input });
}

export function changeSpeed(by: 1 | -1): void {
  const speed = SPEEDS[SPEEDS.indexOf(settings.value.speed) + by];
  if (speed) changeSettings({ speed });
}

export function choosePc(pc: Settings["pc"]): void {
  changeSettings({ pc });
  run.value?.sendToAll({ input: { pc } });
}

/** For a choice that a run cannot take up in its middle. */
export async function chooseAndRestart(choice: Partial<Settings>): Promise<void> {
  const isSame = Object.entries(choice).every(
    ([name, value]) => settings.value[name as keyof Settings] === value,
  );
  if (isSame) return;
  changeSettings(choice);
  if (project.value.port || can.value.stop) await start();
}

export function showPlace(place: Place): void {
  batch(() => {
    if (!settings.value.showsSource) changeSettings({ showsSource: true });
    shownPath.value = place.path;
    placeToShow.value = { ...place };
    giveKeyboardTo("editor");
  });
}

function takeProgram(result: Checked): void {
  if (result.program !== project.value.main) change({ ...project.value, main: result.program });
  takeChecked(result);
  const error = result.problems.find((problem) => !problem.is_warning);
  if (error && !isPlayView.value) showPlace(error.place);
}

/** What a person wrote is kept, before a program changes it. */
function takeFile({ kind, body: path, bytes }: ReportOf<"File" | "Erased">): void {
  let changed = project.value;
  const old = changed.files.get(path);
  if (kind === "File" && areSameBytes(old, bytes)) return;

  const isWritten =
    changed.typed.includes(path) || (isSource(path) && old === run.value?.project.files.get(path));
  if (old && isWritten) {
    const place = placeToKeep(changed, path);
    changed = withFiles(changed, [[place, old]]);
    tell(words.value.keptOld(path, place));
  }

  changed = { ...changed, typed: changed.typed.filter((one) => one !== path) };
  const erased = changed.files.has(`${path}/`) ? `${path}/` : path;
  change(kind === "File" ? withFiles(changed, [[path, bytes]]) : withoutFile(changed, erased));
}

function play(report: ReportOf<"Sound">): void {
  if (!isMuted.value) speaker.play(report);
}

/** Calls `action` each time that a value has changed, but not for the first. */
function whenChanged<T>(read: () => T, action: (value: T) => void): void {
  const value = computed(read);
  let isFirst = true;
  effect(() => {
    const now = value.value;
    if (!isFirst) untracked(() => action(now));
    isFirst = false;
  });
}

/** All that must follow a change in the run or in the project. */
export function keepRunInStep(): void {
  whenChanged(
    () => settings.value.speed,
    (speed) => run.value?.sendToAll({ speed }),
  );
  whenChanged(
    () =>
      isMuted.value ||
      phase.value === "paused" ||
      phase.value === null ||
      ending.value?.was_stopped,
    (isSilent) => isSilent && speaker.silence(),
  );
  whenChanged(
    () => JSON.stringify(stepping(null)),
    () => {
      const { breakpoints } = stepping(null);
      const hasUse = isDebugged.value
        ? can.value.stop || can.value.back
        : can.value.stop && breakpoints.length > 0;
      if (hasUse && hasSteps.value) run.value?.leader.worker.send({ stepping: stepping(null) });
    },
  );
  whenChanged(() => phase.value, enterPhase);
  whenChanged(
    () => currentPlace.value,
    (place) => {
      if (!place || phase.value !== "paused") return;
      if (!settings.value.showsSource) changeSettings({ showsSource: true });
      shownPath.value = place.path;
      side.value = "source";
      pane.value ??= "variables";
    },
  );
}

function enterPhase(): void {
  if (phase.value === "waiting" && !isStale.value) giveKeyboardTo("screen");
  if (phase.value === "ended" && ending.value?.error && settings.value.showsSource)
    pane.value ??= "variables";

  const standsStill =
    phase.value === "paused" || (phase.value === "ended" && !ending.value?.was_stopped);
  const isCheap = (progress.value?.work ?? 0) < CHEAP_WORK && settings.value.showsSource;
  if (standsStill && isCheap && !isDebugged.value) inspect();
}

/** Shift-F11 and Shift-F12. The engine knows the steps, and the project keeps where they have led. */
export function turnPc(faster: boolean): void {
  const status = run.value?.status;
  if (!isLive.value || !status) return;
  const before = JSON.stringify(status.value?.pc);
  send({ faster });
  const unsubscribe = status.subscribe((now) => {
    if (!now || JSON.stringify(now.pc) === before) return;
    changeSettings({ pc: now.pc });
    unsubscribe();
  });
}
