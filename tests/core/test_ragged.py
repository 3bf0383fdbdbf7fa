import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.core.ragged import Groups


@given(st.lists(st.lists(st.integers(0, 99), max_size=6), min_size=1), st.data())
def test_groups_do_what_lists_do(lists, data):
    groups, chosen = Groups.of(lists), data.draw(st.lists(st.integers(0, len(lists) - 1)))
    owners, places = groups.expand(np.array(chosen, np.int64))
    expected = [(place, item) for place, group in enumerate(chosen) for item in lists[group]]
    assert list(zip(owners, groups.records[places], strict=True)) == expected
    assert groups.select(np.array(chosen, np.int64)).records.tolist() == [item for _, item in expected]
    assert groups.sums(groups.records).tolist() == list(map(sum, lists))
    assert groups.sample(2).sizes.tolist() == [min(len(items), 2) for items in lists]
