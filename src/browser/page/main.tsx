// The playground starts here. `state/` has all that it knows, and each of `views/` only shows that.

import { effect } from "@preact/signals";
import { render } from "preact";
import { loadEngine } from "./engine/engine";
import { language, words } from "./language";
import { entries } from "./project/database";
import { droppedIn } from "./project/importing";
import { unpack } from "./project/packing";
import { followAddress, keepAddress } from "./state/address";
import { keepChecking } from "./state/checking";
import { catchUp, openDropped } from "./state/opening";
import { cannotStore, forgetRescue, project, rescue, storeRescued } from "./state/project";
import { keepRunInStep } from "./state/running";
import { attempt } from "./state/view";
import { App } from "./views/app";
import { listenForShortcuts } from "./views/shortcuts";

function listenToWindow(): void {
  addEventListener("focus", () => attempt(catchUp));
  addEventListener("pagehide", rescue);
  addEventListener("pageshow", ({ persisted }) => persisted && forgetRescue());
  addEventListener("beforeunload", (event) => {
    if (!rescue()) event.preventDefault();
    forgetRescue();
  });

  addEventListener("dragover", (event) => event.preventDefault());
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const dropped = droppedIn(event.dataTransfer);
    attempt(async () => openDropped(await dropped));
  };
  addEventListener("drop", drop, { capture: true });
}

async function start(app: HTMLElement): Promise<void> {
  const engine = document.getElementById("engine")?.textContent ?? "";
  await loadEngine(await unpack(engine, Number.POSITIVE_INFINITY));
  await storeRescued().catch(() => {});

  effect(() => {
    document.documentElement.lang = language.value;
    document.title = `${project.value.name} - retrobgi`;
  });
  keepAddress();
  keepChecking();
  keepRunInStep();
  listenToWindow();
  listenForShortcuts();

  render(<App />, app);
  attempt(followAddress);
  entries().catch(() => {
    cannotStore.value = true;
  });
}

const app = document.getElementById("app") as HTMLElement;
start(app).catch((error: unknown) => {
  app.textContent = words.value.cannotStart(String(error));
});
