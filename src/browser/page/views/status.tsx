// What is happening, or how it ended, said once.

import type { ComponentChildren, VNode } from "preact";
import type { Note, Problem, Remedy } from "../engine/protocol";
import { words } from "../language";
import { checked } from "../state/checking";
import { convert } from "../state/files";
import { changeSettings, project, settings } from "../state/project";
import {
  can,
  compileError,
  currentPlace,
  currentState,
  ending,
  isDebugged,
  isLive,
  isStale,
  phase,
  progress,
  run,
  send,
  showPlace,
  start,
} from "../state/running";
import { isFullScreen, isMuted, isPlayView, pointedPixel } from "../state/view";
import { Button } from "./parts";
import { savePng, setFullScreen } from "./screen";
import { toggleSource } from "./toolbar";

function headline(): string {
  const said = words.value;
  if (phase.value === "running") return said.running;
  if (phase.value === "waiting") return said.waiting;
  if (phase.value === "paused") {
    const line = currentPlace.value ? `, ${said.atLine(currentPlace.value.line)}` : "";
    return isDebugged.value ? said.atStep(progress.value?.step ?? 0) + line : said.paused;
  }

  if (phase.value === null || (compileError.value && isStale.value)) return said.ready;
  if (compileError.value) return said.doesNotCompile;
  return ending.value && !ending.value.was_stopped
    ? said.exitCode(ending.value.code)
    : said.stopped;
}

export function StatusBar({ children }: { children: ComponentChildren }): VNode {
  const said = words.value;
  const status = run.value?.status.value;
  const hint = isLive.value && status?.slowdown ? said.slowdowns[status.slowdown] : status?.hint;
  const hasFailed = !!ending.value?.code || (!!compileError.value && !isStale.value);
  const isPlaying = isPlayView.value || isFullScreen.value;

  return (
    <footer>
      <Notes />
      <div class="status">
        <p>
          <b id="headline" role="status" class={hasFailed ? "failed" : undefined}>
            {headline()}
          </b>{" "}
          <span id="hint">{hint}</span>
        </p>
        <Pixel />
        {children}
        {!isPlaying && !project.value.port && (
          <Button
            label={said.source}
            icon="source"
            showsLabel={!settings.value.showsSource}
            isPressed={settings.value.showsSource}
            action={toggleSource}
            class="source-switch"
          />
        )}
        <Button
          label={said.sound}
          icon={isMuted.value ? "muted" : "sound"}
          isPressed={!isMuted.value}
          action={() => {
            isMuted.value = !isMuted.value;
          }}
        />
        {!isPlaying && <Button label={said.png} icon="picture" keys="Alt-F12" action={savePng} />}
        <Button
          label={said.full}
          icon="full"
          keys="Alt-F11"
          isPressed={isFullScreen.value}
          action={() => setFullScreen(!isFullScreen.value)}
        />
      </div>
    </footer>
  );
}

function Pixel(): VNode {
  const [x, y] = pointedPixel.value ?? [];
  return <span id="pixel">{x !== undefined && `x ${x}  y ${y}`}</span>;
}

function Notes(): VNode {
  const said = words.value;
  const isSourceHidden = isPlayView.value || isFullScreen.value || !settings.value.showsSource;
  const error = isStale.value
    ? null
    : (ending.value?.error ?? (isSourceHidden ? compileError.value : null));
  const notes = [checked.value?.note, ...(ending.value?.notes ?? [])].filter((note) => !!note);
  const { oldAnswer = "" } = progress.value ?? {};
  const remark = run.value?.failure.value || currentState.value?.remark;

  return (
    <ul id="notes" aria-live="polite">
      {isStale.value && can.value.stop && (
        <li>
          {said.runIsOld} <Button label={said.restart} action={() => start()} />
        </li>
      )}
      {oldAnswer.trim() && (
        <li>
          {said.answeredBefore}{" "}
          <Button
            label={oldAnswer.trim()}
            class="answer"
            action={() => send({ text: oldAnswer })}
          />
        </li>
      )}
      {remark && <li class="error">{remark}</li>}
      {error && <Failure problem={error} />}
      {notes.map((note) => (
        <Advice key={note.text} note={note} />
      ))}
    </ul>
  );
}

function Failure({ problem: { place, cause } }: { problem: Problem }): VNode {
  const where = `${place.path}, ${words.value.atLine(place.line)}`;
  return (
    <li class="error">
      {cause} <Button label={where} isEnabled={!isPlayView.value} action={() => showPlace(place)} />
    </li>
  );
}

function Advice({ note }: { note: Note }): VNode {
  const button = ({ alphabet, sample, path }: Remedy): VNode =>
    path === null ? (
      <Button
        label={`${sample} (${alphabet})`}
        isPressed={settings.value.alphabet === alphabet}
        action={() => changeSettings({ alphabet })}
      />
    ) : (
      <Button label={words.value.convertFile(path)} action={() => convert(path)} />
    );
  return (
    <li>
      {note.text} {note.remedies.map(button)}
    </li>
  );
}
