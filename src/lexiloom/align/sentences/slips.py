"""Putting lines back in step. A line too many or too few in one language pairs all that follow with the wrong ones.

Lengths alone show where that may have happened, at next to no cost. Only there is the sentence aligner asked.
"""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from lexiloom.align.sentences.lengths import misfits, window_sums
from lexiloom.core.arrays import Bools, Offsets, stretches
from lexiloom.core.workers import Workers
from lexiloom.formats.batches import Batch
from lexiloom.formats.columns import LINE_FEED, column_of, texts_of
from lexiloom.formats.report import Report, Slip

_ROWS_AT_ONCE = 30_000
_MARGIN = 60
"""The lines around a suspect stretch go to the aligner too, since a slip starts before it shows."""
_LEAST_MOVED = 5
_SURE = 0.5
_ANCHOR = re.compile(rb"\b[a-z]{4}|\d+")
"""What translations often share. Lines that share more as they are than when moved have not slipped."""


def in_step(
    batches: Iterable[Batch], report: Report, workers: Workers, files: Container[str] | None = None
) -> Iterator[Batch]:
    """Yield the segments, with the translations that had slipped beside their sources. `files` None is all of them."""
    waiting: list[Batch] = []
    rows = 0
    for batch in batches:
        waiting.append(batch)
        if (rows := rows + len(batch)) >= _ROWS_AT_ONCE:
            yield from _mended(waiting, report, workers, files)
            waiting, rows = [], 0
    yield from _mended(waiting, report, workers, files)


def _mended(batches: list[Batch], report: Report, workers: Workers, files: Container[str] | None) -> list[Batch]:
    if not batches:
        return []
    whole = Batch.joining(batches)
    if len(whole.texts) < 2:
        return batches
    source, *targets = whole.texts
    columns = dict(whole.texts)
    for target in targets:
        suspects = _suspects(whole.texts[source], whole.texts[target])
        spans = [
            span
            for span in _by_file(stretches(suspects), whole.files)
            if files is None or whole.files[span[0]] in files
        ]
        if spans:
            columns[target] = _realigned(whole, source, target, spans, report, workers)
    if columns == whole.texts:
        return batches
    widened = {order: tuple(dict.fromkeys([*order, *columns])) for order in set(whole.orders)}
    return [replace(whole, texts=columns, orders=[widened[order] for order in whole.orders])]


def _suspects(source: bytes, target: bytes) -> Bools:
    """Mark the rows of two columns that go to the aligner."""
    columns = source, target
    ends = [np.append(-1, np.flatnonzero(np.frombuffer(column, np.uint8) == LINE_FEED)) for column in columns]
    left, right = (np.diff(own) - 1 for own in ends)
    marks, rows = np.zeros(len(left), np.bool_), np.flatnonzero((left > 0) & (right > 0))

    def anchors(side: int, place: int) -> set[bytes]:
        return set(_ANCHOR.findall(columns[side][ends[side][rows[place]] + 1 : ends[side][rows[place] + 1]].lower()))

    def shared(places: Offsets, shift: int) -> int:
        return sum(len(anchors(0, at) & anchors(1, min(max(at + shift, 0), len(rows) - 1))) for at in places.tolist())

    for places, shift in misfits(left[rows], right[rows]):
        if not marks[rows[places]].all():
            # At an unknown distance, lines are in step only if they share far more than neighbours do.
            to_beat = 1.5 * shared(places, shift) + 3 if shift else 4 * shared(places, 1) + len(places) / 4
            marks[rows[places]] |= shared(places, 0) < to_beat
    return window_sums(marks, 2 * _MARGIN) > 0


def _by_file(spans: Iterable[tuple[int, int]], files: list[str]) -> Iterator[tuple[int, int]]:
    for first, stop in spans:
        for _, rows in groupby(files[first:stop]):
            if (size := len(list(rows))) >= _LEAST_MOVED:
                yield first, first + size
            first += size


def _realigned(
    batch: Batch, source: str, target: str, spans: list[tuple[int, int]], report: Report, workers: Workers
) -> bytes:
    """Return the target's column, in which each stretch that the aligner pairs differently is paired that way."""
    from lexiloom.align.sentences.aligner import find_beads

    left, right = texts_of(batch.texts[source]), texts_of(batch.texts[target])
    filled = [[[row for row in range(*span) if texts[row]] for texts in (left, right)] for span in spans]
    if not (filled := [rows for rows in filled if all(rows)]):
        return batch.texts[target]
    sources, targets = (
        [[[texts[row] for row in rows[side]]] for rows in filled] for side, texts in enumerate((left, right))
    )
    found = find_beads(sources, targets, (source, target), workers)
    mended = list(right)
    for document, (rows, columns) in enumerate(filled):
        own = (found.documents == document) & (found.confidences >= _SURE)
        beads = [(rows[i:stop], columns[j:end]) for i, stop, j, end in found.spans[own].tolist()]
        for first, stop, moved in _slipped(beads):
            mended[first:stop] = [""] * (stop - first)
            for (row, *joined), partners in moved:
                if not joined:  # other languages may need the sources to stay apart
                    mended[row] = " ".join(right[partner] for partner in partners)
            report.add_slip(Slip(batch.files[first], target, batch.lines[first], batch.lines[stop - 1]))
    return column_of(mended)


_Bead = tuple[list[int], list[int]]


def _slipped(beads: list[_Bead]) -> Iterator[tuple[int, int, list[_Bead]]]:
    """Yield the rows that each long run of beads off the diagonal covers, and its beads."""
    is_moved = np.array([set(rows).isdisjoint(columns) for rows, columns in beads], np.bool_)
    is_in_step = np.array([rows == columns for rows, columns in beads], np.bool_)
    for first, stop in stretches(~is_in_step):
        if is_moved[first:stop].sum() >= _LEAST_MOVED:
            (rows, columns), (last_rows, last_columns) = beads[first], beads[stop - 1]
            yield min(rows[0], columns[0]), max(last_rows[-1], last_columns[-1]) + 1, beads[first:stop]
