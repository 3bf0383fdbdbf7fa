// The model knows nothing of the page, views draw the model, and commands change it.
// The review screens are drawn by hand in views/, since they must keep up with fast keys over a million rows.
// The others are components in screens/, made of the parts in kit/. To add one, see screens/registry.js.
import { followAddress, listenForCommands } from "./commands/input.js";
import { writeAddress } from "./model/address.js";
import { dropSettled } from "./model/listing.js";
import { followMending } from "./model/mending.js";
import { onChange, state } from "./model/state.js";
import { follow, openProject } from "./model/sync.js";
import { drawEntry } from "./views/entries/entry.js";
import { drawFilters } from "./views/entries/filters.js";
import { drawList } from "./views/entries/list.js";
import { drawSelection } from "./views/entries/selection.js";
import { drawAlarm } from "./views/frame/alarm.js";
import { drawFrame } from "./views/frame/frame.js";
import { drawRail } from "./views/frame/rail.js";
import { drawScreen } from "./views/frame/screen.js";
import { drawMending } from "./views/mending.js";

/** What is called, in order, whenever the state has changed while a screen is shown. */
const DRAWN_BY_HAND = {
  entries: [dropSettled, drawFilters, drawList, drawSelection, drawEntry],
  mending: [followMending, drawMending],
};
const drawByHand = () => DRAWN_BY_HAND[state.screen]?.forEach((draw) => draw());

try {
  await openProject();
  await followAddress();
  document.body.classList.remove("opening");
  onChange(drawAlarm, drawFrame, drawRail, drawScreen, drawByHand, writeAddress);
  listenForCommands();
  follow();
} catch (error) {
  state.alarm = `The termbase could not be opened: ${error.message}.`;
  drawAlarm();
}
