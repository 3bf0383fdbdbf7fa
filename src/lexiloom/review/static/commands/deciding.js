// What every decision goes through, and taking decisions back.
import { details, termsOf } from "../model/entries.js";
import { load, moveTo } from "../model/listing.js";
import { allSaved, save } from "../model/outbox.js";
import { enqueue, isIdle } from "../model/queue.js";
import { currentNumber, state } from "../model/state.js";
import { count } from "../views/dom.js";
import { openForm } from "../views/form.js";
import { notify } from "../views/notice.js";

const done = [];
const undone = [];
let hasDecided = false;

/** Return the numbers and terms of the selection, or else of the current entry, and a name for them. */
export async function chosenEntries() {
  const numbers = state.selection.size ? [...state.selection] : state.cursor < 0 ? [] : [currentNumber()];
  if (!numbers.length) return notify("Go to an entry first.");
  const terms = await termsOf(numbers);
  return { numbers, terms, name: terms.length === 1 ? terms[0] : count(terms.length, "term") };
}

/** Return the current entry with every decision made so far. */
export async function currentEntry() {
  await allSaved();
  return (state.cursor >= 0 && (await details.fresh(currentNumber()))) || notify("Go to an entry first.");
}

/** Open a form at once, so that it gets the very next key. `task` fills it in and acts on it when its turn comes. */
export function withForm(description, task) {
  const form = openForm(description);
  enqueue(() => task(form), { abandon: form.close });
  return form;
}

/** Send an edit to the server. `term` is where undoing it will take the cursor. */
export function decide(label, edit, parameters, { numbers = [currentNumber()], term = parameters.term } = {}) {
  const { language } = state.list.filter;
  const ticket = save({
    label,
    name: "decide",
    numbers,
    parameters: () => ({ edit, arguments: parameters, language }),
  });
  ticket.done.then((action) => action && notify(`Saved: ${label}`));
  remember({ label, ticket, numbers, term });
  return ticket;
}

/** Make a step the next one to undo. */
export function remember(step) {
  done.push(step);
  undone.length = 0;
  hasDecided = true;
}

/** Show the entry of a term, once the decision that brings it about is saved. */
export async function showWhenSaved(ticket, term) {
  await ticket.done;
  const { cursor } = state;
  if (await load(state.list.filter, term)) return;
  Object.assign(state, { cursor: -1, resumeAt: cursor }); // it was discarded or taken back
}

export function undo() {
  // The form must open before the next key, so this cannot wait in the queue.
  if (!hasDecided && !done.length && isIdle() && state.overview.last_action) undoEarlier(state.overview.last_action);
  else enqueue(() => travel("undo", done, undone));
}

export const redo = () => enqueue(() => travel("redo", undone, done));

async function travel(name, from, to) {
  const step = from.pop();
  if (!step) return notify(`Nothing to ${name} in this tab.`);
  to.push(step);
  const label = `${name === "undo" ? "Undo" : "Redo"}: ${step.label}`;
  const numbers = step.ticket.edition === state.list.edition ? step.numbers : [];
  const parameters = () => step.ticket.action && { action: step.ticket.action.id };
  const ticket = save({ label, name, numbers, parameters });
  ticket.done.then((action) => action && notify(label));
  const place = state.list.numbers.indexOf(numbers[0]);
  if (place < 0 && step.term) await showWhenSaved(ticket, step.term);
  else if (place >= 0 && place !== state.cursor) moveTo(place);
}

/** The last action may be another tab's, or an import, so it is named first. */
function undoEarlier(action) {
  withForm({ title: "Undo the project's last decision?", submit: "Undo", hint: action.description }, async (form) => {
    if (!(await form.isSubmitted)) return;
    await travel("undo", [{ label: action.description, ticket: { action }, numbers: [] }], undone);
  });
}
