"""A counting sort, for records that may be too many for memory."""

from pathlib import Path

import numpy as np

from lexiloom.core.arrays import Array, Ids, Offsets, offsets_of, save_array
from lexiloom.core.kernels import kernel
from lexiloom.core.ragged import Groups, part_of


def group_records(records: Array, renumber: Array, count: int, path: Path | None = None) -> Groups:
    """Sort records into `count` groups by `renumber[record["group"]]`, keeping their order. -1 drops a record.

    `group` is a record's first field, and a record's size is a multiple of four bytes.
    """
    renumber, sizes = renumber.astype(np.int32), np.zeros(count + 1, np.int64)
    _count(_as_numbers(records), renumber, sizes)
    offsets = offsets_of(sizes[:-1])
    grouped = _allocate(path and part_of(path, "records"), records.dtype, int(offsets[-1]))
    _distribute(_as_numbers(records), renumber, offsets[:-1].copy(), _as_numbers(grouped))
    if path:
        save_array(part_of(path, "offsets"), offsets)
    return Groups(offsets, grouped)


def _as_numbers(records: Array) -> Ids:
    """View records as [record, four bytes], so that one compiled kernel serves every kind."""
    return np.ascontiguousarray(records).view(np.int32).reshape(len(records), records.itemsize // 4)


def _allocate(path: Path | None, dtype: np.dtype[np.void], size: int) -> Array:
    if not path:
        return np.empty(size, dtype)
    # Writing the file out first makes a full disk an error here, and not a signal at some later page fault.
    save_array(path, np.zeros(size, dtype))
    return np.asarray(np.load(path, mmap_mode="r+"))


@kernel
def _count(records: Ids, renumber: Ids, sizes: Offsets) -> None:
    """The dropped records are counted in the last of `sizes`."""
    for record in range(len(records)):
        sizes[renumber[records[record, 0]]] += 1


@kernel
def _distribute(records: Ids, renumber: Ids, filled: Offsets, grouped: Ids) -> None:
    for record in range(len(records)):
        group = renumber[records[record, 0]]
        if group >= 0:
            grouped[filled[group], 0] = group
            for part in range(1, records.shape[1]):
                grouped[filled[group], part] = records[record, part]
            filled[group] += 1
