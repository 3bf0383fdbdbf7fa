// The model knows nothing of the page, views draw the model, and commands change it.
import { listenForCommands } from "./commands/input.js";
import { readAddress, writeAddress } from "./model/address.js";
import { load } from "./model/listing.js";
import { call } from "./model/server.js";
import { onChange, state } from "./model/state.js";
import { follow, receive } from "./model/sync.js";
import { drawAlarm } from "./views/alarm.js";
import { drawEntry } from "./views/entry.js";
import { drawFilters } from "./views/filters.js";
import { drawHeader } from "./views/header.js";
import { drawList, focusList } from "./views/list.js";
import { drawSelection } from "./views/selection.js";

try {
  receive(await call("overview"));
  const { filter, term } = readAddress();
  await load(filter, term);
  onChange(drawAlarm, drawHeader, drawFilters, drawList, drawSelection, drawEntry, writeAddress);
  listenForCommands();
  focusList();
  follow();
} catch (error) {
  state.alarm = `The termbase could not be opened: ${error.message}.`;
  drawAlarm();
}
