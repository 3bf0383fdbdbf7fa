// What a phrase is translated as, and the entries that have it.
import { decide } from "../../commands/deciding.js";
import { html } from "../../kit/html.js";
import { go, openEntry } from "../../kit/navigation.js";
import { Text } from "../../kit/parts.js";
import { count, number, percent } from "../../views/parts/dom.js";

/** As in looking_up.py. */
export const OTHERS = { "*longer": "In a longer term", "*other": "Other or none" };
const TONES = { preferred: "accepted", allowed: "accepted", forbidden: "forbidden" };

export function Translations({ found, only }) {
  const { text, language, target, translations, others, entry, occurrences } = found;
  const amount = `${found.is_cut ? "over " : ""}${count(occurrences, "occurrence")}`;
  const facts = [found.part_of_speech, occurrences ? amount : "not in the memory"].filter(Boolean).join(" · ");
  const add = () => decide(`Add ${text}`, "add", { term: text }, { language: "" });
  return html`<header>
      <h3><${Text} language=${language}>${text}<//></h3>
      <p class="muted">
        ${facts}
        ${entry && html` · <button type="button" class="link" onClick=${() => openEntry(entry)}>Open the entry</button>`}
        ${!entry && !target && !found.is_part && html` · <button type="button" class="link" onClick=${add}>Add as a term</button>`}
      </p>
      ${found.definition && html`<${Text} as="p" language=${language}>${found.definition}<//>`}
    </header>
    ${found.is_part && occurrences > 0 && html`<p class="muted">No term is spelt so. These segments have its letters.</p>`}
    ${
      translations.length + others.length > 0 &&
      html`<ul class="shares">
        ${[...translations, ...others].map((share) => html`<${Share} key=${share.text} ...${{ found, share, only }} />`)}
      </ul>`
    }
    ${
      found.sampled > 0 &&
      html`<p class="muted">The shares are those in a sample of ${number(found.sampled)} segments.</p>`
    }`;
}

function Share({ found, share: { text, occurrences, share, pair }, only }) {
  const { term, language, translation, entry, verdict = "", has_preferred: hasPreferred } = pair ?? {};
  const isOther = !pair;
  const action = hasPreferred ? "Allow" : "Accept";
  function accept({ currentTarget }) {
    currentTarget.previousElementSibling.focus(); // this button is about to go
    const [label, options] = [`${action} ${translation} for ${term}`, { language }];
    if (!entry) decide(label, "add", { term, translations: { [language]: translation } }, options);
    else decide(label, hasPreferred ? "allow" : "choose", { term: entry, language, translation }, options);
  }
  return html`<li class="${isOther ? "other" : ""} ${verdict}">
    <button
      type="button"
      aria-pressed=${only === text}
      title="Show only its segments"
      onClick=${() => go({ only: only === text ? "" : text })}
    >
      <span> ${isOther ? OTHERS[text] : html`<${Text} language=${found.target}>${text}<//>`} </span>
      <span class="amount">${occurrences ? `${number(occurrences)}×` : "not in the memory"}</span>
      <b>${occurrences > 0 && percent(share)}</b>
      <span class="meter"><i style=${{ width: `${share * 100}%` }}></i></span>
    </button>
    ${verdict && html`<span class="chip ${TONES[verdict] ?? ""}">${verdict}</span>`}
    ${
      !verdict &&
      !isOther &&
      html`<button type="button" class="link" aria-label="${action} ${text}" onClick=${accept}>${action}</button>`
    }
  </li>`;
}

export const Related = ({ found: { related, language, target } }) =>
  related.length > 0 &&
  html`<div class="related">
    <h4>In the termbase</h4>
    <ul>
      ${related.map(
        ({ text, translation, is_accepted }) =>
          html`<li>
            <button type="button" class="link" onClick=${() => go({ q: text, in: language, only: "" })}>
              <${Text} language=${language}>${text}<//>
            </button>
            <span class=${is_accepted ? "accepted" : "muted"}>
              <${Text} language=${target}>${translation}<//>${is_accepted && html`<span title="Accepted"> ✓</span>`}
            </span>
          </li>`,
      )}
    </ul>
  </div>`;
