import csv

import pytest

from lexiloom.formats.entries import Entry, Term
from lexiloom.formats.glossaries.export_state import ExportState, export_state
from lexiloom.formats.writers.registry import write_entries

ENTRIES = [Entry({"en": [Term(source)], "de": [Term(target)]}) for source, target in [("=a", "Tür"), ("true", "wahr")]]


def exported(path):
    write_entries(ENTRIES, path, ["en", "de"])
    return path


@pytest.mark.parametrize(
    ("name", "state"), [("a.tsv", "UNTOUCHED"), ("a.xlsx", "UNTOUCHED"), ("a.tbx", "UNTOUCHED"), ("a.pairs", "FOREIGN")]
)
def test_a_fresh_export(tmp_path, name, state):
    assert export_state(exported(tmp_path / name)) is ExportState[state]


@pytest.mark.parametrize("format", ["tbx", "tbx3", "weblate", "jsonl"])
@pytest.mark.parametrize(
    ("change", "state"),
    [
        (lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n", "UNTOUCHED"),
        (lambda text: text.replace("Tür", "Tor"), "REWRITTEN"),
        (lambda text: text.replace("wahr", "wa hr"), "REWRITTEN"),
        (lambda text: text + '{"terms": {"en": ["door"]}}', "REWRITTEN"),
        (lambda text: text[:-30], "REWRITTEN"),
    ],
    ids=["saved again", "reworded", "respaced", "added to", "without its end"],
)
def test_a_checksum_shows_edits(tmp_path, format, change, state):
    write_entries(ENTRIES, path := tmp_path / "a", ["en", "de"], format)
    path.write_bytes(change(path.read_text("utf-8")).encode())
    assert export_state(path) is ExportState[state]


@pytest.mark.parametrize(
    ("change", "state"),
    [
        (lambda rows: rows[::-1], "UNTOUCHED"),
        (lambda rows: [rows[1] | {"en": "TRUE", "de": "WAHR", "score": "0", "mine": ""}], "UNTOUCHED"),
        (lambda rows: [{name: rows[0][name] for name in ("as exported", "en")}], "UNTOUCHED"),
        (lambda rows: [rows[0] | {"de": "Tor"}], "EDITED"),
        (lambda rows: [*rows, {"en": "new"}], "EDITED"),
        (lambda rows: [rows[0] | {"fr": "porte"}], "EDITED"),
        (lambda rows: [rows[0] | {"ask the client": "yes"}], "EXTENDED"),
    ],
)
def test_a_table_saved_again(tmp_path, change, state):
    with exported(tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = change(list(csv.DictReader(file)))
    with (tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    assert export_state(tmp_path / "a.csv") is ExportState[state]


def test_another_sheet_is_the_users_own(tmp_path):
    workbook = pytest.importorskip("openpyxl").load_workbook(exported(tmp_path / "a.xlsx"))
    workbook.create_sheet()["A1"] = "questions"
    workbook.save(tmp_path / "a.xlsx")
    assert export_state(tmp_path / "a.xlsx") is ExportState.EXTENDED


def test_files_that_cannot_be_read(tmp_path):
    path = exported(tmp_path / "a.tsv")
    path.write_text(path.read_text("utf-8"), "cp1252")
    (tmp_path / "b.xlsx").write_bytes(b"\xff")
    assert (export_state(path), export_state(tmp_path / "b.xlsx")) == (ExportState.EDITED, ExportState.FOREIGN)
