"""From whole documents and claims, in any number of languages, to segments."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexiloom.align.sentences.aligner import find_beads
from lexiloom.align.sentences.side import Paragraphs
from lexiloom.core.workers import Workers
from lexiloom.formats.segments import Document, Segment
from lexiloom.text.sentences import join_sentences, split_clauses, split_sentences

EVIDENCE = 0.5
"""A pair that is less likely than this to be right is left out."""
CLEAN_CUT = 0.9
"""A claim is only cut beside a pair of clauses that is this likely to be right."""
MAX_CHARACTERS = 65_535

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
    documents: Sequence[Document], languages: Sequence[str] | None, workers: Workers
) -> Iterator[Segment]:
    """Yield the sentences and clauses that translate each other, joined on the first of `languages` that each has."""
    return (segment for segment, _ in score_documents(documents, languages, workers))


def score_documents(
    documents: Sequence[Document], languages: Sequence[str] | None, workers: Workers, least: float = EVIDENCE
) -> Iterator[tuple[Segment, float]]:
    """Like `align_documents`, with the confidence of each segment, which is at least `least`."""
    texts = [_split(document, languages) for document in documents]
    left_out: Counter[str] = Counter()
    for document, text, pairs in zip(documents, texts, _find_pairs(texts, workers), strict=True):
        sentences = {
            language: [s for paragraph in paragraphs for s in paragraph] for language, paragraphs in text.items()
        }
        sizes = {language: len(found) for language, found in sentences.items()}
        left_out["no sure translation"] += sum(sizes.values())
        if not pairs:
            continue
        for parts, confidence in (
            _cut_claim(sizes, pairs) if document.is_claim else _join(next(iter(text)), pairs, least)
        ):
            joined = {language: join_sentences(sentences[language][part]) for language, part in parts.items()}
            used = sum(part.stop - part.start for part in parts.values())
            left_out["no sure translation"] -= used
            if max(map(len, joined.values())) > MAX_CHARACTERS:
                left_out[f"more than {MAX_CHARACTERS:,} characters"] += used
            else:
                yield Segment(joined, document.file, document.line, document.label), confidence
    total = sum(len(paragraph) for text in texts for paragraphs in text.values() for paragraph in paragraphs)
    for reason, count in (+left_out).items():
        log.info(f"Left out {count:,} of {total:,} sentences: {reason}.")


def _split(document: Document, languages: Sequence[str] | None) -> dict[str, Paragraphs]:
    """Split the languages that are wanted and have any text, in the order of `languages`."""
    split: dict[str, Paragraphs] = {}
    for language in languages or document.paragraphs:
        paragraphs = (
            split_clauses(paragraph) if document.is_claim else split_sentences(paragraph, language)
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
    """Group the pairs whose sentences in the first language overlap."""
    ordered = sorted((pair, other) for other, found in pairs.items() for pair in found if pair.confidence >= least)
    group: list[tuple[_Pair, str]] = []
    stop = 0
    for pair, other in ordered:
        if group and pair.first >= stop:
            yield from _complete(first, group, stop)
            group = []
        group.append((pair, other))
        stop = max(stop, pair.stop)
    if group:
        yield from _complete(first, group, stop)


def _complete(first: str, group: list[tuple[_Pair, str]], stop: int) -> Iterator[_Group]:
    """Yield one segment with the languages that cover the whole group, and the pairs of the others on their own."""
    start = group[0][0].first
    chains = defaultdict(list)
    for pair, other in group:
        chains[other].append(pair)
    whole, confidence = {}, 1.0
    for other, chain in chains.items():
        unbroken = all((a.stop, a.end) == (b.first, b.start) for a, b in pairwise(chain))
        if unbroken and (chain[0].first, chain[-1].stop) == (start, stop):
            whole[other] = slice(chain[0].start, chain[-1].end)
            confidence = min(confidence, *(pair.confidence for pair in chain))
    if whole:
        yield {first: slice(start, stop)} | whole, confidence


def _cut_claim(sizes: Mapping[str, int], pairs: Mapping[str, list[_Pair]]) -> Iterator[_Group]:
    """Cut a claim where every language can be cut. Nothing is left out, as the claims are known to correspond."""
    first = next(iter(sizes))
    cuts = {
        other: {
            a.stop: (a.end, confidence)
            for a, b in pairwise(found)
            if (a.stop, a.end) == (b.first, b.start) and (confidence := max(a.confidence, b.confidence)) >= CLEAN_CUT
        }
        | {0: (0, 1.0), sizes[first]: (sizes[other], 1.0)}
        for other, found in pairs.items()
    }
    for start, stop in pairwise(sorted(set.intersection(*map(set, cuts.values())))):
        parts = {first: slice(start, stop)} | {other: slice(at[start][0], at[stop][0]) for other, at in cuts.items()}
        yield parts, min(at[end][1] for at in cuts.values() for end in (start, stop))
