// Commands run one after another, each on the state that the one before it left, however fast they are typed.
import { changed, state } from "./state.js";

let waiting = [];
let isRunning = false;

/** Add a task. It replaces the last waiting one if both are of the same `kind`, as with letters of a search. */
export function enqueue(task, kind = null) {
  if (kind && waiting.at(-1)?.kind === kind) waiting.pop();
  waiting.push({ task, kind });
  if (!isRunning) run();
  changed();
}

async function run() {
  isRunning = true;
  while (waiting.length) {
    const { task, kind } = waiting.shift();
    try {
      await task();
    } catch (error) {
      // The keys that follow were typed for a screen that never came.
      const later = waiting.filter((other) => other.kind !== "refresh").length;
      waiting = [];
      if (kind !== "refresh" || later) {
        state.alarm = `The last ${later ? "few commands were" : "command was"} not carried out: ${error.message}.`;
      }
    }
    changed();
  }
  isRunning = false;
}

export const isIdle = () => !isRunning;
