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
    const { revision } = state.overview.termbase;
    const [held, requests] = [this.#held, this.#requests];
    const missing = numbers.filter((number) => requests.get(number)?.revision !== revision);
    if (missing.length) {
      const scope = { edition: state.list.edition, language: state.list.filter.language };
      const done = this.fetchMany(missing, scope).then(
        (entries) => {
          missing.forEach((number, i) => {
            if (revision < (held.get(number)?.revision ?? -1)) return;
            held.delete(number);
            held.set(number, { revision, entry: entries[i] });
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

/** Return the texts of some entries. Decisions name entries by text, which outlives their numbers. */
export async function termsOf(numbers) {
  const known = numbers.map((number) => rows.peek(number)?.head.text);
  return known.every(Boolean) ? known : call("terms", { edition: state.list.edition, numbers });
}

/** Return the variant of a language that is marked, or that would be if keys acted on that language. */
export function markedVariant(entry, language = state.mark.language) {
  const variants = entry.variants[language] ?? [];
  const chosen = language === state.mark.language && variants.find(({ term }) => term.text === state.mark.text);
  return chosen || variants.find((variant) => variant.is_first) || variants[0];
}
