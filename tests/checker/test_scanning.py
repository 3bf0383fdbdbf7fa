from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.checker.hits import HIT, LOOSE, Lists
from lexiloom.checker.scanning import Letters, Patterns, Reach, Tokens, Trie, Wanted, find_forms, find_patterns
from lexiloom.core.arrays import offsets_of


def strings(letters, most):
    return st.text(letters, min_size=1, max_size=most)


def slow_forms(forms, segments, starts_inside, ends_inside):
    """Try every two letters of a segment as the first and the last of a form."""
    before = 0
    for number, words in enumerate(segments):
        letters = [(before + t, i, word) for t, word in enumerate(words) for i in range(len(word)) if word[i] != "-"]
        for a, b in product(range(len(letters)), repeat=2):
            text = "".join(word[i] for _, i, word in letters[a : b + 1])
            if text in forms:
                (first, start, left), (last, end, right) = letters[a], letters[b]
                starts, ends = left[start - 1 : start] in ("", "-"), right[end + 1 : end + 2] in ("", "-")
                if (starts or starts_inside) and (ends or ends_inside):
                    flags = (start > 0) + 2 * (end + 1 < len(right))
                    yield forms.index(text), number, first, start, last, end + 1, flags
        before += len(words)


@given(
    st.lists(strings("aé", 3), unique=True),
    st.lists(st.lists(strings("aé-", 4), max_size=4), max_size=3),
    st.booleans(),
    st.booleans(),
)
def test_forms_are_found_as_by_trying_every_place(forms, segments, starts_inside, ends_inside):
    words = [word for segment in segments for word in segment]
    ids, offsets = np.arange(len(words), dtype=np.int32), offsets_of(np.array(list(map(len, segments)), np.int64))
    trie = Trie.of({form: [2 * number] for number, form in enumerate(forms)})
    # The first word is wanted in all segments but the second, and each of the others in one segment.
    own = Lists.of([[number + 1] for number in range(len(segments))])
    wanted = Wanted(np.arange(max(len(forms), 4)) == 0, np.arange(3) != 1, own)
    hits = find_forms(trie, Tokens(Letters.of(words), ids, offsets), wanted, Reach(starts_inside, ends_inside, 1))
    expected = slow_forms(forms, segments, starts_inside, ends_inside)
    assert hits.tolist() == [hit for hit in expected if hit[0] == hit[1] + 1 or (hit[0] == 0 and hit[1] != 1)]


def slow_pattern(pattern, gap, text):
    for first in (place for place, word in enumerate(text) if word == pattern[0]):
        last = first
        for word in pattern[1:]:
            near = text[last + 1 : last + gap + 2]
            if word not in near:
                break
            last += near.index(word) + 1
        else:
            yield first, last, LOOSE * (last - first >= len(pattern))


@given(st.lists(st.integers(0, 2), min_size=1, max_size=3), st.integers(0, 2), st.lists(st.integers(0, 2)))
def test_patterns_are_found_as_by_looking_ahead(pattern, gap, text):
    patterns = Patterns(
        np.searchsorted(pattern[:1], np.arange(4)),
        np.array([0, len(pattern)]),
        np.array(pattern, np.int32),
        np.array([gap], np.int32),
        np.array([False]),
    )
    words = np.array([(word, 0, place, 0, place, 1, 0) for place, word in enumerate(text)], HIT)
    costs = np.arange(len(text) + 1)
    found = find_patterns(patterns, words, costs, costs)
    assert found[["first", "last", "flags"]].tolist() == list(slow_pattern(pattern, gap, text))
