import csv

import pytest

from lexiloom.formats.entries import Entry, Term
from lexiloom.formats.glossaries.sheet_state import SheetState, sheet_state
from lexiloom.formats.writers.registry import write_entries

ENTRIES = [Entry({"en": [Term(source)], "de": [Term(target)]}) for source, target in [("=a", "Tür"), ("true", "wahr")]]


def exported(path):
    write_entries(ENTRIES, path, ["en", "de"])
    return path


@pytest.mark.parametrize(
    ("name", "state"), [("a.tsv", "UNTOUCHED"), ("a.xlsx", "UNTOUCHED"), ("a.tbx", "FOREIGN"), ("a.pairs", "FOREIGN")]
)
def test_a_fresh_export(tmp_path, name, state):
    assert sheet_state(exported(tmp_path / name)) is SheetState[state]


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
    assert sheet_state(tmp_path / "a.csv") is SheetState[state]


def test_another_sheet_is_the_users_own(tmp_path):
    workbook = pytest.importorskip("openpyxl").load_workbook(exported(tmp_path / "a.xlsx"))
    workbook.create_sheet()["A1"] = "questions"
    workbook.save(tmp_path / "a.xlsx")
    assert sheet_state(tmp_path / "a.xlsx") is SheetState.EXTENDED


def test_files_that_cannot_be_read(tmp_path):
    path = exported(tmp_path / "a.tsv")
    path.write_text(path.read_text("utf-8"), "cp1252")
    (tmp_path / "b.xlsx").write_bytes(b"\xff")
    assert (sheet_state(path), sheet_state(tmp_path / "b.xlsx")) == (SheetState.EDITED, SheetState.FOREIGN)
