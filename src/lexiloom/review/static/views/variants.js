// One language of an entry: its variants, where they come from, and examples of the marked one.
import { markedVariant } from "../model/entries.js";
import { shownTargets, sourceLanguage, state } from "../model/state.js";
import { commandButton, element, number, percent } from "./dom.js";
import { inLanguage, languageName, quote } from "./languages.js";

const ORIGINS = 5; // named at once; the others are a click away

export const chip = (kind, text = kind) => element(`span.chip.${kind}`, { dir: "auto" }, text);

export function describeTerm({ details: { definition, note, part_of_speech, gender } }) {
  const grammar = [part_of_speech, gender].filter(Boolean).join(", ");
  const lines = Object.entries({ Grammar: grammar, Definition: definition, Note: note }).filter(([, text]) => text);
  const pairs = lines.map(([name, text]) => [element("dt", {}, name), element("dd", {}, element("bdi", {}, text))]);
  return lines.length > 0 && element("dl.details", {}, pairs);
}

export function makeLanguage(entry, language) {
  const [variants, marked] = [entry.variants[language], markedVariant(entry, language)];
  const isSource = language === sourceLanguage();
  const name = isSource ? "Synonyms" : languageName(language);
  const buttons = [
    marked && [
      !isSource && commandButton("choose", "Use", "V", "plain"),
      commandButton("allow", "Allow", "Y", "plain"),
      commandButton("forbid", "Forbid", "F", "plain"),
      commandButton("drop", isSource ? "Separate" : "Reject", "X", "plain"),
      commandButton("describeVariant", "Describe", "Shift+D", "plain"),
    ],
    !isSource && commandButton("translate", "Type", "T", "plain"),
  ];
  const actions = element(
    "div.actions",
    { "data-language": language, "data-variant": marked?.term.text ?? "" },
    buttons,
  );
  const examples = marked?.term.examples.slice(0, shownTargets().length > 2 ? 1 : shownTargets().length > 1 ? 2 : 3);
  return element(
    `section.language.${language === state.mark.language ? "active" : ""}`,
    { "aria-label": name },
    element("header", {}, element("h3", {}, name), actions),
    element(
      "ol",
      {},
      variants.map((variant, place) => makeVariant(variant, language, place, variant === marked)),
    ),
    // The examples stand under the last variant, which need not be theirs.
    variants.length > 1 &&
      examples.length > 0 &&
      element("p.caption", {}, "Examples with ", inLanguage("bdi", language, marked.term.text)),
    examples?.map((example) => makeExample(example, language)),
    !marked && element("p.none", {}, "No translation was found."),
  );
}

function makeVariant({ term, share, is_first, departs, files, labels }, language, place, isMarked) {
  const isSource = language === sourceLanguage();
  const bar = element("i");
  bar.style.width = `${share * 100}%`;
  const status = term.status === "accepted" ? (is_first ? "preferred" : "allowed") : term.status;
  const isByCost = state.list.filter.view === "inconsistencies";
  return element(
    `li.variant.${term.status}.${isMarked ? "marked" : ""}.${departs ? "departs" : ""}`,
    { "data-language": language, "data-variant": term.text, "aria-current": isMarked },
    element("kbd", { "aria-hidden": true }, !isSource && place < 9 && `${place + 1}`),
    element(
      "span.text",
      {},
      inLanguage("bdi", language, term.text),
      status !== "candidate" && chip(term.status, status),
      departs && status === "candidate" && chip("departs", "differs"),
    ),
    term.count > 0 && [
      element("span.bar", { title: `Confidence ${percent(term.confidence)}` }, bar),
      element("span.share", {}, percent(share)),
      element("span.amount", { title: "Occurrences" }, `${number(term.count)}×`),
    ],
    describeTerm(term),
    isByCost && [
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

function makeExample({ source, target, file, line, label }, language) {
  const place = file ? [element("bdi", {}, shortPath(file)), `, line ${number(line)}`] : `segment ${number(line)}`;
  return element(
    "figure",
    {},
    quote(source, sourceLanguage()),
    quote(target, language),
    element("figcaption", { title: file }, place, label && [" (", element("bdi", {}, label), ")"]),
  );
}

const shortPath = (path) => path.slice(state.overview.termbase.folder.length);
