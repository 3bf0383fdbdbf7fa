// A job's text with its terms marked. Only the stretches near the screen are fetched and drawn.
import { useCall } from "../../kit/calls.js";
import { html, useEffect, useRef } from "../../kit/html.js";
import { useIsNear } from "../../kit/lists.js";
import { Problem, Text } from "../../kit/parts.js";
import { cutAt, selectedWords } from "../../kit/passages.js";

const STRETCH = 100; // sentences, as in calls/job.py
const GUESSED_HEIGHT = 44; // px for each sentence that has not been drawn yet

export function Document({ id, job, rows, current, spot, onPick, onSelect }) {
  function onClick({ target }) {
    const mark = target.closest("mark");
    if (!mark || !getSelection().isCollapsed) return;
    const [term, segment, start] = mark.dataset.place.split(" ").map(Number);
    onPick(term, { term, segment, start });
  }
  function onMouseUp() {
    const words = selectedWords(".sentence");
    if (words) onSelect(words);
  }
  const firsts = Array.from({ length: Math.ceil(job.size / STRETCH) }, (_, i) => i * STRETCH);
  return html`<section class="scrolls document" tabindex="0" aria-label="Text" ...${{ onClick, onMouseUp }}>
    ${firsts.map((first) => {
      const own = spot && spot.segment >= first && spot.segment < first + STRETCH ? spot : null;
      return html`<${Stretch} ...${{ id, job, rows, current, first }} spot=${own} />`;
    })}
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
    const [own, pane] = [mark, mark.closest(".scrolls")].map((element) => element.getBoundingClientRect());
    if (own.top < pane.top || own.bottom > pane.bottom)
      holder.current.parentElement.scrollTop += own.top - pane.top - pane.height / 3;
  }, [Boolean(sentences), spot]);
  if (!sentences && holder.current?.firstElementChild) height.current = holder.current.offsetHeight;

  const drawSentence = ({ text, marks, file }, i) => {
    const drawMark = (words, [start, , term]) => {
      const isHere = term === spot?.term && first + i === spot.segment && start === spot.start;
      const style = `${rows[term].origin} ${term === current ? "current" : ""} ${isHere ? "here" : ""}`;
      return html`<mark class=${style} title=${rows[term].translation} data-place="${term} ${first + i} ${start}"
        >${words}</mark
      >`;
    };
    return html`${file && job.files > 1 && html`<h4 dir="auto">${file}</h4>`}
      <${Text} as="p" class="sentence" language=${job.language}
        >${cutAt(text, visible(marks, rows, current), drawMark)}<//
      >`;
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
