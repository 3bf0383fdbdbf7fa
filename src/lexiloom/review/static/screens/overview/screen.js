// What the project holds, how far its review is, and what to do next.
// The place has the language of a spot `check`, or asks for the `distrusted` segments.
import { useCall } from "../../kit/calls.js";
import { html } from "../../kit/html.js";
import { go, openList, showScreen } from "../../kit/navigation.js";
import { Loading, Page, Problem } from "../../kit/parts.js";
import { useStored } from "../../kit/stored.js";
import { allTargets, state } from "../../model/state.js";
import { count, number, sentence } from "../../views/parts/dom.js";
import { languageName, languageNames } from "../../views/parts/languages.js";
import { screenNamed } from "../registry.js";
import { Distrusted } from "./distrusted.js";
import { Memory } from "./memory.js";
import { SpotCheck } from "./spot_check.js";

export default function Overview({ place }) {
  if (allTargets().includes(place.check)) return html`<${SpotCheck} key=${place.check} language=${place.check} />`;
  return place.distrusted ? html`<${Distrusted} />` : html`<${Summary} />`;
}

const total = (counts) => Object.values(counts).reduce((sum, part) => sum + part);
/** The list has a filter for the language only where there are several. */
const inLanguage = (language) => (allTargets().length > 1 ? { language } : {});

function Summary() {
  const { value, error, again } = useCall("summary", {});
  const [warnings, setWarnings] = useStored(`built ${state.overview.id}`, []);
  const { counts, languages } = state.overview.termbase;
  const lead =
    value &&
    `${count(total(counts[""]), "entry", "entries")} from ${count(value.memory.segments, "segment")}, in ${languages.length > 5 ? `${languages.length} languages` : languageNames(languages)}.`;
  return html`<${Page} title="Overview" lead=${lead ?? "\u00a0"}>
    <${Problem} error=${error} onRetry=${again} />
    ${
      warnings.length > 0 &&
      html`<div class="note warn">
        <div>${warnings.map((text) => html`<p><bdi>${sentence(text)}</bdi></p>`)}</div>
        <button onClick=${() => setWarnings([])}>OK</button>
      </div>`
    }
    ${
      value
        ? html`<${Steps} reviews=${value.reviews} /><${Reviews} reviews=${value.reviews} /><${Memory}
              memory=${value.memory}
            />`
        : !error && html`<${Loading} />`
    }
  <//>`;
}

/** Return what is worth doing, the most rewarding first. */
function nextSteps(reviews) {
  const most = (figure) => reviews.toSorted((one, other) => figure(other) - figure(one))[0];
  const [trusting, wavering, behind] = [
    most((r) => r.trusted),
    most((r) => r.inconsistent),
    most((r) => r.counts.candidate),
  ];
  const which = ({ language }) => (reviews.length > 1 ? `${languageName(language)} ` : "");
  const steps = [
    trusting.trusted > 0 && {
      title: `Accept ${count(trusting.trusted, `trusted ${which(trusting)}translation`)}`,
      text: "These are very likely right. Read a small sample, and accept them all at once.",
      label: "Start a spot check",
      act: () => go({ check: trusting.language }),
    },
    wavering.inconsistent > 0 && {
      title: `Settle ${count(wavering.inconsistent, "inconsistent term")}`,
      text: `The memory has several ${which(wavering)}translations for each. Say which one to use.`,
      label: "Show them",
      act: () => openList({ view: "inconsistencies", ...inLanguage(wavering.language) }),
    },
    behind.counts.candidate > 0 && {
      title: "Review the terms",
      text: "The most important come first, so you can stop at any time. Each decision is saved at once.",
      label: "Review",
      act: () => openList({ status: "candidate" }),
    },
    {
      title: "Take the termbase to your tool",
      text: "Download it for Trados, memoQ, Phrase, OmegaT, DeepL or Excel.",
      label: "Export",
      act: () => showScreen("glossaries", {}),
    },
    screenNamed("job") && {
      title: "Prepare a new job",
      text: "Drop a document, and get the glossary for just that text.",
      label: "Drop a document",
      act: () => showScreen("job"),
    },
  ];
  return steps.filter(Boolean).slice(0, 4);
}

const Steps = ({ reviews }) =>
  html`<section class="stack" aria-label="What to do next">
    <h3>What to do next</h3>
    <div class="steps">
      ${nextSteps(reviews).map(
        ({ title, text, label, act }, place) =>
          html`<div class="card" key=${label}>
            <h4>${title}</h4>
            <p class="muted">${text}</p>
            <button class=${place ? "" : "primary"} onClick=${act}>${label}</button>
          </div>`,
      )}
    </div>
  </section>`;

function Reviews({ reviews }) {
  const hasTargets = allTargets().length > 0;
  const rows = reviews.map(({ language, counts, trusted, inconsistent }) => {
    const name = languageName(language);
    const link = (amount, what, filter) =>
      html`<td class="number">
        ${
          amount
            ? html`<button
                class="link"
                aria-label="${name}: ${number(amount)} ${what}"
                onClick=${() => openList({ ...filter, ...inLanguage(language) })}
              >
                ${number(amount)}
              </button>`
            : html`<span class="muted">0</span>`
        }
      </td>`;
    const width = (part) => ({ width: part ? `max(2px, ${(100 * part) / total(counts)}%)` : 0 });
    return html`<tr key=${language}>
      <th scope="row">${name}</th>
      <td class="bar">
        <div
          class="meter"
          role="img"
          aria-label="${number(total(counts) - counts.candidate)} of ${number(total(counts))} reviewed"
        >
          <i class="accepted" style=${width(counts.accepted)}></i>
          <i class="rejected" style=${width(total(counts) - counts.candidate - counts.accepted)}></i>
          <i class="trusted" style=${width(trusted)}></i>
        </div>
      </td>
      ${link(counts.accepted, "accepted", { status: "accepted" })}
      ${link(counts.rejected, "rejected", { status: "rejected" })}
      ${link(counts.candidate, "to review", { status: "candidate" })}
      ${
        hasTargets &&
        html`${link(trusted, "trusted", { status: "trusted" })}
          ${link(inconsistent, "inconsistent", { view: "inconsistencies" })}
          <td class="number">
            ${trusted > 0 && html`<button aria-label="Spot check ${name}" onClick=${() => go({ check: language })}>Spot check</button>`}
          </td>`
      }
    </tr>`;
  });
  return html`<section class="card stack reviews" aria-label="Review">
    <h3>Review</h3>
    <table class="table">
      <thead>
        <tr>
          <th colspan="2">Language</th>
          <th class="number"><i class="accepted"></i>Accepted</th>
          <th class="number"><i class="rejected"></i>Rejected</th>
          <th class="number">To review</th>
          ${
            hasTargets &&
            html`<th class="number"><i class="trusted"></i>Trusted</th>
              <th class="number">Inconsistent</th>
              <td></td>`
          }
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
    ${hasTargets && html`<p class="muted">A trusted translation is one still to review that the memory uses steadily. Exports for tools hold what is accepted or trusted.</p>`}
  </section>`;
}
