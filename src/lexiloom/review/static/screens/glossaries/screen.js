// Glossaries in and out. The place has the `upload` of one that is to be imported, and the task of a `pivot`.
import { DropZone } from "../../kit/drop.js";
import { html } from "../../kit/html.js";
import { go } from "../../kit/navigation.js";
import { Page } from "../../kit/parts.js";
import { allTargets } from "../../model/state.js";
import { Exports } from "./exports.js";
import { Import } from "./import.js";
import { Pivot } from "./pivot.js";

export default function Glossaries({ place: { upload, pivot } }) {
  if (upload) return html`<${Import} key=${upload} upload=${upload} />`;
  return html`<${Page}
    title="Glossaries"
    lead="Take the termbase to another tool, or bring in the terms that a client has fixed."
  >
    <${Exports} />
    <section class="section stack" aria-label="Import">
      <h3>Import</h3>
      <${DropZone}
        isCompact
        isSingle
        title="Drop a glossary here"
        hint="TBX, MultiTerm XML, Excel, CSV, an OmegaT glossary, or an export that you have edited. You see what it would change first."
        onUploaded=${(upload) => go({ upload })}
      />
    </section>
    ${allTargets().length > 0 && html`<${Pivot} task=${pivot} />`}
  <//>`;
}
