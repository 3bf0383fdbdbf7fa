// Components are written with Preact and htm: html`<p class="muted">${text}</p>`. A value is only ever text.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useLayoutEffect as useEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
export { render } from "../vendor/preact.js";

export const html = htm.bind(h);
