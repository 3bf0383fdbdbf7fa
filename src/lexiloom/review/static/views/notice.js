// Short messages that need no answer.
import { byId } from "./dom.js";

const SHOWN_FOR = 3500; // ms
let timer;

export function notify(message) {
  byId("notice").textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => byId("notice").replaceChildren(), SHOWN_FOR);
}

/** Tell a screen reader what the eye sees anyway. */
export function speak(message) {
  byId("spoken").textContent = message;
}
