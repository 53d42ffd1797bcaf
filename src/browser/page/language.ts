// The page's language, and its sentences in that one.

import { computed, signal } from "@preact/signals";
import { english } from "../../language/english/page";
import { englishReference } from "../../language/english/reference";
import { spanish } from "../../language/spanish/page";
import { spanishReference } from "../../language/spanish/reference";
import { LANGUAGES, type Language } from "./engine/protocol";

export const ALL_WORDS: Record<Language, typeof english> = { en: english, es: spanish };
const REFERENCES: Record<Language, typeof englishReference> = {
  en: englishReference,
  es: spanishReference,
};

/** The one that the address or a person has asked for. */
export const chosenLanguage = signal<Language | null>(null);

export function languageOf(code: string | null | undefined): Language | null {
  return LANGUAGES.find((one) => code?.toLowerCase().startsWith(one)) ?? null;
}

export const language = computed(
  () => chosenLanguage.value ?? languageOf(globalThis.navigator?.language) ?? "en",
);
export const words = computed(() => ALL_WORDS[language.value]);
export const explanations = computed(() => REFERENCES[language.value]);
