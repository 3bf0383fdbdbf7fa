// Classes: kinds of things, such as materials or diseases, grown from a few examples.
import { useCall } from "../../kit/calls.js";
import { html } from "../../kit/html.js";
import { showScreen } from "../../kit/navigation.js";
import { Loading, Page, Problem } from "../../kit/parts.js";
import { number } from "../../views/parts/dom.js";
import { Discovery } from "./discovery.js";
import { Shaping } from "./shaping.js";

const open = (place) => showScreen("classes", place);

/** A place has a stored `class`, or the `view` "new" or "discover". `seeds` are those that are not saved yet. */
export default function Classes({ place }) {
  const { value: classes, error, again } = useCall("classes", {});
  const name = place.view ? "" : place.class || classes?.[0]?.name;
  const view = place.view || (name ? "" : "discover");
  const item = (label, isCurrent, to, amount) =>
    html`<button type="button" aria-current=${isCurrent} onClick=${() => open(to)}>
      <bdi>${label}</bdi> ${amount != null && html`<span class="amount">${number(amount)}</span>`}
    </button>`;
  const actions = html`<button
      type="button"
      aria-pressed=${view === "discover"}
      onClick=${() => open({ view: "discover" })}
    >
      Discover classes
    </button>
    <button type="button" aria-pressed=${view === "new"} onClick=${() => open({ view: "new" })}>New class</button>`;
  return html`<${Page} title="Classes" fills actions=${actions}>
    <${Problem} error=${error} onRetry=${again} />
    ${!classes && !error && html`<${Loading} />`}
    ${
      classes &&
      html`<div class="panes classes">
        ${
          classes.length > 0 &&
          html`<nav class="scrolls" aria-label="Classes">
            ${classes.map((own) => item(own.name, own.name === name, { class: own.name }, own.members))}
          </nav>`
        }
        ${
          view === "discover"
            ? html`<${Discovery} key="discovery" classes=${classes} isAsked=${Boolean(place.view)} />`
            : html`<${Shaping} key="class ${name}" ...${{ name, place, classes }} />`
        }
      </div>`
    }
  <//>`;
}
