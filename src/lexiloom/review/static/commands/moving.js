// Moving through entries and their variants, and selecting.
import { markedVariant } from "../model/entries.js";
import { moveTo } from "../model/listing.js";
import { currentNumber, shownTargets, state } from "../model/state.js";
import { percent } from "../views/dom.js";
import { languageName } from "../views/languages.js";
import { speak } from "../views/notice.js";
import { currentEntry } from "./deciding.js";

let range = null;

/** Go to a place in the list. With `isExtending`, select all from where that began. */
export function go(place, isExtending = false) {
  const { list, selection, cursor } = state;
  const isGoingOn = range?.list === list && range.selection === selection && range.end === cursor;
  moveTo(place);
  if (!isExtending || state.cursor < 0) {
    range = null;
    return;
  }
  const { start, before } = isGoingOn ? range : { start: Math.max(cursor, 0), before: [...selection] };
  const spanned = list.numbers.slice(Math.min(start, state.cursor), Math.max(start, state.cursor) + 1);
  state.selection = new Set([...before, ...(start <= state.cursor ? spanned : spanned.reverse())]);
  range = { list, start, before, selection: state.selection, end: state.cursor };
}

export function toggleSelected() {
  if (state.cursor < 0) return;
  state.selection = new Set(state.selection);
  if (!state.selection.delete(currentNumber())) state.selection.add(currentNumber());
}

export function select(numbers) {
  state.selection = new Set(numbers);
}

/** Mark the next or the previous variant, going on from one language into the next. */
export async function stepVariant(step) {
  const entry = await currentEntry();
  if (!entry) return;
  const all = Object.entries(entry.variants).flatMap(([language, variants]) => variants.map((v) => [language, v]));
  const place = all.findIndex(([, variant]) => variant === markedVariant(entry));
  const [language, variant] = all[place < 0 ? 0 : place + step] ?? [];
  if (!variant) return;
  state.mark = { language, text: variant.term.text };
  speak(`${languageName(language)}: ${variant.term.text}, ${percent(variant.share)}, ${variant.term.status}`);
}

export function nextLanguage() {
  const targets = shownTargets();
  state.mark = { language: targets[(targets.indexOf(state.mark.language) + 1) % targets.length], text: null };
  speak(languageName(state.mark.language));
}
