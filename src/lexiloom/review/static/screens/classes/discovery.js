// The classes that the text suggests, to start from.
import { useCall } from "../../kit/calls.js";
import { html } from "../../kit/html.js";
import { showScreen } from "../../kit/navigation.js";
import { Empty, Problem, Text, Working } from "../../kit/parts.js";
import { count } from "../../views/parts/dom.js";

const open = (place) => showScreen("classes", place);
const startAfresh = html`<button type="button" onClick=${() => open({ view: "new" })}>
  Start from my own examples
</button>`;

export function Discovery({ classes, isAsked }) {
  const { value, error } = useCall("discover_classes", isAsked && {}, { isLive: false });
  const proposals = value?.filter(({ name }) => !classes.some((own) => own.name === name));
  if (!isAsked) {
    return html`<section>
      <${Empty} title="No classes yet">
        <p>
          A class gathers the terms of one kind, such as materials, diseases or devices. Give a few examples, the seeds,
          and Lexiloom finds the rest in every language.
        </p>
        <div class="buttons">
          <button type="button" class="primary" onClick=${() => open({ view: "discover" })}>
            See what this text has
          </button>
          ${startAfresh}
        </div>
      <//>
    </section>`;
  }
  return html`<section class="scrolls stack" aria-label="Discovered classes">
    <${Problem} title="No classes were found" error=${error}>${startAfresh}<//>
    ${!value && !error && html`<${Working} title="Looking for classes" detail="The first time takes longest." />`}
    ${proposals?.length === 0 && html`<${Empty} title="No further classes stand out">${startAfresh}<//>`}
    ${
      proposals?.length > 0 &&
      html`<div>
          <h3>What this text has</h3>
          <p class="muted">Choose one to start from. Nothing is saved until you grow it.</p>
        </div>
        <ul class="discovered">
          ${proposals.map(
            ({ name, language, seeds, samples, members }) =>
              html`<li>
                <button type="button" onClick=${() => open({ view: "new", name, seeds: seeds.join("\n") })}>
                  <strong><bdi>${name}</bdi> <span class="amount">${count(members, "term")}</span></strong>
                  <${Text} as="span" class="muted" language=${language}
                    >${[...seeds.slice(0, 5), ...samples].slice(0, 10).join(" · ")}<//
                  >
                </button>
              </li>`,
          )}
        </ul>`
    }
  </section>`;
}
