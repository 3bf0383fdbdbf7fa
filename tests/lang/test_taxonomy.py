import numpy as np
import pytest

from lexiloom.lang.taxonomy import taxonomy


@pytest.mark.parametrize(
    ("term", "head", "noun", "is_guess"),
    [
        ("valve", "valve", "valve", False),
        ("Safety Valves", "valve", "safety valve", False),
        ("large blood vessel of the leg", "vessel", "blood vessel", False),
        ("width of the page", "width", "width", False),
        ("care-giver", "giver", "caregiver", False),
        ("granulocytopaenia", "granulocytopaenia", "granulocytopenia", False),
        ("microvalve", "microvalve", "valve", True),
    ],
)
def test_a_term_is_found_as_its_longest_noun(term, head, noun, is_guess):
    number, guessed = taxonomy().find(term, head)
    assert (taxonomy().nouns[number], guessed) == (noun, is_guess)


def test_an_unknown_word_is_not_found():
    assert taxonomy().find("qxzzy", "qxzzy") == (-1, False)


def test_each_sense_has_its_own_kinds():
    table = taxonomy()
    noun, _ = table.find("mouse", "mouse")
    kinds = table.kinds(table.synsets[np.arange(*table.offsets[noun : noun + 2])])
    first, *_, last = ({table.name(kind) for kind in kinds[[row]].indices} for row in range(kinds.shape[0]))
    assert {"rodent", "animal", "entity"} <= first - {"device"}
    assert "device" in last
    assert "device" not in first
