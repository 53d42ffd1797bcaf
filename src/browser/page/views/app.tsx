// The whole page.

import { type Signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { words } from "../language";
import { cannotStore, home, project, settings } from "../state/project";
import { saveZip } from "../state/sharing";
import {
  isFullScreen,
  isPlayView,
  message,
  pane,
  screenShare,
  side,
  sourceShare,
} from "../state/view";
import { Dialogs } from "./dialogs";
import { Source } from "./files";
import { Panes } from "./panes";
import { Button, Segments } from "./parts";
import { Port } from "./port";
import { Stage } from "./screen";
import { StatusBar } from "./status";
import { PlayBar, Toolbar } from "./toolbar";

const LEAST_SHARE = 0.15;

export function App(): VNode | null {
  const isPlaying = isPlayView.value || isFullScreen.value;
  const { port } = project.value;
  const { mode, showsSource } = settings.value;
  const hasSide = !isPlaying && (port !== null || showsSource);
  const share = sourceShare.value ?? (port && mode !== "all" ? 0.27 : 0.46);
  if (!home.value.id) return null;

  const classes = [
    isPlaying && "playing",
    hasSide && "with-side",
    port && "port",
    mode === "all" && "all",
    pane.value && "with-pane",
  ];
  return (
    <div
      class={`page ${classes.filter(Boolean).join(" ")}`}
      data-side={hasSide && !port ? side.value : "screen"}
      style={{
        "--source-share": `${100 * share}%`,
        "--screen-share": `${100 * screenShare.value}%`,
      }}
    >
      {!isPlaying && <Toolbar />}
      <Messages />
      {hasSide && !port && (
        <nav class="sides">
          <Segments
            label={words.value.show}
            options={["source", "screen"] as const}
            value={side.value}
            nameOf={(one) => words.value[one]}
            choose={(one) => {
              side.value = one;
            }}
          />
        </nav>
      )}
      <main id="main">
        {hasSide && (port ? <Port port={port} /> : <Source />)}
        {hasSide && <Divider way="across" share={sourceShare} value={share} />}
        <Stage />
        {hasSide && <Divider way="down" share={screenShare} value={screenShare.value} />}
        {hasSide && <Panes />}
      </main>
      <StatusBar>{isPlaying && <PlayBar />}</StatusBar>
      <Dialogs />
    </div>
  );
}

function Messages(): VNode {
  const { text, action } = message.value ?? {};
  const dismiss = (): void => {
    message.value = null;
  };
  const perform = (): unknown => {
    dismiss();
    return action?.perform();
  };
  return (
    <div role="alert">
      {text && (
        <p id="message" class="banner">
          <span id="message-text">{text}</span>
          {action && <Button label={action.label} action={perform} />}
          <Button label={words.value.close} icon="close" class="plain" action={dismiss} />
        </p>
      )}
      {cannotStore.value && !isPlayView.value && (
        <p id="unstored" class="banner">
          <span>{words.value.unstored}</span>
          <Button label={words.value.zip} action={saveZip} />
        </p>
      )}
    </div>
  );
}

interface DividerProps {
  way: "across" | "down";
  share: Signal<number | null>;
  value: number;
}

function Divider({ way, share, value }: DividerProps): VNode {
  const isHeld = useSignal(false);
  const moveTo = (wanted: number): void => {
    share.value = Math.max(LEAST_SHARE, Math.min(1 - LEAST_SHARE, wanted));
  };
  const drag = ({ clientX, clientY, currentTarget }: PointerEvent): void => {
    const whole = (currentTarget as HTMLElement).parentElement?.getBoundingClientRect();
    if (!whole || !isHeld.value) return;
    moveTo(
      way === "across"
        ? (clientX - whole.left) / whole.width
        : (clientY - whole.top) / whole.height,
    );
  };

  return (
    <hr
      class={`divider ${way}`}
      tabIndex={0}
      aria-label={words.value.divider}
      aria-orientation={way === "across" ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(100 * value)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        isHeld.value = true;
      }}
      onLostPointerCapture={() => {
        isHeld.value = false;
      }}
      onPointerMove={drag}
      onKeyDown={({ key }) =>
        moveTo(
          value +
            ({ ArrowLeft: -0.03, ArrowUp: -0.03, ArrowRight: 0.03, ArrowDown: 0.03 }[key] ?? 0),
        )
      }
    />
  );
}
