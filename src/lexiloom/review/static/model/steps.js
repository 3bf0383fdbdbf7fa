// This tab's actions, for Undo and Redo. They outlast a reload.
import { state } from "./state.js";

const KEPT = 500;
let held = null;

const storageKey = () => `steps ${state.overview.project}`;

/** Return the actions to `undo` and to `redo`, the next one last. */
export const steps = () => (held ??= JSON.parse(sessionStorage.getItem(storageKey())) ?? { undo: [], redo: [] });

/** Make an action the next to "undo" or to "redo". Without a direction, it is forgotten. */
export function place({ id, description }, direction = null) {
  const others = (actions) => actions.filter((action) => action.id !== id).slice(-KEPT);
  held = { undo: others(steps().undo), redo: others(steps().redo) };
  held[direction]?.push({ id, description });
  sessionStorage.setItem(storageKey(), JSON.stringify(held));
}

/** Note a new action, after which there is nothing to redo. */
export function remember(action) {
  steps().redo = [];
  place(action, "undo");
}
