"""What we export comes back, with the edits that were made to it."""

import csv
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import GENDERS, PARTS_OF_SPEECH, Details, Entry, Status, Term
from lexiloom.formats.writers.registry import write_entries

RELEASED = Path(__file__).with_name("released")
LANGUAGES = ["en", "de", "id"]
CANDIDATE, ACCEPTED, REJECTED, FORBIDDEN = Status

pieces = [*"=+-@'\"|\\,;#<&()[]: 1aAä/", " (2)", " (forbidden)", "Lexiloom: ", "note: ", "DNT", "forbidden", "TRUE"]
texts = st.lists(st.sampled_from(pieces), min_size=1, max_size=4).map("".join).map(clean).filter(bool)
lines = st.just("") | st.lists(texts, min_size=1, max_size=3).map("\n".join) | st.just("a\n\nb")
described = st.just(Details()) | st.builds(
    Details, lines, lines, st.sampled_from(["", *PARTS_OF_SPEECH]), st.sampled_from(["", *GENDERS])
)


@st.composite
def termbases(draw, statuses):
    entries = []
    for number in range(draw(st.integers(1, 3))):
        terms, no_term = {}, []
        for language in LANGUAGES:
            names = draw(st.lists(texts, min_size=language == "en", max_size=3, unique=True))
            listed = [Term(name, status=draw(st.sampled_from(statuses)), details=draw(described)) for name in names]
            if language != "en":
                listed.sort(key=lambda term: [ACCEPTED, CANDIDATE, FORBIDDEN, REJECTED].index(term.status))
                if all(term.status is not ACCEPTED for term in listed) and draw(st.booleans()):
                    no_term.append(language)
            terms[language] = listed
        if entries and draw(st.booleans()):
            terms["en"] = entries[-1].terms["en"]  # another sense
        classes, former = (draw(st.lists(texts, max_size=2, unique=True)) for _ in range(2))
        entries.append(Entry(terms, 0.0, classes, draw(st.booleans()), f"c{number:012x}", no_term, former))
    return entries


def decided(entry):
    """All but the plain candidates behind a language's first term."""
    terms = [
        (language, term.text, term.status, term.details)
        for language, listed in entry.terms.items()
        for place, term in enumerate(listed)
        if not place or term != Term(term.text)
    ]
    return terms, [*entry.classes], entry.untranslatable, entry.id, [*entry.no_term], [*entry.former]


@pytest.mark.parametrize("format", ["tbx", "tbx3", "jsonl", "tsv", "csv", "xlsx"])
@settings(max_examples=20)
@given(data=st.data())
def test_every_decision_comes_back(tmp_path_factory, items_of, format, data):
    entries = data.draw(termbases([status for status in Status if status is not REJECTED or "tbx" not in format]))
    path = tmp_path_factory.mktemp("export") / f"out.{format.removesuffix('3')}"
    write_entries(entries, path, LANGUAGES, format)
    items = items_of(path, wanted=LANGUAGES)
    assert all(item.exported in (None, item.entry) for item in items)
    assert [decided(item.entry) for item in items] == list(map(decided, entries))


@pytest.mark.parametrize("name", ["termbase.tsv", "termbase.tbx"])
def test_files_of_the_first_release(items_of, show, name):
    disk, name_, sum_, mail = (item.entry for item in items_of(RELEASED / name))
    assert show(disk) == "en: hard disk+, HDD+; de: Festplatte+, Platte, Harddisk!"
    assert (disk.head.details, disk.terms["de"][0].details, [*disk.classes]) == (
        Details("Stores data", "see ¶ 3", "noun"),
        Details(gender="feminine"),
        ["device"],
    )
    assert (show(name_), show(mail)) == ("en: GitHub+; de: GitHub+; stays", "en: mail; de: Post, Brief")
    assert show(sum_).startswith("en: =sum; de: =Summe")
    assert items_of(RELEASED / name)[2].exported == sum_


@pytest.fixture
def edited(tmp_path, items_of, show):
    """Let `change` edit the rows of a TSV export. Return each edited row's id, and its entry before and after."""

    def run(path, change):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        change(rows)
        with (tmp_path / "edited.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return [item for item in items_of(tmp_path / "edited.csv") if item.entry != item.exported]

    return run


def test_edits_to_a_table_of_the_first_release(edited, show):
    def change(rows):
        rows[2]["status"], rows[3]["de"] = "accepted", "Nachricht"
        rows.reverse()

    assert [(show(item.exported), show(item.entry)) for item in edited(RELEASED / "termbase.tsv", change)] == [
        ("en: mail; de: Post, Brief", "en: mail; de: Nachricht+, Brief"),
        ("en: =sum; de: =Summe, 1-2", "en: =sum+; de: =Summe+, 1-2"),
    ]


@pytest.fixture
def senses(tmp_path):
    def entry(id, head, *translations):
        return Entry({"en": [Term(head, status=ACCEPTED)], "de": translations, "fr": [Term("ligne")]}, id=id)

    entries = [
        entry("a", "line", Term("Zeile", status=ACCEPTED), Term("Reihe", details=Details(gender="feminine"))),
        entry("b", "line", Term("Linie", status=ACCEPTED)),
        entry("c", "mW", Term("Milliwatt", status=ACCEPTED)),
        entry("d", "MW", Term("Megawatt", status=ACCEPTED)),
    ]
    write_entries(entries, tmp_path / "out.tsv", ["en", "de", "fr"])
    return tmp_path / "out.tsv"


@pytest.mark.parametrize(
    ("row", "cells", "id", "expected"),
    [
        (1, {"de": "Strich"}, "b", "en: line+; de: Strich+; fr: ligne"),
        (1, {"en": "stroke"}, "b", "en: stroke+; de: Linie+; fr: ligne"),
        (1, {"fr status": "accepted"}, "b", "en: line+; de: Linie+; fr: ligne+"),
        (1, {"de variants": "Strich (3, verboten)"}, "b", "en: line+; de: Linie+, Strich!; fr: ligne"),
        (3, {"de": "Megawattstunde"}, "d", "en: MW+; de: Megawattstunde+; fr: ligne"),
    ],
)
def test_an_edit_goes_to_its_own_entry(edited, show, senses, row, cells, id, expected):
    [item] = edited(senses, lambda rows: rows[row].update(cells))
    assert (item.exported.id, item.entry.id, show(item.entry)) == (id, id, expected)


@pytest.mark.parametrize("left", [["as exported"], ["as exported", "entry id"]])
def test_sorting_without_the_last_columns_is_no_edit(edited, senses, left):
    def change(rows):
        rows[:] = [
            new | {name: old[name] for name in left} for new, old in zip(rows[1::-1] + rows[:1:-1], rows, strict=True)
        ]

    assert edited(senses, change) == []


def test_a_copied_row_takes_nothing_from_its_original(edited, show, senses):
    [item] = edited(senses, lambda rows: rows.insert(2, rows[2] | {"de": "mW"}))
    assert (item.exported, item.entry.id, show(item.entry)) == (None, "", "en: mW+; de: mW+; fr: ligne")


def test_details_go_with_a_variant_that_is_moved_up_and_can_be_edited(edited, senses):
    [item] = edited(senses, lambda rows: rows[0].update({"de": "Reihe", "de variants": "Zeile"}))
    assert item.entry.terms["de"][0].details == Details(gender="feminine")
    [item] = edited(senses, lambda rows: rows[0].update({"de variant details": "Reihe [Note: rare][gender:f]"}))
    assert item.entry.terms["de"][1].details == Details(note="rare", gender="feminine")
    for cell, message in ("Reihe [colour: red]", "cannot read the details"), ("Riehe [note: x]", "not among"):
        with pytest.raises(LexiloomError, match=f"line 2: .*{message}"):
            edited(senses, lambda rows, cell=cell: rows[0].update({"de variant details": cell}))


def test_a_language_can_be_marked_as_having_no_term(edited, senses):
    [item] = edited(senses, lambda rows: rows[0].update({"fr status": "No term"}))
    assert item.entry.no_term == ("fr",)


def test_a_column_of_marks_that_was_added_is_read(edited, show, senses):
    [item] = edited(senses, lambda rows: rows[0].update({"de forbidden": "yes"}))
    assert show(item.entry) == "en: line+; de: Zeile!, Reihe; fr: ligne"
    with pytest.raises(LexiloomError, match="under 'client says' may forbid"):
        edited(senses, lambda rows: rows[0].update({"client says": "do not use"}))


def test_without_the_last_column_a_language_that_was_not_reviewed_stays_open(edited, show, senses):
    items = edited(senses, lambda rows: [row.pop("as exported") for row in rows])
    assert (items[1].entry.id, show(items[1].entry)) == ("b", "en: line+; de: Linie+; fr: ligne")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"terms": {"en": [{"text": "a"}]}}\n{"terms": ', "line 2: Expecting value"),
        ('{"source": "a", "target": "b"}', "line 1: not an entry"),
        ('{"terms": {"en": [{"text": 1}]}}', "line 1: not an entry"),
        ('{"terms": {"words": [{"text": "a"}]}}', "line 1: 'words' is not a language"),
        ('{"terms": {"en": [{"text": "a", "status": "meh"}]}}', "'meh' is not a status"),
    ],
)
def test_a_mistake_in_jsonl_is_named(read, text, message):
    with pytest.raises(LexiloomError, match=message):
        read("a.jsonl", text)


@pytest.mark.parametrize(("name", "format"), [("a.tab", "omegat"), ("a.csv", "omegat"), ("a.tbx", "weblate")])
def test_a_forbidden_term_comes_back_from_the_glossaries_of_other_tools(tmp_path, items_of, name, format):
    terms = {"en": [Term("#1", status=ACCEPTED)], "de": [Term("=a|b", status=ACCEPTED), Term("c", status=FORBIDDEN)]}
    write_entries([Entry(terms)], tmp_path / name, ["en", "de"], format)
    entries = [item.entry for item in items_of(tmp_path / name)]
    assert {entry.head.text for entry in entries} == {"#1"}
    assert [term for entry in entries for term in entry.terms["de"]] == terms["de"]


def test_jsonl_whose_keys_were_sorted_keeps_its_head(tmp_path, read):
    write_entries([Entry({"en": [Term("a")], "de": [Term("b")]})], tmp_path / "a.jsonl", ["en", "de"])
    text = json.dumps(json.loads((tmp_path / "a.jsonl").read_text()), sort_keys=True)
    assert read("b.jsonl", text) == ["en: a; de: b"]
