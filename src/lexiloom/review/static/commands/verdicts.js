// Decisions that take one key.
import { moveTo } from "../model/listing.js";
import { activeLanguage, mark, markedVariant, pickedVariant } from "../model/marks.js";
import { dropWaiting, enqueue } from "../model/queue.js";
import { currentNumber, shownTargets, sourceLanguage, state } from "../model/state.js";
import { warn } from "../views/frame/notice.js";
import { ask } from "../views/parts/dialog.js";
import { count, number } from "../views/parts/dom.js";
import { languageName } from "../views/parts/languages.js";
import { chosenEntries, currentEntry, decide, follow, isForSelection } from "./deciding.js";

const NOTHING_TO_MERGE = "Select two or more entries to merge them, or type a synonym with S.";
const VERBS = { accepted: "Allow", forbidden: "Forbid", rejected: "Drop", candidate: "Reset" };

export async function accept(scope) {
  const hasPicks = !isForSelection(scope) && Object.values(state.marks).some(({ isPicked }) => isPicked);
  const entry = hasPicks && (await currentEntry());
  const picks = entry ? shownTargets().map((language) => [language, pickedVariant(entry, language)?.term.text]) : [];
  const highlighted = Object.fromEntries(picks.filter(([, text]) => text));
  await judgeEntries(scope, "Accept", "accept", { highlighted }, { isDestructive: false });
}

export const reject = (scope) => judgeEntries(scope, "Reject", "reject");

export const reset = (scope) => judgeEntries(scope, "Reset", "reset", {}, { advances: false });

export async function toggleUntranslatable(scope) {
  const value = isForSelection(scope) || !(await currentEntry())?.untranslatable;
  const verb = value ? "Do not translate" : "Translate";
  await judgeEntries(scope, verb, "set_untranslatable", { value }, { advances: value });
}

async function judgeEntries(scope, verb, edit, parameters = {}, { advances = true, isDestructive = true } = {}) {
  const chosen = await chosenEntries(scope);
  if (!chosen) return;
  const { numbers, keys, name, isSelection } = chosen;
  if (isSelection && !(await confirmSelection(verb, chosen, isDestructive))) return;
  const [{ edition }, current] = [state.list, currentNumber()];
  decide(`${verb} ${name}`, edit, { terms: keys, ...parameters }, { numbers, yes: verb }).then(({ isGivenUp }) => {
    if (isGivenUp && advances) enqueue(() => edition === state.list.edition && goBackTo(current));
  });
  const decided = new Set(numbers);
  if (isSelection) state.selection = new Set();
  state.marks = {};
  if (!advances || !decided.has(current)) return;
  let next = state.cursor;
  while (decided.has(state.list.numbers[next])) next += 1;
  moveTo(next);
}

function goBackTo(entryNumber) {
  const place = state.list.numbers.indexOf(entryNumber);
  if (place >= 0) moveTo(place);
}

/** Ask before a selection reaches entries that the list does not have, or does away with accepted work. */
async function confirmSelection(verb, { numbers, name, reviewed }, isDestructive) {
  const listed = new Set(state.list.numbers);
  const hidden = numbers.filter((entryNumber) => !listed.has(entryNumber)).length;
  const are = (amount) => `${number(amount)} ${amount === 1 ? "is" : "are"}`;
  const doubts = [
    hidden > 0 && `${are(hidden)} not in this list`,
    isDestructive && reviewed > 0 && `${are(reviewed)} accepted`,
  ].filter(Boolean);
  if (!doubts.length) return true;
  dropWaiting();
  const selected = count(numbers.length, "selected entry", "selected entries");
  const isAgreed = await ask(`Of the ${selected}, ${doubts.join(" and ")}. ${verb} ${name}?`, verb);
  return isAgreed || warn(`Not saved: ${verb} ${name}`);
}

/** Make a variant the one to use: that with this place in the active language, or else the marked one. */
export async function choose(place = null) {
  const { entry, language, text } = (await take(place)) ?? {};
  if (!entry) return;
  const [term, label] = [entry.key, `Use ${text} for ${entry.head.text}`];
  if (language === sourceLanguage()) await follow(await decide(label, "correct", { term, text }));
  else decide(label, "choose", { term, language, translation: text });
}

/** Give the marked variant a status, or take that status back. A dropped synonym gets its own entry back. */
export async function judgeVariant(wanted) {
  const { entry, language, text, variant } = (await take(null)) ?? {};
  if (!entry) return;
  const [term, head] = [entry.key, entry.head.text];
  if (language === sourceLanguage() && wanted === "rejected") {
    return follow(await decide(`Separate ${text} from ${head}`, "separate", { term, synonym: text }));
  }
  const isTakenBack = variant.term.status === wanted && !(wanted === "accepted" && variant.is_first);
  const status = isTakenBack ? "candidate" : wanted;
  const [label, parameters] = [`${VERBS[status]} ${text} for ${head}`, { term, language, translation: text }];
  if (status === "accepted" && language !== sourceLanguage()) decide(label, "allow", parameters);
  else decide(label, "judge", { ...parameters, status });
}

/** Return the variant that a verdict is for. It stays marked, and from now on Accept leaves it as it is. */
async function take(place) {
  const entry = await currentEntry();
  if (!entry) return;
  const active = activeLanguage(entry);
  const language = place !== null && active === sourceLanguage() ? shownTargets()[0] : active;
  const variant = place === null ? markedVariant(entry) : entry.variants[language]?.[place];
  if (!variant) return warn("There is no such translation. Type one with T.");
  mark(language, variant.term.text);
  return { entry, language, variant, text: variant.term.text };
}

export async function toggleNoTerm() {
  const entry = await currentEntry();
  if (!entry) return;
  const language = activeLanguage(entry);
  if (language === sourceLanguage()) return warn("Go to the language that has no term first.");
  const value = !entry.no_term.includes(language);
  mark(language, null);
  const label = `${entry.head.text} has ${value ? "no" : "a"} term in ${languageName(language)}`;
  decide(label, "set_no_term", { terms: [entry.key], language, value });
}

export const merge = () => (state.selection.size ? mergeSelection() : mergeProposal());

/** Merge a proposed synonym into the current entry: the first, unless one is named. */
export async function mergeProposal(text = "") {
  const entry = await currentEntry();
  if (!entry) return;
  const synonym = text || entry.proposals[0]?.text;
  if (!synonym) return warn(NOTHING_TO_MERGE);
  const [label, parameters] = [`Merge ${synonym} into ${entry.head.text}`, { term: entry.key, synonyms: [synonym] }];
  await follow(await decide(label, "merge", parameters, { yes: "Merge" }));
}

async function mergeSelection() {
  if (state.selection.size < 2) return warn(NOTHING_TO_MERGE);
  const { numbers, keys, name } = await chosenEntries("selection");
  const [term, ...synonyms] = keys;
  const outcome = await decide(`Merge ${name}`, "merge", { term, synonyms }, { numbers, yes: "Merge" });
  if (!outcome.action) return dropWaiting();
  state.selection = new Set();
  await follow(outcome);
}
