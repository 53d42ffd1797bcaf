// What the page offers by itself: the ports, and the programs of `examples/`.

import { PORTS } from "../engine/protocol";
import { words } from "../language";
import { newProject, oneOf, type Project } from "./project";
import { inUtf8 } from "./text";

/** The build puts each example here, by its file's name. */
declare const EXAMPLE_FILES: Record<string, string>;

export const PASCAL_EXAMPLES = ["snake", "fire", "koch", "hanoi", "queens", "list"] as const;
export const EXAMPLES = [...PORTS, ...PASCAL_EXAMPLES];
export type Example = (typeof EXAMPLES)[number];

export function exampleProject(example: Example): Project {
  const name = words.value.examples[example];
  const port = oneOf(PORTS, example, null);
  if (port) return { ...newProject(name, new Map(), {}), port };

  const path = `${example.toUpperCase()}.PAS`;
  const checks = example !== "snake" && example !== "fire";
  return newProject(name, new Map([[path, inUtf8(EXAMPLE_FILES[path])]]), {
    checks,
    showsSource: true,
  });
}

/** One to be written here. */
export function lessonProject(name: string, source: string): Project {
  const files = new Map([[`${name.toUpperCase()}.PAS`, inUtf8(source)]]);
  return newProject(name, files, {
    checks: true,
    showsSource: true,
    alphabet: words.value.firstAlphabet,
  });
}
