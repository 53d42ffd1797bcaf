// Asks the engine for the types of its messages, and saves them: protocol.ts ENGINE FILE

import { readFileSync, writeFileSync } from "node:fs";

const [enginePath, typesPath] = process.argv.slice(2);
const unused = (): void => {};
const page = {
  end_turn: unused,
  needs_rest: unused,
  wants_all: unused,
  watched_speed: unused,
  rest: unused,
  report: (address: number, length: number): void =>
    writeFileSync(typesPath, new Uint8Array(engine.memory.buffer, address, length)),
};

const { instance } = await WebAssembly.instantiate(readFileSync(enginePath), { page });
const engine = instance.exports as { memory: WebAssembly.Memory; describe_protocol(): void };
engine.describe_protocol();
