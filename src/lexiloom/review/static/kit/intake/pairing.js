// Files in one language each, whose names do not say which translates which.
import { EncodingChoice, LanguageSelect } from "../choosing.js";
import { html, useState } from "../html.js";
import { Text } from "../parts.js";
import { sentence } from "../../views/parts/dom.js";
import { languageName } from "../../views/parts/languages.js";
import { likelyLanguages } from "./sources.js";

/** Say why the rows make no pairs, if they do not. */
function fault(rows) {
  const paired = rows.filter(({ name, original }) => original || rows.some((other) => other.original === name));
  if (!paired.length) return "For each translation, choose its original.";
  if (paired.some(({ language }) => !language)) return "Choose the language of each file of a pair.";
  const places = paired.map(({ name, original, language }) => `${original || name}/${language}`);
  const twice = paired.find((_, i) => places.indexOf(places[i]) < i);
  return twice && `Two files of one pair are in ${languageName(twice.language)}.`;
}

const LeaveOut = ({ name, settle }) =>
  html`<button
    class="plain"
    aria-label="Leave out ${name}"
    title="Leave out"
    onClick=${() => settle({ [name]: { is_left_out: true } })}
  >
    ✕
  </button>`;

/** Those that must be read before they can be paired. */
export const Unreadable = ({ intake: { upload, survey, choices, settle } }) =>
  survey.loose
    .filter(({ problem }) => problem)
    .map(
      ({ name, problem: { text, asks } }) =>
        html`<section class="card stack" key=${name} aria-label=${name}>
          <div class="note warn">
            <p><bdi>${asks === "encoding" ? `${name} is in an older encoding.` : sentence(text)}</bdi></p>
            <${LeaveOut} ...${{ name, settle }} />
          </div>
          ${
            asks === "encoding" &&
            html`<${EncodingChoice}
              ...${{ upload, name }}
              value=${choices.files[name]?.encoding}
              onChange=${(encoding) => settle({ [name]: { encoding } })}
            />`
          }
        </section>`,
    );

export function Pairing({ intake }) {
  const { survey, settle, isForBuild } = intake;
  const [edits, setEdits] = useState({});
  const readable = survey.loose.filter(({ problem }) => !problem);
  const names = new Set(readable.map(({ name }) => name));
  const rows = readable
    .map((file) => ({ ...file, ...edits[file.name] }))
    .map((row) => (names.has(row.original) ? row : { ...row, original: "" }));
  const edit = (name, change) => setEdits({ ...edits, [name]: { ...edits[name], ...change } });
  const setOriginal = (name, original) =>
    setEdits({
      ...edits,
      [name]: { ...edits[name], original },
      // An original translates nothing, and a translation is the original of nothing.
      ...Object.fromEntries(
        rows
          .filter((row) => original && (row.name === original || row.original === name))
          .map((row) => [row.name, { ...edits[row.name], original: "" }]),
      ),
    });
  function pair() {
    const paired = rows.filter(({ name, original }) => original || rows.some((other) => other.original === name));
    settle(Object.fromEntries(paired.map(({ name, language, original }) => [name, { language, original }])));
    setEdits({});
  }
  const languages = [...new Set(rows.map(({ language }) => language))];
  const onlyLanguage = isForBuild && !survey.found.length && languages.length === 1 && languages[0];
  const why = fault(rows);
  const likely = likelyLanguages(intake);
  if (!rows.length) return null;

  return html`<section class="card stack pairing" aria-label="Files without a counterpart">
    <h3>${rows.length > 1 ? "Which documents belong together?" : "This file has no counterpart"}</h3>
    <p class="muted">
      ${
        rows.length > 1
          ? "Their names do not say. What is filled in here is a guess from their text."
          : "Drop its translation or its original below, and the two can be paired."
      }
    </p>
    <table class="table">
      <thead>
        <tr>
          <th>File</th>
          <th>Language</th>
          ${rows.length > 1 && html`<th>Translates</th>`}
          <td></td>
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ({ name, opening, language, original }) =>
            html`<tr key=${name}>
              <td>
                <b><bdi>${name}</bdi></b>
                <${Text} as="p" class="muted" language=${language}>${opening}<//>
              </td>
              <td>
                <${LanguageSelect}
                  label="Language of ${name}"
                  value=${language}
                  likely=${likely}
                  onChange=${(language) => edit(name, { language })}
                />
              </td>
              ${
                rows.length > 1 &&
                html`<td>
                  <select
                    aria-label="Original of ${name}"
                    value=${original}
                    onChange=${({ target }) => setOriginal(name, target.value)}
                  >
                    <option value="">
                      ${rows.some((other) => other.original === name) ? "It is the original" : "None of these"}
                    </option>
                    ${rows.map((other) => other.name !== name && html`<option value=${other.name}>${other.name}</option>`)}
                  </select>
                </td>`
              }
              <td><${LeaveOut} ...${{ name, settle }} /></td>
            </tr>`,
        )}
      </tbody>
    </table>
    <div class="buttons">
      ${rows.length > 1 && html`<button class="primary" disabled=${Boolean(why)} onClick=${pair}>Pair them</button>`}
      ${
        onlyLanguage &&
        html`<button
          onClick=${() => settle(Object.fromEntries(rows.map(({ name }) => [name, { language: onlyLanguage }])), { languages })}
        >
          Find only the ${languageName(onlyLanguage)} terms
        </button>`
      }
      ${rows.length > 1 && html`<span class="muted">${why}</span>`}
    </div>
  </section>`;
}
