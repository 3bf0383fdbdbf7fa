// What surrounds every screen: the way to the others, the progress, and whether everything is saved.
import { isIdle } from "../../model/queue.js";
import { allTargets, state } from "../../model/state.js";
import { screenNamed } from "../../screens/registry.js";
import { topDialog } from "../parts/dialog.js";
import { byId, focusScreen, number, setText, watcher } from "../parts/dom.js";
import { languageName } from "../parts/languages.js";

const screenDiffers = watcher();

export function drawFrame() {
  const { overview } = state;
  const { label, under, isDrawnByHand } = screenNamed(state.screen);
  setText(byId("project"), overview?.name ?? "Lexiloom");
  const title = [state.failure && "Not saved", !isDrawnByHand && label, overview?.name, "Lexiloom"];
  document.title = title.filter(Boolean).join(" · ");
  byId("main").ariaBusy = String(state.loading > 0 || (!isDrawnByHand && !isIdle()));
  byId("views").hidden = (under ?? state.screen) !== "entries";
  byId("tools").hidden = byId("meter").parentElement.hidden = !overview;
  if (screenDiffers(state.screen)) {
    const shown = isDrawnByHand ? state.screen : "component";
    for (const screen of document.querySelectorAll("[data-screen]")) screen.hidden = screen.dataset.screen !== shown;
    byId("screen").scrollTop = 0;
    if (!topDialog()) focusScreen();
  }
  if (overview) {
    const view = state.screen === "entries" ? state.list.filter.view || "terms" : state.screen;
    for (const tab of byId("views").children) tab.ariaCurrent = String(tab.id === `view-${view}`);
    byId("view-inconsistencies").hidden = !allTargets().length;
    drawProgress(overview.termbase.counts[state.list.filter.language] ?? overview.termbase.counts[""]);
  }
  const [kind, text] = savingState();
  byId("saving").className = kind;
  setText(byId("saving"), text);
}

function drawProgress(counts) {
  const { candidate, accepted, rejected } = counts;
  const [total, meter] = [Object.values(counts).reduce((sum, count) => sum + count), byId("meter")];
  const { language } = state.list.filter;
  const where = allTargets().length > 1 ? ` in ${language ? languageName(language) : "all languages"}` : "";
  const text = `${number(total - candidate)} of ${number(total)} reviewed${where}`;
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
