// Files that could not be checked as they were. What is dropped next may be what they lacked.
import { useAction } from "../../kit/calls.js";
import { DropZone } from "../../kit/drop.js";
import { html } from "../../kit/html.js";
import { Files, finalChoices, hasQuestions, usableIn, useIntake } from "../../kit/intake/files.js";
import { nameFiles } from "../../kit/opening.js";
import { Loading, Problem } from "../../kit/parts.js";
import { call } from "../../model/server.js";

export function Refused({ upload, opened, onSettled }) {
  const intake = useIntake(upload);
  const { survey, choices, isCurrent, error } = intake;
  const action = useAction();
  if (!survey && !error) return html`<div aria-busy="true"><${Loading} /></div>`;
  const isAsking = survey && (hasQuestions(survey) || choices.as_documents || Object.keys(choices.files).length > 0);
  const check = () =>
    action.run(async () => {
      onSettled(await call("settled_upload", { upload, choices: finalChoices(intake) }), choices.as_documents);
    });
  return html`${
      isAsking
        ? html`<${Files} intake=${intake} />
            <${Problem} error=${error || action.error} />
            <div class="buttons" aria-busy=${String(!isCurrent && !error)}>
              <button class="primary" disabled=${!isCurrent || !usableIn(survey).length} onClick=${check}>
                Check the translation
              </button>
              ${hasQuestions(survey) && html`<span class="muted">Files with an open question are not checked.</span>`}
            </div>`
        : html`<${Problem} title="That could not be checked" error=${opened.error} />`
    }
    <${DropZone}
      isCompact
      title="Drop what belongs with ${nameFiles(opened.files)}"
      upload=${upload}
      onUploaded=${opened.again}
    />`;
}
