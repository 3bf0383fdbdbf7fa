// Choosing a folder of this computer.
import { useCall } from "../../kit/calls.js";
import { html, render, useEffect, useRef, useState } from "../../kit/html.js";
import { Icon, Problem } from "../../kit/parts.js";
import { openDialog } from "../../views/parts/dialog.js";
import { element } from "../../views/parts/dom.js";
import { screenNamed } from "../registry.js";

/** Give the path that the person chooses, or null. */
export function chooseFolder({ title, start = "", wantsProject = false }) {
  const { promise, resolve } = Promise.withResolvers();
  const holder = element("div");
  const finish = (path) => (render(null, holder), close(), resolve(path));
  render(html`<${Folders} ...${{ start, wantsProject, finish }} />`, holder);
  const { close } = openDialog({ title, style: "folders", onEscape: () => finish(null) }, holder);
  return promise;
}

function Folders({ start, wantsProject, finish }) {
  const [path, setPath] = useState(start);
  const { value: here, error, again } = useCall("folders", { path }, { isLive: false });
  const [field, isChosen] = [useRef(), useRef(false)];
  useEffect(() => {
    if (!here) return;
    const isWanted = wantsProject ? path && here.is_project : isChosen.current;
    if (isWanted && !here.is_missing) return finish(here.path);
    isChosen.current = false;
    if (!here.is_missing) field.current.value = here.path;
    if (document.activeElement === document.body) field.current.focus(); // the button that was pressed is gone
  }, [here]);
  const submit = (event) => (event.preventDefault(), setPath(field.current.value));
  function choose() {
    if ([here.path, here.is_missing && path].includes(field.current.value)) return finish(here.path);
    isChosen.current = true; // a path that was typed is looked for first
    setPath(field.current.value);
    again();
  }
  const icon = html`<${Icon} path=${screenNamed("start").icon} />`;
  return html`<form onSubmit=${submit}>
      <input ref=${field} aria-label="Folder" spellcheck=${false} autofocus />
      <button>Go</button>
      <button type="button" disabled=${!here?.parent} onClick=${() => setPath(here.parent)}>Up</button>
    </form>
    <${Problem} error=${error || (here?.is_missing && `there is no such folder. This is ${here.path}`)} />
    <ul>
      ${here?.folders.map(
        ({ name, path, is_project }) =>
          html`<li key=${path}>
            <button class="plain" disabled=${is_project && !wantsProject} onClick=${() => setPath(path)}>
              ${icon}<bdi>${name}</bdi>${is_project && html`<span class="chip class">project</span>`}
            </button>
          </li>`,
      )}
      ${here?.folders.length === 0 && html`<li class="muted">There is no folder in this one.</li>`}
    </ul>
    <footer>
      ${!wantsProject && html`<button class="primary" disabled=${!here} onClick=${choose}>Save it here</button>`}
      <button onClick=${() => finish(null)}>Cancel</button>
    </footer>`;
}
