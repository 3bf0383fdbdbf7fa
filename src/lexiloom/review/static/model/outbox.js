// Decisions on their way to the disk. They are sent one at a time, in order, and none is dropped unasked.
import { call, Refused, Unreachable } from "./server.js";
import { changed, state } from "./state.js";
import { receive } from "./sync.js";

const RETRY_AFTER = 1000; // ms
const latest = new Map();
let timer;

/**
 * Save a decision. `parameters` is called when its turn comes, and returns null if there is nothing to send. If the
 * server has a question, nothing more is sent until `confirm` has given the person's answer.
 * The promise gives the server's `action` and the `entry` that it is about, or a `refusal`, or `isGivenUp`.
 */
export function save({ label, name, parameters, confirm, numbers = [] }) {
  const { promise: done, resolve: finish } = Promise.withResolvers();
  const [{ project }, { edition }] = [state.overview, state.list];
  const ticket = { label, name, parameters, confirm, project, edition, done, finish, revision: Infinity };
  for (const number of numbers) latest.set(number, ticket);
  if (state.unsaved.push(ticket) === 1) send();
  changed();
  return done;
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
  if (state.failure && !state.unsaved[0].isUnderWay) finishFirst({ isGivenUp: true });
}

async function send() {
  const ticket = state.unsaved[0];
  clearTimeout(timer);
  ticket.isUnderWay = true;
  try {
    finishFirst(await exchange(ticket));
  } catch (error) {
    if (error instanceof Refused) return finishFirst({ refusal: error.message });
    ticket.isUnderWay = false;
    state.failure = error;
    if (error instanceof Unreachable) timer = setTimeout(retry, RETRY_AFTER);
    changed();
  }
}

async function exchange(ticket) {
  const parameters = ticket.parameters();
  if (!parameters) return { isGivenUp: true };
  const answer = await call(ticket.name, { project: ticket.project, ...parameters, ...ticket.confirmation });
  if (!answer.question) {
    receive(answer.overview);
    return answer;
  }
  state.failure = null;
  changed();
  if (!(await ticket.confirm(answer.question))) return { isGivenUp: true };
  ticket.confirmation = { confirmed: true };
  return exchange(ticket);
}

function finishFirst(outcome) {
  const ticket = state.unsaved.shift();
  ticket.revision = outcome.action ? state.overview.termbase.revision : -1;
  state.failure = null;
  ticket.finish(outcome);
  if (state.unsaved.length) send();
  changed();
}

addEventListener("beforeunload", (event) => {
  if (state.unsaved.length) event.preventDefault();
});
