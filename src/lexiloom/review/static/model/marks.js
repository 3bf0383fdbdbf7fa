// Where the keys are within an entry, and which translations Accept takes.
import { isByCost, shownTargets, sourceLanguage, state } from "./state.js";

export const isUsable = ({ term }) => term.status === "candidate" || term.status === "accepted";

export const costliestLanguage = ({ costs }) => shownTargets().toSorted((one, other) => costs[other] - costs[one])[0];

/** Return the language that keys act on. */
export const activeLanguage = (entry) =>
  state.language || (isByCost() ? costliestLanguage(entry) : shownTargets()[0]) || sourceLanguage();

const firstVariant = (entry, language) => entry.variants[language].find((variant) => variant.is_first);

/** Return the variant that keys act on in a language, and whose examples are shown. */
export function markedVariant(entry, language = activeLanguage(entry)) {
  const variants = entry.variants[language];
  const marked = variants.find(({ term }) => term.text === state.marks[language]?.text);
  return marked ?? firstVariant(entry, language) ?? variants[0];
}

/** Return the variant that the person has gone to, unless they have since given it a verdict. */
export function pickedVariant(entry, language) {
  const marked = markedVariant(entry, language);
  const { text, isPicked } = state.marks[language] ?? {};
  return isPicked && marked?.term.text === text && isUsable(marked) ? marked : undefined;
}

/** Return the variant that Accept takes. */
export const highlightedVariant = (entry, language) => pickedVariant(entry, language) ?? firstVariant(entry, language);

export function mark(language, text, isPicked = false) {
  state.language = language;
  state.marks = { ...state.marks, [language]: { text, isPicked } };
}
