// Finding and making elements. Text only ever enters as text nodes, so none can become HTML.

import { language, words } from "../words";

type Child = Node | string;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function button(label: string, action: () => void, className = ""): HTMLButtonElement {
  const element = make("button", className, label);
  element.type = "button";
  element.onclick = action;
  return element;
}

export function fillSelect(
  select: HTMLSelectElement,
  options: [value: string, label: string][],
  chosen: string,
): void {
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
}

export function download(name: string, contents: BlobPart): void {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Gives the page's own elements the words that their `data-word` and `data-label` name. */
export function translate(): void {
  const labels: Record<string, string> = words.labels;
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll<HTMLElement>("[data-word]")) {
    element.textContent = labels[element.dataset.word ?? ""];
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.ariaLabel = labels[element.dataset.label ?? ""];
  }
}
