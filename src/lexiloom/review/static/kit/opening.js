// Waiting for the server to read an upload, as calls/opened.py does, and to get ready for questions.
import { call } from "../model/server.js";
import { state } from "../model/state.js";
import { count } from "../views/parts/dom.js";
import { useCall, useTask } from "./calls.js";
import { html, useEffect, useRef } from "./html.js";
import { Loading, TaskProgress } from "./parts.js";

/**
 * Have the call `name` read an upload, and again after a rebuild. Give `{id, files, error, asks, again, progress}`,
 * where `id` comes once it is read, and `progress` is what to show until then.
 */
export function useOpened(name, parameters, { title, onCancel }) {
  const answer = useCall(name, parameters.upload && parameters, { isLive: false });
  const opened = answer.isLoading ? null : answer.value;
  const task = useTask(opened?.task, ({ status }) => status === "cancelled" && onCancel());
  const edition = useRef(state.overview.edition);
  useEffect(() => {
    if (edition.current !== state.overview.edition) answer.again();
    edition.current = state.overview.edition;
  });
  return {
    id: opened && (!task || task.status === "done") ? opened.id : "",
    files: opened?.files.map((file) => file.name) ?? [],
    error: answer.error || task?.error,
    asks: task?.asks,
    again: answer.again,
    progress: html`<div aria-busy="true">
      ${task ? html`<${TaskProgress} ...${{ task, title }} />` : html`<${Loading} />`}
    </div>`,
  };
}

/** Have the dictionaries loaded while a person types or picks a file. What is not ready is done when it is needed. */
export const usePreparedPhrases = () =>
  useEffect(() => void call("prepare_phrases").catch(() => {}), [state.overview.edition]);

export const nameFiles = (files) =>
  files.length > 2 ? count(files.length, "file") : files.map((name) => name.split("/").at(-1)).join(" and ");

/** What reading has left out, folded away. */
export const Notes = ({ notes, title = "Some of it was left out", isOpen = false }) =>
  notes.length > 0 &&
  html`<details class="notes" open=${isOpen}>
    <summary>${title}</summary>
    ${notes.map((note) => html`<p dir="auto">${note}</p>`)}
  </details>`;
