// State that outlasts a reload of the tab, and is too large for the address.
import { useState } from "./html.js";

/** Like `useState`. A component whose `name` can change needs that name as its key. */
export function useStored(name, initial) {
  const [value, setValue] = useState(() => JSON.parse(sessionStorage.getItem(name)) ?? initial);
  return [value, (next) => (sessionStorage.setItem(name, JSON.stringify(next)), setValue(next))];
}
