// Recent projects, and making one. The place has the `upload` that is looked at, the project that it goes `into` unless
// that is a new one, and the `task` that builds.
import { html } from "../../kit/html.js";
import { Building } from "./building.js";
import { Intake } from "./intake.js";
import { Welcome } from "./welcome.js";

export default function Start({ place: { upload, into, task } }) {
  if (task) return html`<${Building} key=${task} ...${{ task, upload, into }} />`;
  return upload ? html`<${Intake} key=${upload} ...${{ upload, into }} />` : html`<${Welcome} />`;
}
