// The page's sentences, in the browser's language unless the address has `lang=en` or `lang=es`.

import { english } from "./english";
import { spanish } from "./spanish";

const asked = new URLSearchParams(location.hash.slice(1)).get("lang") ?? navigator.language;

export const words = asked.toLowerCase().startsWith("es") ? spanish : english;
