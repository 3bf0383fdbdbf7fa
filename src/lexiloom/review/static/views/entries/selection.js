// The bar of what can be done to several entries. It shows the keys while they act on those.
import { rows } from "../../model/entries.js";
import { selectionTakesKeys, sourceLanguage, state } from "../../model/state.js";
import { speak } from "../frame/notice.js";
import { byId, commandButton, element, number, watcher } from "../parts/dom.js";
import { inLanguage } from "../parts/languages.js";

const NAMED = 6;
const differs = watcher();

export function drawSelection() {
  const { selection } = state;
  const bar = byId("selection");
  const takesKeys = selectionTakesKeys();
  byId("entries").classList.toggle("selecting", takesKeys);
  bar.hidden = !selection.size;
  const named = [];
  for (const entryNumber of selection) if (named.push(entryNumber) === NAMED) break;
  if (named.length) rows.want(named);
  const terms = named.map((entryNumber) => rows.peek(entryNumber)?.head.text).filter(Boolean);
  if (!differs(selection, terms.join(), takesKeys) || bar.hidden) return;
  const names = terms.map((term, i) => [i > 0 && ", ", inLanguage("bdi", sourceLanguage(), term)]);
  const size = `${number(selection.size)} selected${takesKeys ? "" : ", out of sight"}`;
  const onSelection = { "data-argument": "selection", "data-shared-key": "" };
  bar.replaceChildren(
    element("p", {}, element("strong", {}, size), " ", names, selection.size > names.length && " …"),
    commandButton("accept", "Accept selected", "A", "primary", onSelection),
    commandButton("reject", "Reject selected", "R", "", onSelection),
    commandButton("untranslatable", "Do not translate", "I", "", onSelection),
    commandButton("reset", "Reset", "C", "", onSelection),
    commandButton("merge", "Merge", "M"),
    commandButton("classify", "Class", "Shift+G", "", onSelection),
    commandButton("grow", "Grow a class", "G", "", onSelection),
    commandButton("none", "Unselect", "Esc"),
  );
  speak(size);
}
