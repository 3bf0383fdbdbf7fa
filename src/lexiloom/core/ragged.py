"""A ragged array: groups of different sizes, laid end to end."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets, cut_blocks, load_array, offsets_of

_BATCH = 1 << 16


class Groups(NamedTuple):
    """Group g is `records[offsets[g] : offsets[g + 1]]`."""

    offsets: Offsets
    records: Array

    @classmethod
    def of(cls, lists: Sequence[Collection[int]]) -> Self:
        return cls(offsets_of(np.array(list(map(len, lists)), np.int64)), np.fromiter(chain(*lists), np.int32))

    @classmethod
    def load(cls, path: Path) -> "Groups":
        return cls(load_array(part_of(path, "offsets")), load_array(part_of(path, "records")))

    @property
    def sizes(self) -> Offsets:
        return np.diff(self.offsets)

    @property
    def are_filled(self) -> Bools:
        return self.sizes > 0

    def expand(self, groups: Array) -> tuple[Offsets, Offsets]:
        """Return, for each record of some groups, the place of its group in `groups` and its own in `records`."""
        owners, ranks = enumerate_runs(self.offsets[groups + 1] - self.offsets[groups])
        return owners, self.offsets[groups][owners] + ranks

    def sample(self, most: int) -> "Groups":
        """Keep up to `most` evenly spaced records of each group."""
        return self.select(np.arange(len(self.sizes)), most)

    def select(self, groups: Array, most: int | None = None) -> "Groups":
        """Keep some groups, whole or as a sample."""
        whole = self.offsets[groups + 1] - self.offsets[groups]
        sizes = np.minimum(whole, most) if most else whole
        group, rank = enumerate_runs(sizes)
        return Groups(
            offsets_of(sizes), self.records[self.offsets[groups][group] + rank * whole[group] // sizes[group]]
        )

    def batches(self, most: int) -> Iterator[tuple[slice, "Groups"]]:
        """Yield a `sample` a part at a time, each with the groups that it covers."""
        for first, stop in cut_blocks(offsets_of(np.minimum(self.sizes, most)), _BATCH):
            yield slice(first, stop), self.select(np.arange(first, stop), most)

    def sums(self, values: Array) -> Array:
        """Add up a value for each record by group."""
        return np.diff(np.concatenate([[0], np.cumsum(values)])[self.offsets])


def runs_of(sizes: Array) -> Groups:
    """Return groups of these sizes that hold no records, for summing."""
    return Groups(offsets_of(sizes), np.empty(0))


def enumerate_runs(sizes: Array) -> tuple[Offsets, Offsets]:
    """For runs of these sizes laid end to end, return each item's run and its place in the run."""
    run = np.repeat(np.arange(len(sizes)), sizes)
    return run, np.arange(len(run)) - offsets_of(sizes)[run]


def part_of(path: Path, name: str) -> Path:
    return path.with_name(f"{path.name}.{name}.npy")
