// A modal dialog that leaves the page the moment it is closed, so that the very next key is a command again.
import { byId, element } from "./dom.js";

let opened = 0;

export function openDialog({ title, style = "", role = null, onEscape }, ...content) {
  const heading = element("h2", { id: `dialog-${(opened += 1)}` }, title);
  const dialog = element(`dialog.${style}`, { role, "aria-labelledby": heading.id }, heading, ...content);
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    onEscape();
  });
  document.body.append(dialog);
  dialog.showModal();
  const close = () => {
    dialog.close();
    dialog.remove();
    if (!document.querySelector("dialog[open]")) byId("list").focus();
  };
  return { dialog, heading, close };
}

export function button(label, onClick, style = "") {
  const made = element(`button.${style}`, { type: "button" }, label);
  made.addEventListener("click", onClick);
  return made;
}
