// The controls for how a project runs.

import { ADAPTERS, ALPHABETS } from "../engine/protocol";
import { words } from "../words";
import { oneOf } from "../work/parcel";
import { CYCLES, type Settings, SPEEDS } from "../work/project";
import { byId, fillSelect } from "./dom";

export class SettingsView {
  private readonly speed = byId<HTMLSelectElement>("speed");
  private readonly cycles = byId<HTMLSelectElement>("cycles");
  private readonly alphabet = byId<HTMLSelectElement>("alphabet");
  private readonly checks = byId<HTMLInputElement>("checks");

  constructor(change: (settings: Partial<Settings>) => void) {
    for (const mode of ADAPTERS) byId(mode).onclick = (): void => change({ mode });
    this.speed.onchange = (): void => change({ speed: Number(this.speed.value) });
    this.cycles.onchange = (): void => change({ cycles: Number(this.cycles.value) });
    this.alphabet.onchange = (): void =>
      change({ alphabet: oneOf(ALPHABETS, this.alphabet.value, null) });
    this.checks.onchange = (): void => change({ checks: this.checks.checked });
  }

  show({ mode, speed, cycles, alphabet, checks }: Settings): void {
    for (const adapter of ADAPTERS) byId(adapter).ariaPressed = `${adapter === mode}`;
    fillSelect(
      this.speed,
      SPEEDS.map((one) => [`${one}`, `${one}×`]),
      `${speed}`,
    );
    fillSelect(
      this.cycles,
      CYCLES.map((one) => [`${one}`, one ? words.cycles(one) : words.usual]),
      `${cycles}`,
    );
    const pages = ALPHABETS.map((one): [string, string] => [one, `${one} ${words.alphabets[one]}`]);
    fillSelect(this.alphabet, [["", words.usual], ...pages], alphabet ?? "");
    this.checks.checked = checks;
  }
}
