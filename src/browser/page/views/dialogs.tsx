// What interrupts the page: a question, the settings, a link, the stored work, and Help.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ALPHABETS, LANGUAGES, type Pc } from "../engine/protocol";
import { ALL_WORDS, chosenLanguage, language, words } from "../language";
import { type Entry, entries } from "../project/database";
import { SPEEDS } from "../project/project";
import { viewChoices } from "../state/address";
import { openStored, removeStored, renameStored } from "../state/opening";
import { changeSettings, project, saveSoon, settings } from "../state/project";
import { choosePc, isLive, start } from "../state/running";
import { dialog, type Question } from "../state/view";
import { Help } from "./help";
import { focusScreen } from "./keyboard";
import { Button, Check, Select } from "./parts";

const CYCLES = [0, 100, 200, 400, 800, 1500, 3000, 10_000, 20_000, 50_000, 100_000, 300_000];

export function closeDialog(): void {
  dialog.value = null;
}

export function Dialogs(): VNode | null {
  const shown = dialog.value;
  switch (shown?.kind) {
    case "question":
      return <Asking key={shown} question={shown.question} />;
    case "settings":
      return <SettingsDialog />;
    case "link":
      return <Link address={shown.address} />;
    case "work":
      return <StoredWork />;
    case "help":
      return (
        <Frame title={words.value.help} class="help">
          <Help search={shown.search} />
        </Frame>
      );
    default:
      return null;
  }
}

function Frame({
  title,
  children,
  ...rest
}: {
  title: string;
  class?: string;
  children: ComponentChildren;
}): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opened = element.current;
    opened?.showModal();
    opened?.querySelector<HTMLInputElement>("input[type=text]")?.select();
    return () => {
      opened?.close();
      if (isLive.value && !document.activeElement?.closest(".cm-editor")) focusScreen();
    };
  }, []);

  return (
    <dialog ref={element} class={rest.class} aria-label={title} onCancel={closeDialog}>
      <h2>{title}</h2>
      {children}
      <Button label={words.value.close} icon="close" class="plain corner" action={closeDialog} />
    </dialog>
  );
}

function Asking({ question: { title, field, choices, answer } }: { question: Question }): VNode {
  const text = useSignal(field?.text ?? "");
  const give = (value: unknown): void => {
    answer(value);
    closeDialog();
  };
  // Whatever takes the dialog away, the question is answered.
  useEffect(() => () => answer(undefined), [answer]);

  const common = {
    "aria-label": title,
    placeholder: field?.hint,
    spellcheck: false,
    value: text.value,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }): void => {
      text.value = currentTarget.value;
    },
  };
  return (
    <Frame title={title}>
      {field ? (
        <form
          class={field.isLong ? undefined : "row"}
          onSubmit={(event) => {
            event.preventDefault();
            give(text.value);
          }}
        >
          {field.isLong ? (
            <textarea {...common} rows={14} wrap="off" />
          ) : (
            <input {...common} type="text" autocapitalize="off" />
          )}
          <button type="submit" class="main">
            {words.value.ok}
          </button>
        </form>
      ) : (
        <div class="choices">
          {choices.map(({ label, value }) => (
            <Button key={label} label={label} action={() => give(value)} />
          ))}
        </div>
      )}
    </Frame>
  );
}

function SettingsDialog(): VNode {
  const said = words.value;
  const { speed, pc, alphabet, checks } = settings.value;
  const isPascal = !project.value.port;

  const nameOfPc = ({ cycles, only_drawing }: Pc): string =>
    cycles === 0 ? said.usual : only_drawing ? said.drawingCycles(cycles) : said.cycles(cycles);
  const listed = CYCLES.map((cycles): Pc => ({ cycles, only_drawing: false }));
  const pcs = [
    ...listed,
    ...listed.filter(({ cycles }) => cycles > 3000).map((one) => ({ ...one, only_drawing: true })),
  ];
  const current = pcs.find((one) => nameOfPc(one) === nameOfPc(pc)) ?? pc;

  const chooseLanguage = (code: (typeof LANGUAGES)[number]): unknown => {
    chosenLanguage.value = code;
    // A port's panel comes from its run.
    return !isPascal && start();
  };
  return (
    <Frame title={said.settings} class="settings">
      <Select
        label={said.speed}
        options={SPEEDS}
        value={speed}
        nameOf={(one) => `${one}×`}
        choose={(speed) => changeSettings({ speed })}
      />
      <Select
        label={said.pc}
        options={[...new Set([...pcs, current])]}
        value={current}
        nameOf={nameOfPc}
        choose={choosePc}
      />
      {isPascal && (
        <Select
          label={said.alphabet}
          options={[null, ...ALPHABETS]}
          value={alphabet}
          nameOf={(one) => (one ? `${one} ${said.alphabets[one]}` : said.automatic)}
          choose={(alphabet) => changeSettings({ alphabet })}
        />
      )}
      <Select
        label={said.language}
        options={LANGUAGES}
        value={language.value}
        nameOf={(code) => ALL_WORDS[code].ownName}
        choose={chooseLanguage}
      />
      {isPascal && (
        <Check label={said.checks} value={checks} choose={(checks) => changeSettings({ checks })} />
      )}
      {isPascal && <small>{said.aboutChecks}</small>}
    </Frame>
  );
}

function Link({ address }: { address: string }): VNode {
  const said = words.value;
  const field = useRef<HTMLInputElement>(null);
  const text = useSignal([address, ...viewChoices(false)].join("&"));
  const outcome = useSignal("");

  // On plain http there is no clipboard, but the old way still copies what is selected.
  const copy = async (wanted: string): Promise<void> => {
    text.value = wanted;
    if (field.current) field.current.value = wanted;
    field.current?.select();
    const isCopied = await (navigator.clipboard?.writeText(wanted).then(
      () => true,
      () => false,
    ) ?? false);
    outcome.value = isCopied || document.execCommand("copy") ? said.copied : said.copyByHand;
  };
  const source = [address, ...viewChoices(true)]
    .join("&")
    .replaceAll("&", "&amp;")
    .replaceAll('"', "%22");
  const iframe = `<iframe src="${source}" width="640" height="516" allow="fullscreen; autoplay"></iframe>`;

  return (
    <Frame title={said.link}>
      <div class="row">
        <input ref={field} type="text" readOnly aria-label={said.link} value={text.value} />
        <Button
          label={said.copy}
          class="main"
          action={() => copy([address, ...viewChoices(false)].join("&"))}
        />
        <Button label={said.copyIframe} action={() => copy(iframe)} />
      </div>
      <p role="status">{outcome.value}</p>
      <p>{location.protocol === "file:" ? said.linkIsLocal : said.linkHasAll}</p>
    </Frame>
  );
}

function StoredWork(): VNode {
  const said = words.value;
  const all = useSignal<Entry[] | null>(null);
  useEffect(() => {
    void saveSoon()
      .then(entries)
      .catch(() => [])
      .then((found) => {
        all.value = found;
      });
  }, [all]);

  const closing = (action: () => unknown) => (): unknown => {
    closeDialog();
    return action();
  };
  return (
    <Frame title={said.myWork}>
      {all.value?.length === 0 && <p>{said.noWork}</p>}
      <ul class="rows">
        {all.value?.map((entry) => (
          <li key={entry.id}>
            <Button
              label={entry.name}
              class="name"
              action={closing(() => openStored(entry.id, "wait"))}
            />
            <small>{new Date(entry.changed).toLocaleString(language.value)}</small>
            <Button label={said.rename} action={() => renameStored(entry)} />
            <Button label={said.remove} action={() => removeStored(entry)} />
          </li>
        ))}
      </ul>
    </Frame>
  );
}
