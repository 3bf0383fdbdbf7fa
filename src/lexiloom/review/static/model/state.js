// Everything that the page shows.

export const state = {
  /** What the server last said about the project. Null: none is open. */
  overview: null,
  isOnline: true,
  /** One of the screens in screens/registry.js. */
  screen: "entries",
  /** By screen, what the address says besides: an object of strings. */
  places: {},
  /** How many answers a screen is waiting for. */
  loading: 0,
  /** Why the project of the address did not open: `{text, project}`. */
  refusal: null,
  /** The list is a snapshot of entry numbers: a decided entry keeps its place until the filter changes. */
  list: { filter: {}, targets: [], edition: "", layout: 0, numbers: new Int32Array() },
  /** A place in the list, or -1 for none. */
  cursor: -1,
  /** Where the next move goes, if the entry at the cursor has gone. */
  resumeAt: 0,
  /** Entry numbers, in the order they were selected. */
  selection: new Set(),
  /** The places of the list that are on the screen: from the first up to the second. */
  inSight: [0, 0],
  /** The language that keys act on. Empty: the entry decides. */
  language: "",
  /** By language, the `text` of the variant that keys act on, and whether it `isPicked` for Accept. */
  marks: {},
  /** The segments to mend, as far as they are fetched. */
  mending: null,
  /** Decisions that the server has yet to confirm, oldest first. */
  unsaved: [],
  /** Why the first of them could not be saved. */
  failure: null,
  /** Any other trouble that the person must see. */
  alarm: "",
  /** Descriptions of the long jobs under way. */
  jobs: new Set(),
};

let listeners = [];
let isDue = false;

export function onChange(...functions) {
  listeners = functions;
  changed();
}

/** Have the page drawn again, once for any number of changes in a row. */
export function changed() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const listener of listeners) listener();
  });
}

/** Mark the page as busy until a promise is settled. */
export async function whileLoading(promise) {
  state.loading += 1;
  changed();
  try {
    return await promise;
  } finally {
    // By then the answer is drawn, and has asked for whatever it needs in turn.
    setTimeout(() => ((state.loading -= 1), changed()));
  }
}

export const currentNumber = () => state.list.numbers[state.cursor];

export const sourceLanguage = () => state.overview.termbase.languages[0];

export const allTargets = () => state.overview.termbase.languages.slice(1);

export const shownTargets = () => state.list.targets;

export const isByCost = () => state.list.filter.view === "inconsistencies";

/** Keys act on the selection only while some of it can be seen. */
export function selectionTakesKeys() {
  const { selection, list, inSight } = state;
  return selection.has(currentNumber()) || list.numbers.subarray(...inSight).some((number) => selection.has(number));
}
