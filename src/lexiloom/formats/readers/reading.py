"""What every reader shares: the user's options, and turning the texts of a unit into a segment."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import check_encoding, clean
from lexiloom.formats.report import Report
from lexiloom.formats.segments import Document, Segment
from lexiloom.text.languages import answering, base_language, normalise, require, without_region

Result = TypeVar("Result")
HERE = Path()
Plan = list[tuple[str, int]]
"""The final code and the position of each text to keep. Where a code comes twice, the first text that is there wins."""


@dataclass(frozen=True)
class ReadOptions:
    languages: Sequence[str] | None = None
    """The languages to keep, in any spelling. They become a tuple of tags, which are the keys of the segments."""
    encoding: str | None = None
    as_documents: bool = False
    """Align the sentences of line-aligned files, instead of trusting their lines."""
    any_script: Sequence[str] = ()
    """Those of `languages` that take text in any script. `find_sources` works out this and the rest from all files."""
    catalogue_source: str = "en"
    """The source language of catalogues that do not state it."""
    catalogue_languages: Sequence[str] = ()
    """Those of `languages` that a catalogue's path names. One that names none is not taken to be in them."""

    def __post_init__(self) -> None:
        tags = tuple(map(require, self.languages or ()))
        if tags and len(set(tags)) < max(len(tags), 2):
            raise LexiloomError(
                f"-l {','.join(self.languages or ())}: name two or more different languages, as in -l en,de"
            )
        object.__setattr__(self, "languages", tags or None)
        object.__setattr__(self, "any_script", tuple(self.any_script))
        object.__setattr__(self, "catalogue_languages", tuple(self.catalogue_languages))
        object.__setattr__(self, "encoding", self.encoding and check_encoding(self.encoding))


class Reading:
    """One file being read. Readers hand it texts and languages as the file has them."""

    def __init__(
        self, path: Path, options: ReadOptions, report: Report, named_language: str = "", folder: Path = HERE
    ) -> None:
        self.path, self.file, self.report = folder / path, str(path), report
        self.encoding, self.wanted = options.encoding, options.languages or ()
        self.options = options
        self.named_language = named_language
        """The language that the path names."""
        self.source_language = ""
        """Set before the first segment, if the file says."""
        self._plans: dict[tuple[str, ...], Plan] = {}
        self._kept: set[str] = set()

    def skip(self, reason: str, line: int = 0, detail: str = "") -> None:
        self.report.add(reason, self.file, line, detail)

    def broken(self, line: int, cause: str) -> None:
        self.skip(reasons.BROKEN, line, cause)

    def segment(self, languages: tuple[str, ...], texts: Sequence[str], line: int, label: str = "") -> Segment | None:
        """Return the segment of `texts`, one for each of `languages`, or count why there is none."""
        kept: dict[str, str] = {}
        for key, position in self._plans.get(languages) or self.plan(languages):
            text = texts[position]
            if text and key not in kept and (text := clean(text)):
                if len(text) > limits.SEGMENT_CHARACTERS:
                    self.skip(reasons.TOO_LONG, line, f"{len(text):,} characters of {limits.SEGMENT_CHARACTERS:,}")
                    return None
                kept[key] = text
        if len(kept) < 2:
            self._skip_single(languages, texts, line)
            return None
        self.report.segments += 1
        if not self._kept.issuperset(kept):
            self._keep(kept)
        return Segment(kept, self.file, line, label)

    def document(
        self, paragraphs: Mapping[str, Sequence[str]], line: int = 0, label: str = "", is_claim: bool = False
    ) -> Document | None:
        """Return the document of clean `paragraphs` by language, or count why there is none."""
        versions = list(paragraphs.values())
        kept: dict[str, Sequence[str]] = {}
        for key, position in self.plan(tuple(paragraphs)):
            if versions[position]:
                kept.setdefault(key, versions[position])
        if len(kept) < 2:
            self.skip(reasons.UNTRANSLATED, line)
            return None
        self.report.documents += 1
        self._keep(kept)
        return Document(kept, self.file, line, label, is_claim)

    def plan(self, languages: tuple[str, ...]) -> Plan:
        """Work out which texts to keep under which code. Files repeat a few combinations, so it is remembered."""
        if languages not in self._plans:
            if len(self._plans) > 10_000:
                self._plans.clear()
            tags = {position: tag for position, name in enumerate(languages) if (tag := normalise(name))}
            self.report.languages += [tag for tag in dict.fromkeys(tags.values()) if tag not in self.report.languages]
            source = normalise(self.source_language)
            keys = {position: key for position, tag in tags.items() if (key := self.key(tag))}
            order = self.wanted or [without_region(source) if source else "", *keys.values()]
            plan = [(key, position) for position, key in keys.items()]
            plan.sort(key=lambda step: (order.index(step[0]), tags[step[1]] not in (step[0], source)))
            self._plans[languages] = plan
        return self._plans[languages]

    def key(self, tag: str) -> str | None:
        """Return the final code of a language, or None if it is not wanted."""
        if not self.wanted:
            return without_region(tag)
        base = base_language(tag)
        return answering(tag, self.wanted) or (base if base in self.options.any_script else None)

    def other_wanted(self, tags: Iterable[str]) -> list[str]:
        """Return the wanted languages that none of `tags` answers to."""
        taken = {self.key(tag) for tag in tags if tag}
        return [tag for tag in self.wanted if tag not in taken]

    def _keep(self, texts: Mapping[str, object]) -> None:
        self._kept.update(texts)
        self.report.kept_languages += [key for key in texts if key not in self.report.kept_languages]

    def _skip_single(self, languages: tuple[str, ...], texts: Sequence[str], line: int) -> None:
        filled = [name for name, text in zip(languages, texts, strict=False) if name and text.strip()]
        if len(filled) > 1 and not self.wanted:
            if unknown := [name for name in filled if not normalise(name)]:
                return self.broken(line, f"{unknown[0][:40]!r} is not a language code")
            if len(set(map(normalise, filled))) > 1:
                return self.skip(reasons.ONE_VARIANT, line, ",".join(filled))
        return self.skip(reasons.UNTRANSLATED, line)


def read_each(readings: Sequence[Reading], read: Callable[[Reading], Result], needed: int) -> dict[Reading, Result]:
    """Read the files of a group. Those that fail are reported, unless fewer than `needed` are left."""
    results, errors = {}, []
    for reading in readings:
        try:
            results[reading] = read(reading)
        except (LexiloomError, OSError) as error:
            errors.append(error)
    if errors and len(results) < needed:
        raise errors[0]
    for failure in errors:
        readings[0].report.add(reasons.UNREADABLE, detail=reasons.describe(failure))
    return results
