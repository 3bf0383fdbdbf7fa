// A job's terms, its text and the term in hand, side by side.
import { record } from "../../commands/deciding.js";
import { keyName } from "../../commands/keys.js";
import { html, useEffect, useMemo, useRef, useState } from "../../kit/html.js";
import { Choices, Listbox } from "../../kit/lists.js";
import { go } from "../../kit/navigation.js";
import { Loading, Problem, Text } from "../../kit/parts.js";
import { call } from "../../model/server.js";
import { state, whileLoading } from "../../model/state.js";
import { byId, number } from "../../views/parts/dom.js";
import { AddCard, isOpen, ORIGINS, TermCard } from "./card.js";
import { Document } from "./document.js";

const TABS = ["new", "memory", "approved"];
const VERDICT_KEYS = { A: "approve", R: "reject", Delete: "reject", I: "keep", C: "reopen" };
const LABELS = { approve: "Approve", reject: "Reject", keep: "Do not translate", reopen: "Reset" };
const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase();

/** Give the terms by their numbers. After a decision, only those that it has changed are fetched. */
function useTerms(id) {
  const [known, setKnown] = useState({ rows: null, version: -1 });
  useEffect(() => {
    let isWanted = true;
    const take = ({ rows: changed, version }) => {
      const rows = [...(known.rows ?? [])];
      for (const row of changed) rows[row.number] = row;
      return { rows, version };
    };
    const asked = call("job_terms", { id, since: known.version }).then(take, ({ message }) => ({
      ...known,
      error: message,
    }));
    whileLoading(asked.then((next) => isWanted && setKnown(next)));
    return () => (isWanted = false);
  }, [state.overview.termbase.revision, state.isOnline]);
  return known;
}

export function Workbench({ id, job, place }) {
  const { rows, error } = useTerms(id);
  return html`<${Problem} error=${error} />
    ${rows ? html`<${Panes} ...${{ id, job, place, rows }} />` : !error && html`<${Loading} />`}`;
}

function Panes({ id, job, place, rows }) {
  const [search, setSearch] = useState("");
  const [adding, setAdding] = useState("");
  const [spot, setSpot] = useState(null);
  const drafts = useRef(new Map()).current;
  const firstTab = useMemo(() => TABS.find((tab) => rows.some(({ origin }) => origin === tab)) ?? "new", []);
  const tab = TABS.includes(place.show) ? place.show : firstTab;
  // A settled term keeps its place in the list until another list is chosen.
  const listed = useMemo(() => {
    const sought = fold(search.trim());
    const fits = (row) => (sought ? fold(`${row.text}\n${row.translation}`).includes(sought) : row.origin === tab);
    return rows.filter((row) => fits(row) || (!sought && row.text === place.term)).map((row) => row.number);
  }, [tab, search, rows.length]);
  const named = useMemo(() => rows.findIndex(({ text }) => text === place.term), [place.term, rows.length]);
  const current = rows[search && !listed.includes(named) ? listed[0] : named < 0 ? listed[0] : named];
  const at = listed.indexOf(current?.number);

  function choose(number, { isStep = false, show = tab, spot = null } = {}) {
    setAdding("");
    setSpot(spot);
    go({ term: rows[number].text, show }, { isStep });
  }
  function move(step) {
    if (listed[at + step] !== undefined) choose(listed[at + step]);
  }
  function settle(verdict) {
    const translation = (drafts.get(current.number) ?? current.translation).trim();
    if (verdict === "approve" && job.target && !translation) return byId("job-translation").focus();
    drafts.delete(current.number);
    record(`${LABELS[verdict]} ${current.text}`, "settle", { id, term: current.text, verdict, translation });
    const next = [...listed.slice(at + 1), ...listed.slice(0, Math.max(at, 0))].find((number) => isOpen(rows[number]));
    choose(verdict === "reopen" || !isOpen(current) ? current.number : (next ?? current.number));
  }
  async function add(term, translation) {
    const { action } = await record(`Add ${term}`, "settle", { id, term, verdict: "approve", translation });
    if (!action) return;
    setAdding("");
    setSearch("");
    go({ term, show: "approved" });
    byId("job-terms").focus();
  }
  function onKeyDown(event) {
    const key = keyName(event);
    if (event.target.closest("input") || event.repeat || adding) return;
    if (key === "/") byId("job-search").select();
    else if (current && VERDICT_KEYS[key]) settle(VERDICT_KEYS[key]);
    else return;
    event.preventDefault();
  }
  function leaveSearch(event) {
    if (!["Enter", "↓", "Esc"].includes(keyName(event))) return;
    event.preventDefault();
    if (event.key === "Escape") setSearch("");
    if (listed.length || event.key === "Escape") byId("job-terms").focus();
    else setAdding(search.trim());
  }
  function pick(number, spot) {
    const isListed = listed.includes(number);
    if (!isListed) setSearch("");
    choose(number, { isStep: true, show: isListed ? tab : rows[number].origin, spot });
    byId("job-translation")?.focus();
  }
  useEffect(() => (byId("job-translation") ?? byId("job-terms")).focus(), []);

  const amounts = useMemo(() => Object.groupBy(rows, ({ origin }) => origin), [rows]);
  const tabs = TABS.map((value) => ({
    value,
    label: ORIGINS[value].label,
    amount: number(amounts[value]?.length ?? 0),
  }));
  const drawRow = (item) => {
    const { text, origin, translation, occurrences } = rows[item];
    return html`<span class="dot ${ORIGINS[origin].tone}" role="img" aria-label=${ORIGINS[origin].label}></span>
      <b class=${origin}><${Text} language=${job.language}>${text}<//></b>
      <small><${Text} language=${job.target}>${translation}<//></small>
      <span class="amount">${number(occurrences)}</span>`;
  };
  const isDone = listed.length > 0 && !search && tab !== "approved" && !listed.some((number) => isOpen(rows[number]));
  return html`<div class="panes job" onKeyDown=${onKeyDown}>
    <section class="column" aria-label="Terms">
      <header>
        <${Choices}
          label="Terms to list"
          choices=${tabs}
          value=${search ? "" : tab}
          onChoose=${(show) => (setSearch(""), setAdding(""), go({ show, term: "" }))}
        />
        <input
          id="job-search"
          type="search"
          dir="auto"
          aria-label="Find or add a term"
          placeholder="Find or add a term"
          autocomplete="off"
          value=${search}
          onInput=${({ target }) => setSearch(target.value)}
          onKeyDown=${leaveSearch}
        />
        ${
          search.trim() &&
          !listed.some((number) => fold(rows[number].text) === fold(search.trim())) &&
          html`<button type="button" class="link" onClick=${() => setAdding(search.trim())}>
            Add “<bdi>${search.trim()}</bdi>” as a term
          </button>`
        }
        ${!listed.length && !search && html`<p class="muted">The document has no ${ORIGINS[tab].label.toLowerCase()} terms.</p>`}
      </header>
      <${Listbox}
        id="job-terms"
        label="Terms"
        items=${listed}
        current=${at}
        draw=${drawRow}
        onChoose=${choose}
        onEnter=${() => (byId("job-translation") ?? byId("job-approve"))?.focus()}
      />
    </section>
    <${Document}
      ...${{ id, job, rows, spot }}
      current=${adding ? -1 : current?.number}
      onPick=${pick}
      onSelect=${setAdding}
    />
    <section class="scrolls stack" aria-label="Term">
      ${adding && html`<${AddCard} key=${adding} text=${adding} job=${job} onAdd=${add} onCancel=${() => (setAdding(""), byId("job-terms").focus())} />`}
      ${!adding && current && html`<${TermCard} row=${current} ...${{ id, job, drafts, spot }} onSpot=${setSpot} onSettle=${settle} onMove=${move} />`}
      ${isDone && html`<p class="note good" role="status">Every term in this list is settled. The glossary is ready to download.</p>`}
      ${!adding && html`<p class="muted tip">A term is missing? Select its words in the text.</p>`}
    </section>
  </div>`;
}
