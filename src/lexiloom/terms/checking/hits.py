"""Places at which something was found, and joins between them."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Ids, Offsets, offsets_of

HIT = np.dtype([(name, "i4") for name in ("item", "segment", "first", "start", "last", "end", "flags")])
"""Something found from letter `start` of token `first` to before letter `end` of token `last`."""
OPEN_BEFORE, OPEN_AFTER, LOOSE, STEM, DOUBTFUL = 1, 2, 4, 8, 16
"""Flags: it is part of a longer word on that side; its words stand apart or in another order; it ends no word;
it may be used as something other than its term."""


class Lists(NamedTuple):
    """List i is `items[starts[i] : starts[i + 1]]`."""

    starts: Offsets
    items: Ids

    @classmethod
    def of(cls, lists: Sequence[Collection[int]]) -> "Lists":
        return cls(offsets_of(np.array(list(map(len, lists)), np.int64)), np.fromiter(chain(*lists), np.int32))

    @property
    def are_filled(self) -> Bools:
        return np.diff(self.starts) > 0

    def get(self, number: int) -> Ids:
        return self.items[self.starts[number] : self.starts[number + 1]]

    def expand(self, chosen: Array) -> tuple[Offsets, Offsets]:
        """Return, for each item of the chosen lists, the place of its list in `chosen` and its own in `items`."""
        sizes = self.starts[chosen + 1] - self.starts[chosen]
        owners = np.repeat(np.arange(len(chosen)), sizes)
        return owners, np.arange(len(owners)) + (self.starts[chosen] - offsets_of(sizes)[:-1])[owners]

    def gather(self, hits: Array, segments: int) -> "Lists":
        """Return, for each segment, the items of the lists of its hits."""
        owners, places = self.expand(hits["item"])
        return Lists(offsets_of(np.bincount(hits["segment"][owners], minlength=segments)), self.items[places])

    def meet(self, hits: Array, others: Array) -> "Lists":
        """Return, for each hit, the tokens of its segment at which `others` end that are items of its list."""
        owners, places = self.expand(hits["item"])
        present, wanted = pair(others["segment"], others["item"]), pair(hits["segment"][owners], self.items[places])
        order = np.argsort(present)
        keys, firsts = np.unique(present[order], return_index=True)
        groups = np.searchsorted(keys, wanted)
        are_met = np.append(keys, -1)[groups] == wanted
        tokens = Lists(np.append(firsts, len(order)), others["last"][order])
        meetings, places = tokens.expand(groups[are_met])
        met = np.unique(pair(owners[are_met][meetings], tokens.items[places]))
        return Lists(offsets_of(np.bincount(met >> 32, minlength=len(hits))), met.astype(np.int32))


def pair(high: Array, low: Array) -> Offsets:
    pairs: Offsets = high.astype(np.int64) << 32 | low
    return pairs


def nest(hits: Array, can_cover: Bools | None = None) -> tuple[Array, Offsets]:
    """Sort hits by place, and give each the index of the widest one that covers it, which may be itself.

    `can_cover` marks those that may. Of two hits at the same place, the first covers the second.
    """
    begins, ends = pair(hits["first"], hits["start"]), pair(hits["last"], hits["end"])
    order = np.lexsort((-ends, begins))
    hits, ends, own = hits[order], ends[order], np.arange(len(hits))
    covering = ends if can_cover is None else ends * can_cover[order]
    reach = np.maximum.accumulate(np.append(0, covering))[:-1]
    return hits, np.where(ends > reach, own, np.maximum.accumulate(own * (covering > reach)))
