import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from lexiloom.core.matrices import add_matrices
from lexiloom.core.workers import Threads
from lexiloom.pivot.similarity import best_products, dot_products, strongest

DENSE = arrays(np.float32, (5, 9), elements=st.integers(0, 5).map(float), fill=st.nothing())


def slow_strongest(dense, most):
    kept = np.zeros_like(dense)
    for row, values in enumerate(dense):
        columns = np.argsort(-values, kind="stable")[:most]
        kept[row, columns] = values[columns]
    return kept


@given(DENSE, st.integers(1, 12))
def test_strongest_keeps_the_largest_cells_and_the_first_of_equals(dense, most):
    assert (strongest(sparse.csr_array(dense), most).toarray() == slow_strongest(dense, most)).all()


@given(DENSE, DENSE)
def test_best_products_are_those_of_the_dense_product(left, right):
    found = best_products(sparse.csr_array(left), sparse.csr_array(right.T), 2, Threads(1)).toarray()
    assert (np.sort(found) == np.sort(slow_strongest(left @ right.T, 2))).all()


@given(DENSE, DENSE, st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4))))
def test_dot_products_are_cells_of_the_dense_product(left, right, pairs):
    rows, others = np.array(pairs, np.int64).reshape(-1, 2).T
    found = dot_products(sparse.csr_array(left), sparse.csr_array(right), rows, others, Threads(1))
    assert (found == (left @ right.T)[rows, others]).all()


@given(st.lists(DENSE, min_size=1, max_size=6))
def test_matrices_add_up_as_dense_ones_do(parts):
    assert (add_matrices(map(sparse.csr_array, parts)).toarray() == sum(parts)).all()
