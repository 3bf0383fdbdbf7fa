import sys
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from lexiloom.formats.batches import Batch, in_batches, join_small
from lexiloom.formats.cleaning import clean
from lexiloom.formats.columns import clean_column, texts_of
from lexiloom.formats.segments import Segment

AWKWARD = "ae \t\n\r\xa0\u3000\u0301\u0323\u212b\u1100\u1161\u11a8\x1e\x7f\x85\ufeff\ud800é日😀"


@settings(max_examples=300)
@given(st.lists(st.text(st.sampled_from(AWKWARD) | st.characters(), max_size=6), max_size=6))
def test_a_column_is_cleaned_like_its_texts(texts):
    long = "x" * 5000
    for some in (texts, [*texts, long], [long, *texts]):
        assert texts_of(clean_column(some)) == list(map(clean, some))


def test_no_character_that_needs_cleaning_is_missed():
    characters = [c for c in map(chr, range(sys.maxunicode + 1)) if unicodedata.category(c) not in ("Cn", "Co")]
    decomposed = [unicodedata.normalize("NFD", character) for character in characters]
    last_apart = [unicodedata.normalize("NFC", text[:-1]) + text[-1] for text in decomposed if len(text) > 1]
    texts = [*characters, *last_apart, "\ufffe", "\uffff"]
    assert texts_of(clean_column(texts)) == list(map(clean, texts))


def test_joined_batches_keep_each_segment_as_it_was():
    segments = [
        Segment({"en": "pump", "de": "Pumpe"}, "a", 1, "first"),
        Segment({"fr": "vanne", "en": "valve"}, "b", 2),
        Segment({"de": "Rohr", "en": "pipe"}, "a", 3),
    ]
    [joined] = join_small(Batch.of([segment]) for segment in segments)
    assert [joined] == list(in_batches(segments))
    assert list(joined) == segments
    assert [next(iter(segment.texts)) for segment in joined] == ["en", "fr", "de"]
