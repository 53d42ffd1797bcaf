// What the page offers by itself: the ports, and the programs of `examples/`.

import { PORTS } from "../engine/protocol";
import { words } from "../words";
import { oneOf } from "./parcel";
import { newProject, type Project, typedFile } from "./project";

/** The build puts each example here, by its file's name. */
declare const EXAMPLE_FILES: Record<string, string>;

export const EXAMPLES = [
  "pilas",
  "adivina",
  "buscarutas",
  "snake",
  "fire",
  "koch",
  "hanoi",
  "queens",
  "list",
  "fibonacci",
  "recursivo",
  "hexadecimal",
] as const;
export type Example = (typeof EXAMPLES)[number];

export function exampleProject(example: Example): Project {
  const name = words.examples[example];
  const port = oneOf(PORTS, example, null);
  if (port) return { ...newProject(name, [], {}), port };

  const path = `${example.toUpperCase()}.PAS`;
  const isLesson = example !== "snake" && example !== "fire";
  return newProject(name, [typedFile(path, EXAMPLE_FILES[path])], {
    checks: isLesson,
    showsSource: true,
  });
}

export function firstProgram(): Project {
  const file = typedFile(words.firstFile, words.firstProgram);
  return newProject(words.myProgram, [file], { checks: true, showsSource: true });
}
