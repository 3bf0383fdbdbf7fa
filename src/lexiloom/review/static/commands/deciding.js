// What every decision goes through.
import { details, keysOf } from "../model/entries.js";
import { reveal } from "../model/listing.js";
import { allSaved, save } from "../model/outbox.js";
import { dropWaiting, enqueue } from "../model/queue.js";
import { currentNumber, selectionTakesKeys, state } from "../model/state.js";
import { remember } from "../model/steps.js";
import { notify, warn } from "../views/frame/notice.js";
import { ask } from "../views/parts/dialog.js";
import { sentence } from "../views/parts/dom.js";
import { Form } from "../views/parts/form.js";

/** A button says whether it is for the "entry" or the "selection". A key leaves it open. */
export const isForSelection = (scope) => (scope ? scope === "selection" : selectionTakesKeys());

/** Return the numbers and keys of the entries that a command is for, and a name for them. */
export async function chosenEntries(scope) {
  const isSelection = isForSelection(scope);
  const numbers = isSelection ? [...state.selection] : state.cursor < 0 ? [] : [currentNumber()];
  if (!numbers.length) return warn("Go to an entry first.");
  return { numbers, isSelection, ...(await keysOf(numbers)) };
}

/** Return the current entry with every decision made so far. */
export async function currentEntry() {
  await allSaved();
  return (state.cursor >= 0 && (await details.fresh(currentNumber()))) || warn("Go to an entry first.");
}

/**
 * Send an edit to the server, and say what it has saved. `label` stands for the edit until then.
 * `yes` is what the button says that agrees, should the server ask first.
 */
export function decide(label, edit, parameters, { language = state.list.filter.language, ...options } = {}) {
  const numbers = state.screen === "entries" ? [currentNumber()] : [];
  return record(label, "decide", { edit, arguments: parameters, language }, { numbers, ...options });
}

/** Make a call that decides: one that takes `project`, and answers with `ProjectCalls.saved`. It can be undone. */
export async function record(label, name, parameters, { numbers = [], yes = "Go on", form } = {}) {
  const outcome = await save({
    label,
    name,
    numbers,
    parameters: () => parameters,
    confirm: (question) => confirm(question, yes, form),
  });
  if (outcome.action) {
    remember(outcome.action);
    notify(`Saved: ${outcome.action.description}`);
  } else if (outcome.refusal && !form) {
    state.alarm = `“${label}” was not saved: ${sentence(outcome.refusal)}`;
  } else {
    warn(`${outcome.overview ? "Nothing to change" : "Not saved"}: ${label}`);
  }
  return outcome;
}

async function confirm({ text, entry }, yes, form) {
  if (form) dropWaiting();
  const answer = ask(sentence(text), yes);
  // After a form, no other command runs meanwhile, so the list is free to show the entry that is in the way.
  if (form && entry) await reveal(entry).catch(() => {});
  return answer;
}

/** Open a form at once, so that it gets the very next key. `task` fills it in and acts on it when its turn comes. */
export function withForm(description, task) {
  const form = new Form(description);
  enqueue(() => task(form), { abandon: form.close });
  return form;
}

/** Act on a form's values. If `act` gives a `refusal`, the form comes back with it. */
export async function whenSubmitted(form, act) {
  while (await form.isSubmitted()) {
    const outcome = await act(form.values());
    if (!outcome?.refusal) {
      if (!outcome?.isGivenUp) form.forgetDraft();
      return outcome;
    }
    const lost = dropWaiting() ? ". The keys pressed since then were not carried out" : "";
    form.reopen(outcome.refusal + lost);
  }
}

/** Go to the entry that an outcome is about. */
export async function follow(outcome) {
  if (outcome?.entry) await reveal(outcome.entry);
}
