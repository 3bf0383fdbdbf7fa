// Taking files: dropped anywhere on the window, or chosen with a button.
import { sendFiles } from "../model/uploads.js";
import { whileLoading } from "../model/state.js";
import { bytes } from "../views/parts/dom.js";
import { html, useEffect, useRef, useState } from "./html.js";
import { Icon, Problem, Working } from "./parts.js";

const TRAY = "M12 15V4M7.5 8.5 12 4l4.5 4.5M4 14v4a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-4";
const isHidden = (name) => name.startsWith(".") || name.startsWith("~$");

/**
 * Sends files to the server, and calls `onUploaded` with the id of their upload. They join `upload` if that is given.
 * With `isSingle` it takes one file. The only zone on a screen takes what is dropped beside it too.
 */
export function DropZone({ title, hint, upload = "", onUploaded, isSingle = false, isCompact = false, accept }) {
  const [sending, setSending] = useState(null);
  const [error, setError] = useState("");
  const [isOver, setOver] = useState(false);
  const [zone, files, folder, latest] = [useRef(), useRef(), useRef(), useRef()];

  async function send(found) {
    const stopper = new AbortController();
    const show = (progress) => setSending({ ...progress, cancel: () => stopper.abort() });
    setError("");
    show({ sent: 0, size: 0, name: "" });
    try {
      const chosen = await found;
      if (!chosen.length) throw new Error("there is no file in that");
      if (isSingle && chosen.length > 1) throw new Error("drop one file at a time here");
      const id = await sendFiles(chosen, { upload, signal: stopper.signal, onProgress: show });
      if (zone.current) latest.current.onUploaded(id);
    } catch (failure) {
      if (!stopper.signal.aborted) setError(failure.message);
    }
    setSending(null);
  }
  latest.current = { onUploaded, take: (found) => sending || whileLoading(send(found)) };

  useEffect(() => {
    const isOurs = ({ target, dataTransfer }) =>
      dataTransfer?.types.includes("Files") &&
      (zone.current.contains(target) || document.querySelectorAll(".drop").length === 1);
    const stopper = new AbortController();
    const on = (name, listener) => addEventListener(name, listener, { signal: stopper.signal });
    on("dragover", (event) => setOver(isOurs(event)));
    on("dragleave", ({ relatedTarget }) => relatedTarget || setOver(false));
    on("drop", (event) => {
      setOver(false);
      if (isOurs(event)) latest.current.take(droppedFiles(event.dataTransfer));
    });
    return () => stopper.abort();
  }, []);

  function choose({ target }) {
    const found = [...target.files].map((file) => ({ file, name: file.webkitRelativePath || file.name }));
    target.value = "";
    if (found.length) latest.current.take(found.filter(({ name }) => !name.split("/").slice(1).some(isHidden)));
  }

  return html`<div class="drop ${isOver ? "over" : ""} ${isCompact ? "compact" : ""}" ref=${zone}>
    ${
      sending
        ? html`<${Working}
            title="Copying"
            detail=${sending.size > 0 && `${sending.name} · ${bytes(sending.sent)} of ${bytes(sending.size)}`}
            share=${sending.size ? sending.sent / sending.size : null}
            onCancel=${sending.cancel}
          />`
        : html`<div class="target" onClick=${({ target }) => target.closest("button") || files.current.click()}>
            <${Icon} path=${TRAY} />
            <div>
              <strong>${title}</strong>
              ${hint && html`<p class="muted">${hint}</p>`}
            </div>
            <div class="buttons">
              <button type="button" class=${isCompact ? "" : "primary"} onClick=${() => files.current.click()}>
                ${isSingle ? "Choose a file" : "Choose files"}
              </button>
              ${!isSingle && html`<button type="button" onClick=${() => folder.current.click()}>Choose a folder</button>`}
            </div>
          </div>`
    }
    <${Problem} title="Not copied" error=${error} />
    <input ref=${files} type="file" name="files" multiple=${!isSingle} accept=${accept} hidden onChange=${choose} />
    ${!isSingle && html`<input ref=${folder} type="file" name="folder" webkitdirectory hidden onChange=${choose} />`}
  </div>`;
}

/** The items must be asked for their entries before anything is awaited. */
async function droppedFiles({ items }) {
  const dropped = [...items].filter(({ kind }) => kind === "file");
  const found = dropped.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : { file, name: file.name };
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry) {
  if (entry.isFile) return [{ file: await new Promise(entry.file.bind(entry)), name: entry.fullPath.slice(1) }];
  const [reader, inner] = [entry.createReader(), []];
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length;) inner.push(...some);
  return (await Promise.all(inner.filter(({ name }) => !isHidden(name)).map(filesIn))).flat();
}
