// Downloading a job's glossary for a tool.
import { download } from "../../commands/jobs.js";
import { useAction } from "../../kit/calls.js";
import { html, useRef, useState } from "../../kit/html.js";
import { Problem } from "../../kit/parts.js";
import { TOOLS } from "../../kit/tools.js";
import { notify } from "../../views/frame/notice.js";
import { count } from "../../views/parts/dom.js";

export function Download({ id, job }) {
  const tools = TOOLS.filter(({ isBilingual }) => job.target || !isBilingual);
  const [name, setName] = useState(localStorage.getItem("job tool"));
  const [isApprovedOnly, setApprovedOnly] = useState(false);
  const [saving, panel] = [useAction(), useRef()];
  const tool = tools.find((own) => own.name === name) ?? tools.find(({ isEnforced }) => !isEnforced);
  function onSubmit(event) {
    event.preventDefault();
    saving.run(async () => {
      const { format, extension } = tool;
      const { file, size } = await download("job_glossary", { id, format, extension, only_approved: isApprovedOnly });
      localStorage.setItem("job tool", tool.name);
      notify(`Downloaded ${file}, with ${count(size, "term")}. ${tool.how}`);
      panel.current?.hidePopover();
    });
  }
  const option = (group, label, isChecked, onChange) =>
    html`<label class="tick"
      ><input type="radio" name=${group} checked=${isChecked} onChange=${onChange} />${label}</label
    >`;
  const wider = tool.isEnforced ? "Also the known terms that are very likely right" : "All terms, also the new ones";
  return html`<button type="button" class="primary" popovertarget="job-download" onClick=${saving.clear}>
      Download the glossary
    </button>
    <form
      id="job-download"
      popover="auto"
      class="card"
      aria-label="Download the glossary"
      ref=${panel}
      onSubmit=${onSubmit}
    >
      <fieldset class="tools">
        <legend>For</legend>
        ${tools.map((own) => option("tool", own.name, own === tool, () => setName(own.name)))}
      </fieldset>
      <p class="muted">${tool.how}</p>
      <fieldset>
        <legend>With</legend>
        ${option("terms", "Only the approved terms", isApprovedOnly, () => setApprovedOnly(true))}
        ${option("terms", wider, !isApprovedOnly, () => setApprovedOnly(false))}
      </fieldset>
      <${Problem} title="Not downloaded" error=${saving.error} />
      <div class="buttons">
        <button class="primary">${saving.isBusy ? "Writing…" : "Download"}</button>
        <button type="button" onClick=${() => panel.current.hidePopover()}>Cancel</button>
      </div>
    </form>`;
}
