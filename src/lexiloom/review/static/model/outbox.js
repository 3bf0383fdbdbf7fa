// Decisions on their way to the disk. They are sent one at a time, in order, and none is dropped unasked.
import { call, Unreachable } from "./server.js";
import { changed, state } from "./state.js";
import { receive } from "./sync.js";

const RETRY_AFTER = 1000; // ms
const latest = new Map();
let timer;

/**
 * Save a decision, and return its ticket. `parameters` is called when its turn comes, and returns null if there is
 * nothing to send. `ticket.done` gives the server's action, or null if there was none or the person gave up.
 */
export function save({ label, name, parameters, numbers = [] }) {
  const { promise: done, resolve: finish } = Promise.withResolvers();
  const [{ project }, { edition }] = [state.overview, state.list];
  const ticket = { label, name, parameters, project, edition, done, finish, revision: Infinity, action: null };
  for (const number of numbers) latest.set(number, ticket);
  if (state.unsaved.push(ticket) === 1) send();
  changed();
  return ticket;
}

/** Wait until the server has confirmed every decision made so far. */
export const allSaved = () => state.unsaved.at(-1)?.done;

/** Tell whether an entry has a decision that its description from this revision does not show yet. */
export function isPending(number, revision) {
  const ticket = latest.get(number);
  return ticket?.edition === state.list.edition && revision < ticket.revision;
}

export function retry() {
  if (state.failure && !state.unsaved[0].isUnderWay) send();
}

export function discardFirst() {
  if (!state.failure || state.unsaved[0].isUnderWay) return;
  state.unsaved[0].revision = -1;
  finishFirst();
}

async function send() {
  const ticket = state.unsaved[0];
  clearTimeout(timer);
  ticket.isUnderWay = true;
  try {
    const parameters = ticket.parameters();
    if (parameters) {
      const { action, overview } = await call(ticket.name, { project: ticket.project, ...parameters });
      ticket.action = action;
      receive(overview);
    }
    ticket.revision = state.overview.termbase.revision;
    finishFirst();
  } catch (error) {
    ticket.isUnderWay = false;
    state.failure = error;
    if (error instanceof Unreachable) timer = setTimeout(retry, RETRY_AFTER);
    changed();
  }
}

function finishFirst() {
  const ticket = state.unsaved.shift();
  state.failure = null;
  ticket.finish(ticket.action);
  if (state.unsaved.length) send();
  changed();
}

addEventListener("beforeunload", (event) => {
  if (state.unsaved.length) event.preventDefault();
});
