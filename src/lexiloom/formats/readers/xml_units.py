"""The segments of an XML file, which the workers share if it is large.

To parse a piece one must know which elements are open where it starts. In a large memory they stay the same from the
first unit to the last. So the workers are told to assume that, and their results count for as long as it holds.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.batches import Batch
from lexiloom.formats.readers.options import ReadOptions
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.units import Unit
from lexiloom.formats.report import Report
from lexiloom.formats.unpacking import read_blocks, size_of
from lexiloom.formats.xml import Parser, UnitRun
from lexiloom.formats.xml_pieces import Piece, cut_pieces

_STEADY_PIECES = 8
"""The workers come in when this many pieces in a row have left the same elements open."""
_JOB_PIECES = 8
_SHARED_BYTES = 24 << 20
"""A smaller file is read before helper processes have earned their start."""
UnitsOf = Callable[[Reading, UnitRun], Iterator[Unit]]


class _Task(NamedTuple):
    path: Path
    file: str
    options: ReadOptions
    names: Sequence[str]
    units_of: UnitsOf
    opened: bytes
    exact: frozenset[str]


def read_units(reading: Reading, names: Sequence[str], units_of: UnitsOf) -> Iterator[Batch]:
    """`units_of` must find all that it needs in a block, whose ancestors keep their attributes."""
    pieces = cut_pieces(reading.path, read_blocks(reading.path), names, reading.encoding)
    parser = Parser(reading.path, names, reading.broken)
    if size_of(reading.path) >= _SHARED_BYTES:
        yield from _read(reading, parser, _until_steady(parser, pieces), units_of)
        task = _Task(
            reading.path, reading.file, reading.options, names, units_of, parser.opened, frozenset(reading.exact)
        )
        jobs = _Jobs(pieces)
        with suppress(LexiloomError):  # losing the workers is not the file's fault, so it must not be skipped for that
            for outcome in reading.workers.map_processes(_read_job, task, jobs):
                if not outcome:
                    break
                batches, report = outcome
                jobs.unfinished.popleft()
                reading.report.merge(report)
                yield from batches
        pieces = jobs.rest()
    yield from _read(reading, parser, pieces, units_of)


def _read(reading: Reading, parser: Parser, pieces: Iterable[Piece], units_of: UnitsOf) -> Iterator[Batch]:
    blocks = (block for piece in pieces for block in parser.parse(piece))
    return reading.batches(chain.from_iterable(units_of(reading, block) for block in blocks))


def _until_steady(parser: Parser, pieces: Iterator[Piece]) -> Iterator[Piece]:
    steady = 0
    while steady < _STEADY_PIECES and (piece := next(pieces, None)):
        before = parser.opened
        yield piece
        steady = steady + 1 if parser.opened == before else 0


def _read_job(task: _Task, pieces: Sequence[Piece]) -> tuple[list[Batch], Report] | None:
    """Return None where the reading must go on in order: after an error, or with other elements open."""
    reading = Reading(Path(task.file), task.options, Report())
    reading.exact |= task.exact
    parser = Parser(task.path, task.names, reading.broken, task.opened)
    try:
        batches = list(_read(reading, parser, pieces, task.units_of))
    except LexiloomError:
        return None
    return (batches, reading.report) if parser.opened == task.opened else None


class _Jobs:
    """Hands out pieces ahead of the results, and can take back those that were not read."""

    def __init__(self, pieces: Iterator[Piece]) -> None:
        self.unfinished: deque[list[Piece]] = deque()
        self._pieces = pieces
        self._error: Exception | None = None

    def __iter__(self) -> Iterator[list[Piece]]:
        while not self._error:
            job: list[Piece] = []
            try:
                job.extend(islice(self._pieces, _JOB_PIECES))
            except (LexiloomError, OSError) as error:  # it must wait for the results of what came before it
                self._error = error
            if not job:
                return
            self.unfinished.append(job)
            yield job

    def rest(self) -> Iterator[Piece]:
        yield from chain(*self.unfinished, self._pieces)
        if self._error:
            raise self._error
