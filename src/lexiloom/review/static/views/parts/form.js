// Asking for a few values in a dialog. What was typed is kept until it is saved or the person presses Cancel.
import { openDialog } from "./dialog.js";
import { button, element, isComposing, number, sentence } from "./dom.js";
import { direction, inLanguage } from "./languages.js";

const LONGEST = { term: 1000, text: 10000 }; // characters that the server takes
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const drafts = new Map();

/** A form opens at once. Its values can still be filled in and read once it has closed. */
export class Form {
  #title;
  #fields;
  #controls;
  #offers;
  #form;
  #shown;
  #answer;
  #draftName;
  #touched = new Set();
  #subject = element("span");
  #hint = element("p.hint", { role: "status", dir: "auto" });
  #message = element("p.message", { role: "alert", dir: "auto" });

  constructor({ title, submit, fields = [], hint = "" }) {
    [this.#title, this.#draftName, this.#fields] = [title, title, fields];
    this.#controls = new Map(fields.map((field) => [field.name, control(field)]));
    this.#offers = new Map(fields.map((field) => [field.name, element("div.offers")]));
    this.setHint(hint);
    const key = fields.some(({ isLong }) => isLong) && element("kbd", { "aria-hidden": true }, "Ctrl+Enter");
    const cancel = button("Cancel", () => {
      this.#touched.clear();
      this.close();
    });
    this.#form = element(
      "form",
      { autocomplete: "off", "aria-busy": true },
      fields.map((field) => this.#labelled(field)),
      this.#hint,
      this.#message,
      element("footer", {}, element("button.primary", {}, submit, key), cancel),
    );
    this.#form.addEventListener("input", ({ target }) => {
      this.#touched.add(target.name);
      this.#followLanguages();
    });
    this.#form.addEventListener("keydown", (event) => {
      const isForced = event.ctrlKey || event.metaKey;
      if (event.key !== "Enter" || isComposing(event) || (!isForced && event.target.matches("button, textarea")))
        return;
      event.preventDefault();
      this.#form.requestSubmit();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#finish(true);
    });
    this.#followLanguages();
    this.#open();
  }

  /** Give true once it is submitted, or false once it is closed. */
  isSubmitted = () => this.#answer.promise;

  close = () => this.#finish(false);

  /** Open again as it was, with the reason why it could not be saved. */
  reopen(reason) {
    this.#message.className = "message refusal";
    this.#message.textContent = `Not saved: ${sentence(reason)}`;
    this.#open();
  }

  forgetDraft = () => drafts.delete(this.#draftName);

  values = () => Object.fromEntries([...this.#controls].map(([name, input]) => [name, valueOf(input)]));

  isTouched = (name) => this.#touched.has(name);

  setHint = (text) => (this.#hint.textContent = text);

  /** Name what the form is about, and bring back what was typed the last time that it was left. */
  begin({ subject = "", language = "", key = "", values = {} } = {}) {
    if (subject) this.#subject.append(" ", inLanguage("bdi", language, subject));
    this.fill(values);
    this.#form.ariaBusy = "false";
    const isOpen = this.#shown.dialog.isConnected;
    if (!isOpen) drafts.delete(this.#draftName); // it was closed before it knew its subject
    this.#draftName = `${this.#title} ${key}`;
    if (!isOpen) return this.#touched.size && this.#keepDraft();
    const draft = drafts.get(this.#draftName);
    if (!draft) return;
    this.fill(draft);
    for (const name of Object.keys(draft)) this.#touched.add(name);
    this.#message.textContent = "This is what you typed before. Cancel discards it.";
  }

  /** Set the fields that the person has not typed in. */
  fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const input = this.#controls.get(name);
      const isOffered = !input?.options || [...input.options].some((option) => option.value === value);
      if (!input || !isOffered || this.#touched.has(name)) continue;
      input[input.type === "checkbox" ? "checked" : "value"] = value;
      if (input.matches("input:focus")) input.select();
    }
    this.#followLanguages();
  }

  setOptions(name, options) {
    this.#controls.get(name).replaceChildren(...makeOptions(options));
  }

  onInput(name, listener) {
    this.#controls.get(name).addEventListener("input", listener);
  }

  /** Call a listener when the person goes from a field that they have changed to another field. */
  onEdited(name, listener) {
    const input = this.#controls.get(name);
    let last = "";
    input.addEventListener("blur", ({ relatedTarget }) => {
      if (relatedTarget?.matches("input") && valueOf(input) !== last) listener((last = valueOf(input)));
    });
  }

  /** Show terms that a click puts into a field. Arrows reach them, and Tab does not: they may come at any moment. */
  offer(name, terms) {
    const input = this.#controls.get(name);
    const offered = terms.map(({ text, count }) => {
      const label = [inLanguage("bdi", input.lang, text), count > 0 && element("small", {}, number(count))];
      return button(label, () => {
        input.value = text;
        input.dispatchEvent(new Event("input", { bubbles: true }));
        input.focus();
      });
    });
    for (const made of offered) made.tabIndex = -1;
    const key = offered.length ? [element("kbd", { "aria-hidden": true }, "↓")] : [];
    this.#offers.get(name).replaceChildren(...key, ...offered);
  }

  #labelled({ name, label }) {
    const [input, offers] = [this.#controls.get(name), this.#offers.get(name)];
    const field = element("div", {}, element("label", {}, element("span", {}, label), input), offers);
    field.addEventListener("keydown", (event) => {
      const stops = [input, ...offers.querySelectorAll("button")];
      const step = event.target === input ? Number(event.key === "ArrowDown") : STEPS[event.key];
      if (!step || stops.length === 1 || isComposing(event)) return;
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    });
    return field;
  }

  #open() {
    this.#answer = Promise.withResolvers();
    this.#shown = openDialog({ title: [this.#title, this.#subject], onEscape: this.close }, this.#form);
  }

  #finish(isSubmitted) {
    this.#keepDraft();
    this.#shown.close();
    this.#answer.resolve(isSubmitted);
  }

  #keepDraft() {
    const typed = Object.entries(this.values()).filter(([name]) => this.#touched.has(name));
    if (typed.length) drafts.set(this.#draftName, Object.fromEntries(typed));
    else this.forgetDraft();
  }

  #followLanguages() {
    for (const { name, language, languageFrom } of this.#fields) {
      const tag = languageFrom ? this.#controls.get(languageFrom).value : language;
      if (tag) Object.assign(this.#controls.get(name), { lang: tag, dir: direction(tag) });
    }
  }
}

const makeOptions = (options) => Object.entries(options).map(([value, text]) => element("option", { value }, text));

function control({ name, options, isLong, rows = 3, type = "text", required = false, min, max, value }) {
  if (options) return element("select", { name }, makeOptions(options));
  if (isLong) return element("textarea", { name, rows, dir: "auto", maxlength: LONGEST.text });
  const pattern = required && type === "text" && ".*\\S.*";
  return element("input", { name, type, required, pattern, min, max, value, dir: "auto", maxlength: LONGEST.term });
}

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value.trim());
