"""Any input as segments, and as a TMX file or a table."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import cast

from lexiloom.align.sentences.slips import in_step
from lexiloom.core.files import StrPath
from lexiloom.core.progress import track
from lexiloom.core.workers import Threads, Workers
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import Batch, in_batches, in_lists
from lexiloom.formats.cleaning import text_of
from lexiloom.formats.inputs import ReadOptions, Report, Source, check_found, find_sources
from lexiloom.formats.memories import choose_format, write_batches
from lexiloom.formats.parallel_read import read_sources
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.units import TranslationUnits
from lexiloom.formats.segments import Document, Segment
from lexiloom.formats.sources import SourceKind
from lexiloom.formats.spool import Spool, documents_of

Inputs = StrPath | Iterable[StrPath] | Iterable[Segment | Mapping[str, str]]
"""Files and folders, or segments such as `{"en": "...", "de": "..."}`."""
_BY_LINE = SourceKind.LINES, SourceKind.LINES_OR_DOCUMENTS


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
    for batch in read_batches(find_sources(inputs, options, report), options, report, workers or Threads()):
        yield from batch


def read_batches(
    sources: Sequence[Source],
    options: ReadOptions,
    report: Report,
    workers: Workers,
    *,
    scratch: Path | None = None,
    allow_empty: bool = False,
    is_share: bool = False,
    mend_all: bool = False,
) -> Iterator[Batch]:
    """Like `read_segments`, many at a time. Documents wait in `scratch`, or else in the system's temporary folder.

    For `allow_empty`, see `check_found`. What `is_share` of a larger input need not have every wanted language.
    Lines that have slipped are put back in step in line-aligned files or, with `mend_all`, in any.
    """
    with tempfile.TemporaryFile(dir=scratch) as file, tempfile.TemporaryFile(dir=scratch) as other_file:
        documents, unpaired = Spool(file), Spool(other_file)
        batches = _without_documents(track(read_sources(sources, report, workers), "Reading"), documents, unpaired)
        by_line = {str(file.path) for source in sources if source.kind in _BY_LINE for file in source.files}
        if mend_all or by_line:
            batches = in_step(batches, report, workers, None if mend_all else by_line)
        yield from batches
        check_found(ReadOptions() if is_share else options, report, allow_empty)
        if documents:
            from lexiloom.align.sentences.volumes import align_volumes

            for batch in align_volumes(documents, options.languages, workers):
                report.segments += len(batch)
                yield batch
        for volume in unpaired.volumes():
            from lexiloom.project.untranslated import split_documents

            for batch in in_batches(split_documents(_worth_keeping(documents_of(volume), options, report), report)):
                report.segments += len(batch)
                yield batch


def _worth_keeping(unpaired: list[Document], options: ReadOptions, report: Report) -> list[Document]:
    """A document without a counterpart may be a mistake, so it is reported. Only the others' languages are of use."""
    kept = []
    for document in unpaired:
        if is_of_use := set(document.paragraphs) <= set(report.kept_languages):
            kept.append(document)
        if not options.only_language:
            used = reasons.USED_ALONE if document.is_claim else reasons.USED_UNPAIRED
            report.add(used if is_of_use else reasons.UNPAIRED, document.file, document.line)
    return kept


def _without_documents(items: Iterable[Batch | Document], documents: Spool, unpaired: Spool) -> Iterator[Batch]:
    for item in items:
        if isinstance(item, Document):
            (documents if len(item.paragraphs) > 1 else unpaired).add(item)
        else:
            yield item


def split_inputs(inputs: Inputs) -> tuple[list[Path], Iterator[Segment | Mapping[str, str]]]:
    """Return the files and folders that a caller gave, or else the segments."""
    if hasattr(inputs, "columns") and hasattr(inputs, "to_dict"):  # a data frame would yield its column names
        inputs = inputs.to_dict("records")
    items = iter([inputs] if isinstance(inputs, str | PathLike) else inputs)
    first = list(islice(items, 1))
    if first and isinstance(first[0], str | PathLike):
        return [Path(path) for path in cast(Iterable[StrPath], chain(first, items))], iter(())
    return [], cast(Iterator[Segment], chain(first, items))


def clean_batches(
    items: Iterable[Segment | Mapping[str, str]], options: ReadOptions, report: Report
) -> Iterator[Batch]:
    """Treat the segments that a program gave like those of a file."""
    reading = Reading(Path("segments"), options, report)
    given = (item if isinstance(item, Segment) else Segment(item, line=line) for line, item in enumerate(items, 1))
    # A unit is a copy, since a program may fill one mapping again and again.
    units = (
        (((tuple(map(str, texts.keys())), ""), [text_of(text) for _, text in texts.items()], line, label), file)
        for texts, file, line, label in given
    )
    for some in in_lists(units):
        yield from reading.batch(TranslationUnits.of([unit for unit, _ in some]), [file for _, file in some])


def convert(
    inputs: StrPath | Iterable[StrPath],
    output: StrPath,
    languages: Sequence[str] | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    as_documents: bool = False,
    workers: Workers | None = None,
) -> Report:
    """Write what is read from files and folders as TMX or a table, and return the counts."""
    format = choose_format(Path(output), format)
    options, report = ReadOptions(languages, encoding, as_documents), Report()
    sources = find_sources([inputs] if isinstance(inputs, str | PathLike) else inputs, options, report)
    batches = read_batches(sources, options, report, workers or Threads(), allow_empty=True)
    write_batches(batches, output, options.languages, format, [path for source in sources for path in source.paths])
    return report
