// The examples that a class grows from.
import { keyName } from "../../commands/keys.js";
import { useCall } from "../../kit/calls.js";
import { html, useRef, useState } from "../../kit/html.js";
import { Text } from "../../kit/parts.js";
import { sourceLanguage } from "../../model/state.js";
import { direction, languageName } from "../../views/parts/languages.js";

const split = (text) =>
  text
    .split(/[\n\t,;，、；،]/)
    .map((seed) => seed.trim())
    .filter(Boolean);

/** Take what is typed in a form's field and not added yet. */
export function typedSeeds({ elements: { seed } }) {
  const typed = split(seed.value);
  seed.value = "";
  seed.dispatchEvent(new Event("input"));
  return typed;
}

/** `missing` has the seeds that the memory lacks, each with the terms nearest to it. */
export function Seeds({
  shape: { language, put_in: putIn, taken_out: takenOut },
  seeds,
  missing,
  onAdd,
  onChange,
  onForget,
}) {
  const field = useRef();
  const [typed, setTyped] = useState("");
  const suggestions =
    useCall("terms_like", language === sourceLanguage() && typed.trim().length > 1 && { text: typed }, {
      isLive: false,
    }).value ?? [];
  const add = (more) => (typedSeeds(field.current.form), onAdd(more), field.current.focus());
  function onKeyDown(event) {
    if (keyName(event) !== "Enter" || !typed.trim()) return;
    event.preventDefault();
    add(split(typed));
  }
  function onPaste(event) {
    const pasted = split(event.clipboardData.getData("text"));
    if (pasted.length > 1) (event.preventDefault(), add(pasted));
  }
  const chip = (text, drop) =>
    html`<li key=${text} class=${Object.hasOwn(missing, text) || takenOut.includes(text) ? "unused" : ""}>
      <${Text} language=${language}>${text}<//>
      <button
        type="button"
        aria-label="Drop ${text}"
        onClick=${() => (drop(), field.current.focus({ preventScroll: true }))}
      >
        ×
      </button>
    </li>`;
  const offer = (text, take) =>
    html`<button type="button" class="link" onClick=${take}><${Text} language=${language}>${text}<//></button>`;
  const drawMissing = (seed) =>
    html`<p class="buttons unsaved">
      <span>The memory lacks “<bdi>${seed}</bdi>”.${missing[seed].length > 0 && " Take instead:"}</span>
      ${missing[seed].map((near) => offer(near, () => onChange(seeds.map((own) => (own === seed ? near : own)))))}
    </p>`;
  return html`<div class="seeds stack">
    <h4>Seeds: typical ${languageName(language)} terms of the class. Three will do, and ten are better.</h4>
    <ul>
      ${seeds.map((seed) => chip(seed, () => onChange(seeds.filter((own) => own !== seed))))}
      ${putIn.filter((term) => !seeds.includes(term)).map((term) => chip(term, () => onForget(term)))}
      <li class="adding">
        <input
          ref=${field}
          name="seed"
          lang=${language}
          dir=${direction(language)}
          aria-label="Add a seed"
          placeholder="Add a seed, then Enter"
          maxlength="1000"
          autocomplete="off"
          onInput=${({ target }) => setTyped(target.value)}
          ...${{ onKeyDown, onPaste }}
        />
      </li>
    </ul>
    ${
      typed.trim() &&
      html`<p class="buttons offers">
        <button type="button" onClick=${() => add(split(typed))}>Add</button>
        ${suggestions.filter((text) => !seeds.includes(text)).map((text) => offer(text, () => add([text])))}
      </p>`
    }
    ${seeds.filter((seed) => Object.hasOwn(missing, seed)).map(drawMissing)}
  </div>`;
}
