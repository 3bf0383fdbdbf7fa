"""Counting and grouping what blocks return, in memory that follows the result and not the corpus."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Hashes, Ids, Offsets, cut_blocks, load_array, offsets_of

_CHUNK = 1 << 21
_BATCH = 1 << 16


class Sums(NamedTuple):
    keys: Hashes
    values: Array
    labels: Ids
    """What else is known of each key. It is carried along, not summed."""

    def where(self, kept: Array) -> "Sums":
        return Sums(self.keys[kept], self.values[kept], self.labels[kept])

    def merged(self) -> "Sums":
        """Return the distinct keys in order, each with the sum of its values and its last label."""
        keys, inverse = np.unique(self.keys, return_inverse=True)
        labels = np.empty(len(keys), np.int32)
        labels[inverse] = self.labels
        return Sums(keys, np.bincount(inverse, self.values, len(keys)), labels)


def add_up(blocks: Iterable[Sums]) -> Sums:
    """Merge the sums of many blocks. They wait until they outnumber the keys, so that sorting stays a small share."""
    parts, waiting = [Sums(np.empty(0, np.uint64), np.empty(0), np.empty(0, np.int32))], 0
    for block in blocks:
        parts.append(block)
        waiting += len(block.keys)
        if waiting > max(len(parts[0].keys), _CHUNK):
            parts, waiting = [_merge(parts)], 0
    return _merge(parts)


def _merge(parts: list[Sums]) -> Sums:
    return Sums(*map(np.concatenate, zip(*parts, strict=True))).merged()


class Groups(NamedTuple):
    """Group g is `records[offsets[g] : offsets[g + 1]]`."""

    offsets: Offsets
    records: Array

    @classmethod
    def load(cls, path: Path) -> "Groups":
        return cls(load_array(part_of(path, "offsets")), load_array(part_of(path, "records")))

    @property
    def sizes(self) -> Offsets:
        return np.diff(self.offsets)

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
