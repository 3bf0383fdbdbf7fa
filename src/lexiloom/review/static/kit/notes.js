// What reading left out or put right.
import { number } from "../views/parts/dom.js";
import { html } from "./html.js";

export const ReadingNotes = ({ notes }) =>
  notes.map(
    ({ reason, cases, places, is_loss }) =>
      html`<details class="reading ${is_loss ? "loss" : ""}">
        <summary>${reason}: <b>${number(cases)}</b></summary>
        <ul>
          ${places.map((place) => html`<li><bdi>${place}</bdi></li>`)}
          ${cases > places.length && html`<li>and ${number(cases - places.length)} more</li>`}
        </ul>
      </details>`,
  );
