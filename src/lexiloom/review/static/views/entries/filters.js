// The search box and the filters.
import { isIdle } from "../../model/queue.js";
import { allTargets, isByCost, state } from "../../model/state.js";
import { byId, count, setText, watcher } from "../parts/dom.js";
import { languageName } from "../parts/languages.js";

const ORDERS = {
  inconsistencies: "by occurrences to change",
  synonyms: "by occurrences of their rarer synonyms",
  names: "first those that are never translated",
};
const controls = byId("filters").elements;
const choicesDiffer = watcher();

export function focusFilter(name) {
  controls[name].focus();
  controls[name].select?.();
}

export const readFilters = () =>
  Object.fromEntries(
    [...controls].map(({ name, type, checked, value }) => [name, type === "checkbox" ? (checked ? "1" : "") : value]),
  );

export function drawFilters() {
  const { filter, numbers } = state.list;
  const classes = [...new Set([...state.overview.termbase.classes, filter.class].filter(Boolean))];
  if (choicesDiffer(JSON.stringify([allTargets(), classes]))) {
    setChoices(controls.language, "All languages", allTargets(), languageName, allTargets().length > 1);
    setChoices(controls.class, "Any class", classes, String, classes.length > 0);
  }
  controls.inconsistent.parentElement.hidden = isByCost() || !allTargets().length;
  controls.confidence.hidden = !allTargets().length;
  controls.new.parentElement.hidden = !state.overview.termbase.has_glossary && !filter.new;
  // While commands wait, the controls are ahead of the list and not behind it.
  for (const control of isIdle() ? controls : []) {
    const value = filter[control.name];
    if (control.type === "checkbox") control.checked = Boolean(value);
    else if (control.value !== value && !control.matches("input:focus")) control.value = value;
  }
  const found = count(numbers.length, "entry", "entries");
  setText(byId("found"), [found, ORDERS[filter.view]].filter(Boolean).join(", "));
}

function setChoices(select, any, values, nameOf, isShown) {
  const { value } = select;
  select.replaceChildren(new Option(any, ""), ...values.map((choice) => new Option(nameOf(choice), choice)));
  select.value = value;
  select.hidden = !isShown;
}
