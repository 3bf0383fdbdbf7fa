// Lists that stay quick however long they are. Their styles are in styles/panes.css.
import { useCall } from "./calls.js";
import { html, useEffect, useRef, useState } from "./html.js";
import { Loading, Problem } from "./parts.js";

const ROW = 48; // px
const SPARE = 6; // rows beyond each edge

/** A list to choose from, of which only the rows in sight exist. `current` is a place in `items`, or -1. */
export function Listbox({ id, label, items, current, onChoose, onEnter, draw }) {
  const box = useRef();
  const [top, setTop] = useState(0);
  const page = Math.ceil(innerHeight / ROW);
  useEffect(() => {
    const { scrollTop, clientHeight } = box.current;
    const wanted = Math.min(Math.max(scrollTop, (current + 1) * ROW - clientHeight), current * ROW);
    box.current.scrollTop = Math.max(wanted, 0);
    setTop(box.current.scrollTop);
  }, [current, items.length]);

  function onKeyDown(event) {
    const step = Math.floor(box.current.clientHeight / ROW);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: step, PageUp: -step, Home: -Infinity, End: Infinity };
    if (event.key === "Enter" && onEnter) onEnter();
    else if (!(event.key in steps) || event.altKey) return;
    else if (items.length) onChoose(items[Math.max(Math.min(current + steps[event.key], items.length - 1), 0)]);
    event.preventDefault();
  }

  const first = Math.max(Math.floor(top / ROW) - SPARE, 0);
  const shown = items.slice(first, first + page + 2 * SPARE);
  const drawRow = (item, place) =>
    html`<div
      key=${place}
      id="${id}-${place}"
      role="option"
      aria-selected=${place === current}
      aria-posinset=${place + 1}
      aria-setsize=${items.length}
      style=${{ top: `${place * ROW}px`, height: `${ROW}px` }}
      onClick=${() => onChoose(item)}
    >
      ${draw(item)}
    </div>`;
  return html`<div
    class="listbox"
    role=${items.length ? "listbox" : "group"}
    tabindex="0"
    aria-label=${label}
    aria-activedescendant=${current >= first && current < first + shown.length ? `${id}-${current}` : undefined}
    ref=${box}
    onScroll=${() => setTop(box.current.scrollTop)}
    ...${{ id, onKeyDown }}
  >
    <div role="presentation" style=${{ height: `${items.length * ROW}px` }}>
      ${shown.map((item, i) => drawRow(item, first + i))}
    </div>
  </div>`;
}

/** Tell whether an element is on the screen, or soon will be if its pane is scrolled. */
export function useIsNear(element) {
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    const options = { root: element.current.closest(".scrolls"), rootMargin: "600px" };
    const observer = new IntersectionObserver((seen) => setNear(seen.at(-1).isIntersecting), options);
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return isNear;
}

/**
 * Draws what a call gives as `{items, total}`, and asks for more, from `first` on, as a pane is scrolled.
 * It asks anew when `version` changes.
 */
export function Endless({ name, parameters, draw, version, first = 0, onAnswer }) {
  const page = useCall(name, { ...parameters, first }, { isLive: false });
  const [continued, setContinued] = useState("");
  const drawn = useRef(version);
  useEffect(() => void (drawn.current !== version && ((drawn.current = version), page.again())), [version]);
  useEffect(() => void (page.value && onAnswer?.(page.value)), [page.value]);
  if (page.error) return html`<${Problem} error=${page.error} onRetry=${page.again} />`;
  if (!page.value) return html`<${Loading} />`;
  const [{ items, total }, subject] = [page.value, JSON.stringify(parameters)];
  const next = first + items.length;
  const rest =
    continued === subject
      ? html`<${Endless} ...${{ name, parameters, draw, version }} first=${next} />`
      : html`<${Edge} key=${subject} onNear=${() => setContinued(subject)} />`;
  return [items.map(draw), items.length > 0 && next < total && !page.isStale && rest];
}

function Edge({ onNear }) {
  const edge = useRef();
  const isNear = useIsNear(edge);
  useEffect(() => void (isNear && onNear()), [isNear]);
  return html`<div ref=${edge}></div>`;
}

/** Buttons of which one is pressed. A choice is `{value, label, amount}`. */
export const Choices = ({ label, choices, value, onChoose }) =>
  html`<div class="choices" role="group" aria-label=${label}>
    ${choices.map(
      (choice) =>
        html`<button type="button" aria-pressed=${choice.value === value} onClick=${() => onChoose(choice.value)}>
          ${choice.label} ${choice.amount != null && html`<span>${choice.amount}</span>`}
        </button>`,
    )}
  </div>`;
