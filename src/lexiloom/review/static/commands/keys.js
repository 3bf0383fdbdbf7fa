// Naming a key press, on any keyboard layout.
import { isComposing } from "../views/parts/dom.js";

const NAMES = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc", " ": "Space" };
const SYMBOLS = { "/": "/", "?": "?", "؟": "?", "／": "/", "？": "?" };

/** Return a name such as "A", "Shift+U", "Ctrl+Z" or "↓", or null for a key that is not the page's. */
export function keyName(event) {
  if (isComposing(event)) return null;
  const isCommand = event.ctrlKey || event.metaKey;
  // Layouts reach symbols and digits through Shift or AltGr, so those do not count here.
  if (SYMBOLS[event.key] && (!isCommand || event.getModifierState("AltGraph"))) return SYMBOLS[event.key];
  if (event.altKey) return null;
  const key = plainKey(event);
  const isShifted = event.shiftKey && !/^\d$/.test(key);
  return `${isCommand ? "Ctrl+" : ""}${isShifted ? "Shift+" : ""}${key}`;
}

/** A Latin letter counts as what it types. A key of another script, or of the top row, counts by its place. */
function plainKey({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  if (/^Digit\d$/.test(code)) return code.at(-1);
  if (/^Key[A-Z]$/.test(code) && /^(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(key)) return code.at(-1);
  return NAMES[key] ?? key;
}
