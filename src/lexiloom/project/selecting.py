"""Which candidates an export holds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import Entry, Status, Term
from lexiloom.formats.writers.registry import FORMATS
from lexiloom.terms.trust import TRUSTED, Standard, enforceable


@dataclass
class CandidateFilter:
    """What was decided always stays. Formats that tools enforce get only the trusted candidates, unless `all` is set.

    `min_confidence` and `min_count` take the place of what a trusted one needs, or else narrow the others.
    """

    format: str
    all: bool = False
    min_confidence: float | None = None
    min_count: int | None = None
    _counts: Counter[bool] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        if not 0 <= (self.min_confidence or 0) <= 1:
            raise LexiloomError(f"a confidence of {self.min_confidence:g} is no probability: give one from 0 to 1")

    @property
    def only_trusted(self) -> bool:
        return FORMATS[self.format].enforced and not self.all

    def among(self, entries: Iterable[Entry], languages: Sequence[str]) -> Iterator[Entry]:
        return filter(None, (self.kept(entry, languages) for entry in entries))

    def kept(self, entry: Entry, languages: Sequence[str]) -> Entry | None:
        """Return what the export holds of an entry."""
        if self.only_trusted:
            return enforceable(entry, languages, self._standard, keeps_remarks=not FORMATS[self.format].bilingual)
        return self._narrowed(entry, languages) if self.min_confidence or self.min_count else entry

    @cached_property
    def _standard(self) -> Standard:
        confidence = TRUSTED.confidence if self.min_confidence is None else self.min_confidence
        return TRUSTED._replace(confidence=confidence, occurrences=self.min_count or TRUSTED.occurrences)

    def counted(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Yield the entries that are written, noting them for `written` and `summary`."""
        for entry in entries:
            _, *translations = entry.terms.values()
            firsts = [terms[0] for terms in translations if terms] or [entry.head]
            self._counts[all(term.status is not Status.CANDIDATE for term in firsts)] += 1
            yield entry

    @property
    def written(self) -> int:
        return self._counts.total()

    def summary(self) -> str:
        return f"{self._counts[True]:,} accepted, and {self._counts[False]:,} trusted but not reviewed"

    def _narrowed(self, entry: Entry, languages: Sequence[str]) -> Entry | None:
        def stays(term: Term) -> bool:
            is_likely = term.confidence >= (self.min_confidence or 0) and term.count >= (self.min_count or 0)
            return is_likely or term.status is not Status.CANDIDATE

        source, *targets = languages
        terms = {code: kept for code in targets if (kept := list(filter(stays, entry.terms.get(code, ()))))}
        if terms or entry.head.status is not Status.CANDIDATE or (not targets and stays(entry.head)):
            return replace(entry, terms={source: entry.terms[source], **terms})
        return None
