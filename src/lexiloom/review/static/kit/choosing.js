// Settling what a file leaves open: a language, an encoding, or the columns of a table.
import { languageName } from "../views/parts/languages.js";
import { useCall } from "./calls.js";
import { html, useState } from "./html.js";
import { Loading, Problem } from "./parts.js";

const VARIANTS = ["en-GB", "en-US", "pt-BR", "pt-PT", "zh-Hans", "zh-Hant", "sr-Latn", "fil"];
let common = null;

/** Every language with a code of two letters that the browser can name. */
function commonLanguages() {
  const names = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const known = codes.filter((code) => Intl.getCanonicalLocales(code)[0] === code && names.of(code));
  const distinct = new Map(known.toReversed().map((code) => [names.of(code), code]));
  return [...distinct.values(), ...VARIANTS].sort((one, other) => names.of(one).localeCompare(names.of(other), "en"));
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
      <strong>Choose the line that shows these words of <bdi>${name}</bdi> as they should be.</strong>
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

/** Shows the first rows of an uploaded table, with a guess at each column's language. It needs the `least` of them. */
export function ColumnChoice({ upload, name, settled = {}, likely, least, none = "Not read", onDone }) {
  const parameters = { upload, name, encoding: settled.encoding ?? "" };
  const { value: table, error } = useCall("sample_table", parameters, { isLive: false });
  const [draft, setDraft] = useState(settled.columns?.length ? settled : {});
  if (!table) return error ? html`<${Problem} error=${error} />` : html`<${Loading} />`;
  const { columns = table.columns, has_header = table.has_header } = draft;
  const choose = (place, tag) =>
    setDraft({ has_header, columns: columns.map((other, i) => (i === place ? tag : other === tag ? "" : other)) });
  const isEnough = columns.filter(Boolean).length >= least;
  return html`<div class="columns" tabindex="0" role="group" aria-label="Columns of ${name}">
      <table class="table">
        <thead>
          <tr>
            ${columns.map(
              (tag, place) =>
                html`<th>
                  <${LanguageSelect}
                    label="Column ${place + 1}"
                    value=${tag}
                    likely=${[...table.columns, ...likely]}
                    none=${none}
                    onChange=${(tag) => choose(place, tag)}
                  />
                </th>`,
            )}
          </tr>
        </thead>
        <tbody>
          ${table.rows.map(
            (cells, row) =>
              html`<tr class=${has_header && !row ? "heading" : ""}>
                ${cells.map((cell, place) => html`<td dir="auto" class=${columns[place] ? "" : "muted"}>${cell}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    <div class="buttons">
      <button class="primary" disabled=${!isEnough} onClick=${() => onDone({ columns, has_header })}>
        Use these columns
      </button>
      <label class="tick">
        <input
          type="checkbox"
          checked=${has_header}
          onChange=${({ target }) => setDraft({ columns, has_header: target.checked })}
        />
        The first row holds headings
      </label>
      ${!isEnough && html`<span class="muted">Choose a language for ${least > 1 ? "two columns" : "one column"} or more.</span>`}
    </div>`;
}
