// Moving through screens, entries and their variants, and selecting.
import { markJump } from "../model/address.js";
import { load, moveTo, reveal } from "../model/listing.js";
import { activeLanguage, mark, markedVariant } from "../model/marks.js";
import { currentNumber, isByCost, shownTargets, state } from "../model/state.js";
import { speak } from "../views/frame/notice.js";
import { percent } from "../views/parts/dom.js";
import { languageName } from "../views/parts/languages.js";
import { currentEntry } from "./deciding.js";

export async function showView(view) {
  if (view !== state.list.filter.view) await load({ ...state.list.filter, view });
  state.screen = "entries";
}

export const switchView = () =>
  showView(isByCost() || state.screen !== "entries" || !shownTargets().length ? "" : "inconsistencies");

export async function showEntry(key) {
  await reveal(key);
  state.screen = "entries";
  markJump();
}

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
  mark(activeLanguage(entry), null); // to pass through a language picks nothing in it
  mark(language, variant.term.text, true);
  speak(`${languageName(language)}: ${variant.term.text}, ${percent(variant.term.confidence)}, ${variant.term.status}`);
}

export async function nextLanguage() {
  const entry = await currentEntry();
  if (!entry || !shownTargets().length) return;
  const targets = shownTargets();
  state.language = targets[(targets.indexOf(activeLanguage(entry)) + 1) % targets.length];
  speak(languageName(state.language));
}
