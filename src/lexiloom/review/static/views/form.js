// Asking for a few values in a dialog.
import { button, openDialog } from "./dialog.js";
import { element, isComposing, number } from "./dom.js";
import { direction, inLanguage } from "./languages.js";

const LONGEST = { term: 1000, text: 10000 }; // characters that the server takes

/** Open a form. Its `isSubmitted` is a promise, and its values can still be filled in and read once it has closed. */
export function openForm({ title, submit, fields = [], hint = "" }) {
  const controls = new Map(fields.map((field) => [field.name, control(field)]));
  const offers = new Map(fields.map((field) => [field.name, element("div.offers")]));
  const touched = new Set();
  const { promise: isSubmitted, resolve } = Promise.withResolvers();
  const finish = (answer) => {
    close();
    resolve(answer);
  };
  const hintLine = element("p.hint", { role: "status", dir: "auto" }, hint);
  const form = element(
    "form",
    { autocomplete: "off" },
    fields.map(({ name, label, suggestions }) => [
      element("label", {}, element("span", {}, label), controls.get(name)),
      suggestions &&
        element(
          "datalist",
          { id: `known-${name}` },
          suggestions.map((value) => element("option", { value })),
        ),
      offers.get(name),
    ]),
    hintLine,
    element(
      "footer",
      {},
      element("button.primary", {}, submit),
      button("Cancel", () => finish(false)),
    ),
  );
  const followLanguages = () => {
    for (const { name, language, languageFrom } of fields) {
      const tag = languageFrom ? controls.get(languageFrom).value : language;
      if (tag) Object.assign(controls.get(name), { lang: tag, dir: direction(tag) });
    }
  };
  form.addEventListener("input", ({ target }) => {
    touched.add(target);
    followLanguages();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || isComposing(event) || event.target.matches("button")) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    finish(true);
  });
  followLanguages();
  const { heading, close } = openDialog({ title, onEscape: () => finish(false) }, form);

  return {
    isSubmitted,
    close: () => finish(false),
    values: () => Object.fromEntries([...controls].map(([name, input]) => [name, valueOf(input)])),
    setHint: (text) => (hintLine.textContent = text),
    onEdited(name, listener) {
      const input = controls.get(name);
      let last = "";
      input.addEventListener("blur", ({ relatedTarget }) => {
        if (relatedTarget?.matches("input") && valueOf(input) !== last) listener((last = valueOf(input)));
      });
    },
    /** Name the subject in the title, and set the fields that the person has not typed in yet. */
    fill(subject, language, values = {}) {
      if (subject) heading.append(" ", inLanguage("bdi", language, subject));
      for (const [name, value] of Object.entries(values)) {
        const input = controls.get(name);
        if (touched.has(input)) continue;
        input.value = value;
        if (input.matches("input:focus")) input.select();
      }
      followLanguages();
    },
    /** Show terms under a field, any of which a click or a key puts into it. */
    offer(name, terms) {
      const input = controls.get(name);
      const offered = terms.map(({ text, count }) => {
        const label = [inLanguage("bdi", input.lang, text), element("small", {}, number(count))];
        return button(label, () => {
          input.value = text;
          input.focus();
        });
      });
      offers.get(name).replaceChildren(...offered);
    },
  };
}

function control({ name, options, isLong, suggestions, type = "text", required = false, min, max, value }) {
  if (options) {
    return element(
      "select",
      { name },
      Object.entries(options).map(([value, text]) => element("option", { value }, text)),
    );
  }
  if (isLong) return element("textarea", { name, rows: 3, dir: "auto", maxlength: LONGEST.text });
  const list = suggestions && `known-${name}`;
  const pattern = required && type === "text" && ".*\\S.*";
  return element("input", {
    name,
    type,
    required,
    pattern,
    min,
    max,
    value,
    list,
    dir: "auto",
    maxlength: LONGEST.term,
  });
}

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value.trim());
