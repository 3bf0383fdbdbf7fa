// What the dropped files hold, what they leave open, and the button that builds.
import { DropZone } from "../../kit/drop.js";
import { html } from "../../kit/html.js";
import { Files, useIntake } from "../../kit/intake/files.js";
import { go, showScreen } from "../../kit/navigation.js";
import { Empty, Page, Problem, TaskProgress } from "../../kit/parts.js";
import { call } from "../../model/server.js";
import { state } from "../../model/state.js";
import { Plan } from "./plan.js";

export function Intake({ upload, into }) {
  const intake = useIntake(upload, { into, isForBuild: true });
  const { survey, task, error, isCurrent, again } = intake;
  function leave() {
    call("discard_upload", { upload }).catch(() => {});
    go({ upload: "", into: "" }, { isStep: false });
    if (into) showScreen("overview", {});
  }
  const title = into ? ["Add files to ", html`<bdi>${state.overview?.name}</bdi>`] : "New project";
  if (error && !survey) {
    return html`<${Page} title=${title}>
      <${Problem} error=${error}><button onClick=${leave}>Go back</button><//>
    <//>`;
  }
  const isEmpty = survey && !survey.found.length && !survey.loose.length;
  return html`<${Page}
    title=${title}
    lead="This is what the files hold. See whether it looks right, and then build."
    actions=${html`<button onClick=${leave}>Discard these files</button>`}
  >
    <div id="intake" aria-busy=${String(!isCurrent && !error)}>
      <div class="stack">
        <${Problem} error=${error} />
        ${!survey && html`<${TaskProgress} title="Looking through the files" task=${{ status: "running", ...task, cancel: leave }} />`}
        ${
          isEmpty &&
          html`<div class="card">
            <${Empty} title="There are no translations among these files">
              <p>
                Add a translation memory, a table with a column for each language, or documents with their translations.
              </p>
            <//>
          </div>`
        }
        ${survey && html`<${Files} intake=${intake} />`}
        ${survey && html`<${DropZone} isCompact title="Drop more files here" upload=${upload} onUploaded=${again} />`}
      </div>
      ${survey && html`<${Plan} intake=${intake} />`}
    </div>
  <//>`;
}
