// Entries as the server last described them: `rows` for the list, and `details` with their evidence.
import { call } from "./server.js";
import { changed, state } from "./state.js";

const KEPT = 3000;

class Cache {
  #held = new Map();
  #requests = new Map();

  constructor(fetchMany) {
    this.fetchMany = fetchMany;
  }

  clear() {
    this.#held = new Map();
    this.#requests = new Map();
  }

  /** Return an entry, perhaps from before the last decision. Undefined: not fetched. Null: there is none. */
  peek(number) {
    return this.#held.get(number)?.entry;
  }

  /** Return an entry unless its number may since have gone to another. */
  certain(number) {
    return this.#held.get(number)?.layout === state.list.layout ? this.peek(number) : undefined;
  }

  revisionOf(number) {
    return this.#held.get(number)?.revision ?? -1;
  }

  async fresh(number) {
    await this.#fetch([number]);
    return this.peek(number);
  }

  /** Fetch entries for drawing. If that fails, the server is gone or has rebuilt, which `sync` deals with. */
  want(numbers) {
    this.#fetch(numbers).catch(() => {});
  }

  #fetch(numbers) {
    const { revision, layout } = state.overview.termbase;
    const [held, requests] = [this.#held, this.#requests];
    const missing = numbers.filter((number) => requests.get(number)?.revision !== revision);
    if (missing.length) {
      const scope = { edition: state.list.edition, language: state.list.filter.language };
      const done = this.fetchMany(missing, scope).then(
        (entries) => {
          missing.forEach((number, i) => {
            if (revision < (held.get(number)?.revision ?? -1)) return;
            held.delete(number);
            held.set(number, { revision, layout, entry: entries[i] });
          });
          for (const number of [...held.keys()].slice(0, -KEPT)) {
            held.delete(number);
            requests.delete(number);
          }
          changed();
        },
        (error) => {
          for (const number of missing) requests.delete(number);
          throw error;
        },
      );
      for (const number of missing) requests.set(number, { revision, done });
    }
    return Promise.all(numbers.map((number) => requests.get(number).done));
  }
}

export const rows = new Cache((numbers, scope) => call("rows", { ...scope, numbers }));

export const details = new Cache((numbers, scope) =>
  Promise.all(numbers.map((number) => call("entry", { ...scope, number }))),
);

/** Return the keys of some entries, and how many of them are reviewed. A key outlives the entry's number. */
export async function keysOf(numbers) {
  const row = numbers.length === 1 && rows.certain(numbers[0]);
  if (row) return { keys: [row.key], name: row.head.text };
  return call("keys", { edition: state.list.edition, language: state.list.filter.language, numbers });
}
