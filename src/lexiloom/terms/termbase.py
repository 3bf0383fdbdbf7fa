"""The extracted termbase. It needs NumPy alone, so that it opens at once."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Floats, Hashes, Offsets, load_array, save_array
from lexiloom.core.ragged import Groups
from lexiloom.corpus.memory import Memory
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.formats.entries import NOTHING_FOUND, Entry, Example, Found, Quote, Term
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.roles import Role
from lexiloom.terms.flags import FITS

EVIDENCE = np.dtype(
    [
        ("group", "i4"),
        ("segment", "i4"),
        ("start", "u2"),
        ("target_start", "u2"),
        ("length", "u2"),
        ("target_length", "u1"),
        ("flags", "u1"),
    ],
)
"""One occurrence of a term and its translation, in tokens from the start of the segment, with the term's flags."""
FOUND_BY_ROLE: dict[int, Found] = {
    Role.ADJECTIVE: Found(part_of_speech="adjective"),
    Role.PARTICIPLE: Found(part_of_speech="adjective"),
    Role.VERB: Found(part_of_speech="verb"),
    Role.ADVERB: Found(part_of_speech="adverb"),
}
"""Nearly every term is a noun, so that goes without saying."""
_ARRAYS = "offsets", "keys", "confidences", "shares"
_EXAMPLES_COMPARED = 200
IDEAL_EXAMPLE = 90  # bytes: long enough to show the sense, short enough to take in


class Translations(NamedTuple):
    """Term t has the translations `offsets[t] : offsets[t + 1]`, best first. The other fields go by translation."""

    offsets: Offsets
    forms: list[str]
    keys: Hashes
    confidences: Floats
    """The probability that the translation and its form are right."""
    evidence: Groups
    shares: Floats
    """Its share of the term's weighted votes."""

    @classmethod
    def load(cls, folder: Path) -> "Translations":
        arrays = {name: load_array(folder / f"{name}.npy") for name in _ARRAYS}
        return cls(forms=Strings.load(folder / "forms").to_list(), evidence=Groups.load(folder / "evidence"), **arrays)

    def save(self, folder: Path) -> None:
        """Write all but the evidence, which is in the folder from the start."""
        Strings.of(self.forms, folder / "forms")
        for name in _ARRAYS:
            save_array(folder / f"{name}.npy", getattr(self, name))

    def terms(self, term: int) -> list[Term]:
        first, stop = self.offsets[term : term + 2].tolist()
        bounds = self.evidence.offsets[first : stop + 1].tolist()
        confidences = self.confidences[first:stop].tolist()
        return [Term(self.forms[first + i], bounds[i + 1] - bounds[i], confidences[i]) for i in range(stop - first)]


@dataclass(frozen=True)
class Termbase:
    """Entries in rank order, headed by terms of `languages[0]`."""

    languages: list[str]
    terms: list[str]
    keys: Hashes
    scores: Floats
    counts: Offsets
    rows: Offsets
    """Each entry's place in `translations`, `roles` and `spans`."""
    translations: dict[str, Translations]
    memory: Memory
    text: Callable[[str], Text]
    roles: Bytes
    spans: Groups
    """The `SPAN`s of each term in the first language: of a frequent one, a sample."""
    name_kinds: Bytes
    """A `NameKind` for each of `roles`."""
    has_forms: bool = False

    @classmethod
    def load(cls, folder: Path, languages: list[str], memory: Memory, text: Callable[[str], Text]) -> "Termbase":
        keys, scores, counts, rows, roles, name_kinds = (
            load_array(folder / f"{name}.npy") for name in ("keys", "scores", "counts", "rows", "roles", "name_kinds")
        )
        translations = {language: Translations.load(folder / language) for language in languages[1:]}
        terms, spans = Strings.load(folder / "terms").to_list(), Groups.load(folder / "occurrences")
        return cls(languages, terms, keys, scores, counts, rows, translations, memory, text, roles, spans, name_kinds)

    def __len__(self) -> int:
        return len(self.terms)

    def only(self, languages: list[str]) -> "Termbase":
        """Keep some of the other languages. Leave out the entries that only the rest translate."""
        narrowed = replace(self, languages=languages, translations={c: self.translations[c] for c in languages[1:]})
        if len(narrowed.translations) in (0, len(self.translations)):
            return narrowed
        kept = np.flatnonzero(narrowed.are_translated | ~self.are_translated)
        columns = {name: getattr(self, name)[kept] for name in ("keys", "scores", "counts", "rows")}
        return replace(narrowed, terms=[self.terms[i] for i in kept.tolist()], **columns)

    def with_forms(self) -> "Termbase":
        """Return a termbase whose heads have their `forms`, which takes a moment."""
        return replace(self, has_forms=True)

    @cached_property
    def are_translated(self) -> Bools:
        marks = np.zeros(len(self), np.bool_)
        for found in self.translations.values():
            marks |= np.diff(found.offsets)[self.rows] > 0
        return marks

    def find(self, term: str) -> int | None:
        """Return the index of the entry that a term heads, whatever its case, spaces and hyphens."""
        return self._indices.get(spelling_key(term))

    def find_translation(self, term: str) -> int | None:
        """Return the index of the entry that is most often translated by a term of another language."""
        key, best = spelling_key(term), (0, 0)
        for found in self.translations.values():
            for translation in (i for i, form in enumerate(found.forms) if spelling_key(form) == key):
                row = np.searchsorted(found.offsets, translation, "right") - 1
                for index in np.flatnonzero(self.rows == row).tolist():
                    best = max(best, (int(found.evidence.sizes[translation]), -index))
        return -best[1] if best[0] else None

    def entry(self, index: int, examples: int = 0) -> Entry:
        """Return an entry, with up to `examples` segments for each translation, or for the head if it has none."""
        row = int(self.rows[index])
        head = self._head(self.terms[index], int(self.counts[index]), row, int(self.roles[row]))
        if examples and not self.are_translated[index]:
            head = replace(head, examples=self.occurrences(index, examples))
        terms = {self.languages[0]: [head]}
        for language, translations in self.translations.items():
            found = translations.terms(row)
            if examples:
                quoted = (self.examples(language, translations.offsets[row] + i, examples) for i in range(len(found)))
                found = [Term(t.text, t.count, t.confidence, examples=e) for t, e in zip(found, quoted, strict=True)]
            if found:
                terms[language] = found
        return Entry(terms, float(self.scores[index]))

    def entries(self, ranks: slice = slice(None)) -> Iterator[Entry]:
        columns = [
            (language, t.offsets.tolist(), t.forms, t.evidence.sizes.tolist(), t.confidences.tolist())
            for language, t in self.translations.items()
        ]
        figures = (column[ranks].tolist() for column in (self.counts, self.scores, self.rows, self.roles[self.rows]))
        for head, count, score, row, role in zip(self.terms[ranks], *figures, strict=True):
            terms = {self.languages[0]: [self._head(head, count, row, role)]}
            for language, offsets, forms, counts, confidences in columns:
                if span := range(offsets[row], offsets[row + 1]):
                    terms[language] = [Term(forms[i], counts[i], confidences[i]) for i in span]
            yield Entry(terms, score)

    def examples(self, language: str, translation: int, most: int) -> list[Example]:
        """Quote segments that show one of `translations[language]`."""
        source, target = self.text(self.languages[0]), self.text(language)
        return quote_evidence(self.translations[language].evidence, translation, most, source, target, self.memory)

    def occurrences(self, index: int, most: int) -> list[Example]:
        """Quote segments that have an entry's head, without their translations."""
        return quote_spans(self._spans_of(int(self.rows[index])), most, self._source, self.memory)

    def _head(self, text: str, count: int, row: int, role: int) -> Term:
        head = Term(text, count, found=FOUND_BY_ROLE.get(role, NOTHING_FOUND))
        return replace(head, forms=written_forms(self._spans_of(row), self._source)) if self.has_forms else head

    def _spans_of(self, row: int) -> Array:
        return self.spans.records[self.spans.offsets[row] : self.spans.offsets[row + 1]]

    @cached_property
    def _source(self) -> Text:
        return self.text(self.languages[0])

    @cached_property
    def _indices(self) -> dict[str, int]:
        return dict(zip(map(spelling_key, reversed(self.terms)), reversed(range(len(self))), strict=True))


def quote_evidence(
    evidence: Groups, group: int, most: int, source: Text, target: Text, memory: Memory
) -> list[Example]:
    """Quote the most readable segments of one group of `EVIDENCE`."""
    best = _most_readable(evidence.records[evidence.offsets[group] : evidence.offsets[group + 1]], most, source)
    return [
        Example(_quote(source, segment, start, length), _quote(target, segment, at, size), *memory.origin(segment))
        for _, segment, start, at, length, size, _ in best.tolist()
    ]


def quote_spans(spans: Array, most: int, text: Text, memory: Memory) -> list[Example]:
    """Quote the most readable segments of some `SPAN`s. Those in which a noun is tagged as one come first."""
    fits = spans["flags"] & FITS > 0
    best = _most_readable(spans[fits] if np.count_nonzero(fits) >= most else spans, most, text)
    return [
        Example(_quote(text, segment, start, length), Quote("", 0, 0), *memory.origin(segment))
        for _, segment, start, length, _ in best.tolist()
    ]


def written_forms(spans: Array, text: Text) -> list[str]:
    """Return the ways in which some `SPAN`s are written, commonest first. Of those that differ in case, one is kept."""
    firsts = text.offsets[spans["segment"]] + spans["start"]
    places = (column.tolist() for column in (text.starts[firsts], text.ends[firsts + spans["length"] - 1]))
    return commonest_forms(text.segments[s][a:b] for s, a, b in zip(spans["segment"].tolist(), *places, strict=True))


def commonest_forms(written: Iterable[str]) -> list[str]:
    forms: dict[str, str] = {}
    for form, _ in Counter(written).most_common():
        forms.setdefault(form.casefold(), form)
    return list(forms.values())


def _most_readable(records: Array, most: int, source: Text) -> Array:
    records = records[:: len(records) // _EXAMPLES_COMPARED + 1]
    records = records[np.unique(records["segment"], return_index=True)[1]]
    sizes = source.segments.offsets[records["segment"] + 1] - source.segments.offsets[records["segment"]]
    best: Array = records[np.argsort(np.abs(np.log(sizes / IDEAL_EXAMPLE)), kind="stable")[:most]]
    return best


def _quote(text: Text, segment: int, start: int, length: int) -> Quote:
    first = text.offsets[segment] + start
    return Quote(text.segments[segment], int(text.starts[first]), int(text.ends[first + length - 1]))
