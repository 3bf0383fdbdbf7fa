// Segments with words marked in them. Offsets count code points, which strings here do not.
import { number } from "../views/parts/dom.js";
import { html } from "./html.js";
import { Text } from "./parts.js";

/** Cut a text at its marks, `[start, end, ...]` in order and apart. `draw` gets the text of each, and the mark. */
export function cutAt(text, marks, draw) {
  const points = [...text];
  const piece = (from, to) => points.slice(from, to).join("");
  const marked = marks.map((mark, i) => [piece(marks[i - 1]?.[1] ?? 0, mark[0]), draw(piece(mark[0], mark[1]), mark)]);
  return [marked, piece(marks.at(-1)?.[1] ?? 0)];
}

/** A `Passage` of passages.py. */
export const Passage = ({ language, passage: { text, marks }, tone = "", ...rest }) =>
  html`<${Text} as="p" language=${language} ...${rest}>
    ${cutAt(text, marks, (words) => html`<mark class=${tone}>${words}</mark>`)}
  <//>`;

/** Two passages side by side, and where they are from. */
export function SideBySide({ file, line, label, children }) {
  const place = [file, line > 0 && `${file ? "line" : "segment"} ${number(line)}`].filter(Boolean).join(", ");
  return html`<figure class="pair">
    ${children}
    <figcaption><bdi>${place}</bdi>${label && html` · <bdi>${label}</bdi>`}</figcaption>
  </figure>`;
}

/** Return the words that are selected within one of the elements that match, if they are few enough for a term. */
export function selectedWords(selector) {
  const selection = getSelection();
  const holders = [selection.anchorNode, selection.focusNode].map((node) =>
    (node instanceof Element ? node : node?.parentElement)?.closest(selector),
  );
  const text = String(selection).replace(/^[\s"“”„«».,;:!?]+|[\s"“”„«».,;:!?]+$/g, "");
  return holders[0] && holders[0] === holders[1] && text.length <= 100 ? text : "";
}
