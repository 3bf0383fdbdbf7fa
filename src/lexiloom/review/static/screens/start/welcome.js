// The first thing that a newcomer sees.
import { useAction, useCall } from "../../kit/calls.js";
import { DropZone } from "../../kit/drop.js";
import { html } from "../../kit/html.js";
import { go, projectAddress } from "../../kit/navigation.js";
import { Page, Problem } from "../../kit/parts.js";
import { call } from "../../model/server.js";
import { state } from "../../model/state.js";
import { languageNames } from "../../views/parts/languages.js";
import { chooseFolder } from "./folders.js";

const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const LANGUAGES_NAMED = 4;

export function Welcome() {
  const projects = useCall("projects", {}, { isLive: false });
  const action = useAction();
  const { recent, building = [] } = projects.value ?? {};
  const open = (project) => location.assign(projectAddress(project));
  const tryExample = () =>
    action.run(async () => {
      const { project, task } = await call("example");
      project ? open(project) : go({ task });
    });
  async function openFolder() {
    const path = await chooseFolder({ title: "Open a project", wantsProject: true });
    if (path) action.run(async () => open(await call("open_project", { path })));
  }
  const forget = (id) => action.run(() => call("forget_project", { id }).then(projects.again));
  const refused = recent?.find(({ id, languages }) => languages && id === state.refusal?.project);
  const rebuild = () => action.run(async () => go({ task: await call("rebuild", { into: refused.id }) }));

  return html`<div id="welcome">
    <${Page}
      title="Turn translations into terminology"
      lead="Lexiloom finds the terms in what you have translated, and how you translated them. Nothing leaves this computer."
    >
      <${Problem} title="The project did not open" error=${state.refusal?.text}>
        ${refused && html`<button onClick=${rebuild}>Read the files again</button>`}
      <//>
      <${Problem} error=${action.error || projects.error} />
      ${building.map(
        ({ name, task }) =>
          html`<div class="note">
            <p><bdi>${name}</bdi> is being built.</p>
            <button onClick=${() => go({ task })}>Show</button>
          </div>`,
      )}
      <${DropZone}
        title="Drop your translations here to start a project"
        hint="Translation memories (TMX, SDLTM), XLIFF, Excel and CSV tables, or documents with their translations (Word, PDF, HTML, text). Folders and zips work too, up to 4 GB at a time."
        onUploaded=${(upload) => go({ upload, into: "" })}
      />
      <div class="note example">
        <p>Nothing at hand? Start with a small memory about pumps, in three languages.</p>
        <button onClick=${tryExample} disabled=${action.isBusy}>Try the example</button>
      </div>
      <section class="section stack">
        <header>
          <h3>Recent projects</h3>
          <button onClick=${openFolder}>Open a project…</button>
        </header>
        ${recent?.length === 0 && html`<p class="muted">The projects that you make or open will be listed here.</p>`}
        ${
          recent?.length > 0 &&
          html`<ul class="card recent">
            ${recent.map((project) => html`<${Project} key=${project.id} ...${project} onForget=${forget} />`)}
          </ul>`
        }
      </section>
    <//>
  </div>`;
}

function Project({ id, name, path, languages, changed, onForget }) {
  const isOpen = id === state.overview?.id;
  const more = languages?.length > LANGUAGES_NAMED && `${languages.length} languages`;
  return html`<li>
    <div>
      ${languages ? html`<a href=${projectAddress(id)}><bdi>${name}</bdi></a>` : html`<bdi>${name}</bdi>`}
      ${isOpen && html`<span class="chip class">open</span>`}
      <small class="muted"><bdi>${path}</bdi></small>
    </div>
    <span>${languages ? more || languageNames(languages) : "Moved or deleted"}</span>
    <span class="muted">${languages && DATES.format(changed * 1000)}</span>
    <button
      class="plain"
      disabled=${isOpen}
      aria-label="Take ${name} off this list"
      title="Take it off this list. Its folder stays"
      onClick=${() => onForget(id)}
    >
      ✕
    </button>
  </li>`;
}
