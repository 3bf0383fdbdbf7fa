// Text in a language, marked so that the browser picks its glyphs, direction and voice.
import { element } from "./dom.js";

const CONTEXT = 220; // characters on each side of a quoted term
const NAMES = new Intl.DisplayNames("en", { type: "language" });
const directions = new Map();

export const languageName = (tag) => NAMES.of(tag);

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

/** Show a segment with its term highlighted. The offsets count code points, which strings here do not. */
export function quote({ text, start, end }, tag) {
  const points = [...text];
  const piece = (from, to) => points.slice(Math.max(from, 0), to).join("");
  const before = (start > CONTEXT ? "…" : "") + piece(start - CONTEXT, start);
  const after = piece(end, end + CONTEXT) + (points.length > end + CONTEXT ? "…" : "");
  return inLanguage("p", tag, before, element("mark", {}, piece(start, end)), after);
}
