"""Where in the memory a translation occurs."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Ids
from lexiloom.lang.folding import spelling_key
from lexiloom.terms.flags import JOINED
from lexiloom.terms.termbase import Termbase

MOST_ORIGINS = 100
_SEGMENTS_PER_LABEL = 5  # with fewer, labels name single segments (unit ids) and not parts of the memory (domains)
_BLOCK = 1 << 16


class Origin(NamedTuple):
    name: str
    occurrences: int


class Evidence:
    """Finds the occurrences of translations, and counts them by file and by label, the largest count first."""

    def __init__(self, termbase: Termbase) -> None:
        self.termbase, self.memory = termbase, termbase.memory

    def occurrences(self, ranks: Sequence[int], language: str, translation: str) -> Array:
        """Return the `EVIDENCE` of a translation in some extracted entries."""
        found, key = self.termbase.translations[language], spelling_key(translation)
        offsets, records = found.evidence
        listed = self.translations(ranks, language)
        spelt = [i for i in listed if found.forms[i] == translation]
        fitting = spelt or [i for i in listed if spelling_key(found.forms[i]) == key]
        return np.concatenate([records[:0], *(records[offsets[i] : offsets[i + 1]] for i in fitting)])

    def translations(self, ranks: Sequence[int], language: str) -> list[int]:
        """Return where the translations of some extracted entries are in the termbase's arrays."""
        offsets, rows = self.termbase.translations[language].offsets, self.termbase.rows
        return [i for rank in ranks for i in range(offsets[rows[rank]], offsets[rows[rank] + 1])]

    def files(self, occurrences: Array) -> list[Origin]:
        return _counted(self.memory.files, self.memory.file_ids[occurrences["segment"]])

    def labels(self, occurrences: Array) -> list[Origin]:
        names, ids = self.label_ids
        return _counted(names, ids[occurrences["segment"]]) if names else []

    @cached_property
    def label_ids(self) -> tuple[list[str], Ids]:
        """The distinct labels and each segment's. Both are empty if labels do not group segments."""
        names: dict[str, int] = {}
        ids = np.empty(len(self.memory), np.int32)
        if len(self.memory.labels.data) == len(ids):  # nothing but line feeds
            return [], ids[:0]
        for first in range(0, len(ids), _BLOCK):
            labels = self.memory.labels.block(first, first + _BLOCK).to_list()
            for label in dict.fromkeys(labels):
                names.setdefault(label, len(names))
            if len(names) * _SEGMENTS_PER_LABEL > len(ids):
                return [], ids[:0]
            ids[first : first + _BLOCK] = list(map(names.__getitem__, labels))
        return list(names), ids


def stand_alone(occurrences: Array) -> Bools:
    """Mark the occurrences with no noun next to the term, unlike that of "valve" in "check valve"."""
    marks: Bools = occurrences["flags"] & JOINED == 0
    return marks


def _counted(names: Sequence[str], ids: Ids) -> list[Origin]:
    distinct, counts = np.unique(ids, return_counts=True)
    largest = np.argsort(-counts, kind="stable")[:MOST_ORIGINS]
    pairs = zip(distinct[largest].tolist(), counts[largest].tolist(), strict=True)
    return [Origin(names[i], count) for i, count in pairs if names[i]]
