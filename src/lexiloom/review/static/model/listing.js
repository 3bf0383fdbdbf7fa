// The list, and the cursor in it.
import { details, rows } from "./entries.js";
import { request } from "./server.js";
import { allTargets, changed, currentNumber, entryCount, shownTargets, state } from "./state.js";

/** Fetch the list for a filter. The cursor goes to the entry of the term `keep`, or else to the top. */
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
  state.list = { filter: { ...filter, language }, edition, total, numbers: new Int32Array(body) };
  const place = state.list.numbers.indexOf(Number(headers.get("Lexiloom-Kept")));
  moveTo(Math.max(place, 0));
  return place >= 0;
}

/** Tell whether the termbase was rebuilt since the list was fetched, or entries have come or gone. */
export const isStale = () => state.list.edition !== state.overview.edition || state.list.total !== entryCount();

export async function refresh() {
  if (!isStale()) return;
  const { mark, cursor } = state;
  const term = rows.peek(currentNumber())?.head.text;
  if (await load(state.list.filter, term)) {
    if (shownTargets().includes(mark.language)) state.mark = mark;
  } else if (cursor >= 0) {
    state.cursor = -1; // a key meant for the entry that has gone must not hit another
  }
  changed();
}

export function moveTo(place) {
  state.cursor = Math.min(Math.max(place, 0), state.list.numbers.length - 1);
  const targets = shownTargets();
  state.mark = { language: targets.includes(state.mark.language) ? state.mark.language : targets[0], text: null };
  changed();
}
