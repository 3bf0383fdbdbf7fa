// A modal dialog that leaves the page the moment it is closed, so that the very next key is a command again.
import { holdBack } from "../../model/address.js";
import { button, element, focusScreen } from "./dom.js";

let opened = 0;

export function openDialog({ title, style = "", role = null, onEscape }, ...content) {
  const heading = element("h2", { id: `dialog-${(opened += 1)}` }, title);
  const dialog = element(`dialog.${style}`, { role, "aria-labelledby": heading.id }, heading, ...content);
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    onEscape();
  });
  holdBack();
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0; // the focus may have moved it
  const close = () => {
    dialog.close();
    dialog.remove();
    if (!topDialog()) focusScreen();
  };
  return { dialog, heading, close };
}

export const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/** Ask a question, and give true for yes. Cancel has the focus, so that an Enter meant for an entry agrees to nothing. */
export function ask(question, yes) {
  const { promise, resolve } = Promise.withResolvers();
  const answer = (isYes) => {
    close();
    resolve(isYes);
  };
  const cancel = button("Cancel", () => answer(false));
  cancel.autofocus = true;
  const agree = button([yes, element("kbd", { "aria-hidden": true }, "Ctrl+Enter")], () => answer(true), "primary");
  const { dialog, close } = openDialog(
    { title: question, style: "question", role: "alertdialog", onEscape: () => answer(false) },
    element("footer", {}, cancel, agree),
  );
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    answer(true);
  });
  return promise;
}
