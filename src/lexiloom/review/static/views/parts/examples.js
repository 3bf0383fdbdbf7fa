// Segments of the memory, with a term highlighted.
import { sourceLanguage, state } from "../../model/state.js";
import { element, number } from "./dom.js";
import { inLanguage } from "./languages.js";

const CONTEXT = 220; // characters on each side of a quoted term

/** Leave out the folder in which the project keeps a dropped file, or else the one that all the files are in. */
export const shortPath = (path) =>
  path.match(/^inputs[/\\]\d{4}-[\d -]+[/\\](?:set \d+[/\\])?(.*)/)?.[1] ??
  path.slice(state.overview.termbase.folder.length);

export function makeExample({ source, target, file, line, label }, language) {
  const name = file && element("bdi", {}, shortPath(file));
  const place = line ? [name, `${file ? ", line" : "segment"} ${number(line)}`] : name;
  return element(
    "figure",
    {},
    quote(source, sourceLanguage()),
    language && language !== sourceLanguage() && quote(target, language),
    element("figcaption", { title: file }, place, label && [" (", element("bdi", {}, label), ")"]),
  );
}

/** The offsets count code points, which strings here do not. */
function quote({ text, start, end }, tag) {
  const points = [...text];
  const piece = (from, to) => points.slice(Math.max(from, 0), to).join("");
  const before = (start > CONTEXT ? "…" : "") + piece(start - CONTEXT, start);
  const after = piece(end, end + CONTEXT) + (points.length > end + CONTEXT ? "…" : "");
  return inLanguage("p", tag, before, end > start && element("mark", {}, piece(start, end)), after);
}
