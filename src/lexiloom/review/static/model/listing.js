// The list, and the cursor in it.
import { details, rows } from "./entries.js";
import { request } from "./server.js";
import { allTargets, changed, currentNumber, entryCount, shownTargets, state } from "./state.js";

/** The entry that the cursor was on when each list was left. A search always starts at its best match. */
const bookmarks = new Map();
const nameOf = ({ edition, filter }) => JSON.stringify([edition, ...Object.entries(filter).sort()]);

/** Fetch the list for a filter, and tell whether it has the entry of the term `keep`, where the cursor then goes. */
export async function load(filter, keep = "") {
  const language = allTargets().includes(filter.language) ? filter.language : "";
  const [least, most] = (filter.confidence || "0-1").split("-").map(Number);
  const total = entryCount();
  const { headers, body } = await request("select", {
    search: filter.search,
    status: filter.status,
    language,
    class_name: filter.class,
    least,
    most,
    inconsistent: Boolean(filter.inconsistent),
    new: Boolean(filter.new),
    by_cost: filter.view === "inconsistencies",
    keep,
  });
  const edition = headers.get("Lexiloom-Edition");
  if (edition !== state.list.edition) state.selection = new Set();
  if (edition !== state.list.edition || language !== state.list.filter.language) {
    rows.clear();
    details.clear();
  }
  if (!state.list.filter.search) bookmarks.set(nameOf(state.list), currentNumber());
  const [numbers, targets] = [new Int32Array(body), language ? [language] : allTargets()];
  state.list = { filter: { ...filter, language }, targets, edition, total, numbers };
  const place = numbers.indexOf(Number(headers.get("Lexiloom-Kept")));
  moveTo(place < 0 ? numbers.indexOf(bookmarks.get(nameOf(state.list))) : place);
  return place >= 0;
}

/** Tell whether the termbase was rebuilt since the list was fetched, or entries have come or gone. */
export const isStale = () => state.list.edition !== state.overview.edition || state.list.total !== entryCount();

export async function refresh() {
  if (!isStale()) return;
  const { mark, cursor, list } = state;
  const term = rows.peek(currentNumber())?.head.text;
  if (await load(state.list.filter, term)) {
    if (shownTargets().includes(mark.language)) state.mark = mark;
  } else if (cursor >= 0) {
    state.cursor = -1; // a key meant for the entry that has gone must not hit another
    const next = list.edition === state.list.edition ? state.list.numbers.indexOf(list.numbers[cursor + 1]) : -1;
    state.resumeAt = next < 0 ? cursor : next;
  }
  changed();
}

/** Move the current entry to just before another, so that after it the work goes on there. */
export function putBefore(number) {
  const { numbers } = state.list;
  const [from, to, moved] = [state.cursor, numbers.indexOf(number) - 1, currentNumber()];
  if (to <= from) return;
  numbers.copyWithin(from, from + 1, to + 1)[to] = moved;
  moveTo(to);
}

export function moveTo(place) {
  state.cursor = Math.min(Math.max(place, 0), state.list.numbers.length - 1);
  const targets = shownTargets();
  state.mark = { language: targets.includes(state.mark.language) ? state.mark.language : targets[0], text: null };
  changed();
}
