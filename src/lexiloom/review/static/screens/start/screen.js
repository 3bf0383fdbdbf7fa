// Recent projects, and making a new one.
import { useCall } from "../../kit/calls.js";
import { DropZone } from "../../kit/drop.js";
import { html } from "../../kit/html.js";
import { go } from "../../kit/navigation.js";
import { Page, Problem } from "../../kit/parts.js";

export default function Start({ place: { upload } }) {
  const files = useCall("uploaded", upload && { upload });
  return html`<${Page} title="Projects" lead="Translations in, terminology out.">
    <${DropZone}
      title="Drop translations here"
      upload=${upload}
      onUploaded=${(upload) => (go({ upload }), files.again())}
    />
    <${Problem} error=${files.error} />
    <ul>
      ${files.value?.map(({ name }) => html`<li>${name}</li>`)}
    </ul>
  <//>`;
}
