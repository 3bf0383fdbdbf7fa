// The current entry.
import { details } from "../../model/entries.js";
import { activeLanguage } from "../../model/marks.js";
import { isPending } from "../../model/outbox.js";
import { currentNumber, isByCost, shownTargets, sourceLanguage, state } from "../../model/state.js";
import { byId, commandButton, count, element, focusScreen, watcher } from "../parts/dom.js";
import { makeExample } from "../parts/examples.js";
import { inLanguage } from "../parts/languages.js";
import { makeFindings, makeProposals } from "./findings.js";
import { statusOf } from "./row.js";
import { chip, describeTerm, makeLanguage } from "./variants.js";

const pane = byId("entry");
const differs = watcher();
const placeDiffers = watcher();
const markDiffers = watcher();
let isPressed = false;

// Drawing while a button is held would replace it, and the click would be lost.
pane.addEventListener("pointerdown", ({ button }) => (isPressed = button === 0));
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => isPressed && setTimeout(() => ((isPressed = false), drawEntry())));
}

export function drawEntry() {
  const number = currentNumber();
  if (number !== undefined) details.want([number]);
  const entry = number === undefined ? null : details.peek(number);
  pane.ariaBusy = String(entry === undefined || isPressed);
  if (entry === undefined || isPressed) return; // the last one fades, unless this one comes at once
  const isSaving = isPending(number, details.revisionOf(number));
  const { language, marks } = state;
  if (entry) details.want([...state.list.numbers.subarray(state.cursor + 1, state.cursor + 2)]);
  if (!differs(entry, isSaving, language, marks, state.list)) return;
  if (pane.contains(document.activeElement)) focusScreen();
  pane.dataset.shown = number;
  pane.replaceChildren(...(entry ? describe(entry, isSaving) : [explainAbsence()]));
  const [isMarkMoved, isOther] = [markDiffers(language, marks), placeDiffers(number)];
  if (isOther) pane.scrollTop = 0;
  if (isOther ? entry && isByCost() : isMarkMoved) {
    pane.querySelector(".active ol")?.scrollIntoView({ block: "nearest" });
    pane.querySelector(".active .marked")?.scrollIntoView({ block: "nearest" });
  }
}

function describe(entry, isSaving) {
  const { head, variants } = entry;
  const facts = [
    isSaving ? chip("saving", "saving…") : chip(...statusOf(entry)),
    entry.untranslatable && chip("accepted", "do not translate"),
    entry.name_proposal && chip("proposed", `proposed: ${entry.name_proposal}`),
    entry.classes.map((name) => chip("class", name)),
    element("span", {}, head.count ? count(head.count, "occurrence") : "not among the extracted terms"),
    entry.cost > 0 && element("span.warning", {}, count(entry.cost, "inconsistent translation")),
  ];
  const onEntry = { "data-argument": "entry", "data-shared-key": "" };
  const verdicts = [
    commandButton("accept", "Accept", "A", "primary", onEntry),
    commandButton("reject", "Reject", "R", "", onEntry),
    commandButton("untranslatable", "Do not translate", "I", "", {
      ...onEntry,
      "aria-pressed": `${entry.untranslatable}`,
    }),
    commandButton("reset", "Reset", "C", "", onEntry),
  ];
  const edits = [
    commandButton("correct", "Correct", "E", "plain"),
    commandButton("synonym", "Synonym", "S", "plain"),
    commandButton("describe", "Describe", "D", "plain"),
    commandButton("split", "New sense", "Shift+N", "plain"),
    commandButton("classify", "Class", "Shift+G", "plain", onEntry),
    commandButton("grow", "Grow a class", "G", "plain", onEntry),
  ];
  const listed = [...variants[sourceLanguage()].map(({ term }) => term), ...entry.proposals].map(({ text }) => text);
  const findings = makeFindings(head, sourceLanguage(), listed, true);
  const isUntranslated = shownTargets().every((language) => variants[language].every(({ term }) => !term.count));
  const languages = Object.keys(variants).filter((code) => code !== sourceLanguage() || variants[code].length);
  return [
    element(
      "header",
      {},
      element("h2", {}, inLanguage("bdi", sourceLanguage(), head.text)),
      element("p.facts", {}, facts),
      element("div.buttons", {}, verdicts),
      element("div.buttons.edits", {}, edits),
    ),
    ...[makeSenses(entry), describeTerm(head), findings, makeProposals(entry)].filter(Boolean),
    ...(isUntranslated ? head.examples.map((example) => makeExample(example)) : []),
    ...languages.map((language) => makeLanguage(entry, language, language === activeLanguage(entry))),
  ];
}

function makeSenses({ senses, sense }) {
  const links = senses.map(({ key, gloss }, place) =>
    element(
      "button",
      { "data-command": "showEntry", "data-argument": key, "aria-current": `${place + 1 === sense}` },
      element("b", {}, `${place + 1}`),
      element("bdi", {}, gloss),
    ),
  );
  return senses.length > 1 && element("p.senses", {}, element("span", {}, "Senses"), links);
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
