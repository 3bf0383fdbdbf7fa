// Ending the server from the page, since the launcher has no window to close.
import { allSaved } from "../model/outbox.js";
import { call } from "../model/server.js";
import { state } from "../model/state.js";
import { ask, openDialog } from "../views/parts/dialog.js";
import { element } from "../views/parts/dom.js";

export async function quit() {
  if (!(await ask("Quit Lexiloom? Your decisions are saved. A build that is under way is cancelled.", "Quit"))) return;
  await allSaved();
  await call("quit").catch(() => {}); // then it has ended already
  const text = element("p", { tabindex: -1, autofocus: true }, "You can close this tab, or start Lexiloom again.");
  const { close } = openDialog({ title: "Lexiloom has ended", onEscape: () => {} }, text);
  let wasGone = false;
  const watching = setInterval(() => {
    if (wasGone && state.isOnline) (close(), clearInterval(watching));
    wasGone ||= !state.isOnline;
  }, 250);
}
