"""Counting and grouping what blocks return, in memory that follows the result and not the corpus."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Hashes, Ids, Offsets, cut_blocks, load_array, offsets_of, save_array

_CHUNK = 1 << 21
_BATCH = 1 << 18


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
        return cls(load_array(_part(path, "offsets")), load_array(_part(path, "records")))

    @property
    def sizes(self) -> Offsets:
        return np.diff(self.offsets)

    def sample(self, most: int) -> "Groups":
        """Keep up to `most` evenly spaced records of each group."""
        return self.select(np.arange(len(self.sizes)), most)

    def select(self, groups: Array, most: int | None = None) -> "Groups":
        """Keep some groups, whole or as a sample."""
        whole = self.sizes[groups]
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


def group_records(records: Array, renumber: Array, count: int, path: Path | None = None) -> Groups:
    """Sort records into `count` groups by `renumber[record["group"]]`, keeping their order. -1 drops a record."""
    chunks = [records[start : start + _CHUNK] for start in range(0, len(records), _CHUNK)]
    sizes = np.zeros(count + 1, np.int64)
    for chunk in chunks:
        sizes += np.bincount(renumber[chunk["group"]] + 1, minlength=count + 1)
    offsets = offsets_of(sizes[1:])
    grouped = _allocate(path and _part(path, "records"), records.dtype, int(offsets[-1]))
    filled = offsets[:-1].copy()
    for chunk in chunks:
        groups = renumber[chunk["group"]].astype(np.int64)
        kept = np.flatnonzero(groups >= 0)
        order = np.sort(groups[kept] * _CHUNK + kept)  # far quicker than a stable argsort
        sizes = np.bincount(groups[kept], minlength=count)
        group, rank = enumerate_runs(sizes)
        moved = chunk[order % _CHUNK]
        moved["group"] = group
        grouped[filled[group] + rank] = moved
        filled += sizes
    if path:
        save_array(_part(path, "offsets"), offsets)
    return Groups(offsets, grouped)


def _allocate(path: Path | None, dtype: np.dtype[np.void], size: int) -> Array:
    if not path:
        return np.empty(size, dtype)
    # Writing the file out first makes a full disk an error here, and not a signal at some later page fault.
    save_array(path, np.zeros(size, dtype))
    return np.asarray(np.load(path, mmap_mode="r+"))


def _part(path: Path, name: str) -> Path:
    return path.with_name(f"{path.name}.{name}.npy")
