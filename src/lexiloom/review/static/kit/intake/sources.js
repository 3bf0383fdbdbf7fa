// A card for each file, or for the files that are read together.
import { ColumnChoice, EncodingChoice } from "../choosing.js";
import { html, useState } from "../html.js";
import { ReadingNotes } from "../notes.js";
import { Text } from "../parts.js";
import { count, number, sentence } from "../../views/parts/dom.js";
import { languageName, languageNames } from "../../views/parts/languages.js";

const FORMATS = {
  ...{ tmx: "Translation memory", sdltm: "Trados memory", table: "Table", epo: "Patent", lines: "Lines of text" },
  ...{ txt: "Text", docx: "Word", odt: "OpenDocument", pptx: "PowerPoint", subtitles: "Subtitles" },
  ...{ markdown: "Markdown", android: "Android strings", properties: "Java strings", qt: "Qt strings" },
};
const AT_FIRST = 8; // cards
const WITH_SAMPLES = 2; // cards that show them unasked
const COLUMNS = 3; // languages of a sample
const NAMED = 4; // files or languages

const everyName = (names, change) => Object.fromEntries(names.map((name) => [name, change]));

export const likelyLanguages = ({ survey, choices }) => [
  ...choices.languages,
  ...survey.languages.map(({ tag }) => tag),
  ...survey.loose.map(({ language }) => language),
];

export function Sources({ intake }) {
  const [shown, setShown] = useState(AT_FIRST);
  const found = intake.survey.found.toSorted((one, other) => Boolean(other.problem) - Boolean(one.problem));
  const cards = found.slice(0, shown).map((source, place) => {
    const isOpen = place < WITH_SAMPLES;
    return html`<${Source} key=${source.names.join()} ...${{ source, intake, isOpen }} />`;
  });
  const rest = found.length - shown;
  return html`${cards}
  ${rest > 0 && html`<button class="link" onClick=${() => setShown(shown + 100)}>Show more (${number(rest)} left)</button>`}`;
}

function Source({ source, intake, isOpen }) {
  const { names, format, problem, samples, notes, is_text, is_held } = source;
  const { upload, choices, settle } = intake;
  const [opened, setOpened] = useState(null);
  const isTable = format === "table";
  const asked =
    problem?.asks === "encoding" ? "encoding" : problem && isTable && problem.text.includes(", line ") && "columns";
  const panel = opened ?? (asked || (isOpen && "samples"));
  const tab = (name, label) =>
    html`<button
      class="plain"
      aria-pressed=${String(panel === name)}
      onClick=${() => setOpened(panel === name ? "" : name)}
    >
      ${label}
    </button>`;
  const change = (changes) => (settle(changes), setOpened("samples"), problem && setOpened(null));
  const culprit = names.find((name) => problem?.text?.startsWith(name));
  const isPair =
    names.length > 1 &&
    names.length <= NAMED &&
    format !== "po" &&
    (source.paragraphs > 0 || problem || ["lines", "txt"].includes(format));
  const separate = () => {
    const alone = (name, place) => ({ original: "", language: choices.files[name]?.language ?? source.named[place] });
    settle(Object.fromEntries(names.map((name, place) => [name, alone(name, place)])));
  };
  return html`<section class="card stack source" aria-label=${names[0]}>
    <header>
      <div>
        <h3>
          ${names.slice(0, NAMED).map((name, place) => [place > 0 && " + ", html`<bdi>${name}</bdi>`])}
          ${names.length > NAMED && ` and ${number(names.length - NAMED)} more`}
        </h3>
        <p class="muted">${describe(source)}</p>
      </div>
      <div class="tabs">
        ${samples.length > 0 && tab("samples", "Samples")} ${isTable && tab("columns", "Columns")}
        ${is_text && names.length <= NAMED && tab("encoding", "Encoding")}
        ${isPair && html`<button class="plain" title="These do not translate each other" onClick=${separate}>Separate</button>`}
        <button class="plain" onClick=${() => settle(everyName(names, { is_left_out: true }))}>Leave out</button>
      </div>
    </header>
    ${is_held && html`<p class="note">The project has this already, so it is not added again.</p>`}
    ${problem && html`<${Trouble} ...${{ problem, intake, asked }} />`}
    ${panel === "samples" && samples.length > 0 && html`<${Samples} source=${source} />`}
    ${
      panel === "columns" &&
      html`<${ColumnChoice}
        upload=${upload}
        name=${names[0]}
        settled=${choices.files[names[0]]}
        likely=${likelyLanguages(intake)}
        least=${choices.languages.length === 1 ? 1 : 2}
        onDone=${(choice) => change({ [names[0]]: choice })}
      />`
    }
    ${
      panel === "encoding" &&
      (culprit ? [culprit] : names).map(
        (name) =>
          html`<${EncodingChoice}
            ...${{ upload, name }}
            value=${choices.files[name]?.encoding}
            onChange=${(encoding) => change({ [name]: { encoding } })}
          />`,
      )
    }
    <${ReadingNotes} notes=${notes} />
  </section>`;
}

function describe({ format, coverage, segments, paragraphs, is_cut, problem }) {
  const tags = Object.keys(coverage);
  const amounts = [segments > 0 && count(segments, "segment"), paragraphs > 0 && count(paragraphs, "paragraph")];
  const amount = (is_cut ? "more than " : "") + (amounts.filter(Boolean).join(" and ") || "no translated text");
  const languages = tags.length > NAMED ? `${tags.length} languages` : languageNames(tags);
  return [FORMATS[format] ?? format.toUpperCase(), !problem && amount, !problem && languages]
    .filter(Boolean)
    .join(" · ");
}

function Trouble({ problem: { text, asks }, intake: { settle, isForBuild }, asked }) {
  const plain = {
    encoding: "This file is in an older encoding, and does not say which.",
    columns: "It is not clear which column holds which language.",
  };
  const remedy = isForBuild && asks === "languages" && !asked && " “Name the languages yourself” settles it too.";
  return html`<div class="note warn" role="status">
    <p>
      <strong>${plain[asked] ?? "This cannot be read as it is."}</strong>${" "}
      <bdi>${!asked && sentence(text)}</bdi>${remedy}
    </p>
    ${asks === "as-documents" && html`<button onClick=${() => settle({}, { as_documents: true })}>Align them sentence by sentence</button>`}
  </div>`;
}

function Samples({ source: { samples, coverage, segments } }) {
  const tags = Object.keys(coverage).slice(0, COLUMNS);
  return html`<table class="table samples">
      <thead>
        <tr>
          ${tags.map((tag) => html`<th>${languageName(tag)}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${samples.map(
          (texts) =>
            html`<tr>
              ${tags.map((tag) => html`<${Text} as="td" language=${tag}>${texts[tag]}<//>`)}
            </tr>`,
        )}
      </tbody>
    </table>
    ${!segments && html`<p class="muted">This is how each begins. The build pairs their sentences.</p>`}`;
}
