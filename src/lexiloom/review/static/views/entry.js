// The current entry.
import { details } from "../model/entries.js";
import { isPending } from "../model/outbox.js";
import { currentNumber, sourceLanguage, state } from "../model/state.js";
import { byId, commandButton, count, element, watcher } from "./dom.js";
import { inLanguage } from "./languages.js";
import { chip, describeTerm, makeLanguage } from "./variants.js";

const pane = byId("entry");
const differs = watcher();
const placeDiffers = watcher();
const markDiffers = watcher();

export function drawEntry() {
  const number = currentNumber();
  if (number !== undefined) details.want([number]);
  const entry = number === undefined ? null : details.peek(number);
  pane.ariaBusy = String(entry === undefined);
  if (entry === undefined) return; // the last one fades, unless this one comes at once
  const isSaving = isPending(number, details.revisionOf(number));
  const { language, text } = state.mark;
  if (entry) details.want([...state.list.numbers.subarray(state.cursor + 1, state.cursor + 2)]);
  if (!differs(entry, isSaving, language, text, state.list)) return;
  pane.dataset.shown = number;
  pane.replaceChildren(...(entry ? describe(entry, isSaving) : [explainAbsence()]));
  const isMarkMoved = markDiffers(language, text);
  if (placeDiffers(number)) pane.scrollTop = 0;
  else if (isMarkMoved) {
    for (const part of pane.querySelectorAll(".active, .active .marked")) part.scrollIntoView({ block: "nearest" });
  }
}

function describe(entry, isSaving) {
  const { head, variants } = entry;
  const facts = [
    isSaving ? chip("saving", "saving…") : chip(head.status),
    entry.untranslatable && chip("accepted", "do not translate"),
    entry.classes.map((name) => chip("class", name)),
    element("span", {}, head.count ? count(head.count, "occurrence") : "not among the extracted terms"),
    entry.cost > 0 && element("span.warning", {}, count(entry.cost, "inconsistent translation")),
  ];
  const buttons = [
    commandButton("accept", "Accept", "A", "primary"),
    commandButton("reject", "Reject", "R"),
    head.status !== "candidate" && commandButton("reset", "Reset", "C"),
    commandButton("correct", "Correct", "E", "plain"),
    commandButton("synonym", "Synonym", "S", "plain"),
    commandButton("describe", "Describe", "D", "plain"),
    commandButton("untranslatable", entry.untranslatable ? "Translate" : "Do not translate", "I", "plain"),
    commandButton("classify", "Class", "G", "plain"),
  ];
  const languages = Object.keys(variants).filter((code) => code !== sourceLanguage() || variants[code].length);
  return [
    element(
      "header",
      {},
      element("h2", {}, inLanguage("bdi", sourceLanguage(), head.text)),
      element("p.facts", {}, facts),
      describeTerm(head),
      element("div.buttons", {}, buttons),
    ),
    ...languages.map((language) => makeLanguage(entry, language)),
  ];
}

function explainAbsence() {
  const isEmpty = !state.list.numbers.length;
  return element(
    "div.absence",
    {},
    element(
      "p",
      {},
      isEmpty ? "No entry passes this search and these filters." : "That entry is no longer listed. Choose another.",
    ),
    isEmpty && commandButton("add", "Add a term", "N"),
  );
}
