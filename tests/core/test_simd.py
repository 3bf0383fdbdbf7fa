"""The hand-written LLVM against NumPy, to the bit, and at places that are not aligned in memory."""

from itertools import pairwise

import numba
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lexiloom.align.words.tables import Rows, WordPairs
from lexiloom.core.simd import WIDTH, load, look_up, rectify, repeat, shared_bits, store, total

ROOM = 2 * WIDTH
PLACES = st.integers(0, WIDTH)
NUMBERS = st.floats(width=32)
FLOATS = arrays(np.float32, ROOM, elements=NUMBERS, fill=st.nothing())
BITS = st.integers(-(2**63), 2**63 - 1)


@numba.njit
def calculate(left, right, number, at, out):
    a, b = load(left, at), load(right, WIDTH - at)
    running = a
    running += b
    for row, result in enumerate((a, a + b, running, a - b, a * b, a / b, rectify(a), repeat(number))):
        store(out, row * ROOM + at, result)
    return total(a)


@numba.njit
def count_shared_bits(numbers, at, bits, out):
    store(out, 0, shared_bits(numbers, at, bits))


@numba.njit
def read_row(entries, first, mask, columns, at, out):
    store(out, 0, look_up(entries, first, mask, columns, at))


@given(FLOATS, FLOATS, NUMBERS, PLACES)
def test_arithmetic_is_that_of_each_lane_and_touches_nothing_else(left, right, number, at):
    out, wanted = np.full((2, 8, ROOM), 7, np.float32)
    summed = calculate(left, right, number, at, out.ravel())
    a, b = left[at : at + WIDTH], right[WIDTH - at : ROOM - at]
    with np.errstate(all="ignore"):
        wanted[:, at : at + WIDTH] = a, a + b, a + b, a - b, a * b, a / b, np.where(a > 0, a, 0), [number] * WIDTH
        while len(a) > 1:  # the fixed order, which makes the sum the same on every processor
            a = a[: len(a) // 2] + a[len(a) // 2 :]
    np.testing.assert_array_equal(out, wanted)
    np.testing.assert_array_equal(np.float32(summed), a[0])


@numba.njit
def copy(numbers, at, out):
    store(out, 0, load(numbers, at))


@given(arrays(st.sampled_from([np.int8, np.float64]), ROOM, elements=st.integers(-128, 127)), PLACES)
def test_other_numbers_are_read_as_floats(numbers, at):
    copy(numbers, at, out := np.empty(WIDTH, np.float32))
    assert out.tolist() == numbers[at : at + WIDTH].tolist()


@given(arrays(np.int64, ROOM, elements=BITS, fill=st.nothing()), PLACES, BITS)
def test_shared_bits_are_counted_in_all_64(numbers, at, bits):
    count_shared_bits(numbers, at, bits, out := np.empty(WIDTH, np.float32))
    assert out.tolist() == [((number & bits) % 2**64).bit_count() for number in numbers[at : at + WIDTH].tolist()]


@given(
    st.dictionaries(st.tuples(st.integers(0, 2), st.integers(0, 40)), st.integers(1, 99), max_size=30),
    arrays(np.int32, ROOM, elements=st.integers(-1, 40) | st.just(2**31 - 1), fill=st.nothing()),
    PLACES,
)
def test_look_up_reads_a_row_like_a_dict(table, columns, at):
    values = np.array(list(table.values()), np.float32)
    offsets, entries = Rows.of(WordPairs(*np.array(list(table), np.int32).reshape(-1, 2).T.copy(), values), values, 3)
    for first, stop in pairwise(offsets):
        row = {column: value for column, value in entries[first:stop].tolist() if value}
        read_row(entries, first, stop - first - 1, columns, at, out := np.empty(WIDTH, np.float32))
        assert out.tolist() == [row.get(column, 0) for column in columns[at : at + WIDTH].tolist()]
