// The PC's screen at 4:3, or three of them.

import type { TargetedPointerEvent, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../language";
import { project } from "../state/project";
import type { Lane } from "../state/run";
import { phase, run, send, start } from "../state/running";
import { download } from "../state/sharing";
import { giveKeyboardTo, isFullScreen, pointedPixel } from "../state/view";
import { Keyboard, Pads } from "./keyboard";
import { Painter, sideBySide } from "./painter";
import { Button } from "./parts";

interface LockingNavigator {
  keyboard?: { lock?: () => Promise<void> };
}

/** A phone's browser may have no full screen, so the stage first fills the page. */
export function setFullScreen(isFull: boolean): void {
  isFullScreen.value = isFull;
  document.onfullscreenchange = (): void => {
    if (!document.fullscreenElement) isFullScreen.value = false;
  };
  if (!isFull) {
    if (document.fullscreenElement) void document.exitFullscreen();
    return;
  }

  // With the lock a game gets its Esc, and holding that key leaves.
  const lock = (): unknown => (navigator as LockingNavigator).keyboard?.lock?.();
  document.documentElement
    .requestFullscreen?.()
    .then(lock)
    .catch(() => {});
  giveKeyboardTo("screen");
}

export function savePng(): void {
  const pictures = run.value?.lanes.map((lane) => lane.picture.value).filter((one) => !!one) ?? [];
  if (pictures.length === 0) return;
  sideBySide(pictures).toBlob((png) => png && download(`${project.value.name}.png`, png));
}

export function Stage(): VNode {
  const lanes = run.value?.lanes ?? [null];
  return (
    <section
      id="stage"
      aria-label={words.value.screen}
      class={run.value?.status.value?.uses_mouse ? "mouse" : undefined}
    >
      <div class="monitors">
        {lanes.map((lane, index) => (
          <Monitor key={lanes.length - index} lane={lane} hasCaption={lanes.length > 1} />
        ))}
        {phase.value === null && (
          <Button label={words.value.start} icon="run" class="start" action={() => start()} />
        )}
      </div>
      <Keyboard />
      <Pads />
      <ScreenText />
    </section>
  );
}

function Monitor({ lane, hasCaption }: { lane: Lane | null; hasCaption: boolean }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const painter = new Painter(canvas.current as HTMLCanvasElement);
    const unsubscribe = lane?.picture.subscribe((picture) => painter.show(picture));
    return () => {
      unsubscribe?.();
      painter.end();
    };
  }, [lane]);

  const point = ({
    clientX,
    clientY,
    buttons,
    currentTarget,
  }: TargetedPointerEvent<HTMLCanvasElement>): void => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const within = (share: number): number => Math.max(0, Math.min(0.9999, share));
    const [x, y] = [within((clientX - left) / width), within((clientY - top) / height)];
    if (run.value?.status.value?.uses_mouse) send({ mouse: { x, y, buttons: buttons & 7 } });

    const size = lane?.picture.value?.body;
    const isGraphics = size?.text === null;
    pointedPixel.value = isGraphics
      ? [Math.floor(x * size.width), Math.floor(y * size.height)]
      : null;
  };

  return (
    <figure class="monitor">
      <canvas
        ref={canvas}
        id={lane === run.value?.leader || !lane ? "picture" : undefined}
        role="img"
        aria-label={words.value.programsScreen}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          point(event);
        }}
        onPointerMove={point}
        onPointerUp={point}
        onPointerLeave={() => {
          pointedPixel.value = null;
        }}
        onMouseDown={(event) => {
          event.preventDefault();
          giveKeyboardTo("screen");
        }}
        onContextMenu={(event) => run.value?.status.value?.uses_mouse && event.preventDefault()}
      />
      {lane && hasCaption && (
        <figcaption>
          <Figures lane={lane} />
        </figcaption>
      )}
    </figure>
  );
}

export function Figures({ lane }: { lane: Lane }): VNode | null {
  const [figures, ending] = [lane.figures.value, lane.ending.value];
  if (!figures) return null;
  const took = ending && !ending.was_stopped && words.value.took(ending.seconds);
  return (
    <span class="figures">
      <b>{lane.adapter.toUpperCase()}</b>{" "}
      {words.value.figures(figures.width, figures.height, figures.colors)}
      <br />
      {[figures.remark, took].filter(Boolean).join(" · ")}
    </span>
  );
}

/** For a screen reader, which also says the question that the program waits at. */
function ScreenText(): VNode {
  const text = run.value?.leader.picture.value?.body.text ?? "";
  return (
    <>
      <section class="unseen" aria-label={words.value.screenText}>
        <pre id="screen-text">{text}</pre>
      </section>
      <p class="unseen" aria-live="polite">
        {phase.value === "waiting" && text.trimEnd().split("\n").at(-1)}
      </p>
    </>
  );
}
