import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiloom.align.sentences.aligner import align_sentences
from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Threads

LANGUAGES = "en", "hy"


def matched(beads):
    return {(bead.source, bead.target) for bead in beads if bead.source and bead.target}


def one_to_one(rows, columns):
    return {((i,), (j,)) for i, j in zip(rows, columns, strict=True)}


def test_a_short_text_is_aligned_by_its_numbers_and_cognates():
    english = [
        "The centrifugal pump P-200 delivers 45 litres a minute.",
        "Its motor needs 230 volts.",
        "The cable is 3 metres long.",
        "",
        "Check the filter and the manometer every 500 hours.",
    ]
    german = [
        "Die Zentrifugalpumpe P-200 fördert 45 Liter pro Minute.",
        " ",
        "Ihr Motor braucht 230 Volt, und das Kabel ist 3 Meter lang.",
        "Filter und Manometer sind alle 500 Stunden zu prüfen.",
    ]
    beads = align_sentences(english, german, ["English", "de-DE"])
    assert [bead[:2] for bead in beads] == [((0,), (0,)), ((1, 2), (2,)), ((4,), (3,))]
    assert all(bead.confidence > 0.9 for bead in beads)


def test_merged_and_dropped_sentences(invent):
    text = invent(120)
    source, target = text["en"], text["hy"]
    target[90:94] = [" ".join(target[90:94])]
    del target[60]
    source[20:22] = [" ".join(source[20:22])]
    beads = [bead[:2] for bead in align_sentences(source, target, LANGUAGES)]
    assert [bead for bead in beads if tuple(map(len, bead)) != (1, 1)] == [
        ((20,), (20, 21)),
        ((59,), ()),
        ((89, 90, 91, 92), (89,)),
    ]


@pytest.mark.parametrize(("size", "gap"), [(300, 80), (6000, 1500)])
def test_a_preface_and_a_missing_chapter(invent, size, gap):
    text, half = invent(size), size // 2
    source = text["en"][:half] + text["en"][half + gap :]
    right = one_to_one(range(gap, half), range(half - gap)) | one_to_one(
        range(half, size - gap), range(half, size - gap)
    )
    found = matched(align_sentences(source, text["hy"][gap:], LANGUAGES))
    assert len(found ^ right) <= 4


def test_a_preface_that_was_copied_untranslated(invent):
    text = invent(160)
    found = matched(align_sentences(text["en"], text["en"][:60] + text["hy"][60:], LANGUAGES))
    assert found >= one_to_one(range(60, 160), range(60, 160))


def test_unrelated_texts_are_mostly_left_unmatched(invent):
    beads = align_sentences(invent(200, seed=1)["en"], invent(200, seed=2)["hy"], LANGUAGES)
    assert sum(bead.confidence > 0.5 for bead in beads) < 20


def test_threads_change_nothing(invent):
    text = invent(4500)
    one, three = (align_sentences(text["en"], text["hy"][7:], LANGUAGES, Threads(count)) for count in (1, 3))
    assert one == three


lines = st.lists(
    st.sampled_from(["", " ", ".", "\u200b", "\0", "1", "a\nb", "Pump 7.", "word " * 900, "Да?"]), max_size=20
)


@settings(max_examples=60)
@given(lines, lines)
@pytest.mark.filterwarnings("error")
def test_each_sentence_is_in_one_bead_in_order(source, target):
    beads = align_sentences(source, target, ["en", "ru"])
    for side, text in enumerate((source, target)):
        assert [n for bead in beads for n in bead[side]] == [n for n, line in enumerate(text) if line.strip(" \0")]
    assert all(0 <= bead.confidence <= 1 for bead in beads)


@pytest.mark.parametrize("languages", [["en"], ["en", "de", "fr"], ["en", "nonsense"], "en"])
def test_two_languages_are_needed(languages):
    with pytest.raises(LexiloomError):
        align_sentences(["One."], ["Eins."], languages)
