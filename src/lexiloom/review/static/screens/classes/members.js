// The terms that a class has grown, each with what speaks for it.
import { html, useState } from "../../kit/html.js";
import { Endless } from "../../kit/lists.js";
import { openEntry } from "../../kit/navigation.js";
import { Text } from "../../kit/parts.js";
import { count, percent } from "../../views/parts/dom.js";

/** The labels of `Member.reasons` in plain words. Any other is a language, whose term stands under the member. */
const REASONS = { "kind of": "a kind of", like: "like", head: "main word", ending: "ends in", patterns: "used in" };

export function Members({
  name,
  shape: { language, members, taken_out: takenOut },
  seeds,
  version,
  isExplained,
  onSeed,
  onTakeOut,
}) {
  const [total, setTotal] = useState(members);
  if (!members) return html`<p class="muted">The class has no members beside its seeds. Add seeds, and grow it.</p>`;
  const draw = (member) => {
    const { text, translations, entry, score, reasons } = member;
    const isSeed = seeds.includes(text);
    const isOut = member.is_out || member.is_rejected;
    const term = html`<${Text} language=${language}>${text}<//>`;
    return html`<article key=${text} class="member ${isOut ? "out" : ""}" aria-label=${text}>
      <div>
        ${entry ? html`<button type="button" class="link" title="Open the entry" onClick=${() => openEntry(entry)}>${term}</button>` : term}
        <p class="muted">
          ${Object.entries(translations).map(([code, own], place) => [place > 0 && " · ", html`<${Text} language=${code}>${own}<//>`])}
        </p>
      </div>
      <span class="amount" title="How likely it is to belong">${score !== null && percent(score)}</span>
      <p class="reasons">
        ${reasons.filter(([label]) => label in REASONS).map(([label, own]) => html`<${Reason} ...${{ label, language }} text=${own} />`)}
        ${score === null && isExplained && !isOut && html`<span class="muted">Growing again would leave it out.</span>`}
      </p>
      <div class="buttons">
        ${
          member.is_rejected
            ? html`<span class="chip">rejected</span>`
            : html` <button
                  type="button"
                  class="plain"
                  aria-pressed=${isSeed}
                  aria-label="Use ${text} as a seed"
                  onClick=${() => onSeed(text, !isSeed)}
                >
                  Seed
                </button>
                <button
                  type="button"
                  class="plain"
                  aria-label="${isOut ? "Put back" : "Take out"} ${text}"
                  onClick=${() => onTakeOut(text, !isOut)}
                >
                  ${isOut ? "Put back" : "Take out"}
                </button>`
        }
      </div>
    </article>`;
  };
  const putBack = (text) =>
    html`<button type="button" class="link" title="Put it back" onClick=${() => onTakeOut(text, false)}>
      <${Text} language=${language}>${text}<//>
    </button>`;
  return html`<div class="members">
    <h3>${count(total, "member")} <small role="status">${!isExplained && "working out the evidence…"}</small></h3>
    <${Endless}
      name="class_members"
      parameters=${{ name }}
      ...${{ draw, version }}
      onAnswer=${(page) => setTotal(page.total)}
    />
    ${takenOut.length > 0 && html`<p class="buttons out"><span class="muted">Taken out, and kept out:</span> ${takenOut.map(putBack)}</p>`}
  </div>`;
}

/** In a pattern, X stands for the term. */
function Reason({ label, text, language }) {
  const parts =
    label === "patterns" ? text.split(" | ").map((pattern) => `“${pattern.replace(/\bX\b/, "___")}”`) : [text];
  return html`<span>
    <span class="muted">${REASONS[label]}</span>${" "}
    ${parts.map((part, place) => [place > 0 && ", ", html`<${Text} language=${label === "kind of" ? "" : language}>${part}<//>`])}
  </span>`;
}
