"""The extracted termbase. It needs NumPy alone, so that it opens at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Floats, Hashes, Offsets, load_array, save_array
from lexiloom.corpus.memory import Memory
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.formats.entries import Entry, Example, Quote, Term
from lexiloom.lang.folding import spelling_key
from lexiloom.terms.tables import Groups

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
_EXAMPLES_COMPARED = 200
_IDEAL_EXAMPLE = 90  # bytes: long enough to show the sense, short enough to take in


class Translations(NamedTuple):
    """Term t has the translations `offsets[t] : offsets[t + 1]`, best first. The other fields go by translation."""

    offsets: Offsets
    forms: list[str]
    keys: Hashes
    confidences: Floats
    evidence: Groups

    @classmethod
    def load(cls, folder: Path) -> "Translations":
        offsets, keys, confidences = (load_array(folder / f"{name}.npy") for name in ("offsets", "keys", "confidences"))
        return cls(
            offsets, Strings.load(folder / "forms").to_list(), keys, confidences, Groups.load(folder / "evidence")
        )

    def save(self, folder: Path) -> None:
        """Write all but the evidence, which is in the folder from the start."""
        Strings.of(self.forms, folder / "forms")
        for name in "offsets", "keys", "confidences":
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
    """Each entry's term in `translations`."""
    translations: dict[str, Translations]
    memory: Memory
    text: Callable[[str], Text]

    @classmethod
    def load(cls, folder: Path, languages: list[str], memory: Memory, text: Callable[[str], Text]) -> "Termbase":
        keys, scores, counts, rows = (
            load_array(folder / f"{name}.npy") for name in ("keys", "scores", "counts", "rows")
        )
        translations = {language: Translations.load(folder / language) for language in languages[1:]}
        terms = Strings.load(folder / "terms").to_list()
        return cls(languages, terms, keys, scores, counts, rows, translations, memory, text)

    def __len__(self) -> int:
        return len(self.terms)

    def only(self, languages: list[str]) -> "Termbase":
        """Keep some of the other languages, and the entries that have a translation in one of them."""
        translations = {language: self.translations[language] for language in languages[1:]}
        if len(translations) in (0, len(self.translations)):
            return replace(self, languages=languages, translations=translations)
        kept = np.flatnonzero(sum(np.diff(found.offsets)[self.rows] for found in translations.values()))
        columns = self.keys[kept], self.scores[kept], self.counts[kept], self.rows[kept]
        return Termbase(
            languages, [self.terms[i] for i in kept.tolist()], *columns, translations, self.memory, self.text
        )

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
        """Return an entry, with up to `examples` segments for each translation."""
        terms, row = {self.languages[0]: [Term(self.terms[index], int(self.counts[index]))]}, int(self.rows[index])
        for language, translations in self.translations.items():
            found = translations.terms(row)
            if examples:
                quoted = (self.examples(language, translations.offsets[row] + i, examples) for i in range(len(found)))
                found = [Term(t.text, t.count, t.confidence, examples=e) for t, e in zip(found, quoted, strict=True)]
            if found:
                terms[language] = found
        return Entry(terms, float(self.scores[index]))

    def entries(self) -> Iterator[Entry]:
        columns = [
            (language, t.offsets.tolist(), t.forms, t.evidence.sizes.tolist(), t.confidences.tolist())
            for language, t in self.translations.items()
        ]
        heads = zip(self.terms, self.counts.tolist(), self.scores.tolist(), self.rows.tolist(), strict=True)
        for head, count, score, row in heads:
            terms = {self.languages[0]: [Term(head, count)]}
            for language, offsets, forms, counts, confidences in columns:
                if span := range(offsets[row], offsets[row + 1]):
                    terms[language] = [Term(forms[i], counts[i], confidences[i]) for i in span]
            yield Entry(terms, score)

    def examples(self, language: str, translation: int, most: int) -> list[Example]:
        """Quote segments that show one of `translations[language]`."""
        source, target = self.text(self.languages[0]), self.text(language)
        return quote_evidence(self.translations[language].evidence, translation, most, source, target, self.memory)

    @cached_property
    def _indices(self) -> dict[str, int]:
        return dict(zip(map(spelling_key, reversed(self.terms)), reversed(range(len(self))), strict=True))


def quote_evidence(
    evidence: Groups, group: int, most: int, source: Text, target: Text, memory: Memory
) -> list[Example]:
    """Quote the most readable segments of one group of `EVIDENCE`."""
    records = evidence.records[evidence.offsets[group] : evidence.offsets[group + 1]]
    records = records[:: len(records) // _EXAMPLES_COMPARED + 1]
    records = records[np.unique(records["segment"], return_index=True)[1]]
    sizes = source.segments.offsets[records["segment"] + 1] - source.segments.offsets[records["segment"]]
    best: Array = records[np.argsort(np.abs(np.log(sizes / _IDEAL_EXAMPLE)), kind="stable")[:most]]
    return [
        Example(_quote(source, segment, start, length), _quote(target, segment, at, size), *memory.origin(segment))
        for _, segment, start, at, length, size, _ in best.tolist()
    ]


def _quote(text: Text, segment: int, start: int, length: int) -> Quote:
    first = text.offsets[segment] + start
    return Quote(text.segments[segment], int(text.starts[first]), int(text.ends[first + length - 1]))
