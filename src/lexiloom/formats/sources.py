"""A source is one file, or the files that are read together."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import Batch
from lexiloom.formats.readers import catalogues, lines
from lexiloom.formats.readers.keyed import joining
from lexiloom.formats.readers.options import ReadOptions
from lexiloom.formats.readers.reading import Reading, read_each
from lexiloom.formats.readers.registry import CATALOGUES, DOCUMENTS, KEYED, MULTILINGUAL, DocumentReader, InputFormat
from lexiloom.formats.report import Report
from lexiloom.formats.segments import Document
from lexiloom.formats.unpacking import on_disk, plain_suffix
from lexiloom.lang.codes import SEVERAL_SCRIPTS, answering, base_language, without_region

_PEEK_SEGMENTS = 1000


class SourceKind(StrEnum):
    MULTILINGUAL = "multilingual"
    CATALOGUES = "catalogues"
    KEYED = "keyed"
    DOCUMENTS = "documents"
    LINES = "lines"
    LINES_OR_DOCUMENTS = "lines or documents"
    """Names such as `corpus.en.txt` are used for both, so the content decides."""


class File(NamedTuple):
    path: Path
    format: str
    language: str = ""
    """The language that the path names, if it matters to the format."""

    def reading(self, options: ReadOptions, report: Report) -> Reading:
        return Reading(self.path, options, report, self.language)


@dataclass(frozen=True)
class Source:
    kind: SourceKind
    files: tuple[File, ...]
    options: ReadOptions
    is_only: bool = False
    """The only source of a run is an error if it cannot be read. One of many is reported."""
    is_named: bool = False
    """The user named its files, rather than a folder."""

    @property
    def paths(self) -> tuple[Path, ...]:
        """The files on disk that it is read from, which may be archives."""
        return tuple(dict.fromkeys(on_disk(file.path) for file in self.files))

    def read(self, report: Report) -> Iterator[Batch | Document]:
        report.files += len(self.files)
        try:
            yield from self._read([file.reading(self.options, report) for file in self.files])
        except (LexiloomError, OSError) as error:
            if self.is_only:
                raise LexiloomError(reasons.describe(error)) from None
            report.add(reasons.UNREADABLE, detail=reasons.describe(error))

    def _read(self, readings: Sequence[Reading]) -> Iterator[Batch | Document]:
        first = readings[0]
        if self.kind == SourceKind.MULTILINGUAL:
            return MULTILINGUAL[self.files[0].format].read(first)
        if self.kind == SourceKind.CATALOGUES:
            return catalogues.join(readings, _catalogue_reader(self.files))
        if self.kind == SourceKind.KEYED:
            return joining.join(readings, KEYED[self.files[0].format].read, self.is_named)

        readings = [readings[position] for _, position in first.plan(tuple(file.language for file in self.files))]
        if len(readings) == 1 and self.options.keeps_untranslated:
            return _read_documents(readings)
        if len(readings) < 2:
            first.skip(reasons.UNTRANSLATED)
            return iter(())
        if self.kind == SourceKind.LINES:
            return lines.read(readings)
        if self.kind == SourceKind.LINES_OR_DOCUMENTS:
            counts = lines.unequal_counts(readings)
            if not counts and lines.look_aligned(readings):
                return lines.pair_lines(readings)
            first.report.add(reasons.AS_DOCUMENTS, detail=counts or first.file)
        return _read_documents(readings)


def _read_documents(readings: Sequence[Reading]) -> Iterator[Document]:
    """The readings are in the order of the languages. The first that has text is the one that segments cite."""
    versions = read_each(
        readings,
        lambda reading: _document_format(reading.path).read(reading.path, reading.encoding),
        min(2, len(readings)),
    )
    cited = next((reading for reading, paragraphs in versions.items() if paragraphs), readings[0])
    texts = {reading.named_language: [text for _, text in paragraphs] for reading, paragraphs in versions.items()}
    for document in cited.document(texts):
        yield document._replace(places=[place for place, _ in versions[cited]], unit=_document_format(cited.path).unit)


def settle_options(options: ReadOptions, sources: Sequence[Source], report: Report) -> ReadOptions:
    """Add to the options what depends on all the sources, so that each can then be read on its own."""
    files = [file for source in sources if source.kind == SourceKind.CATALOGUES for file in source.files]
    readings = [file.reading(options, Report()) for file in files]
    named = {answering(file.language, options.languages or ()) for file in files if file.language}
    options = replace(options, catalogue_languages=sorted(filter(None, named)))
    if files and (language := catalogues.unstated_source(readings, _catalogue_reader(files))):
        report.add(reasons.ASSUMED_SOURCE, detail=language)
        options = replace(options, catalogue_source=language)
    return replace(options, any_script=[tag for tag in options.languages or () if _has_one_other_script(tag, sources)])


def _catalogue_reader(files: Sequence[File]) -> Callable[[Reading], catalogues.MessageCatalogue]:
    formats = {str(file.path): file.format for file in files}
    return lambda reading: CATALOGUES[formats[reading.file]].read(reading)


def _has_one_other_script(tag: str, sources: Sequence[Source]) -> bool:
    """Tell whether plain `zh` or `sr` must mean the less usual script, since the input has no other."""
    if tag not in SEVERAL_SCRIPTS:
        return False
    seen = Report()
    for source in sources:
        enough = seen.segments + seen.documents + _PEEK_SEGMENTS
        for _ in source.read(seen):
            if seen.segments + seen.documents >= enough:
                break
        if any(answering(found, source.options.languages or ()) == tag for found in seen.languages):
            return False
    return len({without_region(found) for found in seen.languages if base_language(found) == tag}) == 1


def read_paragraphs(path: StrPath, encoding: str | None = None) -> list[str]:
    """Return the paragraphs of a document, each NFC and on one line. One of no known format is plain text."""
    return [text for _, text in _document_format(Path(path)).read(Path(path), encoding)]


def _document_format(path: Path) -> InputFormat[DocumentReader]:
    return next((format for format in DOCUMENTS.values() if plain_suffix(path) in format.suffixes), DOCUMENTS["txt"])
