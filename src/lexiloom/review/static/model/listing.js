// The list, and the cursor in it.
import { details, rows } from "./entries.js";
import { isIdle } from "./queue.js";
import { request } from "./server.js";
import { allTargets, changed, currentNumber, isByCost, shownTargets, state } from "./state.js";

/** The entry that the cursor was on when each list was left. A search always starts at its best match. */
const bookmarks = new Map();
const nameOf = ({ edition, filter }) => JSON.stringify([edition, ...Object.entries(filter).sort()]);

/** Put a filter as the server takes it. */
export function filterParameters(filter) {
  const [least, most] = (filter.confidence || "0-1").split("-").map(Number);
  return {
    search: filter.search,
    status: filter.status,
    language: allTargets().includes(filter.language) ? filter.language : "",
    class_name: filter.class,
    least,
    most,
    inconsistent: Boolean(filter.inconsistent),
    new: Boolean(filter.new),
    by_cost: filter.view === "inconsistencies",
    synonyms: filter.view === "synonyms",
    names: filter.view === "names",
  };
}

/** Return the list for a filter, and the number of the entry `keep`, which is in it whatever the filter says. */
async function fetchList(filter, keep = "") {
  const wanted = filterParameters(filter);
  const { language } = wanted;
  const { headers, body } = await request("select", { wanted, keep });
  const { kept, ...version } = JSON.parse(headers.get("Lexiloom-List"));
  const targets = language ? [language] : allTargets();
  return { list: { ...version, filter: { ...filter, language }, targets, numbers: new Int32Array(body) }, kept };
}

function install(list, kept) {
  if (list.edition !== state.list.edition) state.selection = new Set();
  if (list.edition !== state.list.edition || list.filter.language !== state.list.filter.language) {
    rows.clear();
    details.clear();
  }
  if (!state.list.filter.search) bookmarks.set(nameOf(state.list), currentNumber());
  state.list = kept === null ? list : { ...list, revision: -1, open: null }; // the kept entry may be settled
  moveTo(list.numbers.indexOf(kept ?? bookmarks.get(nameOf(list))));
}

/** Fetch the list for a filter, and tell whether it has the entry `keep`, where the cursor then goes. */
export async function load(filter, keep = "") {
  const { list, kept } = await fetchList(filter, keep);
  install(list, kept);
  return kept !== null;
}

const isSameLayout = (list, edition, layout) => list.edition === edition && list.layout === layout;

/** Tell whether the termbase was rebuilt since the list was fetched, or entries have come or gone. */
export const isStale = () =>
  state.list.edition !== state.overview.edition || state.list.layout < state.overview.termbase.layout;

export async function refresh() {
  if (isStale()) await reveal();
}

/**
 * Go to an entry, or stay on the current one, and bring in the entries that have come to pass the filter.
 * If there are none, the decided entries keep their places.
 */
export async function reveal(key = null) {
  const { marks, language, cursor, list: old } = state;
  const [number, current] = [currentNumber(), rows.peek(currentNumber())?.key];
  let { list, kept } = await fetchList(old.filter, key ?? current);
  if (kept === null && key) ({ list, kept } = await fetchList(old.filter, current));
  const listed = new Set(old.numbers);
  const isKnown = isSameLayout(old, list.edition, list.layout) && list.numbers.every((other) => listed.has(other));
  install(isKnown ? old : list, kept);
  if (kept === null && cursor >= 0) {
    state.cursor = -1; // a key meant for the entry that has gone must not hit another
    const next = old.edition === list.edition ? state.list.numbers.indexOf(old.numbers[cursor + 1]) : -1;
    state.resumeAt = next < 0 ? cursor : next;
  } else if ((!key || kept === number) && shownTargets().includes(language)) {
    Object.assign(state, { marks, language });
  }
}

/** An inconsistency that is settled leaves the list, as soon as the cursor is no longer on it. */
export function dropSettled() {
  const { list, overview } = state;
  if (!isByCost() || !isIdle() || isStale()) return;
  if (list.revision < overview.termbase.revision) {
    list.revision = overview.termbase.revision;
    list.open = null;
    fetchList(list.filter).then(
      ({ list: now }) => {
        if (isSameLayout(list, now.edition, now.layout) && now.revision >= list.revision)
          list.open = new Set(now.numbers);
        changed();
      },
      () => (list.revision = -1),
    );
  }
  if (!list.open) return;
  const current = currentNumber();
  list.numbers = list.numbers.filter((number) => number === current || list.open.has(number));
  state.cursor = list.numbers.indexOf(current);
}

/** Move the current entry to just before another, so that after it the work goes on there. */
export function putBefore(number) {
  const { numbers } = state.list;
  const [from, to, moved] = [state.cursor, numbers.indexOf(number) - 1, currentNumber()];
  if (from < 0 || to <= from) return;
  numbers.copyWithin(from, from + 1, to + 1)[to] = moved;
  moveTo(to);
}

export function moveTo(place) {
  state.cursor = Math.min(Math.max(place, 0), state.list.numbers.length - 1);
  state.marks = {};
  if (isByCost() || !shownTargets().includes(state.language)) state.language = "";
  changed();
}
