// A download for each tool.
import { exportTermbase, SCOPES } from "../../commands/exporting.js";
import { download } from "../../commands/jobs.js";
import { useAction } from "../../kit/calls.js";
import { html, useState } from "../../kit/html.js";
import { Problem } from "../../kit/parts.js";
import { useStored } from "../../kit/stored.js";
import { TOOLS } from "../../kit/tools.js";
import { allTargets, sourceLanguage, state } from "../../model/state.js";
import { notify } from "../../views/frame/notice.js";
import { count, sentence } from "../../views/parts/dom.js";
import { languageName, languageNames } from "../../views/parts/languages.js";

export function Exports() {
  const [options, setOptions] = useStored(`exports ${state.overview.project}`, { scope: "", target: "" });
  const { scope, target } = options;
  const select = (name, label, choices) =>
    html`<label class="tick">
      <span class="muted">${label}</span>
      <select value=${options[name]} onChange=${({ target }) => setOptions({ ...options, [name]: target.value })}>
        ${Object.entries(choices).map(([value, text]) => html`<option value=${value}>${text}</option>`)}
      </select>
    </label>`;
  const pairs = Object.fromEntries(allTargets().map((tag) => [tag, languageNames([sourceLanguage(), tag])]));
  const tools = TOOLS.filter(({ format }) => state.overview.choices.formats.includes(format));
  return html`<section class="section stack" aria-label="Export">
    <header>
      <h3>Export</h3>
      <div class="buttons options">
        ${select("scope", "Entries", SCOPES)}
        ${allTargets().length > 1 && select("target", "Languages", { "": "All", ...pairs })}
        <button class="link" onClick=${() => exportTermbase()}>Other formats…</button>
      </div>
    </header>
    <div class="tools">
      ${tools.map((tool) => html`<${Tool} key="${tool.name} ${scope} ${target}" ...${{ tool, scope, target }} />`)}
    </div>
  </section>`;
}

function Tool({ tool: { name, format, extension, how, isBilingual, isEnforced }, scope, target }) {
  const action = useAction();
  const [saved, setSaved] = useState(null);
  const targets = target ? [target] : allTargets();
  const save = (some) =>
    action.run(async () => {
      const languages = [sourceLanguage(), ...some];
      const done = await download("export", {
        format,
        extension,
        languages,
        accepted: scope === "accepted",
        all: scope === "all",
      });
      notify(`Exported ${count(done.size, "entry", "entries")} as ${done.file}.`);
      setSaved(done);
    });
  const groups = isBilingual ? targets.map((tag) => [tag]) : [targets];
  const buttons = groups.map((group) => {
    const only = groups.length > 1 && languageName(group[0]);
    return html`<button
      aria-label="Download ${only || ""} for ${name}"
      aria-busy=${String(action.isBusy)}
      onClick=${() => save(group)}
    >
      ↓ ${only || "Download"}
    </button>`;
  });
  return html`<div class="card">
    <h4>${name} <span class="chip">${extension}</span></h4>
    <p class="muted">${how}${!isEnforced && !scope && " It also lists the unreviewed entries."}</p>
    <div class="stack">
      <div class="buttons">
        ${buttons}
        <span class=${action.isBusy ? "muted" : "saved"}
          >${action.isBusy ? "Writing…" : saved && `✓ ${count(saved.size, "entry", "entries")}`}</span
        >
      </div>
      ${saved?.warnings.map((text) => html`<p class="caution"><bdi>${sentence(text)}</bdi></p>`)}
      <${Problem} title="Not exported" error=${action.error} />
    </div>
  </div>`;
}
