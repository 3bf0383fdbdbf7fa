// A job's terms: fetching them, and the list to choose one from.
import { keyName } from "../../commands/keys.js";
import { html, useEffect, useMemo, useState } from "../../kit/html.js";
import { Choices, Listbox } from "../../kit/lists.js";
import { Text } from "../../kit/parts.js";
import { call } from "../../model/server.js";
import { state, whileLoading } from "../../model/state.js";
import { byId, number } from "../../views/parts/dom.js";

export const ORIGINS = {
  new: { label: "New", tone: "warn" },
  memory: { label: "Known", tone: "" },
  approved: { label: "Approved", tone: "good" },
  rejected: { label: "Not a term", tone: "" },
};
export const TABS = ["new", "memory", "approved"];
const ACCENTS = /\p{Mn}/gu;

export const isOpen = ({ origin }) => origin === "new" || origin === "memory";

export const fold = (text) => text.trim().normalize("NFKD").replace(ACCENTS, "").toLowerCase();

/** Give the terms by their numbers. After a decision, only those that it has changed are fetched. */
export function useTerms(id) {
  const [known, setKnown] = useState({ rows: null, version: -1 });
  useEffect(() => {
    let isWanted = true;
    async function fetchChanges() {
      const { rows: changed, version } = await call("job_terms", { id, since: known.version });
      const rows = [...(known.rows ?? [])];
      for (const row of changed) rows[row.number] = row;
      if (isWanted) setKnown({ rows, version });
    }
    whileLoading(fetchChanges().catch(({ message }) => isWanted && setKnown({ ...known, error: message })));
    return () => (isWanted = false);
  }, [state.overview.termbase.revision, state.isOnline]);
  return known;
}

/** `listed` has the numbers of the terms in the `tab`, or of those that the `search` finds. */
export function TermList({ job, rows, listed, at, tab, search, onTab, onSearch, onChoose, onAdd }) {
  const byOrigin = useMemo(() => Object.groupBy(rows, ({ origin }) => origin), [rows]);
  const tabs = TABS.map((value) => ({ value, ...ORIGINS[value], amount: number(byOrigin[value]?.length ?? 0) }));
  const typed = search.trim();
  const isUnlisted = typed && !listed.some((item) => fold(rows[item].text) === fold(typed));
  function onKeyDown(event) {
    const key = keyName(event);
    if (!["Enter", "↓", "Esc"].includes(key)) return;
    event.preventDefault();
    if (key === "Esc") onSearch("");
    if (key === "Enter" && !listed.length) onAdd(typed);
    else byId("job-terms").focus();
  }
  function draw(item) {
    const { text, origin, translation, occurrences } = rows[item];
    return html`<span class="dot ${ORIGINS[origin].tone}" role="img" aria-label=${ORIGINS[origin].label}></span>
      <b class=${origin}><${Text} language=${job.language}>${text}<//></b>
      <small><${Text} language=${job.target}>${translation}<//></small>
      <span class="amount">${number(occurrences)}</span>`;
  }
  const offer = html`<button class="link" onClick=${() => onAdd(typed)}>Add “<bdi>${typed}</bdi>” as a term</button>`;
  const absence = html`<p class="muted">The document has no ${ORIGINS[tab].label.toLowerCase()} terms.</p>`;
  const onEnter = () => (byId("job-translation") ?? byId("job-approve"))?.focus();
  return html`<section class="column" aria-label="Terms">
    <header>
      <${Choices} label="Terms to list" choices=${tabs} value=${typed ? "" : tab} onChoose=${onTab} />
      <input
        id="job-search"
        type="search"
        dir="auto"
        aria-label="Find or add a term"
        placeholder="Find or add a term"
        autocomplete="off"
        value=${search}
        onInput=${({ target }) => onSearch(target.value)}
        onKeyDown=${onKeyDown}
      />
      ${isUnlisted && offer} ${!listed.length && !typed && absence}
    </header>
    <${Listbox} id="job-terms" label="Terms" items=${listed} current=${at} ...${{ draw, onChoose, onEnter }} />
  </section>`;
}
