from contextlib import nullcontext
from pathlib import Path

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import Entry, Term
from lexiloom.formats.glossaries.fields import Item
from lexiloom.project.own_candidates import refuse_own_candidates


def pair(number, translation="Wort"):
    return Entry({"en": [Term(f"word {number}")], "de": [Term(f"{translation} {number}")]})


class Hundred:
    def find(self, text):
        return int(text.split()[1])

    def entry(self, index):
        return pair(index)


@pytest.mark.parametrize(
    ("entries", "is_refused"),
    [
        (map(pair, range(100)), True),
        (map(pair, range(0, 100, 4)), True),
        (map(pair, sorted(range(100), key=lambda number: number * 37 % 100)), True),
        (map(pair, [number * 37 % 100 for number in range(30)]), False),
        (map(pair, range(5)), False),
        ((pair(number, "Wort" if number % 2 else "Begriff") for number in range(100)), False),
    ],
    ids=["whole", "filtered", "sorted", "a glossary", "short", "other translations"],
)
def test_an_export_without_statuses_is_told_from_a_glossary(entries, is_refused):
    items = [Item(1, entry, presumed=True) for entry in entries]
    with pytest.raises(LexiloomError, match="--accept-all") if is_refused else nullcontext():
        refuse_own_candidates(Path("a.tsv"), items, Hundred())
    refuse_own_candidates(Path("a.tsv"), [item._replace(presumed=False) for item in items], Hundred())
