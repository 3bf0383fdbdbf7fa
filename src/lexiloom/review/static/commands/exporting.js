// Downloading the termbase or a part of it, and the segments to mend.
import { filterParameters } from "../model/listing.js";
import { allTargets, sourceLanguage, state } from "../model/state.js";
import { notify } from "../views/frame/notice.js";
import { count, number, sentence } from "../views/parts/dom.js";
import { languageNames } from "../views/parts/languages.js";
import { whenSubmitted, withForm } from "./deciding.js";
import { download, runJob } from "./jobs.js";

const FORMAT_NAMES = {
  tbx: "TBX-Basic, for CAT tools",
  tbx3: "TBX version 3",
  xlsx: "Excel",
  jsonl: "JSON Lines",
  deepl: "DeepL glossary",
  weblate: "Weblate glossary",
  omegat: "OmegaT glossary",
  prompt: "Glossary for a language model",
  pairs: "Pairs with scores",
  terms: "Term list",
  variants: "Acronyms, spellings and synonyms",
};
export const SCOPES = { "": "Accepted and trusted", accepted: "Accepted only", all: "All, also unreviewed guesses" };
const CLASS = "class ";

/** Return the parts that can be exported, the likeliest first. */
function parts() {
  const { selection, list, overview } = state;
  const isFiltered = Object.entries(list.filter).some(([name, value]) => value && name !== "language");
  return {
    ...(selection.size > 0 && { selection: `The selection (${number(selection.size)})` }),
    ...(isFiltered && { list: "The entries that pass the search and the filters" }),
    all: "The whole termbase",
    ...Object.fromEntries(overview.termbase.classes.map((name) => [CLASS + name, `The class ${name}`])),
  };
}

function describePart(part) {
  if (part === "selection") return { numbers: [...state.selection], edition: state.list.edition };
  if (part === "list") return { wanted: filterParameters(state.list.filter) };
  return part === "all" ? {} : { wanted: { class_name: part.slice(CLASS.length) } };
}

export function exportTermbase() {
  const { formats } = state.overview.choices;
  const pairs = Object.fromEntries(allTargets().map((code) => [code, languageNames([sourceLanguage(), code])]));
  const names = Object.fromEntries(formats.map((name) => [name, FORMAT_NAMES[name] ?? name.toUpperCase()]));
  const fields = [
    { name: "format", label: "Format", options: names },
    { name: "part", label: "Entries", options: parts() },
    ...(allTargets().length > 1 ? [{ name: "language", label: "Languages", options: { "": "All", ...pairs } }] : []),
    { name: "scope", label: "Translations", options: SCOPES },
    ...(state.overview.termbase.has_glossary
      ? [{ name: "new", label: "Only what the glossary lacks", type: "checkbox" }]
      : []),
  ];
  const hint =
    "Rejected terms are left out. Tables and lists also hold the unreviewed ones, unless you choose Accepted only. " +
    "Glossaries and pairs hold two languages: with All, the first two.";
  withForm({ title: "Export", submit: "Download", fields, hint }, async (form) => {
    if (!form.isTouched("part")) form.setOptions("part", parts()); // the keys before this one may have changed them
    const { status, language: shown } = state.list.filter;
    form.begin({ values: { scope: status === "accepted" ? status : "", ...(shown && { language: shown }) } });
    await whenSubmitted(form, ({ language, part, scope, ...options }) => {
      const languages = [sourceLanguage(), ...(language ? [language] : allTargets())];
      const parameters = {
        ...options,
        ...describePart(part),
        languages,
        accepted: scope === "accepted",
        all: scope === "all",
      };
      runJob("Exporting", async () => {
        const { file, size, warnings } = await download("export", parameters);
        const said = [`Exported ${count(size, "entry", "entries")} as ${file}.`, ...warnings.map(sentence)];
        notify(said.join(" "), warnings.length ? "warning" : "");
      });
    });
  });
}

export function downloadMending() {
  runJob("Listing the segments", async () => {
    const { file, size } = await download("export_to_mend", { language: state.list.filter.language });
    notify(`Listed ${count(size, "segment")} in ${file}.`);
  });
}
