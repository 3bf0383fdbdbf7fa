// The segments in which forbidden terms occur, in a group for each term.
import { call } from "./server.js";
import { changed, state } from "./state.js";

let requested = "";

const scope = () => ({ language: state.list.filter.language });

/** Fetch the first groups again whenever a decision, a rebuild or the choice of languages may have changed them. */
export function followMending() {
  const version = JSON.stringify([state.overview.edition, state.overview.termbase.revision, scope()]);
  if (version === requested || !state.isOnline) return;
  requested = version;
  state.mending = null;
  const receive = (found) => {
    if (requested === version) state.mending = found;
    changed();
  };
  call("to_mend", scope()).then(receive, (error) => receive({ error: error.message }));
}

export async function fetchMoreGroups() {
  const { mending } = state;
  const { groups } = await call("to_mend", { ...scope(), first: mending.groups.length });
  if (state.mending === mending) state.mending = { ...mending, groups: [...mending.groups, ...groups] };
}

export async function fetchMoreSegments(place) {
  const { mending } = state;
  const group = mending.groups[place];
  const more = await call("segments_to_mend", { ...scope(), place, first: group.examples.length });
  const groups = mending.groups.with(place, { ...group, examples: [...group.examples, ...more] });
  if (state.mending === mending) state.mending = { ...mending, groups };
}
