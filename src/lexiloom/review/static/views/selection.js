// The bar that says that keys now act on several entries.
import { rows } from "../model/entries.js";
import { sourceLanguage, state } from "../model/state.js";
import { byId, commandButton, element, number, watcher } from "./dom.js";
import { inLanguage } from "./languages.js";
import { speak } from "./notice.js";

const NAMED = 6;
const differs = watcher();

export function drawSelection() {
  const { selection } = state;
  if (!differs(selection)) return;
  const bar = byId("selection");
  bar.hidden = !selection.size;
  document.body.classList.toggle("selecting", selection.size > 0);
  if (bar.hidden) return;
  const terms = [...selection].slice(0, NAMED).map((entryNumber) => rows.peek(entryNumber)?.head.text);
  const names = terms.filter(Boolean).map((term, i) => [i > 0 && ", ", inLanguage("bdi", sourceLanguage(), term)]);
  const size = `${number(selection.size)} selected`;
  bar.replaceChildren(
    element("p", {}, element("strong", {}, size), " ", names, selection.size > names.length && " …"),
    commandButton("accept", "Accept", "A", "primary"),
    commandButton("reject", "Reject", "R"),
    commandButton("reset", "Reset", "C"),
    commandButton("untranslatable", "Do not translate", "I"),
    commandButton("merge", "Merge", "M"),
    commandButton("classify", "Grow a class", "G"),
    commandButton("none", "Unselect", "Esc"),
  );
  speak(size);
}
