// What a glossary would change, before it does.
import { record } from "../../commands/deciding.js";
import { useAction, useCall } from "../../kit/calls.js";
import { ColumnChoice, EncodingChoice } from "../../kit/choosing.js";
import { html, useState } from "../../kit/html.js";
import { go } from "../../kit/navigation.js";
import { Empty, Loading, Page, Problem, Text } from "../../kit/parts.js";
import { useStored } from "../../kit/stored.js";
import { call } from "../../model/server.js";
import { state } from "../../model/state.js";
import { count, number, sentence } from "../../views/parts/dom.js";
import { languageName } from "../../views/parts/languages.js";

const AT_FIRST = 50; // rows
const WORDS = { rejected: "dropped", candidate: "undecided" };
const TONES = { preferred: "accepted", allowed: "accepted", accepted: "accepted", forbidden: "forbidden" };
const MEANINGS = {
  forbidden: "Must not be used",
  accepted: "May be used",
  candidate: "Not decided",
  rejected: "Not a term",
};

export function Import({ upload }) {
  const [choices, setChoices] = useStored(`import ${upload}`, {});
  const { value, error, isLoading } = useCall("preview_import", { upload, choices });
  const [showsColumns, setShowsColumns] = useState(false);
  const action = useAction();
  function leave() {
    call("discard_upload", { upload }).catch(() => {});
    go({ upload: "" }, { isStep: false });
  }
  const save = () =>
    action.run(async () => {
      if ((await record(`Import ${value.name}`, "import_glossary", { upload, choices })).overview) leave();
    });
  const choose = (changes) => setChoices({ ...choices, ...changes });
  const isReady = value?.changed > 0;
  const mayBeColumns = value?.is_table && ["", "languages"].includes(value.problem?.asks);
  const actions = html`${value?.is_table && !value.problem && html`<button class="plain" aria-pressed=${String(showsColumns)} onClick=${() => setShowsColumns(!showsColumns)}>Columns</button>`}
    ${Object.keys(choices).length > 0 && html`<button class="plain" onClick=${() => setChoices({})}>Forget my answers</button>`}
    <button onClick=${leave}>${isReady ? "Cancel" : "Back"}</button>
    ${isReady && html`<button class="primary" disabled=${isLoading || action.isBusy} onClick=${save}>Import</button>`}`;
  return html`<${Page}
    title=${["Import ", html`<bdi>${value?.name ?? "a glossary"}</bdi>`]}
    lead="Nothing is saved until you import. Undo takes a whole import back."
    actions=${actions}
  >
    <${Problem} error=${error || action.error} />
    ${!value && !error && html`<${Loading}>Reading the glossary…<//>`}
    ${value?.problem && html`<${Question} ...${{ upload, choices, choose, ...value }} />`}
    ${
      (mayBeColumns || showsColumns) &&
      html`<div class="card stack">
        <${ColumnChoice}
          upload=${upload}
          name=${value?.name}
          settled=${choices}
          likely=${state.overview.termbase.all_languages}
          least=${1}
          none="No terms"
          onDone=${(choice) => (choose(choice), setShowsColumns(false))}
        />
      </div>`
    }
    ${value?.warnings?.map(
      (text) =>
        html`<div class="note warn">
          <p><bdi>${sentence(text)}</bdi></p>
        </div>`,
    )}
    ${
      value?.changed === 0 &&
      html`<div class="card">
        <${Empty} title="This would change nothing">
          <p>Its ${count(value.entries, "entry agrees", "entries agree")} with what is decided already.</p>
        <//>
      </div>`
    }
    ${isReady && html`<${Differences} ...${value} />`}
  <//>`;
}

function Question({ upload, name, problem: { text, asks, mark }, choices, choose }) {
  if (asks === "encoding") {
    return html`<div class="card">
      <${EncodingChoice}
        ...${{ upload, name }}
        value=${choices.encoding}
        onChange=${(encoding) => choose({ encoding })}
      />
    </div>`;
  }
  if (asks === "languages") {
    return html`<div class="note warn">
      <p><strong>Which column holds which language?</strong> <bdi>${sentence(text)}</bdi></p>
    </div>`;
  }
  if (!asks) return html`<${Problem} title="This cannot be imported" error=${text} />`;
  return html`<div class="note warn">
    <p>
      ${asks === "mark" && html`<strong>What does “<bdi>${mark}</bdi>” mean?</strong> `}<bdi>${sentence(text)}</bdi>
    </p>
    <div class="buttons">
      ${
        asks === "mark"
          ? Object.entries(MEANINGS).map(
              ([status, label]) =>
                html`<button onClick=${() => choose({ marks: { ...choices.marks, [mark]: status } })}>
                  ${label}
                </button>`,
            )
          : html`<button onClick=${() => choose({ accept_all: true })}>I have read them: accept every row</button>`
      }
    </div>
  </div>`;
}

function Differences({ entries, changed, counts, overridden, differences }) {
  const [shown, setShown] = useState(AT_FIRST);
  const total = Object.values(counts).reduce((sum, part) => sum + part, 0);
  const word = (status, text) => (text && WORDS[status]) || status;
  return html`<div class="tally">
      <p class="card"><b>${number(changed)}</b> of ${count(entries, "entry", "entries")} would change</p>
      ${Object.entries(counts).map(([status, amount]) => html`<p class="card"><b>${number(amount)}</b> ${status}</p>`)}
      <p class="card ${overridden ? "caution" : ""}"><b>${number(overridden)}</b> of your decisions would give way</p>
    </div>
    ${!total && html`<p class="muted">Only details change, such as definitions, notes and classes, or that the glossary lists these terms.</p>`}
    ${
      total > 0 &&
      html`<div class="card stack">
        <table class="table">
          <thead>
            <tr>
              <th>Entry</th>
              <th>Language</th>
              <th>Term</th>
              <th>Now</th>
              <th>After the import</th>
            </tr>
          </thead>
          <tbody>
            ${differences.slice(0, shown).map(
              ({ head, head_language, text, language, before, after, overrides }) =>
                html`<tr>
                  <td><${Text} language=${head_language}>${head}<//></td>
                  <td class="muted">${language && languageName(language)}</td>
                  <td>
                    ${text ? html`<${Text} language=${language}>${text}<//>` : html`<span class="muted">the whole entry</span>`}
                  </td>
                  <td>
                    ${overrides ? html`<span class="chip departs">${word(before, text)}</span>` : html`<span class="muted">${word(before, text)}</span>`}
                  </td>
                  <td><span class="chip ${TONES[after] ?? ""}">${word(after, text)}</span></td>
                </tr>`,
            )}
          </tbody>
        </table>
        ${
          shown < differences.length
            ? html`<button class="link" onClick=${() => setShown(Infinity)}>
                Show more (${number(total - shown)} left)
              </button>`
            : total > differences.length && html`<p class="muted">And ${number(total - differences.length)} more.</p>`
        }
      </div>`
    }`;
}
