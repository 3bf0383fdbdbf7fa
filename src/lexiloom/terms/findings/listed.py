"""The terms that a termbase lists in one language, beside the text that they come from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Array, Bytes, Hashes, Ids, Offsets, offsets_of
from lexiloom.core.ragged import enumerate_runs
from lexiloom.corpus.text import Text
from lexiloom.lang.roles import FUNCTION_ROLES, Role
from lexiloom.terms.lexicon import Lexicon


class Places(NamedTuple):
    """Runs of tokens in a text."""

    segments: Ids
    firsts: Offsets
    lengths: Array

    @classmethod
    def of_heads(cls, records: Array, text: Text) -> Self:
        """Take `SPAN`s, or the source side of `EVIDENCE`."""
        segments = records["segment"]
        return cls(segments, text.offsets[segments] + records["start"], records["length"].astype(np.int64))

    @classmethod
    def of_translations(cls, evidence: Array, text: Text) -> Self:
        segments, lengths = evidence["segment"], evidence["target_length"].astype(np.int64)
        return cls(segments, text.offsets[segments] + evidence["target_start"], lengths)

    @property
    def stops(self) -> Offsets:
        stops: Offsets = self.firsts + self.lengths
        return stops

    def where(self, kept: Array) -> "Places":
        return Places(self.segments[kept], self.firsts[kept], self.lengths[kept])

    def tokens(self) -> tuple[Offsets, Offsets]:
        """Return the tokens of all the runs, and where those of each begin."""
        run, step = enumerate_runs(self.lengths)
        return self.firsts[run] + step, offsets_of(self.lengths)

    def hashes(self, text: Text, of_words: Hashes) -> Hashes:
        """Hash the words of each run, given a hash for each word of the vocabulary."""
        run, step = enumerate_runs(self.lengths)
        weighed = of_words[text.ids[self.firsts[run] + step]] * HASH_FACTOR ** step.astype(np.uint64)
        return np.add.reduceat(weighed, offsets_of(self.lengths)[:-1])


@dataclass(frozen=True)
class Listed:
    """Heads are numbered by rank, and translations as in `Translations`."""

    text: Text
    lexicon: Lexicon
    terms: Sequence[str]
    keys: Hashes

    def with_key(self, key: int) -> list[int]:
        """Return the terms that have a key. A translation is listed once for each head."""
        order, keys = self._sorted
        found: list[int] = order[
            keys.searchsorted(np.uint64(key)) : keys.searchsorted(np.uint64(key), "right")
        ].tolist()
        return found

    def key_at(self, segment: int, start: int, end: int) -> int:
        """Return the key of some characters of a segment."""
        text, tokens = self.text, slice(*self.text.offsets[segment : segment + 2])
        ids = text.ids[tokens][(text.ends[tokens] > start) & (text.starts[tokens] < end)]
        words = zip(self.lexicon.powers[ids].tolist(), self.lexicon.keys[ids].tolist(), strict=True)
        return reduce(lambda key, word: (key * word[0] + word[1]) % 2**64, words, 0)

    def roles(self, tokens: Offsets) -> Bytes:
        return self.lexicon.roles_of(self.text.ids[tokens], self.text.tags[tokens])

    @cached_property
    def minor_words(self) -> frozenset[str]:
        """Such as "of", "the" and "and"."""
        usual = self.lexicon.role_counts.argmax(1)
        are_minor = (usual >= FUNCTION_ROLES) & (usual != Role.BARRIER)
        return frozenset(word.lower() for word in compress(self.text.words, are_minor.tolist()))

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        """The first term that has each spelling."""
        return dict(zip(reversed(self.terms), reversed(range(len(self.terms))), strict=True))

    @cached_property
    def _sorted(self) -> tuple[Offsets, Hashes]:
        order = np.argsort(self.keys, kind="stable")
        return order, self.keys[order]
