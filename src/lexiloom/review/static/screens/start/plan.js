// What is to be built: its name, its languages, and the button.
import { useAction, useCall } from "../../kit/calls.js";
import { LanguageSelect } from "../../kit/choosing.js";
import { html, useState } from "../../kit/html.js";
import { finalChoices, hasQuestions, usableIn } from "../../kit/intake/files.js";
import { likelyLanguages } from "../../kit/intake/sources.js";
import { go } from "../../kit/navigation.js";
import { Problem } from "../../kit/parts.js";
import { useStored } from "../../kit/stored.js";
import { call } from "../../model/server.js";
import { state } from "../../model/state.js";
import { count, number } from "../../views/parts/dom.js";
import { languageName } from "../../views/parts/languages.js";
import { chooseFolder } from "./folders.js";

const WELL_COVERED = 0.1; // of the text that the best-covered language has, as in a build from a terminal

function proposeName(found) {
  const [first = ""] = found[0]?.names ?? [];
  return first.split("/")[0].replace(/(\.\w{1,8}){1,3}$/, "");
}

/** Such a source may take its languages from the order in which they are named, so another order would swap them. */
function mayGoByOrder({ format, names }, choices) {
  const { columns, language } = choices.files[names[0]] ?? {};
  return ["table", "lines", "txt"].includes(format) && !columns?.length && !language;
}

export function Plan({ intake }) {
  const { upload, into, choices, survey, isCurrent } = intake;
  const [plan, setPlan] = useStored(`plan ${upload}`, { ticks: {} });
  const action = useAction();
  const usable = usableIn(survey);
  const home = useCall("projects", !into && {}, { isLive: false }).value?.folder;
  const free = useCall("free_name", !into && { name: proposeName(usable), folder: plan.folder ?? "" }, {
    isLive: false,
  });
  const { name = free.value ?? "", folder = home } = plan;

  const held = into ? state.overview.termbase.all_languages : [];
  const most = Math.max(...survey.languages.map(({ amount }) => amount));
  const offered = survey.languages.map(({ tag, amount, problem }) => {
    const own = held.find((other) => other === tag) ?? held.find((other) => other.startsWith(`${tag}-`));
    const isTicked =
      Boolean(own) ||
      (!problem && (plan.ticks[tag] ?? (amount >= WELL_COVERED * most || survey.languages.length === 2)));
    return { tag, amount, problem, own, isTicked };
  });
  const ticked = offered.filter(({ isTicked }) => isTicked).map(({ tag }) => tag);
  const source = ticked.includes(plan.source)
    ? plan.source
    : (choices.languages.find((tag) => ticked.includes(tag)) ?? ticked[0]);
  const added = offered.filter(({ isTicked, own }) => isTicked && !own).map(({ tag }) => tag);
  const languages = into ? [...held, ...added] : [source, ...ticked.filter((tag) => tag !== source)];
  // One language beside a project's own says what the new text is in.
  const wanted = into && choices.languages.length === 1 ? choices.languages : languages;
  const obstacle = findObstacle();
  function findObstacle() {
    if (!usable.length)
      return hasQuestions(survey) ? "First answer the questions about the files." : "There is nothing to build from yet.";
    if (ticked.length < (choices.languages.length === 1 ? 1 : 2)) return "Tick two languages or more.";
    if (into && !offered.some(({ tag, own }) => (own ?? tag) === held[0]))
      return `These files have no ${languageName(held[0])}, which is the language of the project's terms.`;
    const isReordered = choices.languages.some((tag, place) => tag !== wanted[place]);
    const unsure = isReordered && usable.find((source) => mayGoByOrder(source, choices));
    if (unsure) {
      const how = unsure.format === "table" ? "“Columns”" : "“Separate”, and pair it again";
      return `Confirm the languages of ${unsure.names[0]}: choose ${how}.`;
    }
    return !into && !name.trim() && "Give the project a name.";
  }
  const unsettled = survey.found.filter(({ problem }) => problem).flatMap(({ names }) => names);

  function build(event) {
    event.preventDefault();
    if (obstacle || !isCurrent) return;
    const parameters = { upload, choices: finalChoices(intake), languages: wanted };
    action.run(async () => {
      const task = await (into
        ? call("add_files", { into, ...parameters })
        : call("build", { name, folder, ...parameters }));
      go({ task }, { isStep: false });
    });
  }
  async function moveIt() {
    const path = await chooseFolder({ title: "Where should the project be saved?", start: folder });
    if (path) setPlan({ ...plan, folder: path });
  }

  return html`<form class="card stack plan" onSubmit=${build}>
    ${
      !into &&
      html`<label class="field">
          <span>Name</span>
          <input
            name="name"
            dir="auto"
            maxlength="80"
            autocomplete="off"
            value=${name}
            onInput=${({ target }) => setPlan({ ...plan, name: target.value })}
          />
        </label>
        <p class="muted place">
          Saved, with a copy of the files, in <bdi>${folder}</bdi>${" "}
          <button type="button" class="link" onClick=${moveIt}>Change</button>
        </p>`
    }
    ${
      offered.length > 0 &&
      html`<fieldset>
        <legend>Languages</legend>
        ${offered.map(
          ({ tag, amount, problem, own, isTicked }) =>
            html`<label class="tick" key=${tag}>
                <input
                  type="checkbox"
                  checked=${isTicked}
                  disabled=${Boolean(own || problem)}
                  onChange=${({ target }) => setPlan({ ...plan, ticks: { ...plan.ticks, [tag]: target.checked } })}
                />
                ${languageName(tag)} ${into && !own && html`<span class="chip class">new</span>`}
                <span class="muted amount">${number(amount)}</span>
              </label>
              ${problem && html`<p class="lacking">${problem}</p>`}`,
        )}
      </fieldset>`
    }
    ${
      !into &&
      ticked.length > 1 &&
      html`<label class="field">
        <span>Source language, which heads the entries</span>
        <select value=${source} onChange=${({ target }) => setPlan({ ...plan, source: target.value })}>
          ${ticked.map((tag) => html`<option key=${tag} value=${tag}>${languageName(tag)}</option>`)}
        </select>
      </label>`
    }
    <${Naming} intake=${intake} />
    <${Problem} error=${action.error} />
    <button class="primary" disabled=${Boolean(obstacle) || !isCurrent || action.isBusy}>
      ${into ? "Add and build again" : "Build the termbase"}
    </button>
    <p class="muted" role="status">
      ${!isCurrent ? "Reading the files…" : obstacle || verdict(unsettled, survey.loose, into)}
    </p>
  </form>`;
}

function verdict(unsettled, loose, into) {
  const lost = unsettled.length + loose.length;
  if (lost)
    return html`<span class="lacking"
      >${count(lost, "file gives", "files give")} no translations until you settle ${lost > 1 ? "them" : "it"}.</span
    >`;
  return into ? "Your decisions stay as they are." : "You can add more files later.";
}

/** For files that name no language, for two regional variants of one, and for text without translations. */
function Naming({ intake }) {
  const { choices, settle, survey } = intake;
  const [draft, setDraft] = useState(null);
  const likely = [...likelyLanguages(intake), ...survey.found.flatMap(({ tags }) => tags)];
  const finish = (languages) => (settle({}, { languages }), setDraft(null));
  if (!draft) {
    const begin = () => setDraft([...choices.languages]);
    return choices.languages.length
      ? html`<p class="muted">
          You named the languages.
          <button type="button" class="link" onClick=${() => finish([])}>Take that back</button>
        </p>`
      : html`<button type="button" class="link" onClick=${begin}>Name the languages yourself</button>`;
  }
  return html`<div class="stack naming">
    <p class="muted">
      The source first. This is for files that name none, and for variants such as British and American English.
    </p>
    ${[...draft, ""].map(
      (tag, place) =>
        html`<${LanguageSelect}
          label="Language ${place + 1}"
          value=${tag}
          likely=${likely}
          onChange=${(chosen) => setDraft([...new Set(draft.toSpliced(place, 1, chosen).filter(Boolean))])}
        />`,
    )}
    <div class="buttons">
      <button type="button" disabled=${!draft.length} onClick=${() => finish(draft)}>Read with these</button>
      <button type="button" class="plain" onClick=${() => setDraft(null)}>Cancel</button>
    </div>
  </div>`;
}
