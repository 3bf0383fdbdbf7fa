// Every command, with its keys and its line in the help. `run` waits its turn in the queue, and `now` does not.
// Both get the `key` that was pressed, or the `argument` of the button that was clicked.
import { showScreen } from "../kit/navigation.js";
import { fetchMoreGroups, fetchMoreSegments } from "../model/mending.js";
import { state } from "../model/state.js";
import { focusFilter } from "../views/entries/filters.js";
import { pageSize } from "../views/entries/list.js";
import { openHelp } from "../views/frame/help.js";
import { switchTheme } from "../views/frame/theme.js";
import { classify, growClass } from "./classes.js";
import { addTerm, correctTerm, describe, splitSense, typeSynonym, typeTranslation } from "./editing.js";
import { downloadMending, exportTermbase } from "./exporting.js";
import { go, nextLanguage, select, showEntry, showView, stepVariant, switchView, toggleSelected } from "./moving.js";
import { quit } from "./quitting.js";
import { redo, showHistory, undo } from "./undoing.js";
import {
  accept,
  choose,
  judgeVariant,
  merge,
  mergeProposal,
  reject,
  reset,
  toggleNoTerm,
  toggleUntranslatable,
} from "./verdicts.js";

const DIGITS = [..."123456789"];

/** A move may be held down, and with Shift it selects. */
const move = (keys, help, place) => ({
  keys,
  help,
  isMove: true,
  run: ({ isShifted }) => go(state.cursor < 0 ? state.resumeAt : place(), isShifted),
});

const withArgument = (act) => (press) => act(press.argument);

/** The commands of a group with a `screen` do nothing on the others. */
const GROUPS = [
  {
    name: "Entry or selection",
    screen: "entries",
    commands: {
      accept: { keys: ["A", "Enter"], help: "Accept, with the highlighted translations", run: withArgument(accept) },
      reject: { keys: ["R", "Delete"], help: "Reject the term", run: withArgument(reject) },
      untranslatable: { keys: ["I"], help: "Do not translate", run: withArgument(toggleUntranslatable) },
      reset: { keys: ["C"], help: "Reset the languages shown", run: withArgument(reset) },
      merge: { keys: ["M"], help: "Merge the selection, or the proposed synonym", run: merge },
      grow: { keys: ["G"], help: "Grow a class", now: withArgument(growClass) },
      classify: { keys: ["Shift+G"], help: "Put in a class, or take out", now: withArgument(classify) },
      correct: { keys: ["E"], help: "Correct the term", now: correctTerm },
      synonym: { keys: ["S"], help: "Add a synonym or acronym", now: typeSynonym },
      split: { keys: ["Shift+N"], help: "Add another sense", now: splitSense },
      describe: { keys: ["D"], help: "Definition, note, grammar", now: () => describe(false) },
    },
  },
  {
    name: "Translations",
    screen: "entries",
    commands: {
      chooseNumber: { keys: DIGITS, shown: ["1–9"], help: "Use this translation", run: ({ key }) => choose(key - 1) },
      nextVariant: { keys: ["→"], help: "Mark the next", isMove: true, run: () => stepVariant(1) },
      previousVariant: { keys: ["←"], help: "Mark the previous", isMove: true, run: () => stepVariant(-1) },
      language: { keys: ["L"], help: "Next language", run: nextLanguage },
      choose: { keys: ["V"], help: "Use the marked one", run: () => choose() },
      allow: { keys: ["Y"], help: "Allow it as well", run: () => judgeVariant("accepted") },
      forbid: { keys: ["F"], help: "Forbid it", run: () => judgeVariant("forbidden") },
      drop: { keys: ["X"], help: "Drop it, or separate a synonym", run: () => judgeVariant("rejected") },
      describeVariant: { keys: ["Shift+D"], help: "Its definition, note, grammar", now: () => describe(true) },
      translate: { keys: ["T"], help: "Type a translation", now: typeTranslation },
      noTerm: { keys: ["0"], help: "This language has no term", run: toggleNoTerm },
    },
  },
  {
    name: "The list",
    screen: "entries",
    commands: {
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
      search: { keys: ["/", "Ctrl+F"], help: "Search; Enter returns", now: () => focusFilter("search") },
      filter: { keys: ["P"], help: "Pick filters; Esc returns", now: () => focusFilter("status") },
    },
  },
  {
    name: "Anywhere",
    commands: {
      undo: { keys: ["U", "Ctrl+Z"], help: "Undo", run: undo },
      redo: { keys: ["Shift+U", "Ctrl+Y", "Ctrl+Shift+Z"], help: "Redo", run: redo },
      history: { keys: ["H"], help: "History: undo any action", now: showHistory },
      add: { keys: ["N"], help: "Add a term", now: addTerm },
      view: { keys: ["W"], help: "Terms or inconsistencies", opens: "entries", run: switchView },
      synonyms: { keys: ["Shift+S"], help: "Proposed synonyms", opens: "entries", run: () => showView("synonyms") },
      names: { keys: ["Shift+I"], help: "Names", opens: "entries", run: () => showView("names") },
      mending: { keys: ["Shift+W"], help: "Segments to mend", opens: "mending", run: () => (state.screen = "mending") },
      export: { keys: ["O"], help: "Export", now: exportTermbase },
      help: { keys: ["?"], help: "This help", now: () => openHelp(GROUPS) },
    },
  },
];

const BUTTONS = {
  terms: { opens: "entries", run: () => showView("") },
  inconsistencies: { opens: "entries", run: () => showView("inconsistencies") },
  mergeProposal: { screen: "entries", run: withArgument(mergeProposal) },
  showEntry: { opens: "entries", run: withArgument(showEntry) },
  moreGroups: { run: fetchMoreGroups },
  moreSegments: { run: ({ argument }) => fetchMoreSegments(Number(argument)) },
  downloadMending: { now: downloadMending },
  screen: { run: withArgument(showScreen) },
  theme: { now: switchTheme },
  quit: { now: quit },
};

export const COMMANDS = Object.fromEntries([
  ...Object.entries(BUTTONS),
  ...GROUPS.flatMap(({ screen, commands }) =>
    Object.entries(commands).map(([name, command]) => [name, { screen, ...command }]),
  ),
]);
