// Decisions that take one key.
import { markedVariant } from "../model/entries.js";
import { moveTo } from "../model/listing.js";
import { currentNumber, sourceLanguage, state } from "../model/state.js";
import { notify } from "../views/notice.js";
import { chosenEntries, currentEntry, decide, showWhenSaved } from "./deciding.js";

const VERBS = { accepted: "Allow", forbidden: "Forbid", rejected: "Reject", candidate: "Reset" };

export const accept = () => judgeEntries("Accept", "accept");

export const reject = () => judgeEntries("Reject", "reject");

export const reset = () => judgeEntries("Reset", "reset", { advances: false });

export async function toggleUntranslatable() {
  const value = state.selection.size > 0 || !(await currentEntry())?.untranslatable;
  await judgeEntries(value ? "Do not translate" : "Translate", "set_untranslatable", { advances: value, value });
}

async function judgeEntries(verb, edit, { advances = true, ...parameters } = {}) {
  const chosen = await chosenEntries();
  if (!chosen) return;
  const { numbers, terms, name } = chosen;
  decide(`${verb} ${name}`, edit, { terms, ...parameters }, { numbers, term: terms[0] });
  const decided = new Set(numbers);
  state.selection = new Set();
  if (!advances || !decided.has(currentNumber())) return;
  let next = state.cursor;
  while (decided.has(state.list.numbers[next])) next += 1;
  moveTo(next);
}

/** Make a variant the one to use: that with this place in the marked language, or else the marked one. */
export async function choose(place = null) {
  const { entry, language, text } = (await pick(place)) ?? {};
  if (!entry) return;
  if (language === sourceLanguage()) return notify("To change the term that heads the entry, press E.");
  decide(`Use ${text} for ${entry.head.text}`, "choose", { term: entry.head.text, language, translation: text });
}

/** Give the marked variant a status, or take that status back. A rejected synonym gets its own entry back. */
export async function judgeVariant(wanted) {
  const { entry, language, text, status: present } = (await pick(null)) ?? {};
  if (!entry) return;
  const term = entry.head.text;
  if (language === sourceLanguage() && wanted === "rejected") {
    return showWhenSaved(decide(`Separate ${text} from ${term}`, "separate", { term, synonym: text }), term);
  }
  const status = present === wanted ? "candidate" : wanted;
  decide(`${VERBS[status]} ${text} for ${term}`, "judge", { term, language, translation: text, status });
}

async function pick(place) {
  const entry = await currentEntry();
  if (!entry) return;
  const { language } = state.mark;
  const variant = place === null ? markedVariant(entry) : entry.variants[language][place];
  if (!variant) return notify("There is no such translation. Press T to type one.");
  state.mark = { language, text: variant.term.text };
  return { entry, language, ...variant.term };
}

export async function mergeSelection() {
  if (state.selection.size < 2) return notify("Select two or more entries with Space, or press S to type a synonym.");
  const { numbers, terms } = await chosenEntries();
  const [term, ...synonyms] = terms;
  state.selection = new Set();
  const label = `Merge ${synonyms.length > 3 ? `${synonyms.length} terms` : synonyms.join(", ")} into ${term}`;
  await showWhenSaved(decide(label, "merge", { term, synonyms }, { numbers }), term);
}
