// A job's text with its terms marked. Only the stretches near the screen are fetched and drawn.
import { useCall } from "../../kit/calls.js";
import { html, useEffect, useRef, useState } from "../../kit/html.js";
import { useIsNear } from "../../kit/lists.js";
import { Problem, Text } from "../../kit/parts.js";
import { cutAt, selectedWords } from "../../kit/passages.js";

const STRETCH = 100; // sentences, as in calls/job.py
const GUESSED_HEIGHT = 44; // px for each sentence that has not been drawn yet

/** `spot` is the occurrence to show: its `term`, its `segment` and its `start`. */
export function Document({ id, job, rows, current, spot, onPick, onAdd }) {
  const [selected, setSelected] = useState("");
  useEffect(() => {
    const onSelection = () => setSelected(selectedWords(".sentence"));
    document.addEventListener("selectionchange", onSelection);
    return () => document.removeEventListener("selectionchange", onSelection);
  }, []);
  function onClick({ target }) {
    const mark = target.closest("mark");
    if (!mark || selectedWords(".sentence")) return;
    const [term, segment, start] = mark.dataset.place.split(" ").map(Number);
    onPick({ term, segment, start });
  }
  function drawStretch(_, place) {
    const own = spot && Math.floor(spot.segment / STRETCH) === place ? spot : null;
    return html`<${Stretch} ...${{ id, job, rows, current }} first=${place * STRETCH} spot=${own} />`;
  }
  const keepSelection = (event) => event.preventDefault();
  const offer = html`<button class="primary" onMouseDown=${keepSelection} onClick=${() => onAdd(selected)}>
    <span>Add “<bdi>${selected}</bdi>” as a term</span>
  </button>`;
  return html`<section class="column text" aria-label="Text">
    <div class="scrolls document" tabindex="0" role="document" onClick=${onClick}>
      ${Array.from({ length: Math.ceil(job.size / STRETCH) }, drawStretch)}
    </div>
    ${selected && offer}
  </section>`;
}

function Stretch({ id, job, rows, current, first, spot }) {
  const [holder, height] = [useRef(), useRef(Math.min(job.size - first, STRETCH) * GUESSED_HEIGHT)];
  const isWanted = useIsNear(holder) || Boolean(spot);
  const { value: sentences, error, again } = useCall("job_sentences", isWanted && { id, first }, { isLive: false });
  const known = useRef(rows.length);
  useEffect(() => void (known.current !== rows.length && ((known.current = rows.length), again())), [rows.length]);
  useEffect(() => {
    const mark = sentences && spot && holder.current.querySelector("mark.here");
    if (!mark) return;
    const pane = holder.current.parentElement;
    const [own, frame] = [mark.getBoundingClientRect(), pane.getBoundingClientRect()];
    if (own.top < frame.top || own.bottom > frame.bottom) pane.scrollTop += own.top - frame.top - frame.height / 3;
  }, [Boolean(sentences), spot]);
  if (!sentences && holder.current?.firstElementChild) height.current = holder.current.offsetHeight;

  const drawSentence = ({ text, marks, file }, i) => {
    const drawMark = (words, [start, , term]) => {
      const isHere = term === spot?.term && first + i === spot.segment && start === spot.start;
      const style = `${rows[term].origin} ${term === current ? "current" : ""} ${isHere ? "here" : ""}`;
      const about = { class: style, title: rows[term].translation, "data-place": `${term} ${first + i} ${start}` };
      return html`<mark ...${about}>${words}</mark>`;
    };
    const pieces = cutAt(text, visible(marks, rows, current), drawMark);
    return html`${file && job.files > 1 && html`<h4 dir="auto">${file}</h4>`}
      <${Text} as="p" class="sentence" language=${job.language}>${pieces}<//>`;
  };
  return html`<div ref=${holder} style=${sentences ? {} : { height: `${height.current}px` }}>
    <${Problem} error=${error} onRetry=${again} />
    ${sentences?.map(drawSentence)}
  </div>`;
}

/** Of terms that overlap, show the one in hand, or else the longest. */
function visible(marks, rows, current) {
  const weight = ([start, end, term]) =>
    (term === current ? 1e6 : 0) + end - start + (rows[term].origin === "approved") / 2;
  const wanted = marks.filter(([, , term]) => rows[term] && (rows[term].origin !== "rejected" || term === current));
  const kept = [];
  for (const mark of wanted.sort((a, b) => weight(b) - weight(a))) {
    if (kept.every(([start, end]) => mark[1] <= start || end <= mark[0])) kept.push(mark);
  }
  return kept.sort((a, b) => a[0] - b[0]);
}
