// Text in a language, marked so that the browser picks its glyphs, direction and voice.
import { element } from "./dom.js";

const NAMES = new Intl.DisplayNames("en", { type: "language" });
const directions = new Map();

export const languageName = (tag) => NAMES.of(tag);

export const languageNames = (tags) => new Intl.ListFormat("en").format(tags.map(languageName));

/** The language decides, since an Arabic sentence may well begin with a Latin name. */
export function direction(tag) {
  if (!directions.has(tag)) {
    const locale = tag && new Intl.Locale(tag).maximize();
    directions.set(tag, (locale.getTextInfo?.() ?? locale.textInfo)?.direction ?? "auto");
  }
  return directions.get(tag);
}

export const inLanguage = (selector, tag, ...children) =>
  element(selector, { lang: tag || null, dir: direction(tag) }, ...children);
