// The segments in which forbidden terms occur.
import { allTargets, sourceLanguage, state } from "../model/state.js";
import { byId, count, element, focusScreen, number, sentence, watcher } from "./parts/dom.js";
import { makeExample } from "./parts/examples.js";
import { inLanguage, languageName } from "./parts/languages.js";

const pane = byId("mending");
const differs = watcher();

const commandButton = (command, label, argument, style = "") =>
  element(
    `button.${style}`,
    { id: `${command}-${argument}`, "data-command": command, "data-argument": argument },
    label,
  );

export function drawMending() {
  const { mending } = state;
  if (!differs(mending)) return;
  const focused = pane.contains(document.activeElement) && document.activeElement.id;
  pane.ariaBusy = String(!mending);
  pane.replaceChildren(makeHeader(mending), ...makeBody(mending));
  if (focused && byId(focused)) byId(focused).focus({ preventScroll: true });
  else if (focused) focusScreen();
}

function makeHeader(mending) {
  const choices = [
    new Option("All languages", ""),
    ...allTargets().map((code) => new Option(languageName(code), code)),
  ];
  const language = element("select", { id: "mending-language", "aria-label": "Language" }, choices);
  language.value = state.list.filter.language;
  const isFound = mending?.terms > 0;
  const summary = isFound && `${count(mending.segments, "segment")}, with ${count(mending.terms, "forbidden term")}`;
  return element(
    "header",
    {},
    element("div", {}, element("h2", {}, "Segments to mend"), element("p", { role: "status" }, summary)),
    allTargets().length > 1 && language,
    isFound && commandButton("downloadMending", "Download for Excel", ""),
  );
}

function makeBody(mending) {
  const absence = (text) => [element("p.absence", {}, text)];
  if (!mending) return absence("Looking through the memory…");
  if (mending.error) return absence(`The segments could not be listed: ${sentence(mending.error)}`);
  if (!mending.terms) {
    return absence("No forbidden term occurs in the memory. Forbid a translation, and its segments are listed here.");
  }
  const rest = mending.terms - mending.groups.length;
  const more = rest > 0 && commandButton("moreGroups", `Show more terms (${number(rest)} left)`, "");
  return [...mending.groups.map(makeGroup), more].filter(Boolean);
}

function makeGroup({ text, language, shown, entry, head, instead, count: total, examples }, place) {
  const rest = total - examples.length;
  return element(
    "section.fault",
    { "aria-label": text },
    element(
      "header",
      {},
      element("h3", {}, inLanguage("bdi", language, text)),
      element(
        "p",
        {},
        head && head !== text ? ["is forbidden for ", inLanguage("bdi", sourceLanguage(), head)] : "is forbidden",
        instead && [". Use ", element("b", {}, inLanguage("bdi", language, instead))],
        ".",
      ),
      element("span.amount", {}, `${languageName(language)}, ${count(total, "segment")}`),
      entry && commandButton("showEntry", "Show the entry", entry, "plain"),
    ),
    examples.map((example) => makeExample(example, shown)),
    rest > 0 && commandButton("moreSegments", `Show more (${number(rest)} left)`, place, "plain"),
  );
}
