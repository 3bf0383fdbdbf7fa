"""Reading many sources side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Workers
from lexiloom.formats.batches import Batch, join_small
from lexiloom.formats.report import Report
from lexiloom.formats.segments import Document
from lexiloom.formats.sources import Source, SourceKind
from lexiloom.formats.unpacking import size_of

_JOB_BYTES = 2 << 20
_LARGE_BYTES = 32 << 20
_OPENING_BYTES = 8 << 10
"""Opening a file costs about as much as reading this much of it."""
_WORK = dict.fromkeys((".gz", ".docx", ".docm", ".odt", ".pdf", ".md"), 5)
"""A byte of these is packed, or slow to read."""


def read_sources(sources: Sequence[Source], report: Report, workers: Workers) -> Iterator[Batch | Document]:
    """Helper processes read small sources, each whole. Large ones are streamed here, so that memory stays bounded."""
    sized = ((source, sum(_size(file.path) for file in source.files)) for source in sources)
    for are_streamed, run in groupby(sized, lambda item: _is_streamed(*item)):
        if are_streamed:
            for source, _ in run:
                yield from source.read(report)
        else:
            for items, found in workers.here.map_processes(_read_whole, None, _jobs(run)):
                report.merge(found)
                yield from items


def _size(path: Path) -> int:
    """Estimate the work of reading a file, in bytes. If it has gone, its reader will say so."""
    try:
        return _OPENING_BYTES + size_of(path) * _WORK.get(path.suffix.lower(), 1)
    except (LexiloomError, OSError):
        return 0


def _is_streamed(source: Source, size: int) -> bool:
    return source.is_only or (
        size > _LARGE_BYTES and source.kind not in (SourceKind.CATALOGUES, SourceKind.KEYED, SourceKind.DOCUMENTS)
    )


def _jobs(sized: Iterable[tuple[Source, int]]) -> Iterator[list[Source]]:
    job, total = [], 0
    for source, size in sized:
        job.append(source)
        total += size
        if total >= _JOB_BYTES:
            yield job
            job, total = [], 0
    if job:
        yield job


def _read_whole(_: None, sources: Sequence[Source]) -> tuple[list[Batch | Document], Report]:
    report = Report()
    items = [item for source in sources for item in source.read(report)]
    batches = join_small(item for item in items if isinstance(item, Batch))
    return [*batches, *(item for item in items if isinstance(item, Document))], report
