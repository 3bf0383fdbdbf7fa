// What every screen is made of. Their styles, and plain classes such as .card and .table, are in styles/kit.css.
import { sentence } from "../views/parts/dom.js";
import { direction } from "../views/parts/languages.js";
import { html, useEffect, useRef } from "./html.js";

/** A screen with a heading. It scrolls as a whole, unless it `fills` the window and lays out panes of its own. */
export const Page = ({ title, lead, actions, fills, children }) =>
  html`<div class="page ${fills ? "fills" : ""}">
    <header>
      <div>
        <h2 dir="auto">${title}</h2>
        ${lead && html`<p class="muted">${lead}</p>`}
      </div>
      ${actions && html`<div class="buttons">${actions}</div>`}
    </header>
    ${children}
  </div>`;

export const Icon = ({ path }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

/** Text in a language, marked so that the browser picks its glyphs, direction and voice. */
export const Text = ({ language, as = "bdi", children, ...rest }) =>
  html`<${as} lang=${language || undefined} dir=${direction(language)} ...${rest}>${children}<//>`;

/** Says that there is nothing here yet, and what to do about it. */
export const Empty = ({ title, children }) =>
  html`<div class="empty">
    <h3>${title}</h3>
    ${children}
  </div>`;

/** Shows an error, if there is one. */
export const Problem = ({ title = "That did not work", error, onRetry, children }) =>
  error &&
  html`<div class="note bad" role="alert">
    <p><strong>${title}:</strong> <bdi>${sentence(error)}</bdi></p>
    ${onRetry && html`<button type="button" onClick=${onRetry}>Try again</button>`} ${children}
  </div>`;

/** Fades in late, so that a quick answer shows no flicker. */
export const Loading = ({ children = "Loading…" }) => html`<p class="loading" role="status">${children}</p>`;

/** Without a `share` between 0 and 1, it shows only that something is going on. */
export const Meter = ({ share, label }) =>
  html`<div
    class="meter ${share == null ? "endless" : ""}"
    role="progressbar"
    aria-label=${label}
    aria-valuenow=${share == null ? undefined : Math.round(share * 100)}
  >
    <i style=${share == null ? {} : { width: `${share * 100}%` }}></i>
  </div>`;

/** Something under way, with a button that cancels it. */
export const Working = ({ title, detail, share, onCancel, isCancelling }) =>
  html`<div class="working card">
    <div>
      <strong role="status">${isCancelling ? "Cancelling…" : title}</strong>
      <span class="muted">${detail}</span>
    </div>
    <${Meter} share=${share} label=${title} />
    ${onCancel && html`<button type="button" disabled=${isCancelling} onClick=${onCancel}>Cancel</button>`}
  </div>`;

/** What `useTask` gives: its progress while it runs, and its error if it has failed. */
export function TaskProgress({ task, title }) {
  if (task?.status === "failed") return html`<${Problem} error=${task.error} />`;
  if (task?.status !== "running") return null;
  const share = task.total > 1 ? task.done / task.total : null;
  return html`<${Working}
    ...${{ title, share }}
    detail=${task.step}
    onCancel=${task.cancel}
    isCancelling=${task.isCancelling}
  />`;
}

/** Shows an element that views/ has made, such as an example. `make` is called again when `of` changes. */
export function Made({ make, of }) {
  const holder = useRef();
  useEffect(() => holder.current.replaceChildren(make(of)), [of]);
  return html`<div ref=${holder}></div>`;
}
