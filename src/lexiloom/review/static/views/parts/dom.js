// Making elements. Text only ever becomes text nodes, and the page's policy forbids parsing markup at all.

export const byId = (id) => document.getElementById(id);

/** Make an element from "tag.class.class". Attributes and children that are false or missing are left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

/** Change a text only if it differs, since screen readers announce every change in a live region. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export function commandButton(command, label, key, style = "", attributes = {}) {
  return element(
    `button.${style}`,
    { "data-command": command, "aria-keyshortcuts": key, type: "button", ...attributes },
    label,
    element("kbd", { "aria-hidden": true }, key.replace("Shift+", "⇧")),
  );
}

export function button(label, onClick, style = "") {
  const made = element(`button.${style}`, { type: "button" }, label);
  made.addEventListener("click", onClick);
  return made;
}

/** Give the keys back to the screen that is shown. */
export const focusScreen = () =>
  document.querySelector("[data-screen]:not([hidden]) [data-home]").focus({ preventScroll: true });

/** An input method owns the keys while it composes. Safari reports the Enter that ends that by its code alone. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

const NUMBERS = new Intl.NumberFormat("en");

export const number = (value) => NUMBERS.format(value);

export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;

export function bytes(size) {
  const [unit, name] = size >= 1e9 ? [1e9, "GB"] : size >= 1e6 ? [1e6, "MB"] : [1e3, "kB"];
  return `${size < 10 * unit && unit > 1e3 ? (size / unit).toFixed(1) : Math.ceil(size / unit)} ${name}`;
}

/** Add a full stop, and no capital: a message may begin with a term, and mW is not MW. */
export const sentence = (text) => text.replace(/[^.?]$/, "$&.");

export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);

/** Return a function that tells whether its arguments differ from those of the call before. */
export function watcher() {
  let last = null;
  return (...values) => {
    const differs = !last || values.some((value, i) => value !== last[i]);
    last = values;
    return differs;
  };
}
