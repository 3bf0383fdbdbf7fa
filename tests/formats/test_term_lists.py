import openpyxl
import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.term_lists import read_terms


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("terms.txt", "\ufeff wear ring \r\n\r\nsource\r\nwear ring\r\n"),
        ("terms.txt", "wear ring\tSpaltring\nsource\tQuelle"),
        ("terms.csv", "My terms\nGerman;English\nSpaltring;wear ring\nQuelle;source\n"),
        ("terms.csv", "1,wear ring\n2,source\n"),
        ("terms.tsv", "Term\nwear ring\nsource\n"),
        ("terms.txt", 'Source terms:\n"wear ring"\n“source”\n'),
        ("terms.txt", "German\tEnglish\nSpaltring\twear ring\nQuelle\tsource"),
        ("terms.tsv", 'English\nwear ring\n"source"\n'),
        ("terms.tsv", "wear ring\nsource\n"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read_terms(tmp_path / name, "en") == ["wear ring", "source"]


@pytest.mark.parametrize(("name", "heading"), [("terms.csv", "term\n"), ("terms.txt", "")])
def test_the_fence_around_a_pasted_list_is_no_term(tmp_path, name, heading):
    (tmp_path / name).write_text(f"```csv\n{heading}pump\nvalve\n```\n", "utf-8")
    assert read_terms(tmp_path / name, "en") == ["pump", "valve"]


@pytest.mark.parametrize(
    "sheets",
    [
        [["wear ring", "source"], ["Made by the agency", "Version 2"]],
        [["Terms", "wear ring", "source"], ["Notes", "ask the client"]],
        [["Read me"], ["English", "wear ring"], ["English", "source"]],
    ],
)
def test_other_sheets_hold_no_terms(tmp_path, sheets):
    book = openpyxl.Workbook()
    for cells in sheets:
        sheet = book.create_sheet()
        for cell in cells:
            sheet.append([cell])
    book.save(tmp_path / "terms.xlsx")
    assert read_terms(tmp_path / "terms.xlsx", "en") == ["wear ring", "source"]


def test_a_table_of_other_languages(tmp_path):
    (tmp_path / "terms.csv").write_text("de,fr\nPumpe,pompe\n")
    with pytest.raises(LexiloomError, match="columns for de and fr, and none for en"):
        read_terms(tmp_path / "terms.csv", "en")
