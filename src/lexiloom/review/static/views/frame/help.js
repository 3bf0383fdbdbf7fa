// The list of keys.
import { openDialog } from "../parts/dialog.js";
import { button, element } from "../parts/dom.js";

export function openHelp(groups) {
  const sections = groups.map(({ name, commands }) => {
    const lines = Object.values(commands).map(({ keys, shown = keys.slice(0, 2), help }) => [
      element(
        "dt",
        {},
        shown.map((key) => element("kbd", {}, key)),
      ),
      element("dd", {}, help),
    ]);
    return element("section", {}, element("h3", {}, name), element("dl", {}, lines));
  });
  const { close } = openDialog(
    { title: "Keys", style: "help", onEscape: () => close() },
    element("div", { tabindex: -1, autofocus: true }, sections),
    element(
      "footer",
      {},
      button("Close", () => close()),
    ),
  );
}
