"""What reading found, and what it left out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

_PLACES_KEPT = 10


class Slip(NamedTuple):
    """Lines of a file whose text in one language stood beside the wrong source, and was put back in step."""

    file: str
    language: str
    first: int
    last: int


@dataclass
class Report:
    """Counts, with the first few places for each reason to skip. It stays small however much is read."""

    files: int = 0
    segments: int = 0
    documents: int = 0
    languages: list[str] = field(default_factory=list)
    """Every language that the files name, with its region, whether or not it was wanted."""
    kept_languages: list[str] = field(default_factory=list)
    """The languages of the segments and documents that were kept."""
    counts: Counter[str] = field(default_factory=Counter)
    """How often each reason came up."""
    places: dict[str, list[str]] = field(default_factory=dict)
    slips: list[Slip] = field(default_factory=list)

    def add_slip(self, slip: Slip) -> None:
        self.slips.append(slip)
        self.add(SLIPPED, detail=f"{slip.file}, lines {slip.first}-{slip.last}, {slip.language}")

    def add(self, reason: str, file: object = "", line: int = 0, detail: str = "") -> None:
        """Count one case. `reason` is a fixed phrase, such as "Skipped, broken"; what varies goes in `detail`."""
        self.counts[reason] += 1
        places = self.places.setdefault(reason, [])
        if len(places) < _PLACES_KEPT:
            place = f"{file}, line {line}" if line else str(file)
            places.append(": ".join(filter(None, (place, detail))))

    def keep(self, languages: Iterable[str]) -> None:
        self.kept_languages = list(dict.fromkeys([*self.kept_languages, *languages]))

    def merge(self, other: Self) -> None:
        self.files += other.files
        self.slips += other.slips
        self.segments += other.segments
        self.documents += other.documents
        self.languages = list(dict.fromkeys(self.languages + other.languages))
        self.keep(other.kept_languages)
        self.counts.update(other.counts)
        for reason, places in other.places.items():
            self.places[reason] = (self.places.get(reason, []) + places)[:_PLACES_KEPT]

    def summary(self) -> list[str]:
        """Return the lines that tell a person what was skipped, why and where."""
        lines = []
        for reason, count in self.counts.items():
            places = self.places[reason][: 1 if reason in ROUTINE else None]
            if count == 1 or reason in ROUTINE:
                lines.append(f"{reason}: {count:,} ({'first at ' if count > 1 else ''}{places[0]})")
            else:
                more = [f"  and {count - len(places):,} more"] if count > len(places) else []
                lines += [f"{reason}: {count:,}", *(f"  {place}" for place in places), *more]
        return lines

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"counts": dict(self.counts)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        report = cls(**data)
        report.counts = Counter(report.counts)
        report.slips = [Slip(*slip) for slip in report.slips]
        return report


UNTRANSLATED = "Skipped, text in fewer than two of the languages"
USED_ALONE = "Used for finding terms, segment without a translation"
USED_UNPAIRED = "Used for finding terms only, file without a counterpart in another language"
OTHER_LANGUAGE = "Passed over, file in another language"
DRAFT = "Skipped, fuzzy, unfinished, rejected or obsolete"
NOT_FOR_TRANSLATION = "Skipped, marked as not to be translated"
ONE_VARIANT = "Skipped, only variants of one language (name both with -l to keep them apart)"
SECOND_VARIANT = "Left out, a second regional variant (name it with -l to read it instead, or as well)"
OTHER_VARIANT = "Skipped, translated only for another region than -l names"
TOO_LONG = "Skipped, segment too long"
BROKEN = "Skipped, broken"
UNREADABLE = "Skipped, file unreadable in whole or in part"
UNKNOWN_FORMAT = "Skipped, file of no known format"
NO_TRANSLATIONS = "Passed over, file with no sign of translations"
COPY = "Passed over, copy of other files (name it to read it)"
UNPAIRED = "Skipped, file without a counterpart in another language"
NO_LANGUAGES = "Skipped, sheet without language columns"
AS_DOCUMENTS = "Aligned as documents, since the lines do not match"
SLIPPED = "Stretches of lines that had slipped, and were put back in step"
ASSUMED_SOURCE = "Source language taken from -l"
ASSUMED_LANGUAGE = "Language taken from -l, file with none in its name"
LOSSES = {TOO_LONG, BROKEN, UNREADABLE, UNKNOWN_FORMAT, UNPAIRED, NO_LANGUAGES}
"""Reasons that mean that translations which the user gave may not have been read."""
ROUTINE = {
    *(UNTRANSLATED, DRAFT, NOT_FOR_TRANSLATION, ONE_VARIANT, SECOND_VARIANT, OTHER_VARIANT),
    *(UNKNOWN_FORMAT, NO_TRANSLATIONS, COPY, USED_ALONE, OTHER_LANGUAGE, ASSUMED_LANGUAGE),
}
"""Reasons that need no action, so that one place is enough."""
HARMLESS = {*ROUTINE, ASSUMED_SOURCE} - {ONE_VARIANT}
"""Reasons that leave nothing to mend."""


def describe(error: Exception) -> str:
    """Return one line that names the file and the cause."""
    return f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
