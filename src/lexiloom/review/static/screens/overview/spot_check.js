// Reading a random sample of the trusted translations, and then accepting them all.
import { decide, record } from "../../commands/deciding.js";
import { useAction, useCall } from "../../kit/calls.js";
import { html } from "../../kit/html.js";
import { go, openList } from "../../kit/navigation.js";
import { Empty, Loading, Made, Page, Problem, Text } from "../../kit/parts.js";
import { useStored } from "../../kit/stored.js";
import { sourceLanguage, state } from "../../model/state.js";
import { count, number } from "../../views/parts/dom.js";
import { makeExample } from "../../views/parts/examples.js";
import { languageName } from "../../views/parts/languages.js";

const TOLERATED = 0.1; // of the sample

const fresh = () => ({ seed: Math.floor(Math.random() * 1e9), wrong: [] });

export function SpotCheck({ language }) {
  const [draw, setDraw] = useStored(`spot check ${state.overview.project} ${language}`, { seed: 0, wrong: [] });
  const { value, error } = useCall("spot_check", { language, seed: draw.seed }, { isLive: false });
  const action = useAction();
  const back = () => go({ check: "" });
  const title = `Spot check: ${languageName(language)}`;
  const actions = html`<button onClick=${back}>Back to the overview</button>`;
  if (!value?.trusted) {
    return html`<${Page} ...${{ title, actions }}>
      <${Problem} error=${error} />
      ${value ? html`<${Empty} title="No trusted translation is left to accept" />` : !error && html`<${Loading} />`}
    <//>`;
  }
  const { trusted, sample } = value;
  const wrong = sample.filter(({ key }) => draw.wrong.includes(key));
  const toggle = (key) =>
    setDraw({
      ...draw,
      wrong: draw.wrong.includes(key) ? draw.wrong.filter((other) => other !== key) : [...draw.wrong, key],
    });
  const unread = trusted - sample.length;
  const isPoor = unread > 0 && wrong.length > TOLERATED * sample.length;

  const finish = (accepts) =>
    action.run(async () => {
      for (const { key, term, translation } of wrong) {
        await decide(
          `Drop ${translation} for ${term}`,
          "judge",
          { term: key, language, translation, status: "rejected" },
          { language },
        );
      }
      const but = wrong.map(({ key }) => key);
      if (accepts && !(await record("Accept the trusted translations", "accept_trusted", { language, but })).overview)
        return;
      setDraw(fresh());
      go({ check: "" }, { isStep: false });
      if (!accepts) openList({ status: "trusted", language });
    });

  const lead = unread
    ? `Here are ${sample.length} of the ${number(trusted)} trusted translations, drawn at random. Mark those that are wrong.`
    : "These are all the trusted translations. Mark those that are wrong.";
  return html`<${Page} ...${{ title, lead, actions }}>
    <ol class="card sample">
      ${sample.map(
        ({ key, term, translation, example }) =>
          html`<li key=${key} class=${draw.wrong.includes(key) ? "wrong" : ""}>
            <div class="pair">
              <${Text} as="p" language=${sourceLanguage()}>${term}<//>
              <${Text} as="p" language=${language}>${translation}<//>
            </div>
            <label class="tick">
              <input
                type="checkbox"
                aria-label="${term}: ${translation} is wrong"
                checked=${draw.wrong.includes(key)}
                onChange=${() => toggle(key)}
              />
              Wrong
            </label>
            ${example && html`<${Made} of=${example} make=${(example) => makeExample(example, language)} />`}
          </li>`,
      )}
    </ol>
    <${Problem} error=${action.error} />
    <div class="note ${isPoor ? "warn" : ""}">
      <p role="status">${judge(wrong.length, sample.length, unread, isPoor)}</p>
      <button class=${isPoor ? "primary" : ""} disabled=${action.isBusy} onClick=${() => finish(false)}>
        Review them one by one
      </button>
      <button
        class=${isPoor ? "" : "primary"}
        disabled=${action.isBusy || trusted === wrong.length}
        onClick=${() => finish(true)}
      >
        ${action.isBusy ? "Saving…" : `Accept ${wrong.length ? "the other" : "all"} ${number(trusted - wrong.length)}`}
      </button>
    </div>
  <//>`;
}

function judge(wrong, read, unread, isPoor) {
  const dropped = wrong ? "What you marked is dropped. " : "";
  if (!unread) return `${dropped}Undo takes the acceptance back.`;
  if (!wrong)
    return `None of the ${read} is marked. A sample this small can miss a few wrong ones. Undo takes the acceptance back.`;
  const expected = count(Math.max(Math.round((wrong / read) * unread), 1), "more is", "more are");
  return `${wrong} of ${read} marked as wrong. If the rest are alike, about ${expected} wrong${isPoor ? ", so they are worth reading" : ""}. ${dropped}`;
}
