// The way from screen to screen.
import { html, render } from "../../kit/html.js";
import { Icon } from "../../kit/parts.js";
import { state } from "../../model/state.js";
import { screenNamed, SCREENS } from "../../screens/registry.js";
import { byId } from "../parts/dom.js";

export function drawRail() {
  const current = screenNamed(state.screen).under ?? state.screen;
  const shown = SCREENS.filter(({ name, label }) => label && (state.overview || name === "start"));
  const buttons = shown.map(
    ({ name, label, icon }) =>
      html`<button key=${name} data-command="screen" data-argument=${name} aria-current=${name === current && "page"}>
        <${Icon} path=${icon} />${label}
      </button>`,
  );
  render(buttons, byId("screens"));
}
