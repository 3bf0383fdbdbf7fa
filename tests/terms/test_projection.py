import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.lang.features import NUMBER, Number
from lexiloom.lang.tags import Tag
from lexiloom.terms.projection import project_tags

# Esperanto, word for word. The last line has no translation.
PAIRS = [
    ("Open the new valves .", "Malfermu la novajn valvojn ."),
    ("Close the old doors .", "Fermu la malnovajn pordojn ."),
    ("Remove the large files .", "Forigu la grandajn dosierojn ."),
    ("Open the new door .", "Malfermu la novan pordon ."),
    ("Close the old valve .", "Fermu la malnovan valvon ."),
    ("Remove the large file .", "Forigu la grandan dosieron ."),
    ("", "Purigu la varmajn pumpilojn 5"),
]


def test_words_learn_tags_and_number_from_their_links_or_else_from_their_endings():
    english, text = (
        encode(Strings.of(side), code, Threads(1))
        for side, code in zip(zip(*PAIRS, strict=True), ("en", "eo"), strict=True)
    )
    places = np.tile(np.arange(5, dtype=np.uint16), 6)
    tags, features = project_tags(text, english, Links(english.offsets, places, places, np.ones(30, np.float32)))
    assert tags[:5].tolist() == [Tag.VERB, Tag.DET, Tag.ADJ, Tag.NOUN, Tag.PUNCT]
    assert tags[-5:].tolist() == [Tag.VERB, Tag.DET, Tag.ADJ, Tag.NOUN, Tag.NUM]
    assert NUMBER.of(features[3::5]).tolist() == [Number.PLUR] * 3 + [Number.SING] * 3 + [Number.PLUR]
