// One language of an entry: its variants, where they come from, and examples of the marked one.
import { highlightedVariant, markedVariant } from "../../model/marks.js";
import { isByCost, shownTargets, sourceLanguage, state } from "../../model/state.js";
import { commandButton, element, number, percent } from "../parts/dom.js";
import { makeExample, shortPath } from "../parts/examples.js";
import { inLanguage, languageName } from "../parts/languages.js";
import { makeFindings, makeFoundGrammar } from "./findings.js";

const ORIGINS = 5; // named at once; the others are a click away

export const chip = (kind, text = kind) => element(`span.chip.${kind}`, { dir: "auto" }, text);

export function describeTerm({ details: { definition, note, part_of_speech, gender } }) {
  const grammar = [part_of_speech, gender].filter(Boolean).join(", ");
  const lines = Object.entries({ Grammar: grammar, Definition: definition, Note: note }).filter(([, text]) => text);
  const pairs = lines.map(([name, text]) => [element("dt", {}, name), element("dd", {}, element("bdi", {}, text))]);
  return lines.length > 0 && element("dl.details", {}, pairs);
}

export function makeLanguage(entry, language, isActive) {
  const [variants, marked] = [entry.variants[language], markedVariant(entry, language)];
  const isSource = language === sourceLanguage();
  const name = isSource ? "Synonyms" : languageName(language);
  const highlighted = !isSource && highlightedVariant(entry, language);
  const examples = marked?.term.examples.slice(0, shownTargets().length > 2 ? 1 : shownTargets().length > 1 ? 2 : 3);
  const hasNoTerm = entry.no_term.includes(language);
  const isReviewed = entry.reviewed.includes(language);
  const tick = isReviewed && element("span.tick", { role: "img", "aria-label": "reviewed", title: "Reviewed" }, "✓");
  return element(
    `section.language.${isActive ? "active" : ""}`,
    { "aria-label": name },
    element("header", {}, element("h3", {}, name, tick), makeActions(language, marked, hasNoTerm)),
    element(
      "ol",
      {},
      variants.map((variant, place) =>
        makeVariant(variant, language, place, variant === marked, variant === highlighted),
      ),
    ),
    hasNoTerm && element("p.none", {}, `Marked as having no term in ${name}.`),
    !hasNoTerm && !marked && element("p.none", {}, "No translation was found. Type one, or say that there is none."),
    // The examples stand under the last variant, which need not be theirs.
    variants.length > 1 &&
      examples.length > 0 &&
      element("p.caption", {}, "Examples with ", inLanguage("bdi", language, marked.term.text)),
    examples?.map((example) => makeExample(example, language)),
  );
}

const verdictOf = ({ term, is_first }) =>
  term.status === "accepted" ? (is_first ? "preferred" : "allowed") : term.status;

/** The same buttons are always there, so that none moves. */
function makeActions(language, marked, hasNoTerm) {
  const isSource = language === sourceLanguage();
  const onMarked = (command, label, key, title, verdict = null) =>
    commandButton(command, label, key, "plain", {
      title,
      disabled: !marked,
      "aria-pressed": verdict && String(Boolean(marked) && verdictOf(marked) === verdict),
    });
  const buttons = [
    onMarked("choose", "Use", "V", isSource ? "Let it head the entry" : "Make it the preferred term"),
    onMarked("allow", "Allow", "Y", "It may be used besides the preferred term", "allowed"),
    onMarked("forbid", "Forbid", "F", "It must not be used", "forbidden"),
    isSource
      ? onMarked("drop", "Separate", "X", "Give it back its own entry")
      : onMarked("drop", "Drop", "X", "It is no translation of this term", "rejected"),
    onMarked("describeVariant", "Details", "Shift+D", "Its definition, note and grammar"),
    !isSource && [
      commandButton("translate", "Type", "T", "plain", { title: "Type a translation" }),
      commandButton("noTerm", "None", "0", "plain", {
        title: "This language has no term for it",
        "aria-pressed": String(hasNoTerm),
      }),
    ],
  ];
  return element("div.actions", { "data-language": language }, buttons);
}

function makeVariant(variant, language, place, isMarked, isHighlighted) {
  const { term, departs, files, labels } = variant;
  const isSource = language === sourceLanguage();
  const bar = element("i");
  bar.style.width = `${term.confidence * 100}%`;
  const verdict = verdictOf(variant);
  const styles = [term.status, isMarked && "marked", isHighlighted && "highlighted", departs && "departs"];
  return element(
    `li.variant.${styles.filter(Boolean).join(".")}`,
    { "data-language": language, "data-variant": term.text, "aria-current": isMarked },
    element("kbd", { "aria-hidden": true }, !isSource && place < 9 && `${place + 1}`),
    element(
      "span.text",
      {},
      inLanguage("bdi", language, term.text),
      !isSource && makeFoundGrammar(term),
      verdict !== "candidate" && chip(term.status, verdict === "rejected" ? "dropped" : verdict),
      variant.is_trusted &&
        element("span.chip.class", { title: "Exports hold it, even before you accept it" }, "trusted"),
      departs && chip("departs", "differs"),
    ),
    term.count > 0 && [
      !isSource && [
        element("span.bar", { title: "Confidence" }, bar),
        element("span.confidence", { title: "Confidence" }, percent(term.confidence)),
      ],
      element("span.amount", { title: "Occurrences" }, `${number(term.count)}×`),
    ],
    describeTerm(term),
    !isSource && makeFindings(term, language, []),
    isByCost() && [
      (state.overview.termbase.files > 1 || !labels.length) && makeOrigins(files, shortPath),
      makeOrigins(labels, String),
    ],
  );
}

function makeOrigins(origins, shorten) {
  const items = origins.map(({ name, occurrences }) =>
    element("span", { title: name }, element("bdi", {}, shorten(name)), " ", element("b", {}, number(occurrences))),
  );
  const rest = items.splice(ORIGINS);
  const more = rest.length > 0 && element("details", {}, element("summary", {}, `${rest.length} more`), rest);
  return items.length > 0 && element("div.origins", {}, items, more);
}
