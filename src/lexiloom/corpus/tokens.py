"""Tokenised text."""

from dataclasses import dataclass

from lexiloom.core.arrays import Ids, Offsets


@dataclass(frozen=True)
class Tokens:
    """Segment s is the words `ids[offsets[s] : offsets[s + 1]]`."""

    words: list[str]
    """The vocabulary, as written, in order of first appearance."""
    ids: Ids
    offsets: Offsets

    def __len__(self) -> int:
        return len(self.offsets) - 1
