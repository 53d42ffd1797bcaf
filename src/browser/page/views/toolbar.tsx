// The bar at the top, and the quiet one that takes its place when only the screen shows.

import type { VNode } from "preact";
import { PORTS } from "../engine/protocol";
import { words } from "../language";
import { type Example, PASCAL_EXAMPLES } from "../project/examples";
import { pick } from "../project/importing";
import { MODES } from "../project/project";
import { renameProject } from "../state/files";
import { openChosen, openExample, openNew } from "../state/opening";
import { changeSettings, project, settings } from "../state/project";
import {
  can,
  chooseAndRestart,
  hasSteps,
  pause,
  phase,
  runOrGoOn,
  start,
  step,
  stepBack,
  stop,
} from "../state/running";
import { savePage, saveZip, shareLink } from "../state/sharing";
import { type Dialog, dialog, isPlayView, side } from "../state/view";
import { Button, Menu, Segments } from "./parts";
import { setFullScreen } from "./screen";

function shower(shown: Dialog): () => void {
  return () => {
    dialog.value = shown;
  };
}

export function showHelp(search = ""): void {
  dialog.value = { kind: "help", search };
}

export async function openFromDisk(what: "files" | "folder"): Promise<void> {
  await openChosen(await pick(what));
}

export function Toolbar(): VNode {
  const said = words.value;
  return (
    <header>
      <h1>
        retro<b>bgi</b>
      </h1>
      <Button
        label={project.value.name}
        class="name"
        isEnabled={!project.value.port}
        action={renameProject}
        keys={said.rename}
      />
      <nav aria-label={said.project}>
        <Button label={said.new} action={openNew} />
        <Menu label={said.open}>
          <Button label={said.openFiles} keys="F3" action={() => openFromDisk("files")} />
          <Button label={said.openFolder} action={() => openFromDisk("folder")} />
          <Button label={said.myWork} action={shower({ kind: "work" })} />
        </Menu>
        <Menu label={said.examplesMenu}>
          <ExampleList title={said.ports} examples={PORTS} />
          <ExampleList title={said.inPascal} examples={PASCAL_EXAMPLES} />
        </Menu>
      </nav>
      <div class="controls">
        <RunButtons />
        <Segments
          label={said.adapter}
          options={MODES}
          value={settings.value.mode}
          nameOf={(mode) => (mode === "all" ? said.all : mode.toUpperCase())}
          choose={(mode) => chooseAndRestart({ mode })}
        />
      </div>
      <nav class="last" aria-label={said.share}>
        <Menu label={said.share} class="to-left">
          <Button label={said.link} action={shareLink} />
          <Button label={said.savePage} action={() => savePage("full")} />
          <Button label={said.savePlayPage} action={() => savePage("play")} />
          {!project.value.port && <Button label={said.zip} keys="F2" action={saveZip} />}
        </Menu>
        <Button label={said.settings} icon="settings" action={shower({ kind: "settings" })} />
        <Button label={said.help} icon="help" keys="F1" action={() => showHelp()} />
      </nav>
    </header>
  );
}

function ExampleList({ title, examples }: { title: string; examples: readonly Example[] }): VNode {
  return (
    <>
      <small>{title}</small>
      {examples.map((example) => (
        <Button
          key={example}
          label={words.value.examples[example]}
          action={() => openExample(example)}
        />
      ))}
    </>
  );
}

function RunButtons(): VNode {
  const said = words.value;
  const { port } = project.value;
  const showsSteps = hasSteps.value && (port !== null || settings.value.showsSource);
  return (
    <>
      <div class="group">
        <Button
          label={phase.value === "paused" ? said.goOn : said.run}
          icon="run"
          showsLabel
          class="main"
          keys="Ctrl-F9"
          action={() => runOrGoOn()}
        />
        <Button label={said.pause} icon="pause" isEnabled={can.value.pause} action={pause} />
        <Button
          label={said.stop}
          icon="stop"
          keys="Ctrl-F2"
          isEnabled={can.value.stop}
          action={stop}
        />
      </div>
      {showsSteps && (
        <div class="group">
          <Button
            label={said.back}
            icon="back"
            keys="Shift-F7"
            isEnabled={can.value.back}
            action={stepBack}
          />
          <Button
            label={port ? said.forward : said.in}
            icon={port ? "over" : "in"}
            keys="F7"
            isEnabled={can.value.step}
            action={() => step("In")}
          />
          {!port && (
            <Button
              label={said.over}
              icon="over"
              keys="F8"
              isEnabled={can.value.step}
              action={() => step("Over")}
            />
          )}
          {!port && (
            <Button
              label={said.out}
              icon="out"
              keys="Shift-F8"
              isEnabled={can.value.out}
              action={() => step("Out")}
            />
          )}
        </div>
      )}
    </>
  );
}

export function toggleSource(): void {
  const showsSource = !settings.value.showsSource;
  changeSettings({ showsSource });
  side.value = showsSource ? "source" : "screen";
}

export function PlayBar(): VNode {
  const openSource = (): void => {
    isPlayView.value = false;
    setFullScreen(false);
    if (!settings.value.showsSource && !project.value.port) toggleSource();
  };
  return (
    <>
      {phase.value === "paused" && (
        <Button label={words.value.goOn} icon="run" action={() => runOrGoOn()} />
      )}
      <Button
        label={can.value.stop ? words.value.restart : words.value.run}
        icon="restart"
        action={() => start()}
      />
      <Button label={words.value.openSource} icon="source" action={openSource} />
    </>
  );
}
