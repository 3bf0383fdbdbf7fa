// A glossary between two projects, through the language that they share.
import { download } from "../../commands/jobs.js";
import { useAction, useCall, useTask } from "../../kit/calls.js";
import { html, useState } from "../../kit/html.js";
import { go } from "../../kit/navigation.js";
import { Problem, TaskProgress, Text } from "../../kit/parts.js";
import { call } from "../../model/server.js";
import { notify } from "../../views/frame/notice.js";
import { count, percent } from "../../views/parts/dom.js";
import { languageName } from "../../views/parts/languages.js";

export function Pivot({ task: id }) {
  const { value: bridges, error } = useCall("bridges", {}, { isLive: false });
  const [chosen, setChosen] = useState(0);
  const action = useAction();
  const task = useTask(id);
  const join = () =>
    action.run(async () => {
      const { project, source, via, target } = bridges[chosen];
      go({ pivot: await call("pivot", { other: project, source, via, target }) }, { isStep: false });
    });
  return html`<section class="section stack" aria-label="Join two projects">
    <h3>Join two projects</h3>
    <div class="card stack">
      <p class="muted">
        With Korean–English in one project and French–English in another, you get a Korean–French glossary, although
        nobody has translated between the two.
      </p>
      ${
        bridges?.length === 0 &&
        html`<p>For that, make or open a project that shares one language with this one, and has a new one too.</p>`
      }
      ${
        bridges?.length > 0 &&
        html`<div class="buttons">
          <select
            aria-label="Languages to join"
            value=${chosen}
            onChange=${({ target }) => setChosen(Number(target.value))}
          >
            ${bridges.map(
              ({ name, source, via, target }, place) =>
                html`<option value=${place}>
                  ${languageName(source)} → ${languageName(target)}, through ${languageName(via)}, with ${name}
                </option>`,
            )}
          </select>
          <button disabled=${task?.status === "running"} onClick=${join}>Make the glossary</button>
        </div>`
      }
      <${Problem} error=${error || action.error} />
      <${TaskProgress} title="Joining" task=${task && { ...task, step: "" }} />
      ${task?.status === "done" && html`<${Lexicon} ...${task.result} />`}
    </div>
  </section>`;
}

function Lexicon({ lexicon, languages: { source, pivot, target }, entries, best }) {
  const action = useAction();
  const save = (format) =>
    action.run(async () => notify(`Downloaded ${(await download("export_pivot", { lexicon, format })).file}.`));
  return html`<div class="note good">
      <p><strong>${count(entries, "term")} translated.</strong> These are proposals, so have them read before use.</p>
      <button class="primary" onClick=${() => save("xlsx")}>Download for Excel</button>
      <button onClick=${() => save("tbx")}>Download as TBX</button>
    </div>
    <${Problem} error=${action.error} />
    <table class="table">
      <thead>
        <tr>
          <th>${languageName(source)}</th>
          <th>${languageName(target)}</th>
          <th>Through ${languageName(pivot)}</th>
          <th class="number">Confidence</th>
        </tr>
      </thead>
      <tbody>
        ${best.map(
          (pair) =>
            html`<tr>
              <td><${Text} language=${source}>${pair.source}<//></td>
              <td><${Text} language=${target}>${pair.target}<//></td>
              <td class="muted"><${Text} language=${pivot}>${pair.pivots[0] ?? pair.words.join(" ")}<//></td>
              <td class="number">${percent(pair.score)}</td>
            </tr>`,
        )}
      </tbody>
    </table>
    ${entries > best.length && html`<p class="muted">These are the first ${best.length}. The downloads have them all.</p>`}`;
}
