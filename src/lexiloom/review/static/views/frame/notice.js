// Messages that need no answer. The last one stays, so that what was saved can be read at leisure.
import { byId } from "../parts/dom.js";

export function notify(message, kind = "") {
  const notice = byId("notice");
  Object.assign(notice, { textContent: message, title: message, className: kind });
  notice.animate({ opacity: [0, 1] }, 200); // so that the same message is seen to be new
}

/** Say why nothing was done. */
export const warn = (message) => notify(message, "warning");

/** Tell a screen reader what the eye sees anyway. */
export function speak(message) {
  byId("spoken").textContent = message;
}
