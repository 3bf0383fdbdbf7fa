// What the text shows about a term. Nobody has decided it.
import { sourceLanguage } from "../../model/state.js";
import { commandButton, element, number } from "../parts/dom.js";
import { inLanguage } from "../parts/languages.js";

const LABELS = { acronym: "Acronym", "full form": "Full form", spelling: "Also spelt" };
const TITLE = "Found in the text, not decided";

export function foundGrammar({ found, details }) {
  return ["part_of_speech", "gender"].flatMap((name) => (!details[name] && found[name]) || []).join(", ");
}

/** Return a translation's grammar, which is short enough to stand beside it. */
export function makeFoundGrammar(term) {
  const grammar = foundGrammar(term);
  return grammar && grammar !== "noun" && element("span.grammar", { title: TITLE }, grammar.replace("noun, ", ""));
}

/** `listed` are the terms that the entry shows anyway. Only a head shows its context, since the others have examples. */
export function makeFindings(term, language, listed, isHead = false) {
  const { found, details } = term;
  const quote = (text, source) => text && [inLanguage("bdi", language, text), " ", element("cite", {}, source)];
  const lines = [
    ["Grammar", isHead && foundGrammar(term)],
    ...found.variants
      .filter(({ text, kind }) => kind in LABELS && !listed.includes(text))
      .map(({ text, kind }) => [LABELS[kind], inLanguage("bdi", language, text)]),
    ["Definition", !details.definition && quote(found.definition, found.definition_source)],
    ["Context", isHead && quote(found.context, found.context_source)],
  ].filter(([, value]) => value);
  const pairs = lines.map(([name, value]) => [element("dt", {}, `${name} (found)`), element("dd", {}, value)]);
  return lines.length > 0 && element("dl.findings", { title: TITLE }, pairs);
}

export function makeProposals({ proposals }) {
  const items = proposals.map(({ text, kind, occurrences }, place) =>
    element(
      "li",
      {},
      commandButton("mergeProposal", "Merge", place ? "" : "M", "", { "data-argument": text }),
      element(
        "button.plain",
        { "data-command": "showEntry", "data-argument": text, title: "Go to its entry" },
        inLanguage("bdi", sourceLanguage(), text),
      ),
      element("span", {}, `${number(occurrences)}×, ${kind === "synonym" ? "translated alike" : "another spelling"}`),
    ),
  );
  return items.length > 0 && element("ul.proposals", { "aria-label": "Proposed merges" }, items);
}
