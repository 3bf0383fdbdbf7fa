"""What a build would read in a folder, found by reading it as the build does."""

import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import hash_file
from lexiloom.core.progress import track
from lexiloom.formats import report as reasons
from lexiloom.formats.columns import cells_of
from lexiloom.formats.inputs import ReadOptions, Report, Source, find_sources, read_paragraphs
from lexiloom.formats.readers.registry import DOCUMENTS, KEYED
from lexiloom.formats.segments import Document
from lexiloom.formats.sources import SourceKind
from lexiloom.formats.tables import WORKBOOK_SUFFIXES
from lexiloom.formats.unpacking import plain_suffix, size_of
from lexiloom.lang.codes import DEFAULT_SOURCE
from lexiloom.project.browsing.intake.arranging import Arrangement, Choices, arrange
from lexiloom.project.browsing.intake.guessing import guess_language, guess_originals
from lexiloom.project.manifest import Hashes
from lexiloom.project.parts import Contents
from lexiloom.text.extras import require_analyser

MOST_SEGMENTS = 500_000
"""Of one source. Counting further would take longer than a person waits."""
_MOST_LOOSE, _SAMPLES, _QUOTED = 300, 3, 240
_READABLE = range(30, 140)  # characters of a good sample
_PLAIN_FORMATS = ("lines", "txt", "table", "html", "markdown", "subtitles", "po", "tmx", *KEYED)
_TEXT_SUFFIXES = {
    *(suffix for table in (DOCUMENTS, KEYED) for known in table.values() for suffix in known.suffixes),
    *("", ".src", ".source", ".tgt", ".trg", ".target"),
}


class ReadingNote(NamedTuple):
    """Something that reading left out or put right."""

    reason: str
    cases: int
    places: list[str]
    is_loss: bool


@dataclass
class FoundSource:
    """A file, or the files that are read together."""

    names: list[str]
    named: list[str]
    """The language that each name gives, if any."""
    format: str
    is_text: bool
    """It has no encoding of its own, or may name a false one."""
    segments: int = 0
    paragraphs: int = 0
    """Of documents, whose sentences are aligned only by the build."""
    is_cut: bool = False
    """It has more than was counted."""
    coverage: Counter[str] = field(default_factory=Counter)
    tags: list[str] = field(default_factory=list)
    """The languages as the files name them, with their regions."""
    samples: list[dict[str, str]] = field(default_factory=list)
    notes: list[ReadingNote] = field(default_factory=list)
    problem: str = ""
    is_held: bool = False
    """The project has these very bytes."""


class LooseFile(NamedTuple):
    """A file in one language that nothing was paired with. Its language and its original are proposals."""

    name: str
    opening: str
    language: str
    original: str = ""
    problem: str = ""


class FoundLanguage(NamedTuple):
    tag: str
    amount: int
    """Segments and paragraphs."""
    problem: str


class Survey(NamedTuple):
    found: list[FoundSource]
    loose: list[LooseFile]
    passed_over: list[str]
    """Names, each with the reason."""
    languages: list[FoundLanguage]


@dataclass
class _Listing(Report):
    """Keeps every file that is passed over, where a report keeps ten."""

    every: list[tuple[str, object, str]] = field(default_factory=list)

    def add(self, reason: str, file: object = "", line: int = 0, detail: str = "") -> None:
        super().add(reason, file, line, detail)
        self.every.append((reason, file, detail))


class Surveyor:
    """Looks through one folder again after each choice, and reads only the files that the choice is about."""

    def __init__(self, folder: Path, held: Sequence[Hashes] = ()) -> None:
        self._folder, self._held = folder, Contents(held) if held else None
        self._known: dict[str, FoundSource] = {}
        self._texts: dict[tuple[str, str], list[str]] = {}

    def survey(self, choices: Choices, scratch: Path) -> Survey:
        """`scratch` is made and removed again. On the folder's disk, nothing needs copying."""
        try:
            return self._survey(choices, arrange(self._folder, choices, scratch, MOST_SEGMENTS + 1))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _survey(self, choices: Choices, laid: Arrangement) -> Survey:
        options = ReadOptions(choices.languages or None, laid.encoding, choices.as_documents, keeps_untranslated=True)
        listing, sources = _Listing(), []
        try:
            sources = find_sources([laid.folder], options, listing)
        except LexiloomError as error:
            if laid.names and not listing.every:
                raise LexiloomError(laid.reworded(str(error))) from None
        loose, passed_over = dict[Path, str](), list[str]()
        for first, *others in (source.files for source in sources if source.kind is SourceKind.DOCUMENTS):
            if not others and not options.only_language:
                loose[first.path] = first.language
        for reason, file, detail in listing.every:
            if isinstance(file, Path) and _may_be_paired(file, reason, laid) and len(loose) < _MOST_LOOSE:
                loose[file] = ""
            elif reason == reasons.UNREADABLE:
                passed_over.append(laid.reworded(detail))
            elif isinstance(file, Path) and reason != reasons.ASSUMED_LANGUAGE:
                passed_over.append(f"{laid.name_of(file)}: {detail or reason.partition(', ')[2]}")
        sources = [source for source in sources if source.files[0].path not in loose]
        found = [self._found(source, choices, laid) for source in track(sources, "Reading", len(sources))]
        return Survey(found, self._loose(loose, choices, laid), passed_over, _languages(found))

    def _found(self, source: Source, choices: Choices, laid: Arrangement) -> FoundSource:
        names = [laid.name_of(file.path) for file in source.files]
        key = repr([(name, choices.of(name)) for name in names] + [replace(choices, files={})])
        if key not in self._known:
            format = source.files[0].format
            is_text = format in _PLAIN_FORMATS and plain_suffix(Path(names[0])) not in WORKBOOK_SUFFIXES
            found = FoundSource(names, [file.language for file in source.files], format, is_text)
            report = Report()
            try:
                _count(replace(source, is_only=True), report, found)
            except LexiloomError as error:
                found.problem = laid.reworded(str(error))
            found.tags = report.languages
            if len(names) > 1:  # the order of files is that of the alphabet, and says nothing of the source
                originals = (choices.of(choices.of(name).original).language for name in names)
                first = next(filter(None, [*originals, *choices.languages]), DEFAULT_SOURCE)
                found.coverage = Counter(dict(sorted(found.coverage.items(), key=lambda item: item[0] != first)))
            found.notes = [note._replace(places=list(map(laid.reworded, note.places))) for note in notes_of(report)]
            if self._held and not choices.languages:
                found.is_held = {str(path): hash_file(path) for path in source.paths} in self._held
            self._known[key] = found
        return self._known[key]

    def _loose(self, paths: dict[Path, str], choices: Choices, laid: Arrangement) -> list[LooseFile]:
        found, texts = [], {}
        for path, named in track(paths.items(), "Reading documents", len(paths)):
            choice = choices.of(name := laid.name_of(path))
            try:
                if (name, choice.encoding) not in self._texts:
                    encoding = f"{path}={choice.encoding}" if choice.encoding else None
                    self._texts[name, choice.encoding] = read_paragraphs(path, encoding)[:2000]
            except (LexiloomError, OSError) as error:
                found.append(LooseFile(name, "", "", problem=laid.reworded(reasons.describe(error))))
                continue
            texts[name] = " ".join(self._texts[name, choice.encoding])
            language = choice.language or named or guess_language(texts[name])
            found.append(LooseFile(name, texts[name][:_QUOTED], language))
        originals = guess_originals(texts, {each.name: each.language for each in found})
        return [each._replace(original=originals.get(each.name, "")) for each in found]


def notes_of(report: Report) -> list[ReadingNote]:
    """Return what was left out or put right, losses first."""
    notes = (ReadingNote(why, n, report.places[why], why in reasons.LOSSES) for why, n in report.counts.items())
    return sorted(notes, key=lambda note: not note.is_loss)


def _may_be_paired(path: Path, reason: str, laid: Arrangement) -> bool:
    """Notes and settings abound in a folder, so they are offered only if they were dropped by themselves."""
    if reason == reasons.UNPAIRED:
        return True
    is_close = laid.name_of(path).count("/") <= (reason == reasons.UNKNOWN_FORMAT)
    is_unread = reason in (reasons.UNKNOWN_FORMAT, reasons.NO_TRANSLATIONS)
    return is_unread and is_close and plain_suffix(path) in _TEXT_SUFFIXES and size_of(path) > 0


def _count(source: Source, report: Report, found: FoundSource) -> None:
    for item in track(source.read(report), f"Reading {found.names[0]}"):
        if isinstance(item, Document):
            found.paragraphs += len(next(iter(item.paragraphs.values())))
            found.coverage.update({language: len(texts) for language, texts in item.paragraphs.items()})
            openings = {language: " ".join(texts[:20]) for language, texts in item.paragraphs.items()}
            found.samples = found.samples or [_quoted(openings.items())]
            continue
        found.segments += len(item)
        found.coverage.update({code: sum(map(bool, cells_of(column))) for code, column in item.texts.items()})
        if not found.samples:
            rows = [segment.texts for segment in islice(item, 200)]
            rows.sort(key=lambda row: (-len(row), len(next(iter(row.values()))) not in _READABLE))
            found.samples = [_quoted(row.items()) for row in rows[:_SAMPLES]]
        if found.segments > MOST_SEGMENTS:
            found.is_cut = True
            return


def _quoted(texts: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {language: text[:_QUOTED] + "…" * (len(text) > _QUOTED) for language, text in texts}


def _languages(found: Sequence[FoundSource]) -> list[FoundLanguage]:
    amounts = sum((each.coverage for each in found if not each.problem and not each.is_held), Counter[str]())
    return [FoundLanguage(tag, amount, _lacks(tag)) for tag, amount in amounts.items()]


def _lacks(language: str) -> str:
    try:
        require_analyser(language)
    except LexiloomError as error:
        return str(error)
    return ""
