// The score of each translation that was dropped.
import { html } from "../../kit/html.js";
import { go } from "../../kit/navigation.js";
import { count, number } from "../../views/parts/dom.js";
import { languageName } from "../../views/parts/languages.js";

const SIGNIFICANT = 0.05;
const PARTS = { as_decided: "as decided", missing: "missing", forbidden: "forbidden", excused: "excused" };
const EXCUSED = "Without the accepted translation, but no finding: a pronoun or a verb stands for the term";
const TRUSTED =
  "Those that the memory uses so steadily that they are very likely right, though nobody has accepted them";

const figure = ({ score }) => (score === null ? "–" : `${score.toFixed(1)}%`);

export function Scores({ sheets, current, trusted, onChoose }) {
  const { total, segments, source_language, target_language, is_unreviewed, difference } = sheets[current];
  const parts = Object.keys(PARTS).filter((part) => total[part]);
  const hasLanguages = sheets.some((sheet) => sheet.target_language !== target_language);
  const hasNames = sheets.some((sheet) => sheet.name !== sheets[0].name);
  const name = (sheet) => [hasNames && sheet.name, hasLanguages && languageName(sheet.target_language)].filter(Boolean);
  return html`<header class="scores">
    ${
      sheets.length > 1 &&
      html`<select aria-label="Translation" value=${current} onChange=${({ target }) => onChoose(target.value)}>
        ${sheets.map((sheet, place) => html`<option value=${place}>${name(sheet).join(", ")}: ${figure(sheet.total)}</option>`)}
      </select>`
    }
    <div class="figure">
      <strong title="The share of terms that are translated as decided">${figure(total)}</strong>
      <p class="muted">
        ${languageName(source_language)} → ${languageName(target_language)}<br />
        ${count(total.occurrences, "term")} in ${count(segments, "segment")}
      </p>
    </div>
    <div class="meter">${parts.map((part) => html`<i class=${part} style=${{ flex: total[part] }}></i>`)}</div>
    <p class="legend">
      ${parts.map((part) => html`<span title=${part === "excused" ? EXCUSED : undefined}><i class=${part}></i>${number(total[part])} ${PARTS[part]}</span>`)}
    </p>
    ${difference && html`<p class="muted"><${Difference} ...${difference} /></p>`}
    ${
      is_unreviewed && !trusted
        ? html`<p class="muted">Nothing is accepted yet, so trusted translations are asked for.</p>`
        : html`<label class="tick" title=${TRUSTED}>
            <input
              type="checkbox"
              checked=${trusted}
              onChange=${({ target }) => go({ trusted: target.checked ? "1" : "" })}
            />
            Also ask for trusted translations
          </label>`
    }
  </header>`;
}

function Difference({ baseline, points, p }) {
  if (!points) return html`Level with <bdi>${baseline}</bdi>.`;
  const chance = p < SIGNIFICANT ? "more than chance explains" : "which may be chance";
  return html`${Math.abs(points).toFixed(1)} points ${points > 0 ? "above" : "below"} <bdi>${baseline}</bdi>, ${chance}.`;
}
