// Decisions that need typing.
import { markedVariant } from "../model/entries.js";
import { putBefore } from "../model/listing.js";
import { call } from "../model/server.js";
import { currentNumber, shownTargets, sourceLanguage, state } from "../model/state.js";
import { count } from "../views/dom.js";
import { languageName } from "../views/languages.js";
import { notify } from "../views/notice.js";
import { currentEntry, decide, showWhenSaved, withForm } from "./deciding.js";

const USES = {
  preferred: "Preferred: the one to use",
  accepted: "Allowed as well",
  forbidden: "Forbidden: must not be used",
};

/** Open a form about the current entry. `start` fills it in, and returns what to do when it is submitted. */
function editEntry(description, start) {
  withForm(description, async (form) => {
    const entry = await currentEntry();
    const finish = entry && start(entry, form);
    if (!finish) form.close();
    else if (await form.isSubmitted) await finish(form.values());
  });
}

const termField = (name, label, language) => ({ name, label, language, required: true });

export function typeTranslation() {
  const languages = Object.fromEntries(shownTargets().map((language) => [language, languageName(language)]));
  const fields = [
    { ...termField("translation", "Translation"), languageFrom: "language" },
    { name: "language", label: "Language", options: languages },
    { name: "use", label: "Use", options: USES },
  ];
  editEntry({ title: "Translate", submit: "Save", fields }, ({ head: { text: term } }, form) => {
    form.fill(term, sourceLanguage(), state.mark.language in languages ? { language: state.mark.language } : {});
    return ({ translation, language, use }) => {
      const parameters = { term, language, translation };
      if (use === "preferred") decide(`Use ${translation} for ${term}`, "choose", parameters);
      else decide(`Mark ${translation} as ${use} for ${term}`, "judge", { ...parameters, status: use });
      state.mark = { language, text: translation };
    };
  });
}

export function correctTerm() {
  const fields = [termField("text", "Term", sourceLanguage())];
  const hint = "The entry keeps its translations. If the new text has an entry, the two become one.";
  editEntry({ title: "Correct", submit: "Save", fields, hint }, ({ head: { text: term } }, form) => {
    form.fill(term, sourceLanguage(), { text: term });
    return ({ text }) =>
      text !== term && showWhenSaved(decide(`Correct ${term} to ${text}`, "correct", { term, text }), text);
  });
}

export function typeSynonym() {
  const fields = [termField("synonym", "Synonym or acronym", sourceLanguage())];
  const hint = "If it has an entry of its own, that is merged into this one.";
  editEntry({ title: "Add a synonym to", submit: "Save", fields, hint }, ({ head: { text: term } }, form) => {
    form.fill(term, sourceLanguage());
    return ({ synonym }) =>
      showWhenSaved(decide(`Merge ${synonym} into ${term}`, "merge", { term, synonyms: [synonym] }), term);
  });
}

/** Edit the details of the term that heads the entry, or of the marked variant. */
export function describe(isOfVariant) {
  const optionsOf = (name) => Object.fromEntries(["", ...state.overview.choices[name]].map((value) => [value, value]));
  const fields = [
    { name: "definition", label: "Definition", isLong: true },
    { name: "note", label: "Note", isLong: true },
    { name: "part_of_speech", label: "Part of speech", options: optionsOf("part_of_speech") },
    { name: "gender", label: "Gender", options: optionsOf("gender") },
  ];
  editEntry({ title: "Describe", submit: "Save", fields }, (entry, form) => {
    const term = isOfVariant ? markedVariant(entry)?.term : entry.head;
    if (!term) return notify("There is no translation to describe.");
    const language = isOfVariant ? state.mark.language : sourceLanguage();
    form.fill(term.text, language, term.details);
    return (values) => {
      // Only what was changed, so that another tab's edit of another field stays.
      const changes = Object.entries(values).filter(([name, value]) => value !== term.details[name]);
      const parameters = { term: term.text, language, ...Object.fromEntries(changes) };
      if (changes.length) decide(`Describe ${term.text}`, "describe", parameters, { term: entry.head.text });
    };
  });
}

export function addTerm() {
  const targets = shownTargets();
  const fields = [
    termField("term", languageName(sourceLanguage()), sourceLanguage()),
    ...targets.map((language) => ({ name: language, label: languageName(language), language })),
  ];
  const hint = "Leave the first field with Tab, and the corpus suggests translations.";
  const opened = withForm({ title: "Add a term", submit: "Add", fields, hint }, async (form) => {
    if (!state.list.numbers.length) form.fill("", "", { term: state.list.filter.search });
    if (!(await form.isSubmitted)) return;
    const { term, ...translations } = form.values();
    const interrupted = currentNumber();
    await showWhenSaved(decide(`Add ${term}`, "add", { term, translations }, { numbers: [] }), term);
    putBefore(interrupted);
  });
  opened.onEdited("term", (term) => suggest(opened, term, targets));
}

/** Offer the corpus's translations. They are never filled in unasked, since they may come after the next key. */
async function suggest(form, term, targets) {
  form.setHint("Looking in the corpus…");
  const found = await call("look_up", { term }).catch((error) => error);
  if (form.values().term !== term) return;
  const terms = found.terms ?? {};
  const head = terms[sourceLanguage()]?.[0];
  for (const language of targets) form.offer(language, terms[language] ?? []);
  form.setHint(head ? `“${head.text}” occurs ${count(head.count, "time")}.` : `${found.message}.`);
}
