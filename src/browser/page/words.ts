// The page's sentences, in the browser's language unless the address has `lang=en` or `lang=es`.

import { english } from "../../language/english/page";
import { spanish } from "../../language/spanish/page";
import { LANGUAGES, type Language } from "./engine/protocol";

const ALL: Record<Language, typeof english> = { en: english, es: spanish };

const asked = new URLSearchParams(location.hash.slice(1)).get("lang") ?? navigator.language;

export const language = LANGUAGES.find((code) => asked.toLowerCase().startsWith(code)) ?? "en";
export const words = ALL[language];
