// The panel that lists a project's actions, the newest first.
import { openDialog } from "../parts/dialog.js";
import { button, element } from "../parts/dom.js";

const TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const MOVES = { ArrowDown: 1, ArrowUp: -1 };

/** `toggle(action)` undoes or redoes, and gives whether the action is now undone. `fetchPage(before)` gives actions. */
export function openHistory({ fetchPage, toggle, show }) {
  const list = element("ol");
  const message = element("p.hint", { role: "status" }, "Any action can be undone. The later ones stay.");
  const older = button("Older actions", () => extend());
  older.hidden = true;
  let oldest = null;
  const closer = button("Close", () => close());
  closer.autofocus = true;
  const { dialog, close } = openDialog(
    { title: "History", style: "history", onEscape: () => close() },
    message,
    element("div", {}, list, older),
    element("footer", {}, closer),
  );
  dialog.addEventListener("click", ({ target, offsetX }) => target === dialog && offsetX < 0 && close());
  dialog.addEventListener("keydown", (event) => {
    const toggles = [...list.querySelectorAll(".toggle")];
    if (!MOVES[event.key]) return;
    event.preventDefault();
    const place = toggles.findIndex((other) => other.parentElement.contains(event.target));
    toggles[place < 0 ? 0 : place + MOVES[event.key]]?.focus();
  });

  async function extend() {
    dialog.ariaBusy = "true";
    try {
      const { actions, has_more } = await fetchPage(oldest);
      const items = actions.map(makeItem);
      list.append(...items);
      oldest = actions.at(-1)?.id ?? oldest;
      older.hidden = !has_more;
      items[0]?.querySelector(".toggle").focus();
      if (!list.children.length) message.textContent = "Nothing has been decided yet.";
    } catch (error) {
      message.textContent = `The history could not be read: ${error.message}.`;
    }
    dialog.ariaBusy = "false";
  }

  function makeItem(action) {
    const description = element("bdi", { id: `action-${action.id}` }, action.description);
    const time = element("time", { datetime: action.time }, TIMES.format(new Date(action.time)));
    const switcher = button("", async () => draw((action.undone = await toggle(action))), "toggle");
    const shower = button("Show", () => (close(), show(action)), "plain");
    for (const made of [switcher, shower]) made.setAttribute("aria-describedby", description.id);
    const item = element("li", {}, element("p", {}, description, time), shower, switcher);
    const draw = (isUndone) => {
      item.classList.toggle("undone", isUndone);
      switcher.textContent = isUndone ? "Redo" : "Undo";
    };
    draw(action.undone);
    return item;
  }

  extend();
}
