// Growing a class and exporting. They take seconds, during which reviewing goes on.
import { load } from "../model/listing.js";
import { allSaved } from "../model/outbox.js";
import { enqueue, isIdle } from "../model/queue.js";
import { call, request } from "../model/server.js";
import { allTargets, changed, shownTargets, sourceLanguage, state } from "../model/state.js";
import { receive } from "../model/sync.js";
import { count, element } from "../views/dom.js";
import { languageName } from "../views/languages.js";
import { notify } from "../views/notice.js";
import { chosenEntries, decide, remember, withForm } from "./deciding.js";

const CLASS_ACTIONS = {
  grow: "Grow the class from these terms",
  put: "Only put them in the class",
  remove: "Take them out of the class",
};
const FORMAT_NAMES = {
  tbx: "TBX-Basic, for CAT tools",
  tbx3: "TBX version 3",
  xlsx: "Excel",
  jsonl: "JSON Lines",
  deepl: "DeepL glossary",
  omegat: "OmegaT glossary",
  pairs: "Pairs with scores",
};

async function runJob(description, job) {
  const running = { description };
  state.jobs.add(running);
  changed();
  try {
    await allSaved();
    await job();
  } catch (error) {
    state.alarm = `${description} failed: ${error.message}.`;
  }
  state.jobs.delete(running);
  changed();
}

export function classify() {
  const fields = [
    { name: "name", label: "Class", required: true, suggestions: state.overview.termbase.classes },
    { name: "action", label: "Action", options: CLASS_ACTIONS },
    { name: "size", label: "Terms to find", type: "number", min: 1, max: 10000, value: 200, required: true },
  ];
  const hint = "Ten or twenty typical terms grow the best class.";
  withForm({ title: "Class of", submit: "Go", fields, hint }, async (form) => {
    const chosen = await chosenEntries();
    if (!chosen) return form.close();
    const { numbers, terms } = chosen;
    form.fill(chosen.name, "", { name: state.list.filter.class });
    if (!(await form.isSubmitted)) return;
    const { name, action, size } = form.values();
    state.selection = new Set();
    if (action === "grow") {
      runJob(`Growing ${name}`, () => grow(name, terms, Number(size)));
    } else {
      const member = action === "put";
      const label = `Put ${chosen.name} ${member ? "in" : "outside"} ${name}`;
      decide(label, "classify", { terms, name, member }, { numbers, term: terms[0] });
    }
  });
}

async function grow(name, terms, size) {
  const { list, cursor } = state;
  const { grown, overview } = await call("grow", { project: state.overview.project, name, terms, size });
  const isUndisturbed = isIdle() && state.list === list && state.cursor === cursor;
  receive(overview);
  const missing = grown.missing.length ? ` The corpus lacks ${grown.missing.join(", ")}.` : "";
  notify(`Found ${count(grown.found, "term")} for the class ${name}.${missing}`);
  enqueue(async () => {
    if (grown.action) remember({ label: `Grow ${name}`, ticket: { action: grown.action }, numbers: [] });
    // Whoever has gone on reviewing must not have the list changed under their hands.
    if (isUndisturbed) await load({ ...list.filter, view: "", search: "", class: grown.name });
  });
}

export function exportTermbase() {
  const { formats } = state.overview.choices;
  const pair = (language) => `${languageName(sourceLanguage())} and ${languageName(language)}`;
  const pairs = Object.fromEntries(allTargets().map((language) => [language, pair(language)]));
  const names = Object.fromEntries(
    Object.keys(formats).map((name) => [name, FORMAT_NAMES[name] ?? name.toUpperCase()]),
  );
  const fields = [
    { name: "format", label: "Format", options: names },
    { name: "language", label: "Languages", options: allTargets().length > 1 ? { "": "All", ...pairs } : pairs },
    { name: "accepted", label: "Accepted terms only", type: "checkbox" },
    ...(state.overview.termbase.has_glossary
      ? [{ name: "new", label: "Only what the glossary lacks", type: "checkbox" }]
      : []),
  ];
  const hint = "Rejected terms are left out. DeepL, OmegaT and pairs hold two languages: with All, the first two.";
  withForm({ title: "Export", submit: "Download", fields, hint }, async (form) => {
    if (shownTargets().length === 1) form.fill("", "", { language: shownTargets()[0] });
    if (!(await form.isSubmitted)) return;
    const { language, ...options } = form.values();
    const languages = [sourceLanguage(), ...(language ? [language] : allTargets())];
    runJob("Exporting", () => download({ ...options, languages }));
  });
}

async function download(parameters) {
  const { headers, body } = await request("export", parameters);
  const link = element("a", { href: URL.createObjectURL(new Blob([body])), download: headers.get("Lexiloom-Name") });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  notify(`Exported ${count(Number(headers.get("Lexiloom-Count")), "entry", "entries")} as ${link.download}.`);
}
