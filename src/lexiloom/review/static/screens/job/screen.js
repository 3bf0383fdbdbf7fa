// Job: a document that is to be translated, with its terms marked, settled in place, and downloaded as a glossary.
import { useAction, useCall } from "../../kit/calls.js";
import { EncodingChoice } from "../../kit/choosing.js";
import { DropZone } from "../../kit/drop.js";
import { html } from "../../kit/html.js";
import { go, showScreen } from "../../kit/navigation.js";
import { nameFiles, Notes, useOpened } from "../../kit/opening.js";
import { Loading, Page, Problem } from "../../kit/parts.js";
import { call } from "../../model/server.js";
import { allTargets, state } from "../../model/state.js";
import { count } from "../../views/parts/dom.js";
import { languageName } from "../../views/parts/languages.js";
import { Download } from "./download.js";
import { useTerms } from "./terms.js";
import { Workbench } from "./workbench.js";

const begin = (upload = "") => showScreen("job", { upload });

export default function Job({ place }) {
  const { upload = "", from: language = "", into: target = "" } = place;
  const opened = useOpened("open_job", { upload, language, target }, { title: "Finding the terms", onCancel: begin });
  const answer = useCall("job", opened.id && { id: opened.id }, { isLive: false });
  const [job, error] = [!answer.isStale && answer.value, opened.error || answer.error];
  if (!upload || error) return html`<${Welcome} ...${{ upload, opened, error }} />`;
  if (!job) return html`<${Page} title="Job" lead=${nameFiles(opened.files)}>${opened.progress}<//>`;
  const actions = html`<${Languages} job=${job} />
    <button type="button" onClick=${() => begin()}>Another document</button>
    <${Download} id=${opened.id} job=${job} />`;
  const title = html`${nameFiles(opened.files)} <small>${count(job.size, "sentence")}</small>`;
  return html`<${Page} fills ...${{ title, actions }}>
    <${Notes} notes=${job.notes} />
    <${Terms} key=${opened.id} id=${opened.id} ...${{ job, place }} />
  <//>`;
}

function Terms({ id, job, place }) {
  const { rows, error } = useTerms(id);
  return html`<${Problem} error=${error} />
    ${rows ? html`<${Workbench} ...${{ id, job, place, rows }} />` : !error && html`<${Loading} />`}`;
}

function Welcome({ upload, opened: { files, asks }, error }) {
  const action = useAction();
  const name = asks === "encoding" && files.find((name) => error.startsWith(`${name},`));
  const decode = (encoding) =>
    action.run(async () => begin(await call("settled_upload", { upload, choices: { files: { [name]: { encoding } } } })));
  const isTranslated = allTargets().length > 0;
  return html`<${Page} title="Job" lead="See which terms a new document has, and settle them before work on it begins.">
    <${Problem} title="That could not be opened" error=${action.error || (!name && error)} />
    ${name && html`<div class="card"><${EncodingChoice} ...${{ upload, name }} onChange=${decode} /></div>`}
    <${DropZone}
      title=${isTranslated ? "Drop the document that is to be translated" : "Drop a document"}
      hint="Word, PowerPoint, PDF, HTML, Markdown, text, XLIFF, a Trados or memoQ package, or a folder of them. It is not added to the memory."
      onUploaded=${begin}
    />
    <dl class="explained job">
      <div>
        <dt><mark class="approved">Approved</mark></dt>
        <dd>You have decided on these already.</dd>
      </div>
      <div>
        <dt><mark class="memory">Known</mark></dt>
        <dd>The memory has these${isTranslated && " with a translation"}, but nobody has approved them yet.</dd>
      </div>
      <div>
        <dt><mark class="new">New</mark></dt>
        <dd>
          The memory lacks these. ${isTranslated ? "Type a translation" : "Approve them"}, or say that they are no
          terms.
        </dd>
      </div>
    </dl>
  <//>`;
}

/** The document's language is worked out. It can be set, since a short text may fit either. */
function Languages({ job: { language, target } }) {
  const [first, ...others] = state.overview.termbase.languages;
  const pairs = [...others.map((other) => [first, other]), ...others.map((other) => [other, first])];
  function onChange(event) {
    const [from, into] = pairs[event.target.selectedIndex];
    go({ from, into, term: "", n: "", show: "" });
  }
  return (
    pairs.length > 0 &&
    html`<select aria-label="Languages" value="${language} ${target}" onChange=${onChange}>
      ${pairs.map((pair) => html`<option value=${pair.join(" ")}>${pair.map(languageName).join(" → ")}</option>`)}
    </select>`
  );
}
