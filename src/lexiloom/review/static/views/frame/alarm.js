// Trouble stops the work with a dialog, since a person who types fast does not look at a corner of the screen.
import { discardFirst, retry } from "../../model/outbox.js";
import { Unreachable } from "../../model/server.js";
import { changed, state } from "../../model/state.js";
import { openDialog } from "../parts/dialog.js";
import { button, count, element, sentence, watcher } from "../parts/dom.js";

const LISTED = 8;
const differs = watcher();
let shown = null;

export function drawAlarm() {
  const { failure, unsaved, alarm } = state;
  const isDue = differs(failure?.message, failure && unsaved.length, alarm);
  if (!isDue && (!shown || shown.dialog.open)) return;
  shown?.close();
  shown = failure ? showUnsaved(failure, unsaved) : alarm ? showAlarm(alarm) : null;
  shown?.dialog.addEventListener("close", changed); // a browser lets a second Esc close any dialog
}

function showUnsaved(failure, unsaved) {
  const reason =
    failure instanceof Unreachable
      ? "Lexiloom does not answer. Keep this tab open and start Lexiloom again: saving goes on by itself."
      : `The reason: ${sentence(failure.message)}`;
  const labels = unsaved.slice(0, LISTED).map(({ label }) => element("li", { dir: "auto" }, label));
  return open(
    `${count(unsaved.length, "decision is", "decisions are")} not saved`,
    () => {},
    [element("p", {}, reason), element("ol", {}, labels)],
    [
      button("Try again", retry, "primary"),
      button(unsaved.length > 1 ? "Discard the first" : "Discard it", discardFirst),
    ],
  );
}

function showAlarm(message) {
  const dismiss = () => {
    state.alarm = "";
    changed();
  };
  return open("That did not work", dismiss, element("p", { dir: "auto" }, message), button("OK", dismiss, "primary"));
}

/** The text has the focus, so that an Enter or a Space that was meant for an entry presses no button. */
function open(title, onEscape, content, buttons) {
  const text = element("div", { tabindex: -1, autofocus: true }, content);
  return openDialog({ title, style: "alarm", role: "alertdialog", onEscape }, text, element("footer", {}, buttons));
}
