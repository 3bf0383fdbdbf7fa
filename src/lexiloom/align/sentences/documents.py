"""From whole documents and claims, in any number of languages, to segments."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise, starmap
from typing import NamedTuple

from lexiloom.align.sentences.aligner import find_beads
from lexiloom.align.sentences.side import Paragraphs
from lexiloom.core.workers import Workers
from lexiloom.formats.limits import SEGMENT_CHARACTERS
from lexiloom.formats.segments import Document, Segment
from lexiloom.text.full_stops import FullStops
from lexiloom.text.sentences import join_sentences, split_clauses, split_sentences

EVIDENCE = 0.5
"""A pair that is less likely than this to be right is left out."""
CLEAN_CUT = 0.99
"""A claim is only cut beside a pair of clauses that is this likely to be right."""

log = logging.getLogger("lexiloom")


class _Pair(NamedTuple):
    """The sentences `first:stop` of a document's first language, and `start:end` of another."""

    first: int
    stop: int
    start: int
    end: int
    confidence: float


_Group = tuple[dict[str, slice], float]
"""The sentences of a segment in each of its languages, and its confidence."""


def align_documents(
    documents: Sequence[Document],
    languages: Sequence[str] | None,
    workers: Workers,
    counts: Counter[str],
    least: float = EVIDENCE,
) -> Iterator[tuple[Segment, float]]:
    """Yield the sentences and clauses that translate each other, each with a confidence of at least `least`.

    They are joined on the first of `languages` that a document has. `counts` takes what `log_losses` needs.
    """
    full_stops = {
        language: FullStops(_paragraphs_in(documents, language), language)
        for language in {*(languages or ()), *(language for document in documents for language in document.paragraphs)}
    }
    texts = [_split(document, languages, full_stops) for document in documents]
    for document, text, pairs in zip(documents, texts, _find_pairs(texts, workers), strict=True):
        sentences = {language: list(chain.from_iterable(paragraphs)) for language, paragraphs in text.items()}
        sizes = {language: len(found) for language, found in sentences.items()}
        counts["sentences"] += sum(sizes.values())
        if not pairs:
            continue
        first = next(iter(text))
        paragraph_of = [number for number, own in enumerate(text[first]) for _ in own]
        for parts, confidence in _cut_claim(first, sizes, pairs) if document.is_claim else _join(first, pairs, least):
            counts["used"] += sum(part.stop - part.start for part in parts.values())
            joined = {language: join_sentences(sentences[language][part]) for language, part in parts.items()}
            if max(map(len, joined.values())) > SEGMENT_CHARACTERS:
                counts["too long"] += 1
            else:
                yield Segment(joined, document.file, *document.origin(paragraph_of[parts[first].start])), confidence


def log_losses(counts: Counter[str]) -> None:
    total, used, too_long = counts["sentences"], counts["used"], counts["too long"]
    if used < total:
        level = logging.WARNING if used < total / 2 else logging.INFO
        log.log(level, f"Left out {total - used:,} of {total:,} sentences, for which no sure translation was found.")
    if too_long:
        log.warning(f"Left out {too_long:,} segments of more than {SEGMENT_CHARACTERS:,} characters.")


def _paragraphs_in(documents: Sequence[Document], language: str) -> Iterator[str]:
    return chain.from_iterable(document.paragraphs.get(language, ()) for document in documents)


def _split(
    document: Document, languages: Sequence[str] | None, full_stops: Mapping[str, FullStops]
) -> dict[str, Paragraphs]:
    """Split the languages that are wanted and have any text, in the order of `languages`."""
    split: dict[str, Paragraphs] = {}
    for language in languages or document.paragraphs:
        paragraphs = (
            split_clauses(paragraph)
            if document.is_claim
            else split_sentences(paragraph, language, full_stops[language])
            for paragraph in document.paragraphs.get(language, ())
        )
        if found := [sentences for sentences in paragraphs if sentences]:
            split[language] = found
    return split


def _find_pairs(texts: Sequence[Mapping[str, Paragraphs]], workers: Workers) -> list[dict[str, list[_Pair]]]:
    """Align each document's first language with its others. All that share two languages are aligned together."""
    batches = defaultdict(list)
    for number, text in enumerate(texts):
        for other in list(text)[1:]:
            batches[next(iter(text)), other].append(number)
    pairs: list[dict[str, list[_Pair]]] = [{language: [] for language in list(text)[1:]} for text in texts]
    for (first, other), numbers in batches.items():
        sources, targets = ([texts[number][language] for number in numbers] for language in (first, other))
        beads = find_beads(sources, targets, (first, other), workers)
        for document, span, confidence in zip(*(column.tolist() for column in beads), strict=True):
            pairs[numbers[document]][other].append(_Pair._make((*span, confidence)))
    return pairs


def _join(first: str, pairs: Mapping[str, list[_Pair]], least: float) -> Iterator[_Group]:
    """Group the pairs whose sentences in the first language overlap, and keep the languages that cover the group."""
    ordered = sorted((pair, other) for other, found in pairs.items() for pair in found if pair.confidence >= least)
    groups: list[dict[str, list[_Pair]]] = []
    bounds: list[tuple[int, int]] = []
    for pair, other in ordered:
        if not bounds or pair.first >= bounds[-1][1]:
            groups.append({language: [] for language in pairs})
            bounds.append((pair.first, pair.stop))
        groups[-1][other].append(pair)
        bounds[-1] = bounds[-1][0], max(bounds[-1][1], pair.stop)
    for (start, stop), group in zip(bounds, groups, strict=True):
        covering = {
            other: run
            for other, run in group.items()
            if run and (run[0].first, run[-1].stop) == (start, stop) and all(starmap(_touch, pairwise(run)))
        }
        if covering:
            parts = {other: slice(run[0].start, run[-1].end) for other, run in covering.items()}
            yield {first: slice(start, stop)} | parts, min(pair.confidence for run in covering.values() for pair in run)


def _touch(before: _Pair, after: _Pair) -> bool:
    return (before.stop, before.end) == (after.first, after.start)


def _cut_claim(first: str, sizes: Mapping[str, int], pairs: Mapping[str, list[_Pair]]) -> Iterator[_Group]:
    """Cut a claim where every language can be cut. Nothing is left out, as the claims are known to correspond."""
    cuts = {
        other: {
            a.stop: (a.end, confidence)
            for a, b in pairwise(found)
            if _touch(a, b) and (confidence := max(a.confidence, b.confidence)) >= CLEAN_CUT
        }
        | {0: (0, 1.0), sizes[first]: (sizes[other], 1.0)}
        for other, found in pairs.items()
    }
    for start, stop in pairwise(sorted(set.intersection(*map(set, cuts.values())))):
        parts = {first: slice(start, stop)} | {other: slice(at[start][0], at[stop][0]) for other, at in cuts.items()}
        yield parts, min(at[end][1] for at in cuts.values() for end in (start, stop))
