// Settling what a file leaves open: a language, or an encoding.
import { languageName } from "../views/parts/languages.js";
import { useCall } from "./calls.js";
import { html } from "./html.js";
import { Loading, Problem } from "./parts.js";

const VARIANTS = ["en-GB", "en-US", "pt-BR", "pt-PT", "zh-Hans", "zh-Hant", "sr-Latn", "fil"];
let common = null;

/** Every language with a code of two letters that the browser can name. */
function commonLanguages() {
  const names = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const known = codes.filter((code) => Intl.getCanonicalLocales(code)[0] === code && names.of(code));
  return [...known, ...VARIANTS].sort((one, other) => names.of(one).localeCompare(names.of(other), "en"));
}

/** The `likely` ones come first. `none` is what the empty choice is called. */
export function LanguageSelect({ value, onChange, label, likely = [], none = "Choose a language" }) {
  const first = [...new Set([...likely, value].filter(Boolean))];
  const options = (tags) => tags.map((tag) => html`<option key=${tag} value=${tag}>${languageName(tag)}</option>`);
  return html`<select aria-label=${label} value=${value} onChange=${({ target }) => onChange(target.value)}>
    <option value="">${none}</option>
    ${options(first)}
    <optgroup label="Other languages">
      ${options((common ??= commonLanguages()).filter((tag) => !first.includes(tag)))}
    </optgroup>
  </select>`;
}

/** Shows some words of an uploaded file in each encoding, since few people know the name of theirs. */
export function EncodingChoice({ upload, name, value, onChange }) {
  const { value: decodings, error } = useCall("decodings", { upload, name }, { isLive: false });
  if (error) return html`<${Problem} error=${error} />`;
  if (!decodings) return html`<${Loading} />`;
  if (!decodings[0]?.sample)
    return html`<p class="muted"><bdi>${name}</bdi> has only letters that every encoding reads alike.</p>`;
  return html`<div class="stack">
    <p>
      <strong>Which line shows these words of <bdi>${name}</bdi> as they should be?</strong>
    </p>
    <div class="decodings">
      ${decodings.map(
        ({ encoding, name, sample }) =>
          html`<button type="button" aria-pressed=${String(encoding === value)} onClick=${() => onChange(encoding)}>
            <span class="muted">${name}</span><bdi>${sample}</bdi>
          </button>`,
      )}
    </div>
  </div>`;
}
