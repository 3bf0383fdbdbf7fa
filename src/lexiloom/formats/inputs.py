"""From the files and folders that a user names to segments and documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.decoding import plain_suffix
from lexiloom.formats.readers.reading import Reading, ReadOptions
from lexiloom.formats.readers.registry import FORMATS
from lexiloom.formats.report import Report
from lexiloom.formats.segments import Document, Segment
from lexiloom.text.languages import missing_language

__all__ = ["ReadOptions", "Report", "Source", "check_found", "find_sources"]


@dataclass(frozen=True)
class Source:
    """One file, or the files that are read together."""

    format: str
    paths: tuple[Path, ...]
    options: ReadOptions

    def read(self, report: Report) -> Iterator[Segment | Document]:
        report.files += len(self.paths)
        return FORMATS[self.format].read(Reading(self.paths[0], self.options, report))


def find_sources(inputs: Iterable[StrPath], options: ReadOptions, report: Report) -> list[Source]:
    """Return what there is to read in files and folders, in a fixed order."""
    sources = []
    for path in map(Path, inputs):
        names = [name for name, kind in FORMATS.items() if plain_suffix(path) in kind.suffixes]
        if not names:
            raise LexiloomError(f"{path} is in no known format")
        sources.append(Source(names[0], (path,), options))
    return sources


def check_found(options: ReadOptions, report: Report) -> None:
    """Call when all sources are read. Refuses a language that none had."""
    for language in options.languages or ():
        if language not in report.kept_languages:
            raise missing_language(language, report.languages)
