"""Exports of one language, and of the terms of a document."""

import json

import pytest
from lxml import etree

from lexiloom.formats.entries import Entry, Example, Quote, Status, Term
from lexiloom.formats.glossaries.export_state import ExportState, export_state
from lexiloom.formats.glossaries.registry import read_glossary
from lexiloom.formats.writers.registry import write_entries

EXAMPLES = [Example(Quote("Forbidden.", 0, 1), Quote("", 0, 0), "a.txt", 1, "")]
ENTRIES = [
    Entry({"en": [Term("pump", 3, forms=["pumps", "Pump"])], "de": [Term("Pumpe", 2, 0.5)]}, 2, origin="memory"),
    Entry({"en": [Term("seal", 1, examples=EXAMPLES, forms=["a|b"])], "de": []}, 1, origin="new"),
]


def rows(path, format, entries=ENTRIES, languages=("en", "de")):
    write_entries(entries, path, languages, format)
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def test_terms_lists_the_forms_of_a_term_and_its_synonyms(tmp_path):
    entry = Entry({"en": [Term("hard disk", 3, forms=["hard disks", "a|b"]), Term("HDD", forms=["HDD"])]}, 2)
    assert rows(tmp_path / "a", "terms", [entry], ["en"]) == [
        ["term", "score", "count", "forms"],
        ["hard disk", "2.0000", "3", "hard disks|a\\|b|HDD"],
    ]


@pytest.mark.parametrize("format", ["tbx", "tbx3", "jsonl", "tsv", "csv", "xlsx"])
def test_one_language_comes_back(tmp_path, format):
    terms = {"en": [Term("hard disk", status=Status.ACCEPTED), Term("harddisk", status=Status.FORBIDDEN)]}
    path = tmp_path / f"a.{format.removesuffix('3')}"
    write_entries([Entry(terms)], path, ["en"], format)
    assert [item.entry.terms for item in read_glossary(path, ["en"], None)] == [terms]


def test_origin_and_context_are_in_each_format_that_has_room(tmp_path):
    assert rows(tmp_path / "a", "pairs") == [
        ["source", "target", "score", "count", "origin", "context"],
        ["pump", "Pumpe", "0.5000", "3", "memory", ""],
        ["seal", "", "0.0000", "1", "new", "Forbidden."],
    ]
    assert rows(tmp_path / "b", "terms")[2][-2:] == ["new", "Forbidden."]
    header, _, row = rows(tmp_path / "c", "tsv")
    assert [row[header.index(name)] for name in ("origin", "context")] == ["new", "Forbidden."]
    assert json.loads(rows(tmp_path / "d", "jsonl")[1][0]).items() >= {"origin": "new", "context": "Forbidden."}.items()
    assert rows(tmp_path / "e", "deepl") == [["pump", "Pumpe"]]
    write_entries(ENTRIES, tmp_path / "a.tbx", ["en", "de"])
    assert etree.parse(tmp_path / "a.tbx").findtext(".//descrip[@type='context']") == "Forbidden."


def test_a_table_is_filled_in_and_imported(tmp_path, caplog):
    path = tmp_path / "a.tsv"
    write_entries(ENTRIES, path, ["en", "de"])
    assert export_state(path) is ExportState.UNTOUCHED
    path.write_text(path.read_text("utf-8").replace("seal\t", "seal\tDichtung"), "utf-8")
    pump, seal = read_glossary(path, ["en", "de"], None)
    assert (pump.entry, seal.entry.terms["de"]) == (pump.exported, [Term("Dichtung", status=Status.ACCEPTED)])
    assert not caplog.text
