// Every command, with its keys and its line in the help. `run` waits its turn in the queue, and `now` does not.
import { load } from "../model/listing.js";
import { state } from "../model/state.js";
import { focusFilter } from "../views/filters.js";
import { openHelp } from "../views/help.js";
import { pageSize } from "../views/list.js";
import { switchTheme } from "../views/theme.js";
import { redo, undo } from "./deciding.js";
import { addTerm, correctTerm, describe, typeSynonym, typeTranslation } from "./editing.js";
import { classify, exportTermbase } from "./jobs.js";
import { go, nextLanguage, select, stepVariant, toggleSelected } from "./moving.js";
import { accept, choose, judgeVariant, mergeSelection, reject, reset, toggleUntranslatable } from "./verdicts.js";

const DIGITS = [..."123456789"];

/** A move may be held down, and with Shift it selects. */
const move = (keys, help, place) => ({
  keys,
  help,
  isMove: true,
  run: ({ isShifted }) => go(state.cursor < 0 ? state.resumeAt : place(), isShifted),
});

const showView = (view) => load({ ...state.list.filter, view });

const GROUPS = {
  "Entry or selection": {
    accept: { keys: ["A", "Enter"], help: "Accept, with the first translations", run: accept },
    reject: { keys: ["R", "Delete"], help: "Reject", run: reject },
    reset: { keys: ["C"], help: "Make a candidate again", run: reset },
    untranslatable: { keys: ["I"], help: "Do not translate", run: toggleUntranslatable },
    merge: { keys: ["M"], help: "Merge into the one selected first", run: mergeSelection },
    classify: { keys: ["G"], help: "Grow or edit a class", now: classify },
    undo: { keys: ["U", "Ctrl+Z"], help: "Undo", now: undo },
    redo: { keys: ["Shift+U", "Ctrl+Y", "Ctrl+Shift+Z"], help: "Redo", now: redo },
  },
  Translations: {
    chooseNumber: { keys: DIGITS, shown: ["1–9"], help: "Use this translation", run: ({ key }) => choose(key - 1) },
    nextVariant: { keys: ["→"], help: "Mark the next", isMove: true, run: () => stepVariant(1) },
    previousVariant: { keys: ["←"], help: "Mark the previous", isMove: true, run: () => stepVariant(-1) },
    language: { keys: ["L"], help: "Next language", run: nextLanguage },
    choose: { keys: ["V"], help: "Use the marked one", run: () => choose() },
    allow: { keys: ["Y"], help: "Allow it as well", run: () => judgeVariant("accepted") },
    forbid: { keys: ["F"], help: "Forbid it", run: () => judgeVariant("forbidden") },
    drop: { keys: ["X"], help: "Reject it, or separate a synonym", run: () => judgeVariant("rejected") },
    translate: { keys: ["T"], help: "Type a translation", now: typeTranslation },
  },
  Moving: {
    down: move(["↓", "J"], "Next entry", () => state.cursor + 1),
    up: move(["↑", "K"], "Previous entry", () => state.cursor - 1),
    pageDown: move(["PageDown"], "Next screen", () => state.cursor + pageSize()),
    pageUp: move(["PageUp"], "Previous screen", () => state.cursor - pageSize()),
    first: move(["Home"], "First entry", () => 0),
    last: move(["End"], "Last entry", () => Infinity),
    extend: { keys: [], shown: ["Shift"], help: "Select while moving" },
    toggle: { keys: ["Space"], help: "Select or unselect", run: toggleSelected },
    all: { keys: ["Ctrl+A"], help: "Select the whole list", run: () => select(state.list.numbers) },
    none: { keys: ["Esc"], help: "Select nothing", run: () => select([]) },
  },
  "Editing and more": {
    add: { keys: ["N"], help: "Add a term", now: addTerm },
    correct: { keys: ["E"], help: "Correct the term", now: correctTerm },
    synonym: { keys: ["S"], help: "Add a synonym or acronym", now: typeSynonym },
    describe: { keys: ["D"], help: "Definition, note, grammar", now: () => describe(false) },
    describeVariant: { keys: ["Shift+D"], help: "The same for the marked translation", now: () => describe(true) },
    search: { keys: ["/", "Ctrl+F"], help: "Search; Enter returns", now: () => focusFilter("search") },
    filter: { keys: ["P"], help: "Pick filters; Esc returns", now: () => focusFilter("status") },
    view: {
      keys: ["W"],
      help: "Terms or inconsistencies",
      run: () => showView(state.list.filter.view ? "" : "inconsistencies"),
    },
    export: { keys: ["O"], help: "Export", now: exportTermbase },
    help: { keys: ["?"], help: "This help", now: () => openHelp(GROUPS) },
  },
};

export const COMMANDS = Object.assign(
  {
    terms: { keys: [], run: () => showView("") },
    inconsistencies: { keys: [], run: () => showView("inconsistencies") },
    theme: { keys: [], now: switchTheme },
  },
  ...Object.values(GROUPS),
);
