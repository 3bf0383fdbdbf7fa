// Turning keys, clicks and changes of the filters into commands.
import { readAddress } from "../model/address.js";
import { load } from "../model/listing.js";
import { enqueue } from "../model/queue.js";
import { currentNumber, state } from "../model/state.js";
import { byId, isComposing } from "../views/dom.js";
import { readFilters } from "../views/filters.js";
import { focusList } from "../views/list.js";
import { keyName } from "./keys.js";
import { go, toggleSelected } from "./moving.js";
import { COMMANDS } from "./table.js";

const BY_KEY = new Map(Object.values(COMMANDS).flatMap((command) => command.keys.map((key) => [key, command])));

export function listenForCommands() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  addEventListener("hashchange", () => {
    const { filter, term } = readAddress();
    enqueue(() => load(filter, term));
  });
  const filters = byId("filters");
  let isPointing = false;
  filters.addEventListener("pointerdown", () => (isPointing = true));
  filters.addEventListener("keydown", () => (isPointing = false));
  filters.addEventListener("submit", (event) => event.preventDefault());
  filters.addEventListener("input", ({ target }) => {
    const filter = readFilters();
    enqueue(() => load({ ...filter, view: state.list.filter.view }), { kind: "filter" });
    if (isPointing && target.type !== "search") focusList();
  });
}

function carryOut(command, press = {}) {
  if (command.now) command.now();
  else enqueue(() => command.run(press));
}

function onKey(event) {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (event.target.closest("#filters")) return leaveFilters(event);
  const key = keyName(event);
  if (!key || (event.target.closest("button, summary") && ["Enter", "Space"].includes(key))) return;
  const unshifted = BY_KEY.get(key.replace("Shift+", ""));
  const command = BY_KEY.get(key) ?? (unshifted?.isMove ? unshifted : null);
  if (!command) return;
  event.preventDefault();
  if (event.repeat && !command.isMove) return; // a key held too long must not decide on entries unseen
  focusList();
  carryOut(command, { key, isShifted: event.shiftKey });
}

function leaveFilters(event) {
  const keys = event.target.type === "search" ? ["Enter", "Escape", "ArrowDown"] : ["Enter", "Escape"];
  if (isComposing(event) || !keys.includes(event.key)) return;
  event.preventDefault();
  focusList();
}

function onClick({ target, shiftKey, ctrlKey, metaKey }) {
  const [row, variant, button] = ["number", "variant", "command"].map((name) => target.closest(`[data-${name}]`));
  if (row) {
    const { edition } = state.list;
    const isToggling = ctrlKey || metaKey || target.closest(".status");
    enqueue(() => {
      const place = state.list.numbers.indexOf(Number(row.dataset.number));
      if (place < 0 || edition !== state.list.edition) return;
      go(place, shiftKey);
      if (isToggling) toggleSelected();
    });
  }
  const isStale = target.closest("#entry") && Number(byId("entry").dataset.shown) !== currentNumber();
  if (isStale) return;
  if (variant) enqueue(() => (state.mark = { language: variant.dataset.language, text: variant.dataset.variant }));
  if (button) {
    focusList();
    carryOut(COMMANDS[button.dataset.command]);
  }
}
