import errno
import tempfile
import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.columns import column_of, texts_of
from lexiloom.formats.entries import Pair
from lexiloom.formats.tables import read_tables
from lexiloom.formats.writers.guard import guard, guard_column, unguard, unguard_column
from lexiloom.formats.writers.registry import write_translations
from lexiloom.formats.writers.table import TABLE_FORMATS, write_table

texts = st.text("=+-@'\",; 1.aä<>", min_size=1, max_size=6).map(clean).filter(bool)
FOUND = {"=sum": [Pair("=sum", "@Summe", 0.75, 3), Pair("=sum", "1-2", 0.25, 1)], "none": []}


def read(path):
    return [cells for table in read_tables(path) for _, cells in table.rows]


@given(st.lists(texts))
def test_a_guard_hides_every_formula_and_comes_off_again(cells):
    guarded = list(map(guard, cells))
    assert not any(cell.lstrip('"').startswith(tuple("=+-@")) for cell in guarded)
    assert list(map(unguard, guarded)) == cells
    assert texts_of(guard_column(column_of(cells))) == guarded
    assert texts_of(unguard_column(column_of(guarded))) == cells


@pytest.mark.parametrize("format", TABLE_FORMATS)
@settings(max_examples=15)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
@example([("<r>a & b</r>", "_x000D_")])
def test_text_comes_back_unchanged(tmp_path_factory, format, rows):
    path = tmp_path_factory.mktemp("table") / f"out.{format}"
    write_table(["a", "b", "n"], [(*row, -1) for row in rows], path)
    restore = str if format == "xlsx" else unguard
    assert [list(map(restore, row)) for row in read(path)[1:]] == [[*row, "-1"] for row in rows]


@pytest.mark.parametrize(("name", "mark"), [("a.xlsx", ""), ("a.csv", "'"), ("a.tsv", "'"), ("a", "'")])
def test_translations_are_pairs_in_the_table_that_the_extension_names(tmp_path, name, mark):
    write_translations(FOUND, tmp_path / name, ["en", "de"])
    header, *rows = read(tmp_path / name)
    assert header == ["source", "target", "score", "count"]
    assert [(*row[:2], float(row[2])) for row in rows] == [
        (f"{mark}=sum", f"{mark}@Summe", 0.75),
        (f"{mark}=sum", f"{mark}1-2", 0.25),
    ]
    assert (b"source,target" in (tmp_path / name).read_bytes()) == (name == "a.csv")


def test_translations_take_any_other_format(tmp_path):
    write_translations(FOUND, tmp_path / "a.tbx", ["en", "de"])
    assert (tmp_path / "a.tbx").read_text("utf-8").count("<term>") == 3
    with pytest.raises(LexiloomError, match="deepl is text"):
        write_translations(FOUND, tmp_path / "a.xlsx", ["en", "de"], "deepl")


def test_a_workbook_has_no_cell_for_nan_and_names_one_that_is_too_long(tmp_path):
    write_table(["a", "b"], [("x", float("nan"))], tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx")[1] == ["x", ""]
    with pytest.raises(LexiloomError, match=r"row 2 has more than .* under 'a'"):
        write_table(["a"], [["x" * 40_000]], tmp_path / "a.xlsx")


def test_a_full_disk_gets_a_plain_answer_and_nothing_is_left_behind(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(zipfile.ZipFile, "write", full)
    with pytest.raises(LexiloomError, match="No space left on device"):
        write_table(["a"], [["x"]], tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())
