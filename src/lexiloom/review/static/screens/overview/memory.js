// The files that the project was built from, and what of them was not used.
import { useAction } from "../../kit/calls.js";
import { DropZone } from "../../kit/drop.js";
import { html, useState } from "../../kit/html.js";
import { go, showScreen } from "../../kit/navigation.js";
import { ReadingNotes } from "../../kit/notes.js";
import { Problem } from "../../kit/parts.js";
import { call } from "../../model/server.js";
import { state } from "../../model/state.js";
import { ask } from "../../views/parts/dialog.js";
import { count, number } from "../../views/parts/dom.js";
import { languageName } from "../../views/parts/languages.js";
import { KINDS } from "./distrusted.js";

const AT_FIRST = 5; // files

export function Memory({ memory }) {
  const { folder, segments, coverage, files, file_count, removable, notes, distrusted } = memory;
  const [isWhole, setWhole] = useState(false);
  const action = useAction();
  const into = state.overview.id;
  const rebuild = (removed = "") =>
    action.run(async () => showScreen("start", { into, task: await call("rebuild", { into, removed }) }));
  const listed = (names) =>
    names.slice(0, 2).join(", ") + (names.length > 2 ? ` and ${number(names.length - 2)} more` : "");
  async function takeOut({ folder, names }) {
    const question = `Take ${listed(names)} out of the project? Only its own copies are deleted, and your decisions stay.`;
    if (await ask(question, "Take out")) rebuild(folder);
  }
  const partial = Object.entries(coverage).filter(([, amount]) => amount < segments);
  const doubted = Object.entries(distrusted);

  return html`<div class="memory">
    <section class="card stack" aria-label="Memory">
      <header>
        <h3>Memory</h3>
        <button class="link" title="For when the files have changed on the disk" onClick=${() => rebuild()}>
          Read the files again
        </button>
      </header>
      <${Problem} error=${action.error} />
      <table class="table">
        <thead>
          <tr>
            <th>${count(file_count, "file")}</th>
            <th class="number">Segments</th>
          </tr>
        </thead>
        <tbody>
          ${files.slice(0, isWhole ? undefined : AT_FIRST).map(
            ({ name, segments }) =>
              html`<tr>
                <td><bdi>${name || "Given by a program"}</bdi></td>
                <td class="number">${number(segments)}</td>
              </tr>`,
          )}
        </tbody>
      </table>
      ${files.length > AT_FIRST && html`<button class="link" onClick=${() => setWhole(!isWhole)}>${isWhole ? "Show fewer" : "Show more"}</button>`}
      ${partial.length > 0 && html`<p class="muted">Segments with text in ${partial.map(([tag, amount]) => `${languageName(tag)}: ${number(amount)}`).join(", ")}.</p>`}
      <${DropZone} isCompact title="Add files" onUploaded=${(upload) => showScreen("start", { upload, into })} />
      ${
        removable.length > 0 &&
        html`<details>
          <summary>Take files out</summary>
          <ul class="additions">
            ${removable.map(
              (addition) =>
                html`<li>
                  <span
                    ><bdi>${listed(addition.names)}</bdi>${" "}
                    <span class="muted">added ${addition.folder.slice(0, 10)}</span></span
                  >
                  <button class="link" onClick=${() => takeOut(addition)}>Take out</button>
                </li>`,
            )}
          </ul>
        </details>`
      }
      <p class="muted">The project is in <bdi>${folder}</bdi></p>
    </section>
    <section class="card stack" aria-label="Skipped or not trusted">
      <h3>Skipped or not trusted</h3>
      ${
        doubted.length > 0 &&
        html`<ul class="doubts">
            ${doubted.map(([kind, amount]) => html`<li><b>${number(amount)}</b> ${KINDS[kind]?.toLowerCase() ?? kind}</li>`)}
          </ul>
          <div><button onClick=${() => go({ distrusted: "1" })}>Show these segments</button></div>`
      }
      <${ReadingNotes} notes=${notes} />
      ${!doubted.length && !notes.length && html`<p class="muted">Every segment was read, and none looked wrong.</p>`}
    </section>
  </div>`;
}
