// One row of the list.
import { shownTargets, sourceLanguage } from "../../model/state.js";
import { element, number } from "../parts/dom.js";
import { inLanguage, languageNames } from "../parts/languages.js";

/** Return an entry's status in the languages shown, as a class and in words. */
export function statusOf({ status, reviewed }) {
  if (status !== "candidate") return [status, status];
  const open = shownTargets().filter((language) => !reviewed.includes(language));
  return open.length < shownTargets().length ? ["partly", `${languageNames(open)} to review`] : [status, "to review"];
}

/** `rivalsIn` is the language whose competing translations the row shows, in place of each language's first. */
export function makeRow(entryNumber, entry, isPending, rivalsIn, view) {
  const attributes = { id: `entry-${entryNumber}`, role: "option", "data-number": entryNumber };
  if (!entry) return element("div.row", attributes, entry === null && element("span.glosses", {}, "Taken back"));
  const [kind, status] = isPending ? ["saving", "saving"] : statusOf(entry);
  const amount = rivalsIn ? entry.cost : entry.head.count;
  return element(
    `div.row.${kind}`,
    attributes,
    element("span.box", { title: "Select" }),
    element("span.name", {}, inLanguage("bdi", sourceLanguage(), entry.head.text)),
    entry.sense > 0 && element("span.sense", {}, `sense ${entry.sense}`),
    element("span.glosses", {}, rivalsIn && entry.costs[rivalsIn] ? rivals(entry, rivalsIn) : firsts(entry, view)),
    element("span.status", { role: "img", "aria-label": status, title: status }),
    rivalsIn && !amount
      ? element("span.amount.settled", {}, "settled")
      : element("span.amount", { title: rivalsIn ? "Occurrences to change" : "Occurrences" }, amount && number(amount)),
    !rivalsIn &&
      entry.cost > 0 &&
      element("span.flag", { role: "img", "aria-label": "inconsistent", title: "Inconsistent" }),
  );
}

function firsts(entry, view) {
  if (view === "synonyms" && entry.proposals.length) return proposals(entry);
  if (entry.untranslatable) return element("i", {}, "do not translate");
  return shownTargets().map((language) => {
    const first = entry.variants[language].find((variant) => variant.is_first);
    const none = entry.no_term.includes(language) ? element("i", {}, "no term") : "–";
    const style = entry.reviewed.includes(language) ? "reviewed" : "";
    return element(`span.${style}`, {}, first ? inLanguage("bdi", language, first.term.text) : none);
  });
}

function proposals(entry) {
  return entry.proposals.map(({ text, occurrences }) =>
    element("span", {}, inLanguage("bdi", sourceLanguage(), text), ` ${number(occurrences)}×`),
  );
}

function rivals(entry, language) {
  const counted = entry.variants[language]
    .filter((variant) => variant.is_first || variant.departs)
    .map(({ term }) => element("span", {}, inLanguage("bdi", language, term.text), ` ${number(term.count)}×`));
  return [shownTargets().length > 1 && element("b", {}, `${language} `), counted];
}
