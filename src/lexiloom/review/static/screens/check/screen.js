// Check: a translation's findings by term, with its score and its report.
import { download } from "../../commands/jobs.js";
import { useAction, useCall } from "../../kit/calls.js";
import { DropZone } from "../../kit/drop.js";
import { html } from "../../kit/html.js";
import { go, showScreen } from "../../kit/navigation.js";
import { nameFiles, Notes, useOpened, usePreparedPhrases } from "../../kit/opening.js";
import { Empty, Page, Problem } from "../../kit/parts.js";
import { allTargets } from "../../model/state.js";
import { notify } from "../../views/frame/notice.js";
import { count } from "../../views/parts/dom.js";
import { Issues } from "./issues.js";
import { Refused } from "./refused.js";
import { Scores } from "./scores.js";

const LEAD = "See where a translation departs from your terms.";
const begin = (upload = "", asDocuments = false) => showScreen("check", { upload, documents: asDocuments ? "1" : "" });

export default function Check({ place }) {
  const [upload, trusted] = [place.upload ?? "", Boolean(place.trusted)];
  const as_documents = Boolean(place.documents);
  const opened = useOpened("open_check", { upload, as_documents }, { title: "Checking", onCancel: begin });
  const answer = useCall("check", opened.id && { id: opened.id, trusted });
  const saving = useAction();
  usePreparedPhrases();
  if (!allTargets().length) return html`<${OneLanguage} />`;
  if (!upload || opened.error) return html`<${Welcome} ...${{ upload, opened }} />`;
  if (!answer.value && !answer.error)
    return html`<${Page} title="Check" lead=${nameFiles(opened.files)}>${opened.progress}<//>`;

  const { sheets = [], notes = [], is_whole: isWhole = true, version } = answer.value ?? {};
  const sheet = sheets[place.sheet] ? Number(place.sheet) : 0;
  const save = (format) =>
    saving.run(async () => {
      const { file, size } = await download("check_report", { id: opened.id, format, trusted });
      notify(`Downloaded ${file}, with ${count(size, "finding")}.`);
    });
  const actions = html`<button type="button" onClick=${() => begin()}>Another translation</button>
    <button type="button" onClick=${() => save("xlsx")}>Findings for Excel</button>
    <button type="button" class="primary" onClick=${() => save("html")}>Download the report</button>`;
  const title = html`${nameFiles(opened.files)} <small role="status">${answer.isLoading && "checking again…"}</small>`;
  return html`<${Page} fills ...${{ title, actions }}>
    <${Problem} error=${answer.error || saving.error} />
    <${Notes} notes=${notes} isOpen=${!isWhole} title=${isWhole ? undefined : "Not all of it could be checked"} />
    ${
      sheets[sheet] &&
      html`<${Issues}
        key="${opened.id} ${sheet} ${sheets[sheet].is_unreviewed}"
        id=${opened.id}
        sheet=${sheets[sheet]}
        number=${sheet}
        version=${String(version)}
        place=${place}
      >
        <${Scores}
          sheets=${sheets}
          current=${sheet}
          trusted=${trusted}
          onChoose=${(number) => go({ sheet: String(number) })}
        />
      <//>`
    }
  <//>`;
}

function Welcome({ upload, opened }) {
  if (opened.files.length > 0) {
    const actions = html`<button type="button" onClick=${() => begin()}>Start afresh</button>`;
    return html`<${Page} title="Check" lead=${LEAD} actions=${actions}>
      <${Refused} key=${upload} ...${{ upload, opened }} onSettled=${begin} />
    <//>`;
  }
  return html`<${Page} title="Check" lead=${LEAD}>
    <${Problem} title="That could not be checked" error=${opened.error} />
    <${DropZone}
      title="Drop a translation"
      hint="A bilingual file (XLIFF, a Trados or memoQ file, TMX, PO, a table), or the source document together with its translation."
      onUploaded=${begin}
    />
    <dl class="explained">
      <div>
        <dt>Findings</dt>
        <dd>Each segment that lacks an accepted translation, in any inflection, or has a forbidden one.</dd>
      </div>
      <div>
        <dt>Variants</dt>
        <dd>Where the translator was right, allow the word. It goes into the termbase, and the findings go.</dd>
      </div>
      <div>
        <dt>Score</dt>
        <dd>
          The share of terms that are translated as decided. Drop a source with several translations to compare them.
        </dd>
      </div>
    </dl>
  <//>`;
}

const OneLanguage = () =>
  html`<${Page} title="Check" lead=${LEAD}>
    <${Empty} title="This project has no translations">
      <p>
        A check holds a translation against the accepted ones. Open or build a project from a translation memory, or
        from documents with their translations.
      </p>
      <button type="button" onClick=${() => showScreen("start")}>Go to the projects</button>
    <//>
  <//>`;
