// The terms that have findings, and the segments of one of them side by side.
import { html, useMemo, useRef } from "../../kit/html.js";
import { Listbox } from "../../kit/lists.js";
import { go, showScreen } from "../../kit/navigation.js";
import { Empty, Text } from "../../kit/parts.js";
import { byId, number } from "../../views/parts/dom.js";
import { Findings } from "./findings.js";

const keyOf = ({ term = "", forbidden = "" }) => `${term}\n${forbidden}`;

/** It would go from the list to a button, and press that. */
const dropHeldEnter = (event) => void (event.repeat && event.key === "Enter" && event.preventDefault());

/** A term that has no findings any more keeps its place, so that the list does not move under the hand. */
function useSteady(issues) {
  const seen = useRef(new Map()).current;
  return useMemo(() => {
    for (const [key, issue] of seen) seen.set(key, { ...issue, findings: 0 });
    for (const issue of issues) seen.set(keyOf(issue), issue);
    return [...seen.values()];
  }, [issues]);
}

export function Issues({ id, sheet, number: sheetNumber, version, place, children }) {
  const issues = useSteady(sheet.issues);
  const at = Math.max(
    issues.findIndex((issue) => keyOf(issue) === keyOf(place)),
    0,
  );
  const choose = ({ term, forbidden }) => go({ term, forbidden }, { isStep: false });
  const next = issues.slice(at + 1).find(({ findings }) => findings);
  const draw = ({ term, forbidden, expected, findings }) =>
    html`<span
        class="dot ${findings ? (forbidden ? "bad" : "warn") : "good"}"
        role="img"
        aria-label=${findings ? (forbidden ? "Forbidden" : "Missing") : "Settled"}
      ></span>
      <b><${Text} language=${term ? sheet.source_language : sheet.target_language}>${term || forbidden}<//></b>
      <small>
        ${forbidden && term && html`not <${Text} language=${sheet.target_language}>${forbidden}<//>`}
        ${forbidden ? !term && "forbidden everywhere" : html`<${Text} language=${sheet.target_language}>${expected.join(", ")}<//>`}
      </small>
      <span class="amount">${findings > 0 && number(findings)}</span>`;
  return html`<div class="panes check" onKeyDown=${dropHeldEnter}>
    <section class="column" aria-label="Score and terms">
      ${children}
      <${Listbox}
        id="check-terms"
        label="Terms with findings"
        items=${issues}
        current=${at}
        draw=${draw}
        onChoose=${choose}
        onEnter=${() => byId("check-findings")?.querySelector("header :is(.rival, input)")?.focus()}
      />
    </section>
    ${
      issues.length
        ? html`<${Findings}
            key=${keyOf(issues[at])}
            issue=${issues[at]}
            ...${{ id, sheet, sheetNumber, version }}
            onNext=${next && (() => (choose(next), byId("check-terms").focus()))}
          />`
        : html`<section><${NoFindings} hasTerms=${sheet.total.occurrences > 0} /></section>`
    }
  </div>`;
}

const NoFindings = ({ hasTerms }) =>
  hasTerms
    ? html`<${Empty} title="No findings"><p>No accepted translation is missing, and no forbidden one is used.</p><//>`
    : html`<${Empty} title="None of your terms is in this text">
        <p>So there was nothing to check. Accept its terms first: drop the source document as a job.</p>
        <button type="button" onClick=${() => showScreen("job", {})}>Go to Job</button>
      <//>`;
