// The term in hand, and what can be decided about it.
import { keyName } from "../../commands/keys.js";
import { undo } from "../../commands/undoing.js";
import { useCall } from "../../kit/calls.js";
import { html, useEffect, useRef, useState } from "../../kit/html.js";
import { openEntry, showScreen } from "../../kit/navigation.js";
import { Problem, Text } from "../../kit/parts.js";
import { Passage } from "../../kit/passages.js";
import { enqueue } from "../../model/queue.js";
import { sourceLanguage } from "../../model/state.js";
import { byId, number } from "../../views/parts/dom.js";
import { direction, languageName } from "../../views/parts/languages.js";
import { isOpen, ORIGINS } from "./terms.js";

const MOST_SUGGESTIONS = 5;

const Field = ({ label, language, ...rest }) =>
  html`<label class="field">
    <span>${label}</span>
    <input lang=${language} dir=${direction(language)} maxlength="1000" autocomplete="off" ...${rest} />
  </label>`;

/** `drafts` has what was typed and not approved, by term. `spot` is the place in the text that is shown. */
export function TermCard({ id, job, row, drafts, spot, onSpot, onSettle, onMove }) {
  const answer = useCall("job_term", { id, number: row.number });
  const card = answer.isStale ? null : answer.value;
  const [, redraw] = useState();
  const typed = drafts.get(row.number) ?? row.translation;
  const type = (text) => (drafts.set(row.number, text), redraw({}));
  useEffect(
    () => void (document.activeElement?.id === "job-translation" && document.activeElement.select()),
    [row.number],
  );

  const places = card?.places ?? [];
  const at =
    spot?.term === row.number
      ? places.findIndex(([segment, start]) => segment === spot.segment && start === spot.start)
      : -1;
  const show = (place) => {
    const [segment, start] = places.at(place % places.length);
    onSpot({ term: row.number, segment, start });
  };
  useEffect(() => void (places.length && at < 0 && show(0)), [row.number, places.length]);

  function onKeyDown(event) {
    const key = keyName(event);
    if (key === "↓" || key === "↑") onMove(key === "↓" ? 1 : -1);
    else if (key === "Esc") byId("job-terms").focus();
    else if (key === "Ctrl+Z" && typed === row.translation) event.repeat || enqueue(undo);
    else if (key !== "Enter") return;
    else if (!event.repeat) onSettle("approve");
    event.preventDefault();
  }
  const button = (verdict, label, key) =>
    html`<button type="button" title="${key} in the list" onClick=${() => onSettle(verdict)}>${label}</button>`;
  const lookUp = () => showScreen("lookup", { q: row.text, in: job.language, into: job.target });
  return html`<header>
      <h3><${Text} language=${job.language}>${row.text}<//></h3>
      <div class="buttons">
        <span class="chip ${row.origin}">${ORIGINS[row.origin].label}</span>
        <span class="amount"
          >${row.occurrences > 1 ? `${number(Math.max(at, 0) + 1)} of ${number(row.occurrences)}` : "once"}</span
        >
        ${
          row.occurrences > 1 &&
          html`<button
              type="button"
              class="plain"
              data-repeats
              aria-label="Previous occurrence"
              onClick=${() => card && show(at - 1)}
            >
              ‹
            </button>
            <button
              type="button"
              class="plain"
              data-repeats
              aria-label="Next occurrence"
              onClick=${() => card && show(at + 1)}
            >
              ›
            </button>`
        }
      </div>
    </header>
    ${
      job.target &&
      html`<${Field}
        id="job-translation"
        label=${languageName(job.target)}
        language=${job.target}
        placeholder="Type the translation"
        value=${typed}
        onInput=${({ target }) => type(target.value)}
        onKeyDown=${onKeyDown}
      />`
    }
    <div class="buttons verdicts">
      <button id="job-approve" type="button" class="primary" onClick=${() => onSettle("approve")}>
        Approve ${job.target && html`<kbd aria-hidden="true">Enter</kbd>`}
      </button>
      ${isOpen(row) ? button("reject", "Not a term", "R") : button("reopen", "Reset", "C")}
      ${job.target && button("keep", "Do not translate", "I")}
      <button type="button" title="↓" data-repeats onClick=${() => onMove(1)}>Skip</button>
    </div>
    <${Problem} error=${answer.error} />
    ${card && html`<${Evidence} ...${{ job, card, typed }} onTake=${(text) => (type(text), byId("job-translation").focus())} />`}
    <div class="buttons links">
      <button type="button" class="link" onClick=${lookUp}>Look it up</button>
      ${
        card?.entry &&
        job.language === sourceLanguage() &&
        html`<button type="button" class="link" onClick=${() => openEntry(card.entry)}>Open the entry</button>`
      }
    </div>`;
}

/** What the memory can tell about a translation. */
function Evidence({ job: { language, target }, card: { translations, parts, definition }, typed, onTake }) {
  const example = translations.find(({ text }) => text === typed.trim())?.examples[0];
  const quoted = ({ text, start, end }) => ({ text, marks: [[start, end]] });
  const suggest = ({ text, count, status }) =>
    html`<button
      type="button"
      class=${status}
      aria-pressed=${text === typed.trim()}
      disabled=${status === "forbidden"}
      onClick=${() => onTake(text)}
    >
      <${Text} language=${target}>${text}<//>
      <span class="amount"
        >${status === "candidate" ? `${number(count)}×` : status === "accepted" ? "approved" : status}</span
      >
    </button>`;
  return html`${definition && html`<${Text} as="p" class="muted" language=${language}>${definition}<//>`}
  ${
    translations.length > 0 &&
    html`<div class="suggestions">
      <h4>Translated before as</h4>
      ${translations.filter(({ status }, place) => place < MOST_SUGGESTIONS || status !== "candidate").map(suggest)}
    </div>`
  }
  ${
    example &&
    html`<blockquote>
      <${Passage} language=${language} passage=${quoted(example.source)} />
      <${Passage} language=${target} passage=${quoted(example.target)} />
    </blockquote>`
  }
  ${
    parts.length > 0 &&
    !translations.length &&
    html`<div class="suggestions">
      <h4>Its parts were translated as</h4>
      ${parts.map(
        ({ text, translation }) =>
          html`<button
            type="button"
            title="Add this to the translation"
            onClick=${() => onTake(`${typed} ${translation}`.trim())}
          >
            <${Text} language=${target}>${translation}<//>
            <span class="amount"><${Text} language=${language}>${text}<//></span>
          </button>`,
      )}
    </div>`
  }`;
}

/** For words that were selected in the text, or typed. */
export function AddCard({ text, job, onAdd, onCancel }) {
  const form = useRef();
  useEffect(() => form.current.elements[job.target ? 1 : 0].focus(), []);
  function onSubmit(event) {
    event.preventDefault();
    const { term, translation } = Object.fromEntries(new FormData(form.current));
    onAdd(term.trim(), translation?.trim() ?? "");
  }
  return html`<form
    class="stack"
    ref=${form}
    onSubmit=${onSubmit}
    onKeyDown=${(event) => keyName(event) === "Esc" && onCancel()}
  >
    <h3>Add a term</h3>
    <${Field}
      name="term"
      label="Term, in its dictionary form"
      language=${job.language}
      defaultValue=${text}
      required
      pattern=".*\\S.*"
    />
    ${job.target && html`<${Field} name="translation" label=${languageName(job.target)} language=${job.target} required pattern=".*\\S.*" />`}
    <div class="buttons">
      <button class="primary">Add and approve</button>
      <button type="button" onClick=${onCancel}>Cancel</button>
    </div>
  </form>`;
}
