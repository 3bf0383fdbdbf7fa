// Going to a screen, a place on one, an entry or a project. Each is a step for Back.
import { showEntry } from "../commands/moving.js";
import { markJump } from "../model/address.js";
import { load } from "../model/listing.js";
import { enqueue } from "../model/queue.js";
import { changed, state } from "../model/state.js";

/** Show a screen at a place, which is an object of strings. Without one, the screen is as it was left. */
export function showScreen(screen, place = state.places[screen] ?? {}) {
  state.screen = screen;
  state.places = { ...state.places, [screen]: place };
  markJump();
  changed();
}

/** Change some of the current screen's place. An empty value leaves it. With `isStep: false`, Back passes over this. */
export function go(changes, { isStep = true } = {}) {
  state.places = { ...state.places, [state.screen]: { ...state.places[state.screen], ...changes } };
  if (isStep) markJump();
  changed();
}

/** Show an entry, given by its key or its term, on the review screen. */
export const openEntry = (key) => enqueue(() => showEntry(key));

/** Show the review screen with a filter, such as `{status: "candidate", language: "de"}`. */
export function openList(filter) {
  const none = Object.fromEntries(Object.keys(state.list.filter).map((name) => [name, ""]));
  enqueue(async () => {
    await load({ ...none, ...filter });
    state.screen = "entries";
  });
}

/** The page holds one project, so another is a new page. */
export const projectAddress = (project, place = { screen: "overview" }) =>
  `?${new URLSearchParams({ project })}#${new URLSearchParams(place)}`;
