// One row of the list.
import { shownTargets, sourceLanguage } from "../model/state.js";
import { element, number, percent } from "./dom.js";
import { inLanguage } from "./languages.js";

export function makeRow(entryNumber, entry, isPending, view) {
  const attributes = { id: `entry-${entryNumber}`, role: "option", "data-number": entryNumber };
  if (!entry) return element("div.row", attributes, entry === null && element("span.glosses", {}, "Taken back"));
  const isByCost = view === "inconsistencies";
  const status = isPending ? "saving" : entry.head.status;
  const amount = isByCost ? entry.cost : entry.head.count;
  return element(
    `div.row.${status}`,
    attributes,
    element("span.name", {}, inLanguage("bdi", sourceLanguage(), entry.head.text)),
    element("span.glosses", {}, isByCost ? rivals(entry) : firsts(entry)),
    element("span.status", { role: "img", "aria-label": status, title: "Select" }),
    element("span.amount", { title: isByCost ? "Occurrences to change" : "Occurrences" }, amount > 0 && number(amount)),
    !isByCost &&
      entry.cost > 0 &&
      element("span.flag", { role: "img", "aria-label": "inconsistent", title: "Inconsistent" }),
  );
}

function firsts(entry) {
  if (entry.untranslatable) return element("i", {}, "do not translate");
  return shownTargets().map((language) => {
    const first = entry.variants[language]?.find((variant) => variant.is_first);
    return element("span", {}, first ? inLanguage("bdi", language, first.term.text) : "–");
  });
}

/** Show the competing translations of the language where they cost most. */
function rivals(entry) {
  const cost = (language) => entry.variants[language].reduce((sum, v) => sum + (v.departs ? v.term.count : 0), 0);
  const [language] = shownTargets().toSorted((one, other) => cost(other) - cost(one));
  const shares = entry.variants[language]
    .filter((variant) => variant.is_first || variant.departs)
    .map(({ term, share }) => element("span", {}, inLanguage("bdi", language, term.text), ` ${percent(share)}`));
  return [shownTargets().length > 1 && element("b", {}, `${language} `), shares];
}
