// The model knows nothing of the page, views draw the model, and commands change it.
// A screen is an element of index.html with `data-screen`, a line in SCREENS, and its commands in commands/table.js.
import { followAddress, listenForCommands } from "./commands/input.js";
import { writeAddress } from "./model/address.js";
import { dropSettled } from "./model/listing.js";
import { followMending } from "./model/mending.js";
import { call } from "./model/server.js";
import { onChange, state } from "./model/state.js";
import { follow, receive } from "./model/sync.js";
import { drawEntry } from "./views/entries/entry.js";
import { drawFilters } from "./views/entries/filters.js";
import { drawList } from "./views/entries/list.js";
import { drawSelection } from "./views/entries/selection.js";
import { drawAlarm } from "./views/frame/alarm.js";
import { drawFrame } from "./views/frame/frame.js";
import { drawMending } from "./views/mending.js";

/** What is called, in order, whenever the state has changed while a screen is shown. */
const SCREENS = {
  entries: [dropSettled, drawFilters, drawList, drawSelection, drawEntry],
  mending: [followMending, drawMending],
};

try {
  receive(await call("overview"));
  await followAddress();
  onChange(drawAlarm, drawFrame, () => SCREENS[state.screen].forEach((draw) => draw()), writeAddress);
  listenForCommands();
  follow();
} catch (error) {
  state.alarm = `The termbase could not be opened: ${error.message}.`;
  drawAlarm();
}
