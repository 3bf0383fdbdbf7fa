// Commands run one after another, each on the state that the one before it left, however fast they are typed.
import { changed, state } from "./state.js";

const waiting = [];
let isRunning = false;

/**
 * Add a task. It replaces the last waiting one if both are of the same `kind`, as with letters of a search.
 * `abandon` is called if it fails, or if it is dropped because one before it did.
 */
export function enqueue(task, { kind = null, abandon = null } = {}) {
  if (kind && waiting.at(-1)?.kind === kind) waiting.pop();
  waiting.push({ task, kind, abandon });
  if (!isRunning) run();
  changed();
}

async function run() {
  isRunning = true;
  while (waiting.length) {
    const next = waiting.shift();
    try {
      await next.task();
    } catch (error) {
      waiting.unshift(next);
      const lost = dropWaiting();
      const what = lost > 1 ? `${lost} commands were` : "command was";
      if (lost) state.alarm = `The last ${what} not carried out: ${error.message}.`;
    }
    changed();
  }
  isRunning = false;
}

/** Drop the commands that were typed for a screen that never came, and count them. */
export function dropWaiting() {
  const lost = waiting.splice(0).filter(({ kind }) => kind !== "refresh");
  for (const { abandon } of lost) abandon?.();
  return lost.length;
}

export const isIdle = () => !isRunning;
