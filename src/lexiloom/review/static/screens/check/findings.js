// The findings of one term, and allowing what the translator has used.
import { record } from "../../commands/deciding.js";
import { html, useRef, useState } from "../../kit/html.js";
import { Endless } from "../../kit/lists.js";
import { go, openEntry, showScreen } from "../../kit/navigation.js";
import { Text } from "../../kit/parts.js";
import { Passage, selectedWords, SideBySide } from "../../kit/passages.js";
import { call } from "../../model/server.js";
import { sourceLanguage, whileLoading } from "../../model/state.js";
import { byId, count, number } from "../../views/parts/dom.js";
import { direction } from "../../views/parts/languages.js";

const MOST_RIVALS = 4;

export function Findings({ id, sheet, sheetNumber, version, issue, onNext }) {
  const { source_language: source, target_language: target } = sheet;
  const { term, forbidden, expected, findings } = issue;
  const [rivals, setRivals] = useState([]);
  const field = useRef();

  function allow(text) {
    // The first acceptance would end the asking for trusted translations, and with it every other finding.
    if (sheet.is_unreviewed) go({ trusted: "1" }, { isStep: false });
    go({ term, forbidden }, { isStep: false });
    record(`Allow ${text} for ${term}`, "allow_variant", { id, source, target, term, text });
    byId("check-terms").focus();
  }
  function onSubmit(event) {
    event.preventDefault();
    allow(field.current.value.trim());
    field.current.value = "";
  }
  async function takeSelection() {
    const text = selectedWords(".translation");
    if (!text || !field.current) return;
    field.current.value = text;
    const form = await call("dictionary_form", { id, text, language: target }).catch(() => text);
    if (field.current?.value === text) field.current.value = form;
  }

  const inTarget = (text) => html`<${Text} language=${target}>${text}<//>`;
  const wanted = expected.map((text, place) => [place > 0 && " or ", html`<em>${inTarget(text)}</em>`]);
  const named = html`<${Text} language=${source}>${term}<//>`;
  const offered = forbidden ? [{ text: forbidden }] : rivals.slice(0, MOST_RIVALS);
  const draw = (finding) =>
    html`<${SideBySide} ...${finding}>
      <${Passage} language=${source} passage=${finding.source} />
      <${Passage}
        class="translation"
        language=${target}
        passage=${finding.target}
        tone=${forbidden ? "wrong" : "guess"}
      />
    <//>`;
  return html`<section id="check-findings" class="column" aria-label="Findings">
    <header class="stack">
      <div>
        <h3>
          ${
            forbidden
              ? html`<s>${inTarget(forbidden)}</s> is
                  forbidden${term && [" for ", named]}${expected.length > 0 && [": use ", wanted]}`
              : html`${named} should be ${wanted}`
          }
        </h3>
        <div class="buttons">
          <span class="muted">${count(findings, "finding")}</span>
          <button
            type="button"
            class="link"
            onClick=${() => showScreen("lookup", { q: term || forbidden, in: term ? source : target, into: target })}
          >
            Look it up
          </button>
          ${term && source === sourceLanguage() && html`<button type="button" class="link" onClick=${() => openEntry(term)}>Open the entry</button>`}
          ${onNext && html`<button type="button" class="link" data-repeats onClick=${onNext}>Next term</button>`}
        </div>
      </div>
      ${
        term &&
        findings > 0 &&
        html`<div class="buttons">
          ${offered.map(
            ({ text, segments }) =>
              html`<button type="button" class="rival" onClick=${() => allow(text)}>
                Allow <b>${inTarget(text)}</b> ${segments && html`<span class="amount">${number(segments)}×</span>`}
              </button>`,
          )}
          ${
            !forbidden &&
            html`<form onSubmit=${onSubmit}>
              <input
                ref=${field}
                lang=${target}
                dir=${direction(target)}
                maxlength="1000"
                required
                pattern=".*\\S.*"
                autocomplete="off"
                aria-label="Variant to allow"
                placeholder="Type or select a variant"
              />
              <button>Allow</button>
            </form>`
          }
        </div>`
      }
    </header>
    <div
      class="scrolls"
      tabindex="0"
      role="group"
      aria-label="Segments"
      onMouseUp=${() => whileLoading(takeSelection())}
    >
      ${
        findings
          ? html`<${Endless}
              name="findings"
              parameters=${{ id, sheet: sheetNumber, term, forbidden }}
              ...${{ draw, version }}
              onAnswer=${(page) => setRivals(page.rivals)}
            />`
          : html`<p class="note good">This term has no findings any more.</p>`
      }
    </div>
  </section>`;
}
