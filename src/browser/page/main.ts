// The playground starts here.

import { connectButtons, connectKeys, connectWindow } from "./commands";
import { Engine } from "./engine/engine";
import { Shelf } from "./shelf";
import { tell } from "./views/dialogs";
import { byId, translate } from "./views/dom";
import { words } from "./words";
import { unpack } from "./work/packing";

async function start(): Promise<void> {
  translate();
  const code = await unpack(byId("engine").textContent, Number.POSITIVE_INFINITY);
  const engine = new Engine(await WebAssembly.compile(await new Response(code).arrayBuffer()));

  const shelf = new Shelf(engine);
  connectButtons(shelf, engine);
  connectKeys(shelf);
  connectWindow(shelf);
  await shelf.openAddress();
}

start().catch((error: unknown) => tell(words.cannotStart(String(error))));
