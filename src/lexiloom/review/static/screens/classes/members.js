// The terms that a class has grown, each with what speaks for it.
import { html, useState } from "../../kit/html.js";
import { Endless } from "../../kit/lists.js";
import { openEntry } from "../../kit/navigation.js";
import { Text } from "../../kit/parts.js";
import { count, percent } from "../../views/parts/dom.js";

/** The labels of `Member.reasons` in plain words. Any other is a language, whose term stands under the member. */
const REASONS = { "kind of": "a kind of", like: "like", head: "main word", ending: "ends in", patterns: "used in" };

/** `gained` has the members that the last growing added. */
export function Members({ name, shape, seeds, gained, version, isExplaining, isExplained, onSeed, onTakeOut }) {
  const { language, members, taken_out: takenOut } = shape;
  const [total, setTotal] = useState(members);
  if (!members) return html`<p class="muted">The class has no members beside its seeds. Add seeds, and grow it.</p>`;
  function draw(member) {
    const facts = {
      member,
      language,
      isExplained,
      isSeed: seeds.includes(member.text),
      isNew: gained.includes(member.text),
    };
    return html`<${Member} key=${member.text} ...${facts} ...${{ onSeed, onTakeOut }} />`;
  }
  const putBack = (text) =>
    html`<button class="link" title="Put it back" onClick=${() => onTakeOut(text, false)}>
      <${Text} language=${language}>${text}<//>
    </button>`;
  const out = html`<details class="notes">
    <summary>${count(takenOut.length, "term")} taken out, and kept out</summary>
    <p class="buttons">${takenOut.map(putBack)}</p>
  </details>`;
  return html`<div class="members">
    <header>
      <h3>
        ${count(total, "member")}
        <small role="status">${isExplaining ? "working out the evidence…" : "beside the seeds"}</small>
      </h3>
      ${takenOut.length > 0 && out}
    </header>
    <${Endless}
      name="class_members"
      parameters=${{ name }}
      ...${{ draw, version }}
      onAnswer=${(page) => setTotal(page.total)}
    />
  </div>`;
}

function Member({ member, language, isSeed, isNew, isExplained, onSeed, onTakeOut }) {
  const { text, translations, entry, score, reasons, is_out: isOut, is_rejected: isRejected } = member;
  const term = html`<${Text} language=${language}>${text}<//>`;
  const link = html`<button class="link" title="Open the entry" onClick=${() => openEntry(entry)}>${term}</button>`;
  const translate = ([code, own], place) => [place > 0 && " · ", html`<${Text} language=${code}>${own}<//>`];
  const explain = ([label, text]) => label in REASONS && html`<${Reason} ...${{ label, language, text }} />`;
  const verb = isOut ? "Put back" : "Take out";
  const buttons = html`<button
      class="plain"
      aria-pressed=${isSeed}
      aria-label="Use ${text} as a seed"
      onClick=${() => onSeed(text, !isSeed)}
    >
      Seed
    </button>
    <button class="plain" aria-label="${verb} ${text}" onClick=${() => onTakeOut(text, !isOut)}>${verb}</button>`;
  const isWeak = score === null && isExplained && !isOut && !isRejected;
  return html`<article class="member ${isOut || isRejected ? "out" : ""}" aria-label=${text}>
    <div>
      ${entry ? link : term} ${isNew && html`<span class="chip accepted">new</span>`}
      <p class="muted">${Object.entries(translations).map(translate)}</p>
    </div>
    <span class="amount" title="How likely it is to belong">${score !== null && percent(score)}</span>
    <p class="reasons">
      ${isWeak ? html`<span class="muted">Growing again would leave it out.</span>` : reasons.map(explain)}
    </p>
    <div class="buttons">${isRejected ? html`<span class="chip">rejected</span>` : buttons}</div>
  </article>`;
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
