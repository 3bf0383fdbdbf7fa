// One class: its seeds, growing it, and its members.
import { decide, record } from "../../commands/deciding.js";
import { useAction, useCall } from "../../kit/calls.js";
import { html, useEffect, useRef, useState } from "../../kit/html.js";
import { go, openList, showScreen } from "../../kit/navigation.js";
import { Empty, Loading, Problem, Working } from "../../kit/parts.js";
import { call } from "../../model/server.js";
import { sourceLanguage, state } from "../../model/state.js";
import { notify } from "../../views/frame/notice.js";
import { count, number } from "../../views/parts/dom.js";
import { Members } from "./members.js";
import { Seeds, typedSeeds } from "./seeds.js";

const SIZES = [50, 200, 500, 2000];
const NONE = "\n"; // seeds in the address, once the last is dropped

const plain = (name) => name.replace(/[\s-]/g, "").toLowerCase();

/** With a `member` of null, the next growing decides. */
const classify = (term, name, member) =>
  decide(`Change ${term} in ${name}`, "classify", { terms: term, name, member, create: true }, { language: "" });

/** Without a `name`, it is a new class. */
export function Shaping({ name, place, classes }) {
  const stored = useCall("class_shape", name && { name });
  const blank = { language: sourceLanguage(), seeds: [], put_in: [], taken_out: [], members: 0 };
  const shape = name ? stored.value : blank;
  const explained = useCall("explain_class", shape?.members > 0 && { name }, { isLive: false });
  const storedSeeds = String(stored.value?.seeds ?? "");
  useEffect(() => void (explained.value && explained.again()), [storedSeeds, state.overview.edition]);
  const growing = useAction();
  const [gained, setGained] = useState([]);
  const [size, setSize] = useState(null);
  const [nameField, form] = [useRef(), useRef()];
  useEffect(() => void (!name && !place.name && nameField.current.focus()), []);
  if (stored.error) return html`<section><${Problem} error=${stored.error} onRetry=${stored.again} /></section>`;
  if (!shape) return html`<section><${Loading} /></section>`;
  if (name && !classes.some((own) => own.name === name) && !shape.seeds.length) {
    return html`<section>
      <${Empty} title=${html`There is no class “<bdi>${name}</bdi>” now`}><p>The History can bring it back.</p><//>
    </section>`;
  }

  const seeds = place.seeds ? place.seeds.split("\n").filter(Boolean) : shape.seeds;
  const isChanged = seeds.length !== shape.seeds.length || seeds.some((seed) => !shape.seeds.includes(seed));
  const most = size ?? SIZES.find((size) => size >= Math.max(shape.members, 200)) ?? SIZES.at(-1);
  const setSeeds = (next) => go({ seeds: [...new Set(next)].join("\n") || NONE, class: name }, { isStep: false });
  function addSeeds(more) {
    for (const seed of more.filter((seed) => shape.taken_out.includes(seed))) classify(seed, name, null);
    setSeeds([...seeds, ...more]);
  }
  function grow(event) {
    event.preventDefault();
    const called = name || nameField.current.value.trim();
    const all = [...new Set([...seeds, ...typedSeeds(form.current)])];
    addSeeds(all);
    growing.run(async () => {
      if (!name && classes.some((own) => plain(own.name) === plain(called))) {
        throw new Error(`there is a class “${called}” already: choose another name, or open that class to add seeds`);
      }
      const grown = await call("grow_class", { name: called, seeds: all, size: most });
      const { overview, action } = await record(`Grow ${called}`, "save_class", { name: called, seeds: grown.seeds });
      if (!overview) return;
      const change = shape.members ? `, ${number(grown.gained.length)} new and ${number(grown.lost)} gone` : "";
      if (action) notify(`Saved: ${action.description}: ${count(grown.members, "member")}${change}`);
      setGained(shape.members ? grown.gained : []);
      // Whoever has gone elsewhere meanwhile stays there.
      if (form.current) go({ view: "", name: "", seeds: "", class: called }, { isStep: !name });
    });
  }
  async function remove() {
    if ((await record(`Remove the class ${name}`, "remove_class", { name })).action) showScreen("classes", {});
  }

  return html`<section class="scrolls stack" aria-label=${name || "New class"}>
    <form class="stack" ref=${form} onSubmit=${grow}>
      ${
        name
          ? html`<header>
              <h3 dir="auto">${name}</h3>
              <button type="button" class="link" onClick=${() => openList({ class: name })}>Review its terms</button>
              <button type="button" class="link" onClick=${remove}>Remove the class</button>
            </header>`
          : html`<label class="field">
              <span>Name of the class</span>
              <input
                ref=${nameField}
                dir="auto"
                required
                pattern=".*\\S.*"
                maxlength="100"
                autocomplete="off"
                placeholder="material"
                value=${place.name ?? ""}
                onInput=${({ target }) => go({ name: target.value }, { isStep: false })}
              />
            </label>`
      }
      <${Seeds}
        ...${{ shape, seeds }}
        missing=${explained.value?.missing ?? {}}
        onAdd=${addSeeds}
        onChange=${setSeeds}
        onForget=${(term) => classify(term, name, null)}
      />
      <div class="buttons">
        <button class=${isChanged || !shape.members ? "primary" : ""} aria-disabled=${growing.isBusy}>
          ${shape.members ? "Grow again" : "Grow"}
        </button>
        <select aria-label="Most terms to find" value=${most} onChange=${({ target }) => setSize(Number(target.value))}>
          ${SIZES.map((size) => html`<option value=${size}>up to ${count(size, "term")}</option>`)}
        </select>
        ${
          isChanged &&
          name &&
          html`<span class="unsaved">The seeds are saved when you grow the class.</span>
            <button type="button" class="link" onClick=${() => go({ seeds: "" })}>Discard the changes</button>`
        }
      </div>
    </form>
    ${growing.isBusy && html`<${Working} title="Growing" detail="The first time takes longest." />`}
    <${Problem} title="No evidence" error=${explained.error} onRetry=${explained.again} />
    <${Problem} title="Not grown" error=${growing.error} />
    ${
      name &&
      html`<${Members}
        ...${{ name, shape, seeds, gained }}
        isExplaining=${explained.isLoading}
        isExplained=${Boolean(explained.value) && !explained.isLoading}
        version="${state.overview.edition} ${state.overview.termbase.revision} ${explained.isLoading}"
        onSeed=${(term, isSeed) => (isSeed ? addSeeds([term]) : setSeeds(seeds.filter((own) => own !== term)))}
        onTakeOut=${(term, isOut) => classify(term, name, isOut ? false : null)}
      />`
    }
  </section>`;
}
