// Noticing what other tabs and programs do: their decisions, a rebuild, a restart of the server.
import { isStale, refresh } from "./listing.js";
import { enqueue } from "./queue.js";
import { call, keepProject, Refused, Unreachable } from "./server.js";
import { changed, state } from "./state.js";

const INTERVAL = 1000; // ms
const PREPARE_AFTER = 200; // ms: time for the first screen to have the server to itself
let prepared = "";

/** Fetch the first overview. If the project cannot be opened, the start screen says why. */
export async function openProject() {
  try {
    state.overview = await call("overview");
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    state.refusal = { text: error.message, project: new URLSearchParams(location.search).get("project") };
  }
  keepProject(state.overview?.id ?? "");
}

/** Take in an overview from the server, unless a newer one has overtaken it. */
export function receive(overview) {
  const old = state.overview;
  if (!old) return;
  if (old.project !== overview.project) {
    if (!state.unsaved.length) location.reload(); // its languages have changed
    return;
  }
  if (old.edition !== overview.edition || old.termbase.revision <= overview.termbase.revision) {
    state.overview = overview;
  }
  if (isStale()) enqueue(refresh, { kind: "refresh" });
}

export function follow() {
  document.addEventListener("visibilitychange", poll);
  const loop = async () => {
    await poll();
    setTimeout(loop, INTERVAL);
  };
  setTimeout(loop, PREPARE_AFTER);
}

async function poll() {
  if (document.hidden) return;
  try {
    receive(await call("overview"));
    state.isOnline = true;
    const version = state.overview && `${state.overview.edition} ${state.overview.termbase.revision}`;
    if (version && prepared !== version) {
      prepared = version;
      call("prepare").catch(() => {}); // whatever is not prepared is done when it is needed
    }
  } catch (error) {
    if (state.isOnline && !(error instanceof Unreachable)) state.alarm = `${error.message}.`;
    state.isOnline = false;
  }
  changed();
}
