// The screen, the filter and the current entry live in the address, for a reload, a bookmark and Back.
import { screenNamed } from "../screens/registry.js";
import { rows } from "./entries.js";
import { currentNumber, state } from "./state.js";

const FILTERS = ["view", "search", "status", "language", "class", "confidence", "inconsistent", "new"];
const STATUSES = ["candidate", "trusted", "accepted", "rejected", "forbidden"];
const DELAY = 150; // ms; browsers limit how often the address may change
let timer;
/** The place that was last drawn. Null: it came from the address, so it is no new step. */
let last = null;
let isJump = false;

export function readAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const filter = Object.fromEntries(FILTERS.map((name) => [name, parameters.get(name) ?? ""]));
  if (!STATUSES.includes(filter.status)) filter.status = "";
  if (!/^[01](\.\d+)?-[01](\.\d+)?$/.test(filter.confidence)) filter.confidence = "";
  const { screen: name, ...place } = Object.fromEntries(parameters);
  const screen = screenNamed(state.overview ? name : "start") ?? screenNamed("entries");
  if (screen.isDrawnByHand) return { screen: screen.name, filter, term: place.term ?? "" };
  return { screen: screen.name, filter: Object.fromEntries(FILTERS.map((name) => [name, ""])), place };
}

/** Run a task that brings the state to where the address already is. */
export async function arriving(task) {
  clearTimeout(timer);
  last = undefined;
  try {
    await task();
  } finally {
    last = null;
  }
}

/** Make the next move a step for Back. Moves by key are too many for that. */
export const markJump = () => (isJump = true);

/** Put a step in the history which Back can use up, so that it closes a dialog and stays on the page. */
export function holdBack() {
  if (last) write(last);
  if (!history.state?.isSpare) history.pushState({ isSpare: true }, "");
}

export function writeAddress() {
  if (last === undefined) return;
  const { isDrawnByHand } = screenNamed(state.screen);
  const place = isDrawnByHand ? placeInList() : { screen: state.screen, ...state.places[state.screen] };
  const isTypingOn = last?.search && place.search;
  const differs = (name) => place[name] !== last[name] && !(name === "search" && isTypingOn);
  const isStep = last && (isJump || ["screen", ...(isDrawnByHand ? FILTERS : [])].some(differs));
  if (isStep && hashOf(place) !== hashOf(last)) {
    write(last);
    history[history.state?.isSpare ? "replaceState" : "pushState"](null, "", hashOf(place));
  }
  [last, isJump] = [place, false];
  clearTimeout(timer);
  timer = setTimeout(write, DELAY, place);
}

function placeInList() {
  const row = rows.peek(currentNumber());
  const screen = state.screen === "entries" ? "" : state.screen;
  return { screen, ...state.list.filter, term: row?.sense > 1 ? row.key : row?.head.text };
}

const hashOf = (place) => `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

function write(place) {
  if (hashOf(place) !== (location.hash || "#")) history.replaceState(history.state, "", hashOf(place));
}
