"""Any input as segments, and as a TMX or TSV file."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lexiloom.core.files import StrPath
from lexiloom.core.progress import track
from lexiloom.core.workers import Threads, Workers
from lexiloom.formats.inputs import ReadOptions, Report, Source, check_found, find_sources
from lexiloom.formats.memories import choose_format, write_segments
from lexiloom.formats.segments import Document, Segment


def read_segments(
    inputs: Iterable[StrPath],
    options: ReadOptions | None = None,
    report: Report | None = None,
    workers: Workers | None = None,
) -> Iterator[Segment]:
    """Yield the segments of files and folders in order, then the aligned sentences of the documents among them.

    What is skipped goes into `report`. At the end, a wanted language that no file had is an error, as is no text.
    """
    options, report = options or ReadOptions(), report or Report()
    yield from _read_sources(find_sources(inputs, options, report), options, report, workers or Threads())


def convert(
    inputs: Iterable[StrPath],
    output: StrPath,
    languages: Sequence[str] | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    as_documents: bool = False,
    threads: int | None = None,
) -> Report:
    """Write what is read from files and folders as TMX or TSV, and return the counts."""
    format = choose_format(Path(output), format)
    options, report = ReadOptions(languages, encoding, as_documents), Report()
    sources = find_sources(inputs, options, report)
    segments = _read_sources(sources, options, report, Threads(threads), allow_empty=True)
    write_segments(segments, output, options.languages, format, [path for source in sources for path in source.paths])
    return report


def _read_sources(
    sources: Sequence[Source], options: ReadOptions, report: Report, workers: Workers, allow_empty: bool = False
) -> Iterator[Segment]:
    documents = []
    for source in track(sources, "Reading", len(sources) if len(sources) > 1 else None):
        for item in source.read(report):
            if isinstance(item, Document):
                documents.append(item)
            else:
                yield item
    check_found(options, report, allow_empty)
    if documents:
        from lexiloom.align.sentences.documents import align_documents

        for segment in align_documents(documents, options.languages, workers):
            report.segments += 1
            yield segment
