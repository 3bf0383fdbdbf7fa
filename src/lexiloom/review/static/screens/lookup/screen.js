// Look up: any word or phrase, with its translations and the segments that have it.
import { useCall } from "../../kit/calls.js";
import { html, useEffect, useRef, useState } from "../../kit/html.js";
import { Choices, Endless } from "../../kit/lists.js";
import { go } from "../../kit/navigation.js";
import { usePreparedPhrases } from "../../kit/opening.js";
import { Empty, Loading, Page, Problem, Text } from "../../kit/parts.js";
import { Passage, SideBySide } from "../../kit/passages.js";
import { allTargets, sourceLanguage, state } from "../../model/state.js";
import { count, isComposing, number } from "../../views/parts/dom.js";
import { shortPath } from "../../views/parts/examples.js";
import { languageName } from "../../views/parts/languages.js";
import { OTHERS, Related, Translations } from "./translations.js";

const PAUSE = 250; // ms of no typing, after which the phrase is looked up

export default function LookUp({ place }) {
  const text = place.q?.trim() ?? "";
  const question = text && { text, language: place.in ?? "", target: place.into ?? "" };
  const answer = useCall("phrase", question);
  const asked = useRef();
  if (!answer.isStale) asked.current = question;
  usePreparedPhrases();
  return html`<${Page} title="Look up" fills>
    <${Search} text=${place.q ?? ""} isBusy=${answer.isLoading} />
    <${Problem} error=${answer.error} />
    ${!text && html`<${Invitation} />`}
    ${text && !answer.value && !answer.error && html`<${Loading}>Reading the memory…<//>`}
    ${answer.value && html`<${Found} found=${answer.value} asked=${asked.current} only=${place.only ?? ""} />`}
  <//>`;
}

/** A phrase is one step for Back, however many pauses there were in typing it. */
function Search({ text, isBusy }) {
  const [field, timer, isTyping] = [useRef(), useRef(), useRef(false)];
  const sent = useRef();
  useEffect(() => {
    if (text === sent.current) return;
    clearTimeout(timer.current);
    [field.current.value, isTyping.current, sent.current] = [text, false, text];
  }, [text]);
  useEffect(() => {
    const onKeyDown = (event) => {
      if (event.key !== "/" || event.target.closest("input, textarea, select, dialog")) return;
      event.preventDefault();
      field.current.select();
    };
    field.current.focus();
    field.current.select();
    document.addEventListener("keydown", onKeyDown, true);
    return () => (clearTimeout(timer.current), document.removeEventListener("keydown", onKeyDown, true));
  }, []);

  function send() {
    clearTimeout(timer.current);
    if (field.current.value === sent.current) return;
    sent.current = field.current.value;
    go({ q: sent.current, in: "", only: "" }, { isStep: !isTyping.current });
    isTyping.current = true;
  }
  function onInput(event) {
    clearTimeout(timer.current);
    if (field.current.value.length <= 1) isTyping.current = false;
    if (!isComposing(event)) timer.current = setTimeout(send, PAUSE);
  }
  function onSubmit(event) {
    event.preventDefault();
    send();
    isTyping.current = false;
    field.current.select();
  }
  const names = state.overview.termbase.languages.map(languageName);
  const languages =
    names.length > 3 ? "any language" : new Intl.ListFormat("en", { type: "disjunction" }).format(names);
  return html`<form class="phrase ${isBusy ? "busy" : ""}" role="search" onSubmit=${onSubmit}>
    <input
      ref=${field}
      type="search"
      dir="auto"
      maxlength="300"
      spellcheck=${false}
      autocomplete="off"
      aria-label="Word or phrase"
      placeholder="A word or phrase in ${languages}"
      onInput=${onInput}
      oncompositionend=${onInput}
    />
    <button class="primary">Look up</button>
  </form>`;
}

function Invitation() {
  const examples = useCall("phrases_to_try", {}, { isLive: false }).value ?? [];
  return html`<${Empty} title=${allTargets().length ? "How was it translated before?" : "How is it used?"}>
    <p>Type any word or phrase, in any form. It need not be in the termbase.</p>
    <div class="buttons">
      ${examples.map(
        ([language, text]) =>
          html`<button type="button" onClick=${() => go({ q: text, in: language })}>
            <${Text} language=${language}>${text}<//>
          </button>`,
      )}
    </div>
  <//>`;
}

function Found({ found, asked, only }) {
  const { language, target, found_in: counts } = found;
  const having = Object.keys(counts).filter((code) => counts[code] || code === language);
  const languages = having.map((value) => ({ value, label: languageName(value), amount: number(counts[value]) }));
  const isUnknown = !found.occurrences && !found.translations.length && !found.related.length && having.length < 2;
  if (isUnknown) {
    return html`<${Empty} title=${html`The memory does not have “<bdi>${asked.text}</bdi>”`}>
      <p>Check the spelling, or try a shorter part of it.</p>
    <//>`;
  }
  const targets = allTargets().map((value) => ({ value, label: languageName(value) }));
  return html`<div class="panes lookup">
    <section class="scrolls stack" tabindex="0" aria-label="Translations">
      ${
        having.length > 1 &&
        html`<div class="switch">
          <h4>Found in</h4>
          <${Choices}
            label="Found in"
            choices=${languages}
            value=${language}
            onChoose=${(code) => go({ in: code, only: "" })}
          />
        </div>`
      }
      ${
        language === sourceLanguage() &&
        targets.length > 1 &&
        html`<div class="switch">
          <h4>Into</h4>
          <${Choices} label="Into" choices=${targets} value=${target} onChoose=${(into) => go({ into, only: "" })} />
        </div>`
      }
      <${Translations} found=${found} only=${only} />
      <${Related} found=${found} />
    </section>
    <${Concordance} key=${JSON.stringify([asked, only])} ...${{ found, asked, only }} />
  </div>`;
}

function Concordance({ found: { language, target }, asked, only }) {
  const [total, setTotal] = useState(null);
  const draw = (line) =>
    html`<${SideBySide} ...${line} file=${shortPath(line.file)}>
      <${Passage} language=${language} passage=${line.source} />
      ${line.target && html`<${Passage} language=${target} passage=${line.target} tone=${line.is_guess ? "guess" : ""} />`}
    <//>`;
  const which = Object.hasOwn(OTHERS, only)
    ? `: ${OTHERS[only].toLowerCase()}`
    : html` with <${Text} language=${target}>${only}<//>`;
  return html`<section class="scrolls" tabindex="0" aria-label="Segments">
    <header>
      <h3 aria-live="polite">${total === null ? "Segments" : count(total, "segment")}${only && which}</h3>
      ${only && html`<button type="button" class="link" onClick=${() => go({ only: "" })}>Show all</button>`}
    </header>
    <${Endless}
      name="concordance"
      parameters=${{ ...asked, only }}
      draw=${draw}
      version=${state.overview.edition}
      onAnswer=${(page) => setTotal(page.total)}
    />
  </section>`;
}
