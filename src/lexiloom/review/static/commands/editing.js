// Decisions that need typing.
import { putBefore } from "../model/listing.js";
import { activeLanguage, mark, markedVariant } from "../model/marks.js";
import { call } from "../model/server.js";
import { currentNumber, shownTargets, sourceLanguage, state } from "../model/state.js";
import { warn } from "../views/frame/notice.js";
import { count } from "../views/parts/dom.js";
import { languageName } from "../views/parts/languages.js";
import { currentEntry, decide, follow, whenSubmitted, withForm } from "./deciding.js";

const USES = {
  choose: "Preferred: the one to use",
  allow: "Allowed as well",
  forbid: "Forbidden: must not be used",
};

/** Open a form about the current entry. `task` gets the entry, the form, and a function that begins it. */
function editEntry(description, task) {
  withForm(description, async (form) => {
    const entry = await currentEntry();
    if (!entry) return form.close();
    const about = { subject: entry.head.text, language: sourceLanguage(), key: entry.head.text + entry.sense };
    await task(entry, form, (values) => form.begin({ ...about, values }));
  });
}

const termField = (name, label, language) => ({ name, label, language, required: true });

const translationFields = () =>
  shownTargets().map((language) => ({ name: language, label: languageName(language), language }));

export function typeTranslation() {
  if (!shownTargets().length) return warn("This project has one language, and so no translations.");
  const languages = Object.fromEntries(shownTargets().map((language) => [language, languageName(language)]));
  const fields = [
    { ...termField("translation", "Translation"), languageFrom: "language" },
    { name: "language", label: "Language", options: languages },
    { name: "use", label: "Use", options: USES },
  ];
  editEntry({ title: "Translate", submit: "Save", fields }, (entry, form, begin) => {
    begin(activeLanguage(entry) in languages ? { language: activeLanguage(entry) } : {});
    return whenSubmitted(form, ({ translation, language, use }) => {
      const [label, parameters] = [`${translation} for ${entry.head.text}`, { term: entry.key, language, translation }];
      mark(language, translation);
      if (use === "forbid") return decide(`Forbid ${label}`, "judge", { ...parameters, status: "forbidden" }, { form });
      return decide(`${use === "allow" ? "Allow" : "Use"} ${label}`, use, parameters, { form });
    });
  });
}

export function correctTerm() {
  const fields = [termField("text", "Term", sourceLanguage())];
  const hint = "The entry keeps its translations.";
  editEntry({ title: "Correct", submit: "Save", fields, hint }, async ({ key: term, head }, form, begin) => {
    begin({ text: head.text });
    const correct = ({ text }) =>
      decide(`Correct ${head.text} to ${text}`, "correct", { term, text }, { form, yes: "Merge them" });
    await follow(await whenSubmitted(form, correct));
  });
}

export function typeSynonym() {
  const fields = [termField("synonym", "Synonym or acronym", sourceLanguage())];
  const hint = "If it has an entry of its own, that is merged into this one.";
  editEntry({ title: "Add a synonym to", submit: "Save", fields, hint }, async ({ key: term, head }, form, begin) => {
    begin();
    const merge = ({ synonym }) =>
      decide(`Merge ${synonym} into ${head.text}`, "merge", { term, synonyms: [synonym] }, { form, yes: "Merge" });
    await follow(await whenSubmitted(form, merge));
  });
}

export function splitSense() {
  const fields = [...translationFields(), { name: "definition", label: "Definition", isLong: true }];
  const hint = "The new sense is an entry of its own, and takes these translations with it.";
  editEntry({ title: "Another sense of", submit: "Add the sense", fields, hint }, async (entry, form, begin) => {
    const marked = shownTargets().map((language) => [language, markedVariant(entry, language)]);
    const others = marked.filter(([, variant]) => variant && !variant.is_first);
    begin(Object.fromEntries(others.map(([language, { term }]) => [language, term.text])));
    for (const language of shownTargets()) {
      form.offer(
        language,
        entry.variants[language].map(({ term }) => term),
      );
    }
    const split = ({ definition, ...translations }) =>
      decide(`Add a sense to ${entry.head.text}`, "split", { term: entry.key, translations, definition }, { form });
    await follow(await whenSubmitted(form, split));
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
    if (!term) return (form.close(), warn("There is no translation to describe."));
    const language = isOfVariant ? activeLanguage(entry) : sourceLanguage();
    const key = [entry.head.text, entry.sense, language, term.text].join("\n");
    form.begin({ subject: term.text, language, key, values: term.details });
    return whenSubmitted(form, (values) => {
      // Only what was changed, so that another tab's edit of another field stays.
      const changes = Object.entries(values).filter(([name, value]) => value !== term.details[name]);
      const parameters = { term: term.text, language, entry: entry.key, ...Object.fromEntries(changes) };
      return decide(`Describe ${term.text}`, "describe", parameters, { form });
    });
  });
}

export function addTerm() {
  const targets = shownTargets();
  const fields = [termField("term", languageName(sourceLanguage()), sourceLanguage()), ...translationFields()];
  const hint = "Go on to a translation, and the corpus suggests some.";
  const opened = withForm({ title: "Add a term", submit: "Add", fields, hint }, async (form) => {
    form.begin({ values: state.list.numbers.length ? {} : { term: state.list.filter.search } });
    const interrupted = currentNumber();
    const outcome = await whenSubmitted(form, ({ term, ...translations }) =>
      decide(`Add ${term}`, "add", { term, translations }, { numbers: [], form, yes: "Add to this entry" }),
    );
    if (!outcome?.action) return;
    state.screen = "entries";
    await follow(outcome);
    putBefore(interrupted);
  });
  opened.onEdited("term", (term) => suggest(opened, term, targets));
}

/** Offer the corpus's translations. They are never filled in unasked, since they may come after the next key. */
async function suggest(form, term, targets) {
  form.setHint("Looking in the corpus…");
  const found = await call("look_up", { term }).catch(() => null);
  if (form.values().term !== term) return;
  const terms = found?.terms ?? {};
  const head = terms[sourceLanguage()]?.[0];
  for (const language of targets) form.offer(language, terms[language] ?? []);
  form.setHint(head ? `“${head.text}” occurs ${count(head.count, "time")}.` : "The corpus suggests no translation.");
}
