// What the dropped files hold, what they leave open, and the button that builds.
import { useCall, useTask } from "../../kit/calls.js";
import { DropZone } from "../../kit/drop.js";
import { html, useEffect, useRef } from "../../kit/html.js";
import { go, showScreen } from "../../kit/navigation.js";
import { Empty, Page, Problem, TaskProgress } from "../../kit/parts.js";
import { useStored } from "../../kit/stored.js";
import { call } from "../../model/server.js";
import { state } from "../../model/state.js";
import { count } from "../../views/parts/dom.js";
import { Pairing, Unreadable } from "./pairing.js";
import { Plan } from "./plan.js";
import { Sources } from "./sources.js";

/** Read the upload again whenever a choice or its files change. The last survey stays until the next comes. */
function useSurvey(parameters) {
  const started = useCall("survey", parameters, { isLive: false });
  const task = useTask(started.value);
  const last = useRef();
  useEffect(() => () => started.value && call("cancel_task", { id: started.value }).catch(() => {}), [started.value]);
  if (task?.status === "done") last.current = task.result;
  const error = started.error || task?.error;
  const isCurrent = !started.isLoading && task?.status === "done";
  return { survey: last.current, task, error, isCurrent, again: started.again };
}

export function Intake({ upload, into }) {
  const [choices, setChoices] = useStored(`choices ${upload}`, { files: {}, languages: [], as_documents: false });
  const { survey, task, error, isCurrent, again } = useSurvey({ upload, choices, into: into ?? "" });
  /** Change what is settled about some files, given by name. */
  const settle = (changes, others = {}) => {
    const merged = Object.entries(changes).map(([name, change]) => [name, { ...choices.files[name], ...change }]);
    setChoices({ ...choices, ...others, files: { ...choices.files, ...Object.fromEntries(merged) } });
  };
  function leave() {
    call("discard_upload", { upload }).catch(() => {});
    go({ upload: "", into: "" }, { isStep: false });
    if (into) showScreen("overview", {});
  }
  const intake = { upload, into, choices, settle, survey };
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
        ${survey && html`<${Unreadable} intake=${intake} /><${Pairing} intake=${intake} />`}
        ${survey && html`<${Sources} intake=${intake} /><${LeftOut} intake=${intake} />`}
        ${survey && html`<${DropZone} isCompact title="Drop more files here" upload=${upload} onUploaded=${again} />`}
      </div>
      ${survey && html`<${Plan} intake=${intake} isCurrent=${isCurrent} />`}
    </div>
  <//>`;
}

const LISTED = 200;

function LeftOut({ intake: { choices, settle, survey } }) {
  const removed = Object.keys(choices.files).filter((name) => choices.files[name].is_left_out);
  const passed = survey.passed_over;
  return html`${
    removed.length > 0 &&
    html`<ul class="card removed" aria-label="Left out">
      ${removed.map(
        (name) =>
          html`<li key=${name}>
            <span><bdi>${name}</bdi> is left out.</span>
            <button class="link" onClick=${() => settle({ [name]: { is_left_out: false } })}>Put it back</button>
          </li>`,
      )}
    </ul>`
  }
  ${
    passed.length > 0 &&
    html`<details class="reading" open=${passed.length <= 3}>
      <summary>${count(passed.length, "file is", "files are")} not read</summary>
      <ul>
        ${passed.slice(0, LISTED).map((text) => html`<li><bdi>${text}</bdi></li>`)}
      </ul>
    </details>`
  }`;
}
