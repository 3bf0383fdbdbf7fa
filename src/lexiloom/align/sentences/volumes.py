"""Aligning a collection of any size, a volume at a time. Each volume learns a lexicon of its own."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lexiloom.align.sentences.documents import align_documents, log_losses
from lexiloom.core.progress import display, track
from lexiloom.core.workers import Threads, Workers
from lexiloom.formats.batches import Batch, in_batches
from lexiloom.formats.spool import Spool, documents_of

_Aligned = tuple[list[Batch], Counter[str]]


def align_volumes(spool: Spool, languages: Sequence[str] | None, workers: Workers) -> Iterator[Batch]:
    """Yield the segments of all documents in order. The workers share a single volume, or take one each."""
    results: Iterable[_Aligned]
    if len(spool) > 1:
        results = track(
            workers.map_processes(_align_alone, languages, spool.volumes()), "Aligning sentences", len(spool)
        )
    else:
        results = (_align(volume, languages, workers) for volume in spool.volumes())
    total = Counter[str]()
    for batches, counts in results:
        total += counts
        yield from batches
    log_losses(total)


def _align_alone(languages: Sequence[str] | None, volume: bytes) -> _Aligned:
    shown = display.set(None)  # the volumes are what is counted, not each one's steps
    try:
        return _align(volume, languages, Threads(1))
    finally:
        display.reset(shown)


def _align(volume: bytes, languages: Sequence[str] | None, workers: Workers) -> _Aligned:
    counts = Counter[str]()
    scored = align_documents(documents_of(volume), languages, workers, counts)
    return list(in_batches(segment for segment, _ in scored)), counts
