// Taking actions back: this tab's one by one, or any of the project's from the history.
import { reveal } from "../model/listing.js";
import { allSaved, save } from "../model/outbox.js";
import { dropWaiting, enqueue } from "../model/queue.js";
import { call } from "../model/server.js";
import { state } from "../model/state.js";
import { place, steps } from "../model/steps.js";
import { screenNamed } from "../screens/registry.js";
import { openHistory } from "../views/frame/history.js";
import { notify, warn } from "../views/frame/notice.js";
import { ask } from "../views/parts/dialog.js";
import { sentence } from "../views/parts/dom.js";
import { showEntry } from "./moving.js";

const WORDS = { undo: ["Undo", "Undone", "redo"], redo: ["Redo", "Redone", "undo"] };

export async function undo() {
  await allSaved();
  const own = steps().undo.at(-1);
  const action = own ?? state.overview.last_action;
  if (!action) return warn("There is nothing to undo.");
  if (!own) {
    dropWaiting();
    if (!(await ask(`“${action.description}” was not done in this tab. Undo it?`, "Undo"))) return;
  }
  await travel("undo", action);
}

export async function redo() {
  await allSaved();
  const action = steps().redo.at(-1);
  if (action) await travel("redo", action);
  else warn("There is nothing to redo in this tab. The history can redo any action.");
}

/** Undo or redo an action, go to its entry, and tell whether the action is now as asked. */
async function travel(name, action) {
  const [verb, participle, opposite] = WORDS[name];
  const { id, description } = action;
  const outcome = await save({ label: `${verb}: ${description}`, name, parameters: () => ({ id, description }) });
  if (outcome.isGivenUp) return false;
  place(action, outcome.action && opposite);
  if (outcome.refusal) warn(`Not ${participle.toLowerCase()}: ${sentence(outcome.refusal)}`);
  else if (outcome.action) notify(`${participle}: ${description}`);
  else warn(`${participle} already: ${description}`);
  await reveal(screenNamed(state.screen).isDrawnByHand ? outcome.entry : null);
  return !outcome.refusal;
}

/** Give what a task gives, once the commands before it are carried out and saved. */
const inTurn = (task) =>
  new Promise((resolve, reject) =>
    enqueue(async () => (await allSaved(), resolve(await task())), { abandon: () => reject(new Error("try again")) }),
  );

export function showHistory() {
  openHistory({
    fetchPage: (before) => inTurn(() => call("history", { before })),
    async toggle(action) {
      const { undone } = action;
      const isDone = await inTurn(() => travel(undone ? "redo" : "undo", action)).catch(() => false);
      return isDone ? !undone : undone;
    },
    show: ({ id }) =>
      enqueue(async () => {
        const entry = await call("entry_of", { id });
        if (entry) await showEntry(entry);
        else warn("That action has no entry in this termbase now.");
      }),
  });
}
