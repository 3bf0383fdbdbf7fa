"""Decisions that an earlier version stored must open whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lexiloom.curation.decisions import FILE_NAME, FORMAT_VERSION
from lexiloom.curation.fields import Field
from lexiloom.formats.entries import Details
from lexiloom.lang.folding import spelling_key


def dump(version):
    return Path(__file__).with_name(f"decisions-format-{version}.sql").read_text("utf-8")


def restore(version, folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(dump(version))
    return folder


@pytest.fixture
def editor(open_editor, tmp_path):
    return open_editor(restore(1, tmp_path))


def test_the_dump_of_the_current_format_has_every_field(open_editor, tmp_path):
    records = open_editor(restore(FORMAT_VERSION, tmp_path)).decisions.by_key().values()
    assert {record.field for listed in records for record in listed} == set(Field)


def test_verdicts_merges_corrections_and_added_terms(editor, shown):
    assert shown(editor.entries()) == [
        "file+; Datei+, Akte!; document+, fichier+",
        "Lexiloom+; Lexiloom+; Lexiloom+",
        "Straße-Größe+; Maß+; ",
        "cloud+; Wolke+; ",
        "hard disk, HDD+, fixed disk!; Festplatte, HDD; disque dur",
        "mail; E-Mail, Email!; courriel",
        "setting; Einstellung; paramètre",
        "=sum; =Summe; @somme",
    ]
    assert shown(editor.entry("click here")) == "click here-; hier klicken; cliquez ici"
    assert shown(editor.entry("mail")) == "mail; E-Mail, Email!, Post-; courriel"
    assert editor.entry("Lexiloom").untranslatable
    assert editor.decisions.forbidden("de") == ["Klapprechner"]


def test_details_classes_and_the_glossary(editor, open_editor, tmp_path, shown):
    file = editor.entry("file")
    assert file.head.details == Details('Stored data, "named"', "l'usage; 日本語", "noun")
    assert file.terms["de"][0].details == Details(gender="feminine")
    assert [editor.entry(term).classes for term in ("file", "HDD", "mail")] == [("storage",), ("storage",), ("post",)]
    assert editor.decisions.seeds() == {"storage": [("en", "file")]}
    assert editor.decisions.members() == {"storage": [("en", "hard disk"), ("en", "mail"), ("de", "Datei")]}
    assert [summary.text for summary in editor.summaries().values() if summary.in_glossary] == ["cloud"]
    assert shown(open_editor(tmp_path, [], "en ko").entry("cloud")) == "cloud+; 클라우드+"


def test_the_history_can_still_be_walked_and_added_to(editor, shown):
    decisions = editor.decisions
    assert [action.description for action in decisions.history(2)] == ["Describe cloud", "Import client.tsv"]
    assert editor.entry("cloud").head.details.note == "undone and redone"
    assert decisions.redo().description == "Reject file"
    assert editor.entry("file").head.status == "rejected"
    editor.accept("mail")
    assert shown(editor.entry("mail")) == "mail+; E-Mail+, Email!, Post-; courriel+"


def test_the_stored_keys_are_those_that_are_looked_up_now(editor):
    for record in (record for listed in editor.decisions.by_key().values() for record in listed):
        assert record.key == spelling_key(record.text)
        assert record.other_key == (spelling_key(record.other) if record.other_language else "")
