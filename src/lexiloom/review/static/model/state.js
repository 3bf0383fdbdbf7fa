// Everything that the page shows.

export const state = {
  /** What the server last said about the project. */
  overview: null,
  isOnline: true,
  /** The list is a snapshot of entry numbers: a decided entry keeps its place until the filter changes. */
  list: { filter: {}, targets: [], edition: "", total: 0, numbers: new Int32Array() },
  /** A place in the list, or -1 for none. */
  cursor: -1,
  /** Where the next move goes, if the entry at the cursor has gone. */
  resumeAt: 0,
  /** Entry numbers, in the order they were selected. */
  selection: new Set(),
  /** The language that keys act on, and the text of one of its variants if that is not the first. */
  mark: { language: "", text: null },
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

export const currentNumber = () => state.list.numbers[state.cursor];

export const sourceLanguage = () => state.overview.termbase.languages[0];

export const allTargets = () => state.overview.termbase.languages.slice(1);

export const shownTargets = () => state.list.targets;

export const entryCount = () => Object.values(state.overview.termbase.counts).reduce((sum, count) => sum + count);
