// The filter and the current entry live in the address, so that a reload or a bookmark comes back to them.
import { rows } from "./entries.js";
import { currentNumber, state } from "./state.js";

const FILTERS = ["view", "search", "status", "language", "class", "confidence", "inconsistent", "new"];
const STATUSES = ["candidate", "accepted", "rejected", "forbidden"];
const DELAY = 150; // ms; browsers limit how often the address may change
let timer;

export function readAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const filter = Object.fromEntries(FILTERS.map((name) => [name, parameters.get(name) ?? ""]));
  if (!STATUSES.includes(filter.status)) filter.status = "";
  if (!/^[01](\.\d+)?-[01](\.\d+)?$/.test(filter.confidence)) filter.confidence = "";
  return { filter, term: parameters.get("term") ?? "" };
}

export function writeAddress() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const place = { ...state.list.filter, term: rows.peek(currentNumber())?.head.text };
    const hash = `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
    if (hash !== location.hash) history.replaceState(null, "", hash);
  }, DELAY);
}
