// The bar at the top: the view, the progress, and whether everything is saved.
import { entryCount, state } from "../model/state.js";
import { byId, number, setText } from "./dom.js";

export function drawHeader() {
  const { name, termbase } = state.overview;
  setText(byId("project"), name);
  document.title = `${state.failure ? "Not saved · " : ""}${name} · Lexiloom`;
  const view = state.list.filter.view === "inconsistencies" ? "inconsistencies" : "terms";
  for (const other of ["terms", "inconsistencies"]) byId(`view-${other}`).ariaCurrent = String(other === view);
  drawProgress(termbase.counts);
  const [kind, text] = savingState();
  byId("saving").className = kind;
  setText(byId("saving"), text);
}

function drawProgress({ candidate, accepted, rejected }) {
  const [total, meter] = [entryCount(), byId("meter")];
  const text = `${number(total - candidate)} of ${number(total)} reviewed`;
  setText(byId("progress"), text);
  meter.parentElement.title = `${number(accepted)} accepted, ${number(rejected)} rejected`;
  Object.assign(meter, { ariaValueNow: total - candidate, ariaValueMax: total, ariaValueText: text });
  [accepted, total - candidate - accepted].forEach((part, i) => {
    meter.children[i].style.width = part ? `max(2px, ${(100 * part) / total}%)` : "0";
  });
}

function savingState() {
  if (state.failure) return ["bad", "Not saved"];
  if (state.unsaved.length) return ["busy", "Saving…"];
  if (!state.isOnline) return ["bad", "No connection"];
  const [job] = state.jobs;
  return job ? ["busy", `${job.description}…`] : ["good", "All saved"];
}
