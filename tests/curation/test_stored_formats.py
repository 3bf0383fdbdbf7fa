"""Decisions that an earlier version stored must open whole."""

import json
import sqlite3
from contextlib import closing
from itertools import chain
from pathlib import Path

import pytest

from lexiloom.curation.decisions import FILE_NAME, FORMAT_VERSION
from lexiloom.curation.fields import Field
from lexiloom.formats.entries import Details


def dump(version):
    return Path(__file__).with_name(f"decisions-format-{version}.sql").read_text("utf-8")


def restore(version, folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(dump(version))
    return folder


@pytest.fixture
def editor(open_editor, tmp_path):
    return open_editor(restore(1, tmp_path))


def test_the_dump_of_the_current_format_has_every_field(tmp_path):
    with closing(sqlite3.connect(restore(FORMAT_VERSION, tmp_path) / FILE_NAME)) as connection:
        assert {field for (field,) in connection.execute("SELECT field FROM step")} == set(Field)


def test_format_2(open_editor, tmp_path, shown):
    editor = open_editor(restore(2, tmp_path))
    assert shown(editor.entries()) == [
        "file+; Dokument+, Datei+, Akte!; fichier+",
        "file+; Feile+, Akte; ",
        "HDD+, hard disk+; HDD+, Festplatte; disque dur+",
        "mail+; E-Mail, Post!; ",
        "setting+; Einstellung+; paramètre",
        "setting+; Schauplatz+; paramètre",
        "=sum+; =sum+; =sum+",
        "cloud+; Wolke+; ",
    ]
    assert editor.entry("file").head.details == Details("Stored\ndata", "l'usage; 日本語", "noun")
    assert [editor.entry(term).classes for term in ("file", "mail")] == [("storage",), ()]
    assert (tmp_path / "client.tsv").resolve() in [file.path for file in editor.decisions.imported_files()]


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


def test_reading_leaves_an_old_store_alone_and_writing_upgrades_it_in_place(editor, open_editor, tmp_path):
    before = editor.decisions.path.read_bytes()
    entries = list(editor.entries())
    assert [file.path for file in editor.decisions.imported_files()] == [Path("client.tsv")]
    assert editor.decisions.path.read_bytes() == before
    other = open_editor(tmp_path)
    other.decisions.undo(other.reject("cloud").id)
    assert list(editor.entries()) == list(open_editor(tmp_path).entries()) == entries
    editor.decisions.undo(editor.decisions.last_import(tmp_path / "client.tsv"))
    assert editor.entry("cloud").head.status == "candidate"


HISTORIES = Path(__file__).with_name("histories-format-1.jsonl").read_text("utf-8").splitlines()
"""Stores that the release of format 1 made of random actions and undos, from English and from German. With each, the
entries that it showed for `ENGLISH_FIRST`."""


@pytest.mark.parametrize("history", [*map(json.loads, HISTORIES)], ids=range(len(HISTORIES)))
def test_what_was_accepted_or_forbidden_is_so_afterwards(open_editor, tmp_path, shown, history):
    def verdicts(entries):
        cells = ([cell.split(", ") for cell in entry.split("; ")] for entry in entries)
        return {
            (names[0].lower(), term) for names, *rest in cells for term in chain(*rest) if term.endswith(("+", "!"))
        }

    with closing(sqlite3.connect(restore(1, tmp_path) / FILE_NAME)) as connection, connection:
        for table in "decision", "action":
            connection.execute(f"DELETE FROM {table}")
            connection.executemany(
                f"INSERT INTO {table} VALUES ({','.join('?' * len(history[table][0]))})", history[table]
            )
    (tmp_path / "lexiloom.json").write_text('{"languages": ["en", "de", "fr"]}')
    assert verdicts(shown(open_editor(tmp_path).entries())) >= verdicts(history["entries"]) != set()
