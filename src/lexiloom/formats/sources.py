"""A source is one file, or the files that are read together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import plain_suffix
from lexiloom.formats.readers import catalogues, lines
from lexiloom.formats.readers.reading import Reading, ReadOptions, read_each
from lexiloom.formats.readers.registry import CATALOGUES, DOCUMENTS, MULTILINGUAL
from lexiloom.formats.report import Report
from lexiloom.formats.segments import Document, Segment


class Kind(StrEnum):
    MULTILINGUAL = "multilingual"
    CATALOGUES = "catalogues"
    DOCUMENTS = "documents"
    LINES = "lines"
    LINES_OR_DOCUMENTS = "lines or documents"
    """Names such as `corpus.en.txt` are used for both, so the content decides."""


class File(NamedTuple):
    path: Path
    format: str
    language: str = ""
    """The language that the path names, if it matters to the format."""


@dataclass(frozen=True)
class Source:
    kind: Kind
    files: tuple[File, ...]
    options: ReadOptions
    is_only: bool = False
    """The only source of a run is an error if it cannot be read. One of many is reported."""

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(file.path for file in self.files)

    def read(self, report: Report) -> Iterator[Segment | Document]:
        report.files += len(self.files)
        try:
            yield from self._read([Reading(file.path, self.options, report, file.language) for file in self.files])
        except (LexiloomError, OSError) as error:
            if self.is_only:
                raise LexiloomError(reasons.describe(error)) from None
            report.add(reasons.UNREADABLE, detail=reasons.describe(error))

    def _read(self, readings: Sequence[Reading]) -> Iterator[Segment | Document]:
        formats = {file.path: file.format for file in self.files}
        first = readings[0]
        if self.kind == Kind.MULTILINGUAL:
            return MULTILINGUAL[formats[first.path]].read(first)
        if self.kind == Kind.CATALOGUES:
            return catalogues.join(readings, lambda reading: CATALOGUES[formats[reading.path]].read(reading))

        readings = [readings[position] for _, position in first.plan(tuple(file.language for file in self.files))]
        if len(readings) < 2:
            first.skip(reasons.UNTRANSLATED)
            return iter(())
        if self.kind == Kind.LINES:
            return lines.read(readings)
        if self.kind == Kind.LINES_OR_DOCUMENTS:
            counts = lines.unequal_counts(readings)
            if not counts and lines.look_aligned(readings):
                return lines.pair_lines(readings)
            first.report.add(reasons.AS_DOCUMENTS, detail=counts or first.file)
        versions = read_each(readings, lambda reading: read_paragraphs(reading.path, reading.encoding), needed=2)
        document = readings[0].document({reading.named_language: text for reading, text in versions.items()})
        return iter([document] if document else [])


def read_paragraphs(path: StrPath, encoding: str | None = None) -> list[str]:
    """Return the paragraphs of an HTML, DOCX or plain text file, each NFC and on one line."""
    suffix = plain_suffix(Path(path))
    reader = next((reader for reader in DOCUMENTS.values() if suffix in reader.suffixes), DOCUMENTS["txt"])
    return reader.read(Path(path), encoding)
