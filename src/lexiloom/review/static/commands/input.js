// Turning keys, clicks, changes of the filters and the browser's Back into commands.
import { arriving, markJump, readAddress } from "../model/address.js";
import { load } from "../model/listing.js";
import { mark } from "../model/marks.js";
import { enqueue, isIdle } from "../model/queue.js";
import { changed, currentNumber, state } from "../model/state.js";
import { readFilters } from "../views/entries/filters.js";
import { topDialog } from "../views/parts/dialog.js";
import { byId, focusScreen, isComposing } from "../views/parts/dom.js";
import { keyName } from "./keys.js";
import { go, toggleSelected } from "./moving.js";
import { COMMANDS } from "./table.js";

const BY_KEY = new Map(Object.values(COMMANDS).flatMap((command) => (command.keys ?? []).map((key) => [key, command])));
/** The screen that will be shown once the commands that wait are carried out. */
let comingScreen = null;

export function listenForCommands() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", dropSecondClick, true);
  document.addEventListener("click", onClick);
  addEventListener("popstate", onBack);
  // A file that is dropped where nothing takes it must not replace the page.
  for (const name of ["dragover", "drop"]) {
    addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  }
  const filters = byId("filters");
  let isPointing = false;
  filters.addEventListener("pointerdown", () => (isPointing = true));
  filters.addEventListener("keydown", () => (isPointing = false));
  filters.addEventListener("submit", (event) => event.preventDefault());
  filters.addEventListener("input", ({ target }) => {
    const filter = readFilters();
    enqueue(() => load({ ...filter, view: state.list.filter.view }), { kind: "filter" });
    if (isPointing && target.type !== "search") focusScreen();
  });
  byId("mending").addEventListener("input", ({ target: { value: language } }) =>
    enqueue(() => load({ ...state.list.filter, language })),
  );
}

/** Go to where the address says. */
export function followAddress({ screen, filter, term, place } = readAddress()) {
  return arriving(async () => {
    if (state.overview && (!place || !state.list.edition)) await load(filter, term);
    if (place) state.places = { ...state.places, [screen]: place };
    state.screen = screen;
  });
}

function onBack() {
  const [dialog, place] = [topDialog(), readAddress()];
  if (dialog) dialog.dispatchEvent(new Event("cancel"));
  else enqueue(() => followAddress(place));
  changed();
}

function carryOut(command, press) {
  if (isIdle()) comingScreen = null;
  comingScreen = command.opens ?? comingScreen;
  if (command.now) command.now(press);
  else enqueue(() => command.run(press));
}

function onKey(event) {
  if (event.defaultPrevented || topDialog() || !state.overview) return;
  if (event.target.closest("#screen :is(input:not([type=checkbox], [type=radio]), textarea, select)")) return;
  if (event.target.closest("#filters, select")) return leaveFilters(event);
  const key = keyName(event);
  if (!key || (event.target.closest("a, button, input, summary") && ["Enter", "Space"].includes(key))) return;
  const unshifted = BY_KEY.get(key.replace("Shift+", ""));
  const command = BY_KEY.get(key) ?? (unshifted?.isMove ? unshifted : null);
  const screen = (!isIdle() && comingScreen) || state.screen;
  if (!command || (command.screen && command.screen !== screen)) return;
  event.preventDefault();
  if (event.repeat && !command.isMove) return; // a key held too long must not decide on entries unseen
  if (!event.target.closest("#screen")) focusScreen();
  carryOut(command, { key, isShifted: event.shiftKey });
}

function leaveFilters(event) {
  const keys = event.target.type === "search" ? ["Enter", "Escape", "ArrowDown"] : ["Enter", "Escape"];
  if (isComposing(event) || !keys.includes(event.key)) return;
  event.preventDefault();
  focusScreen();
}

/** By the second half of a double click, the pointer is over another entry, or over what a dialog has left. */
function dropSecondClick(event) {
  if (event.detail < 2 || event.target.closest("input, label, summary, [data-repeats]")) return;
  event.preventDefault();
  event.stopPropagation();
}

function onClick(event) {
  const { target } = event;
  const [row, language] = ["number", "language"].map((name) => target.closest(`#entries [data-${name}]`));
  const button = target.closest("[data-command]");
  if (row) return onRowClick(Number(row.dataset.number), event);
  const isStale = target.closest("#entry") && byId("entry").dataset.shown !== String(currentNumber());
  if (isStale) return;
  if (language) {
    const { language: code, variant } = language.dataset;
    enqueue(() => (variant ? mark(code, variant, true) : (state.language = code)));
  }
  if (button) {
    if (state.screen === "entries") focusScreen();
    carryOut(COMMANDS[button.dataset.command], { argument: button.dataset.argument });
  }
}

function onRowClick(number, { target, shiftKey, ctrlKey, metaKey }) {
  const { edition } = state.list;
  const isToggling = !shiftKey && (ctrlKey || metaKey || target.closest(".box"));
  enqueue(() => {
    const place = state.list.numbers.indexOf(number);
    if (place < 0 || edition !== state.list.edition) return;
    if (!isToggling && !shiftKey && place !== state.cursor) markJump();
    go(place, shiftKey);
    if (isToggling) toggleSelected();
  });
}
