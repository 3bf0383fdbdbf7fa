// A job's terms, its text and the term in hand, side by side.
import { record } from "../../commands/deciding.js";
import { keyName } from "../../commands/keys.js";
import { html, useEffect, useMemo, useRef, useState } from "../../kit/html.js";
import { go } from "../../kit/navigation.js";
import { byId } from "../../views/parts/dom.js";
import { AddCard, TermCard } from "./card.js";
import { Document } from "./document.js";
import { fold, isOpen, TABS, TermList } from "./terms.js";

const VERDICT_KEYS = { A: "approve", R: "reject", Delete: "reject", I: "keep", C: "reopen" };
const LABELS = { approve: "Approve", reject: "Reject", keep: "Do not translate", reopen: "Reset" };

/** A place has the list to `show`, and the `term` in hand. Senses share a text, so its number `n` goes with it. */
export function Workbench({ id, job, place, rows }) {
  const [search, setSearch] = useState("");
  const [adding, setAdding] = useState("");
  const [spot, setSpot] = useState(null);
  const drafts = useRef(new Map()).current;
  const firstTab = useMemo(() => TABS.find((tab) => rows.some(({ origin }) => origin === tab)) ?? "new", []);
  const tab = TABS.includes(place.show) ? place.show : firstTab;
  const named = (rows[place.n]?.text === place.term && rows[place.n]) || rows.find(({ text }) => text === place.term);
  // A settled term keeps its place in the list until another list is chosen.
  const listed = useMemo(() => {
    const sought = fold(search);
    const isFound = ({ text, translation }) => fold(`${text}\n${translation}`).includes(sought);
    return rows.filter(sought ? isFound : (row) => row.origin === tab || row === named).map((row) => row.number);
  }, [tab, search, rows.length]);
  const current = named && (!search || listed.includes(named.number)) ? named : rows[listed[0]];
  const at = listed.indexOf(current?.number);

  function choose(number, { isStep = false } = {}) {
    const { text, origin } = rows[number];
    const isListed = listed.includes(number);
    if (!isListed) setSearch("");
    setAdding("");
    go({ term: text, n: String(number), show: isListed ? tab : origin }, { isStep });
  }
  function move(step) {
    if (listed[at + step] !== undefined) choose(listed[at + step]);
  }
  function settle(verdict) {
    const translation = (drafts.get(current.number) ?? current.translation).trim();
    if (verdict === "approve" && job.target && !translation) return byId("job-translation").focus();
    if (verdict === "keep" && !job.target) return;
    drafts.delete(current.number);
    record(`${LABELS[verdict]} ${current.text}`, "settle", { id, term: current.number, verdict, translation });
    const later = [...listed.slice(at + 1), ...listed.slice(0, Math.max(at, 0))];
    const next = isOpen(current) && verdict !== "reopen" ? later.find((number) => isOpen(rows[number])) : undefined;
    choose(next ?? current.number);
  }
  async function add(term, translation) {
    const { overview } = await record(`Add ${term}`, "settle", { id, term, verdict: "approve", translation });
    if (!overview) return;
    setSearch("");
    go({ term, n: "", show: "approved" });
    stopAdding();
  }
  function stopAdding() {
    setAdding("");
    byId("job-terms").focus();
  }
  function pick(spot) {
    setSpot(spot);
    choose(spot.term, { isStep: true });
    byId("job-translation")?.focus();
  }
  function showTab(show) {
    setSearch("");
    setAdding("");
    go({ show, term: "", n: "" });
  }
  function onKeyDown(event) {
    const key = keyName(event);
    if (event.repeat && key === "Enter") return event.preventDefault(); // it would press a button for terms unseen
    if (event.target.closest("input") || event.repeat || adding) return;
    if (key === "/") byId("job-search").select();
    else if (current && VERDICT_KEYS[key]) settle(VERDICT_KEYS[key]);
    else return;
    event.preventDefault();
  }
  useEffect(() => (byId("job-translation") ?? byId("job-terms")).focus(), []);
  useReopened(rows, choose);

  const isDone = listed.length > 0 && !search && tab !== "approved" && !listed.some((number) => isOpen(rows[number]));
  const card = adding
    ? html`<${AddCard} key=${adding} text=${adding} job=${job} onAdd=${add} onCancel=${stopAdding} />`
    : current &&
      html`<${TermCard}
        row=${current}
        ...${{ id, job, drafts, spot }}
        onSpot=${setSpot}
        onSettle=${settle}
        onMove=${move}
      />`;
  return html`<div class="panes job" onKeyDown=${onKeyDown}>
    <${TermList}
      ...${{ job, rows, listed, at, tab, search }}
      onTab=${showTab}
      onSearch=${setSearch}
      onChoose=${choose}
      onAdd=${setAdding}
    />
    <${Document} ...${{ id, job, rows, spot }} current=${current?.number} onPick=${pick} onAdd=${setAdding} />
    <section class="scrolls stack" aria-label="Term">
      ${isDone && html`<p class="note good" role="status">Every term in this list is settled.</p>`} ${card}
      ${!adding && html`<p class="muted tip">Is a term missing? Select its words in the text.</p>`}
    </section>
  </div>`;
}

/** After an undo, go back to the term that is open again. */
function useReopened(rows, choose) {
  const last = useRef(rows);
  useEffect(() => {
    const reopened = last.current.filter((row) => !isOpen(row) && isOpen(rows[row.number]));
    last.current = rows;
    if (reopened.length === 1 && document.hasFocus()) choose(reopened[0].number);
  }, [rows]);
}
