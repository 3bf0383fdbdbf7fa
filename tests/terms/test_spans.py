import re
from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.core.arrays import offsets_of
from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.hashing import hash_strings
from lexiloom.corpus.strings import Strings
from lexiloom.lang.registry import language_of
from lexiloom.lang.roles import ROLE_LETTERS
from lexiloom.terms.flags import FITS
from lexiloom.terms.grouping import group_records
from lexiloom.terms.lexicon import find_heads
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.spans import SPAN, KeyIndex, Side, count_candidates, locate
from lexiloom.terms.tables import Sums, add_up
from lexiloom.terms.vocabulary import build_lexicon

WORDS = ["the", "pump", "seal", "of", "oil", "new", "is", "worn", ",", "casing", "large", "and"]
texts = st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), min_size=1, max_size=6)


def side_of(segments):
    text = encode(Strings.of(segments), "en", Threads(1))
    return Side(text, build_lexicon(text))


def all_spans(side):
    """Yield the segment, start, words and role letters of every span, the slow way."""
    text = side.text
    letters = "".join(ROLE_LETTERS[role] for role in side.lexicon.roles_of(text.ids, text.tags))
    for segment in range(len(text)):
        first, stop = text.offsets[segment : segment + 2]
        for start in range(first, stop):
            for end in range(start + 1, min(start + LONGEST_TERM, stop) + 1):
                yield segment, start - first, [text.words[i] for i in text.ids[start:end]], letters[start:end]


@given(texts)
def test_candidates_are_the_spans_that_fit_the_pattern(segments):
    side = side_of(segments)
    pattern = side.lexicon.grammar.pattern
    expected = Counter("".join(words) for *_, words, roles in all_spans(side) if re.fullmatch(pattern, roles))
    keys, counts, _ = count_candidates(side, np.ones(len(segments), np.bool_), Threads(1))
    assert dict(zip(keys, counts, strict=True)) == dict(
        zip(hash_strings(list(expected))[0], expected.values(), strict=True)
    )


@given(texts, st.lists(st.sampled_from(WORDS), min_size=1, max_size=3))
def test_locating_finds_every_occurrence_and_says_whether_it_fits(segments, phrase):
    side = side_of(segments)
    pattern = side.lexicon.grammar.pattern
    expected = [
        (s, at, bool(re.fullmatch(pattern, roles))) for s, at, words, roles in all_spans(side) if words == phrase
    ]
    index = KeyIndex.of(hash_strings(["".join(phrase)])[0])
    spans = locate(side, index, np.ones(len(segments), np.bool_), Threads(1)).records
    assert [(span["segment"], span["start"], bool(span["flags"] & FITS)) for span in spans] == expected


@given(st.lists(st.text("NAPL", max_size=5)), st.sampled_from(["en", "fr"]))
def test_the_head_is_the_last_or_the_first_noun_before_any_preposition(phrases, language):
    roles, offsets = (
        np.array([ROLE_LETTERS.index(role) for role in "".join(phrases)], np.uint8),
        offsets_of(list(map(len, phrases))),
    )
    starts = (re.split("[PL]", phrase)[0] for phrase in phrases)
    places = [start.rfind("N") if language == "en" else start.find("N") for start in starts]
    expected = [offset + place if place >= 0 else -1 for offset, place in zip(offsets, places, strict=False)]
    assert list(find_heads(roles, offsets, language_of(language))) == expected


@given(st.text(st.characters(codec="utf-8", exclude_characters="\n\0")), st.sampled_from(["", "base", "é"]))
def test_the_key_of_a_phrase_follows_from_those_of_its_words(first, second):
    keys, powers = hash_strings([first, second, first + second])
    assert keys[:1] * powers[1:2] + keys[1:2] == keys[2:]
    assert (keys[0] == keys[1]) == (first == second)


@given(st.lists(st.lists(st.integers(0, 5))))
def test_sums_of_blocks_are_the_sums_of_the_whole(blocks):
    sums = add_up(Sums(np.array(block, np.uint64), np.ones(len(block)), np.array(block, np.int32)) for block in blocks)
    assert dict(zip(sums.keys, sums.values, strict=True)) == Counter(key for block in blocks for key in block)
    assert list(sums.labels) == list(sums.keys)


@given(st.lists(st.integers(0, 3)), st.permutations([-1, 0, 1, 2]))
def test_grouping_keeps_the_order_within_each_group(groups, renumber):
    records = np.zeros(len(groups), SPAN)
    records["group"], records["segment"] = groups, range(len(groups))
    grouped = group_records(records, np.array(renumber), 3)
    for group in range(3):
        found = grouped.select(np.array([group])).records["segment"]
        assert list(found) == [i for i, old in enumerate(groups) if renumber[old] == group]
