// What dropped files hold, and settling what they leave open. It is styled by styles/intake.css.
import { call } from "../../model/server.js";
import { count } from "../../views/parts/dom.js";
import { useCall, useTask } from "../calls.js";
import { html, useEffect, useRef } from "../html.js";
import { useStored } from "../stored.js";
import { Pairing, Unreadable } from "./pairing.js";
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

/** Give the `intake` that the parts here take. `settle` changes what is settled about some files, given by name. */
export function useIntake(upload, { into = "", isForBuild = false } = {}) {
  const [choices, setChoices] = useStored(`choices ${upload}`, { files: {}, languages: [], as_documents: false });
  const surveyed = useSurvey({ upload, choices, into });
  const settle = (changes, others = {}) => {
    const merged = Object.entries(changes).map(([name, change]) => [name, { ...choices.files[name], ...change }]);
    setChoices({ ...choices, ...others, files: { ...choices.files, ...Object.fromEntries(merged) } });
  };
  return { upload, into, isForBuild, choices, settle, ...surveyed };
}

export const hasQuestions = ({ loose, found }) => loose.length > 0 || found.some(({ problem }) => problem);

export const usableIn = ({ found }) =>
  found.filter(({ problem, is_held, segments, paragraphs }) => !problem && !is_held && segments + paragraphs);

/** Return the choices with every file left out that would stop the others from being read. */
export function finalChoices({ survey, choices }) {
  const usable = usableIn(survey);
  const dropped = [
    ...survey.found.filter((found) => !usable.includes(found)).flatMap(({ names }) => names),
    ...survey.loose.filter(({ problem }) => problem).map(({ name }) => name),
  ];
  const leftOut = Object.fromEntries(dropped.map((name) => [name, { is_left_out: true }]));
  return { ...choices, files: { ...choices.files, ...leftOut } };
}

export const Files = ({ intake }) =>
  html`<div class="stack intake">
    <${Unreadable} intake=${intake} />
    <${Pairing} intake=${intake} />
    <${Sources} intake=${intake} />
    <${LeftOut} intake=${intake} />
  </div>`;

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
