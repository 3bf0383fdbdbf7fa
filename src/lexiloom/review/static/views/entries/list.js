// The list. Only the rows on the screen exist, so that a million entries cost no more than twenty.
import { rows } from "../../model/entries.js";
import { activeLanguage, costliestLanguage } from "../../model/marks.js";
import { isPending } from "../../model/outbox.js";
import { isIdle } from "../../model/queue.js";
import { changed, isByCost, state } from "../../model/state.js";
import { byId, watcher } from "../parts/dom.js";
import { makeRow } from "./row.js";

const TALLEST = 3_000_000; // px; beyond this browsers draw imprecisely, so a longer list scrolls faster
const MARGIN = 6; // rows drawn beyond each edge
const FETCHED = 16; // rows are fetched in whole groups of this many
const [list, holder] = [byId("list"), byId("rows")];
const cursorDiffers = watcher();
let drawn = new Map();

list.addEventListener("scroll", changed, { passive: true });
addEventListener("resize", changed);

const rowHeight = () => parseFloat(getComputedStyle(list).getPropertyValue("--row-height"));

export const pageSize = () => Math.max(Math.floor(list.clientHeight / rowHeight()) - 1, 1);

export function drawList() {
  const { numbers } = state.list;
  const [height, visible] = [rowHeight(), list.clientHeight];
  const full = numbers.length * height;
  holder.style.height = `${Math.min(full, TALLEST)}px`;
  const speed = full > TALLEST ? (full - visible) / (TALLEST - visible) : 1;
  if (cursorDiffers(state.cursor, state.list) && state.cursor >= 0) {
    // The rows that come next stay in sight.
    const [top, lookAhead] = [state.cursor * height, Math.min(3 * height, (visible - height) / 2)];
    const offset = Math.min(Math.max(list.scrollTop * speed, top + height + lookAhead - visible), top - lookAhead / 3);
    list.scrollTop = offset / speed;
  }
  const offset = list.scrollTop * speed;
  state.inSight = [Math.round(offset / height), Math.round((offset + visible) / height)];
  const first = Math.max(Math.floor(offset / height) - MARGIN, 0);
  const stop = Math.min(Math.ceil((offset + visible) / height) + MARGIN, numbers.length);
  const places = Array.from({ length: Math.max(stop - first, 0) }, (_, i) => first + i);
  const isCursorAway = state.cursor >= 0 && (state.cursor < first || state.cursor >= stop);
  if (isCursorAway) places.push(state.cursor); // a screen reader still stands on it
  const around = numbers.subarray(first - (first % FETCHED), Math.ceil(stop / FETCHED) * FETCHED);
  rows.want([...around]);
  if (isCursorAway) rows.want([numbers[state.cursor]]);
  list.ariaBusy = String(!isIdle() || places.some((place) => rows.peek(numbers[place]) === undefined));
  drawRows(places, (place) => list.scrollTop + place * height - offset);
}

function drawRows(places, topOf) {
  const { numbers } = state.list;
  const old = drawn;
  drawn = new Map();
  for (const place of places) {
    const number = numbers[place];
    const { differs = watcher(), row: last } = old.get(number) ?? {};
    const entry = rows.peek(number);
    // Among the inconsistencies, a row shows the rivals that a digit would choose from.
    const rivalsIn = entry && isByCost() && (place === state.cursor ? activeLanguage(entry) : costliestLanguage(entry));
    const content = [entry, isPending(number, rows.revisionOf(number)), rivalsIn, state.list.filter.view];
    const row = differs(...content) ? makeRow(number, ...content) : last;
    if (row !== last) last?.remove();
    row.style.top = `${topOf(place)}px`;
    row.classList.toggle("current", place === state.cursor);
    Object.assign(row, {
      ariaSelected: state.selection.has(number),
      ariaPosInSet: place + 1,
      ariaSetSize: numbers.length,
    });
    drawn.set(number, { differs, row });
  }
  for (const [number, { row }] of old) if (!drawn.has(number)) row.remove();
  // Rows that are in order stay where they are: moving one would swallow a click that is under way.
  [...drawn.values()].forEach(
    ({ row }, i) => holder.children[i] !== row && holder.insertBefore(row, holder.children[i] ?? null),
  );
  if (state.cursor < 0) list.removeAttribute("aria-activedescendant");
  else list.setAttribute("aria-activedescendant", `entry-${numbers[state.cursor]}`);
}
