// The plain controls that the views are made of.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { attempt } from "../state/view";

/** Each is a path in a square of 16. */
const ICONS = {
  run: "M4 2.5v11l9-5.5z",
  pause: "M5 3v10M11 3v10",
  stop: "M4 4h8v8H4z",
  restart: "M3 8a5 5 0 1 0 1.7-3.8M4 1.5v3h3",
  back: "M6 3 2.5 6.5 6 10M3 6.5h6a3.5 3.5 0 0 1 0 7H7",
  in: "M8 1.5v8M4.5 6.5 8 10l3.5-3.5M6.5 14h3",
  over: "M2 9a6 6 0 0 1 11.5-1.5M14 3.5v4.5H9.5M6.5 13h3",
  out: "M8 10.5v-8M4.5 5.5 8 2l3.5 3.5M6.5 14h3",
  settings: "M2 4.5h12M2 11.5h12M6 2v5M10 9v5",
  help: "M5 5.5a3 3 0 1 1 4.5 2.6C8.5 8.7 8 9.2 8 10.5M8 13.5v.1",
  sound: "M2 6v4h2.5L8 13V3L4.5 6zM11 5a4 4 0 0 1 0 6",
  muted: "M2 6v4h2.5L8 13V3L4.5 6zM11 6l4 4M15 6l-4 4",
  picture: "M2 3h12v10H2zM2 11l4-4 3 3 2-2 3 3",
  full: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  source: "M5.5 4 1.5 8l4 4M10.5 4l4 4-4 4",
  plus: "M8 3v10M3 8h10",
  more: "M3 8h.1M8 8h.1M13 8h.1",
  menu: "M2 4h12M2 8h12M2 12h12",
  close: "M4 4l8 8M12 4l-8 8",
  bars: "M3 13V9M8 13V3M13 13V6",
};
type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  label: string;
  action: () => unknown;
  /** With one, the label is only a tip, unless `showsLabel`. */
  icon?: IconName;
  showsLabel?: boolean;
  keys?: string;
  isEnabled?: boolean;
  isPressed?: boolean;
  class?: string;
}

/** A button that is really disabled would drop the keyboard's focus. */
export function Button({
  label,
  action,
  icon,
  showsLabel,
  keys,
  isEnabled = true,
  isPressed,
  ...rest
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={rest.class}
      title={keys ? `${label} (${keys})` : icon && label}
      aria-label={icon && label}
      aria-disabled={isEnabled ? undefined : true}
      aria-pressed={isPressed}
      onClick={() => isEnabled && attempt(action)}
    >
      {icon && <Icon name={icon} />}
      {(!icon || showsLabel) && <span>{label}</span>}
    </button>
  );
}

interface MenuProps {
  label: string;
  icon?: IconName;
  class?: string;
  children: ComponentChildren;
}

export function Menu({ label, icon, children, ...rest }: MenuProps): VNode {
  const isOpen = useSignal(false);
  const whole = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const closeIfOutside = ({ target }: Event): void => {
      if (!whole.current?.contains(target as Node)) isOpen.value = false;
    };
    addEventListener("pointerdown", closeIfOutside);
    addEventListener("focusin", closeIfOutside);
    return () => {
      removeEventListener("pointerdown", closeIfOutside);
      removeEventListener("focusin", closeIfOutside);
    };
  }, [isOpen]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const buttons = [...(whole.current?.querySelectorAll("button") ?? [])];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by)
      buttons
        .at((buttons.indexOf(event.target as HTMLButtonElement) + by) % buttons.length)
        ?.focus();
    if (by) event.preventDefault();
    if (event.key === "Escape") close();
  };
  const close = (): void => {
    if (whole.current?.contains(document.activeElement))
      whole.current.querySelector("button")?.focus();
    isOpen.value = false;
  };

  return (
    <div class={`menu ${rest.class ?? ""}`} ref={whole}>
      <button
        type="button"
        aria-label={label}
        title={icon && label}
        aria-haspopup="true"
        aria-expanded={isOpen.value}
        onKeyDown={onKeyDown}
        onClick={() => {
          isOpen.value = !isOpen.value;
        }}
      >
        {icon ? <Icon name={icon} /> : <span class="opens">{label}</span>}
      </button>
      {isOpen.value && (
        <fieldset class="items" onClick={close} onKeyDown={onKeyDown}>
          {children}
        </fieldset>
      )}
    </div>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly T[];
  nameOf: (option: T) => string;
  choose: (option: T) => unknown;
}

export function Select<T>({ label, value, options, nameOf, choose }: ChoiceProps<T>): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        onChange={({ currentTarget }) =>
          attempt(() => choose(options[currentTarget.selectedIndex]))
        }
      >
        {options.map((option) => (
          <option key={nameOf(option)} selected={option === value}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Segments<T>({ label, value, options, nameOf, choose }: ChoiceProps<T>): VNode {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map((option) => (
        <Button
          key={nameOf(option)}
          label={nameOf(option)}
          isPressed={option === value}
          action={() => choose(option)}
        />
      ))}
    </fieldset>
  );
}

export function Check({
  label,
  value,
  choose,
}: Pick<ChoiceProps<boolean>, "label" | "value" | "choose">): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        onChange={({ currentTarget }) => attempt(() => choose(currentTarget.checked))}
      />
      {label}
    </label>
  );
}
