// Putting entries into a class, and growing one from seeds.
import { load } from "../model/listing.js";
import { enqueue, isIdle } from "../model/queue.js";
import { call } from "../model/server.js";
import { sourceLanguage, state } from "../model/state.js";
import { remember } from "../model/steps.js";
import { receive } from "../model/sync.js";
import { notify } from "../views/frame/notice.js";
import { count } from "../views/parts/dom.js";
import { chosenEntries, decide, isForSelection, whenSubmitted, withForm } from "./deciding.js";
import { runJob } from "./jobs.js";

const MOST_SEEDS = 300; // more would not fit the field
const NAME = { name: "name", label: "Class", required: true };

function offerClasses(form) {
  const classes = state.overview.termbase.classes.map((text) => ({ text }));
  form.offer("name", classes);
}

export function classify(scope) {
  const fields = [NAME, { name: "action", label: "Action", options: { put: "Put in", remove: "Take out" } }];
  withForm({ title: "Class of", submit: "Save", fields }, async (form) => {
    const chosen = await chosenEntries(scope);
    if (!chosen) return form.close();
    const { numbers, keys, isSelection } = chosen;
    form.begin({ subject: chosen.name, key: chosen.name, values: { name: state.list.filter.class } });
    offerClasses(form);
    const outcome = await whenSubmitted(form, ({ name, action }) => {
      const member = action === "put";
      const label = member ? `Put ${chosen.name} in ${name}` : `Take ${chosen.name} out of ${name}`;
      return decide(label, "classify", { terms: keys, name, member }, { numbers, form });
    });
    if (isSelection && outcome?.action) state.selection = new Set();
  });
}

/** The form shows every seed. A class has its own and the selection; only a new one starts from the current entry. */
export function growClass(scope) {
  const fields = [
    NAME,
    { name: "seeds", label: "Seeds, one on each line", isLong: true, rows: 7, language: sourceLanguage() },
    { name: "size", label: "Terms to find", type: "number", min: 1, max: 10000, value: 200, required: true },
  ];
  const hint = "Ten or twenty typical terms grow the best class.";
  withForm({ title: "Grow a class", submit: "Grow", fields, hint }, async (form) => {
    const isSelection = isForSelection(scope);
    const numbers = isSelection
      ? [...state.selection]
      : [...state.list.numbers.subarray(state.cursor, state.cursor + 1)];
    if (numbers.length > MOST_SEEDS) return (form.close(), notify(`Select at most ${MOST_SEEDS} seeds.`, "warning"));
    const rows = await call("rows", { edition: state.list.edition, numbers });
    const offered = rows.filter(Boolean).map(({ head }) => head.text);
    const fillSeeds = async () => {
      const { name } = form.values();
      const stored = await call("seeds", { name });
      const seeds = new Set([...stored, ...(isSelection || !stored.length ? offered : [])]);
      if (form.values().name === name) form.fill({ seeds: [...seeds].join("\n") });
    };
    form.begin({ values: { name: state.list.filter.class } });
    offerClasses(form);
    form.onInput("name", () => fillSeeds().catch(() => {}));
    await fillSeeds();
    await whenSubmitted(form, async () => {
      await fillSeeds();
      const { name, seeds, size } = form.values();
      if (!seeds) return { refusal: "type at least one seed" };
      if (isSelection) state.selection = new Set();
      runJob(`Growing ${name}`, () => grow(name, seeds.split(/\s*\n\s*/), Number(size)));
    });
  });
}

async function grow(name, seeds, size) {
  const { list, cursor } = state;
  const { grown, overview } = await call("grow", { project: state.overview.project, name, seeds, size });
  const isUndisturbed = isIdle() && state.list === list && state.cursor === cursor;
  receive(overview);
  if (grown.action) remember(grown.action);
  const missing = grown.missing.length ? ` The corpus lacks ${grown.missing.join(", ")}.` : "";
  notify(
    `Saved: ${count(grown.found, "term")} found for ${grown.name}, from ${count(seeds.length, "seed")}.${missing}`,
  );
  // Whoever has gone on reviewing must not have the list changed under their hands.
  if (isUndisturbed) enqueue(() => load({ ...list.filter, view: "", search: "", class: grown.name }));
}
