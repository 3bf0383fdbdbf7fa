// A build under way. Its project opens when it is done.
import { useTask } from "../../kit/calls.js";
import { html } from "../../kit/html.js";
import { go, projectAddress, showScreen } from "../../kit/navigation.js";
import { Meter, Page, Problem } from "../../kit/parts.js";
import { state } from "../../model/state.js";
import { notify } from "../../views/frame/notice.js";

/** Each begins with the first step that matches, and takes about this share of the time. */
const PHASES = [
  { label: "Reading the files", steps: /^(Copying|Reading|Aligning sentences)/, share: 0.15 },
  { label: "Analysing the text", steps: /^Analysing/, share: 0.25 },
  { label: "Matching words with their translations", steps: /align words|^Aligning words/, share: 0.25 },
  { label: "Finding the terms", steps: /terms$|^Translating/, share: 0.35 },
];
const EASING = 0.7; // how many steps a phase has is not known, so each covers 30% of what is left of it

function whereIs({ steps, done, total }) {
  let [phase, passed] = [0, -1];
  for (const step of steps) {
    const own = PHASES.findIndex((other) => other.steps.test(step));
    [phase, passed] = own > phase ? [own, 0] : [phase, passed + 1];
  }
  const before = PHASES.slice(0, phase).reduce((sum, { share }) => sum + share, 0);
  const within = 1 - EASING ** (Math.max(passed, 0) + (total ? done / total : 0));
  return { phase, share: Math.max(before + PHASES[phase].share * within, 0.02) };
}

export function Building({ task: id, upload, into }) {
  function leave() {
    go({ task: "", into: upload ? into : "" }, { isStep: false });
    if (into && !upload) showScreen("overview", {});
  }
  const task = useTask(id, ({ status, result, warnings }) => {
    if (status === "cancelled") (leave(), notify("The build was cancelled. Nothing was changed."));
    if (status !== "done") return;
    sessionStorage.setItem(`built ${result}`, JSON.stringify(warnings));
    if (result !== state.overview?.id) return location.replace(projectAddress(result));
    go({ task: "", upload: "", into: "" }, { isStep: false });
    showScreen("overview", {});
  });
  const { phase, share } = whereIs(task);
  const clock = `${Math.floor(task.seconds / 60)}:${String(Math.floor(task.seconds % 60)).padStart(2, "0")}`;
  if (task.status === "failed") {
    return html`<${Page} title="The termbase was not built" lead="Nothing was changed.">
      <${Problem} title="The reason" error=${task.error} />
      <div class="buttons">
        <button class="primary" onClick=${leave}>${upload ? "Back to the files" : "Back"}</button>
      </div>
    <//>`;
  }
  return html`<div id="building">
    <${Page}
      title="Building the termbase"
      lead="The first build takes longer, while Lexiloom fits itself to this computer."
    >
      <div class="card stack">
        <${Meter} share=${task.status === "done" ? 1 : share} label="Building" />
        <ol>
          ${PHASES.map(
            ({ label }, place) =>
              html`<li class=${place < phase ? "done" : ""} aria-current=${place === phase && "step"}>${label}</li>`,
          )}
        </ol>
        <p class="unseen" role="status">${PHASES[phase].label}</p>
        <header>
          <span class="muted">${clock}</span>
          <button disabled=${task.isCancelling} onClick=${task.cancel}>
            ${task.isCancelling ? "Cancelling…" : "Cancel"}
          </button>
        </header>
      </div>
    <//>
  </div>`;
}
