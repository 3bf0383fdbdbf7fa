// The segments that gave no evidence, since something looked wrong with them.
import { download } from "../../commands/jobs.js";
import { useAction, useCall } from "../../kit/calls.js";
import { html, useState } from "../../kit/html.js";
import { go } from "../../kit/navigation.js";
import { Empty, Page, Problem, Text } from "../../kit/parts.js";
import { allTargets, sourceLanguage } from "../../model/state.js";
import { notify } from "../../views/frame/notice.js";
import { byId, number } from "../../views/parts/dom.js";
import { languageName } from "../../views/parts/languages.js";

const AT_A_TIME = 50;
export const KINDS = {
  misaligned: "Probably not a translation",
  swapped: "With its languages swapped",
  untranslated: "Left untranslated",
  "wrong-language": "In another language",
  shifted: "Slipped, and put back in step",
};

export function Distrusted() {
  const [first, setFirst] = useState(0);
  const { value, error } = useCall("distrusted", { first });
  const action = useAction();
  const save = (is_clean) =>
    action.run(async () => notify(`Downloaded ${(await download("export_distrusted", { is_clean })).file}.`));
  const turn = (step) => (setFirst(first + step), byId("screen").scrollTo(0, 0));
  const actions = html`<button onClick=${() => go({ distrusted: "" })}>Back to the overview</button>
    <button disabled=${action.isBusy} onClick=${() => save(false)}>Download for Excel</button>
    <button disabled=${action.isBusy} onClick=${() => save(true)}>Download the memory without them</button>`;
  return html`<${Page}
    title="Segments that were not trusted"
    lead="No term was taken from them as they stood. Your files are unchanged."
    actions=${actions}
  >
    <${Problem} error=${error || action.error} />
    ${value?.total === 0 && html`<${Empty} title="No segment looked wrong" />`}
    ${
      value?.total > 0 &&
      html`<div class="card">
          <table class="table suspects">
            <thead>
              <tr>
                <th>What is wrong</th>
                <th>${languageName(sourceLanguage())}</th>
                <th>Translation</th>
              </tr>
            </thead>
            <tbody>
              ${value.some.map((suspect) => html`<${Suspect} ...${suspect} />`)}
            </tbody>
          </table>
        </div>
        ${
          value.total > AT_A_TIME &&
          html`<div class="buttons">
            <button disabled=${!first} onClick=${() => turn(-AT_A_TIME)}>Previous</button>
            <button disabled=${first + AT_A_TIME >= value.total} onClick=${() => turn(AT_A_TIME)}>Next</button>
            <span class="muted"
              >${number(first + 1)} to ${number(first + value.some.length)} of ${number(value.total)}</span
            >
          </div>`
        }`
    }
  <//>`;
}

function Suspect({ file, line, language, kind, texts }) {
  const target = language === sourceLanguage() ? allTargets().find((other) => texts[other]) : language;
  return html`<tr>
    <td>
      ${KINDS[kind] ?? kind}
      <p class="muted">${languageName(language)} · <bdi>${file}</bdi>${line > 0 && `, line ${number(line)}`}</p>
    </td>
    ${[sourceLanguage(), target].map((tag) => html`<${Text} as="td" language=${tag}>${texts[tag]?.slice(0, 400)}<//>`)}
  </tr>`;
}
