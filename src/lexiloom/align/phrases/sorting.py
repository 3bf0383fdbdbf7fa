"""Sorting rows of numbers, by multikey quicksort (Bentley and Sedgewick 1997). NumPy's `lexsort` takes far longer."""

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Ids, Offsets
from lexiloom.core.kernels import borrowing_kernel, subkernel


def sort_rows(rows: Ids) -> tuple[Offsets, Ids]:
    """Return the order of some rows, and how many leading columns each then has in common with the one before."""
    order, shared = np.arange(len(rows)), np.zeros(len(rows), np.int32)
    _sort(rows, order, shared, rows[:, 0].copy(), np.empty((len(rows) + 3, 3), np.int64))
    return order, shared


@subkernel
def _partition(keys: Ids, order: Offsets, first: int, stop: int, limit: int) -> int:
    """Move the keys below `limit` to the front, and return where they end. There is no branch to mispredict."""
    for i in range(first, stop):
        is_below = keys[i] < limit
        keys[i], keys[first] = keys[first], keys[i]
        order[i], order[first] = order[first], order[i]
        first += is_below
    return first


@borrowing_kernel
def _sort(rows: Ids, order: Offsets, shared: Ids, keys: Ids, stack: Offsets) -> None:
    """stack[:, 3] has the ranges to sort, and the column in which each first differs. `keys` has that column."""
    stack[0, 0], stack[0, 1], stack[0, 2] = 0, len(order), 0
    size, chance = int(len(order) > 1), HASH_FACTOR
    while size:
        size -= 1
        first, stop, column = stack[size, 0], stack[size, 1], stack[size, 2]
        chance *= HASH_FACTOR
        pivot = int(keys[first + (np.int64(chance >> np.uint64(33)) * (stop - first) >> 31)])
        low = _partition(keys, order, first, stop, pivot)
        high = _partition(keys, order, low, stop, pivot + 1)
        for i in range(low + 1, high):
            shared[i] = column + 1
        if low > first:
            shared[low] = column
        if high < stop:
            shared[high] = column
        goes_on = high - low > 1 and column + 1 < rows.shape[1]
        for i in range(low, high if goes_on else low):
            keys[i] = rows[order[i], column + 1]
        for part in (first, low, column), (high, stop, column), (low, high if goes_on else low, column + 1):
            stack[size, 0], stack[size, 1], stack[size, 2] = part
            size += part[1] - part[0] > 1
