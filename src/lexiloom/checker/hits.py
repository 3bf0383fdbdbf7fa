"""Places at which something was found, and joins between them."""

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets, offsets_of
from lexiloom.core.ragged import Groups

HIT = np.dtype([(name, "i4") for name in ("item", "segment", "first", "start", "last", "end", "flags")])
"""Something found from letter `start` of token `first` to before letter `end` of token `last`."""
WORD_END = 1 << 16
"""The `end` of a hit that reaches the end of its word."""
LOOSE = 1
"""A flag: its words stand apart or in another order."""


class TermLists(Groups):
    """For each rule, some terms of another language."""

    def translate(self, hits: Array) -> Array:
        """Return each hit once for each item of its list, as a hit of that item."""
        owners, places = self.expand(hits["item"])
        translated = hits[owners]
        translated["item"] = self.records[places]
        return translated

    def meet(self, hits: Array, others: Array) -> Groups:
        """Return, for each hit, the tokens of its segment at which `others` end that are items of its list."""
        owners, places = self.expand(hits["item"])
        present, wanted = pair(others["segment"], others["item"]), pair(hits["segment"][owners], self.records[places])
        order = np.argsort(present)
        keys, firsts = np.unique(present[order], return_index=True)
        groups = np.searchsorted(keys, wanted)
        are_met = np.append(keys, -1)[groups] == wanted
        tokens = Groups(np.append(firsts, len(order)), others["last"][order])
        meetings, places = tokens.expand(groups[are_met])
        met = np.unique(pair(owners[are_met][meetings], tokens.records[places]))
        return Groups(offsets_of(np.bincount(met >> 32, minlength=len(hits))), met.astype(np.int32))


def pair(high: Array, low: Array) -> Offsets:
    """Pack two columns of 32 bits into one, which sorts by the first and then by the second."""
    pairs: Offsets = high.astype(np.int64) << 32 | low
    return pairs


def distinct(*found: Array) -> Array:
    """Return hits in text order, each once."""
    hits = np.concatenate(found)
    hits = hits[np.lexsort((hits["end"], hits["start"], hits["item"], pair(hits["first"], hits["last"])))]
    different: Array = hits[np.append(True, hits[1:] != hits[:-1])[: len(hits)]]
    return different


def covered(hits: Array, tokens: int) -> Bools:
    """Mark the tokens that some hit is in."""
    steps = np.bincount(hits["first"], minlength=tokens + 1) - np.bincount(hits["last"] + 1, minlength=tokens + 1)
    return np.cumsum(steps[:-1]) > 0


def widest(hits: Array, can_cover: Bools | None = None) -> Offsets:
    """Give each hit the index of the widest one that covers it, which may be itself.

    `can_cover` marks those that may. Of two hits at the same place, the first covers the second.
    """
    begins, ends = pair(hits["first"], hits["start"]), pair(hits["last"], hits["end"])
    order = np.lexsort((-ends, begins))
    ends, own = ends[order], np.arange(len(hits))
    covering = ends if can_cover is None else ends * can_cover[order]
    reach = np.maximum.accumulate(np.append(0, covering))[:-1]
    covers = np.empty_like(order)
    covers[order] = order[np.where(ends > reach, own, np.maximum.accumulate(own * (covering > reach)))]
    return covers
