"""No output replaces an input, an imported glossary, a project's own files, or edits that were never imported."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from lexiloom import LexiloomError, build, convert, export, import_glossary

GLOSSARY = "en\tde\nwear ring\tSpaltring\n"


@pytest.fixture
def commands(example_copy, example_tmx, tmp_path):
    """Each command that writes a file, without its output."""
    (terms := tmp_path / "terms.txt").write_text("impeller\nshaft\ncoupling\nbearing\ngate valve\n")
    (bitext := tmp_path / "bitext").write_text("a pump ||| eine Pumpe\n")
    for language in "en", "de":
        (tmp_path / f"text.{language}.txt").write_text("Pump 1.\n")
    project = example_copy.path
    return [
        ["export", project, "--format", "tsv", "-o"],
        ["translate", project, terms, "-l", "en,de", "-o"],
        ["phrases", project, "-l", "en,de", "-o"],
        ["grow", project, "--seeds", f"part={terms}", "--size", "3", "-o"],
        ["convert", example_tmx, "--format", "tsv", "-o"],
        ["align", bitext, "--save-model"],
        ["align-sentences", tmp_path / "text.en.txt", tmp_path / "text.de.txt", "--format", "tsv", "-o"],
    ]


def edit(path, old="Laufrad", new="Flügelrad"):
    if path.suffix != ".xlsx":
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))
        return
    workbook = openpyxl.load_workbook(path)
    next(cell for row in workbook.active for cell in row if cell.value == old).value = new
    workbook.save(path)


def refused(cli, command, path, cause):
    before = path.read_bytes()
    status, _, err = cli(*command, path)
    assert (status, path.read_bytes()) == (2, before), command
    assert cause in err, command
    assert path.name in err


def test_no_command_replaces_a_projects_own_files(cli, commands, example_copy, tmp_path):
    (tmp_path / "g.tsv").write_text(GLOSSARY)
    import_glossary(example_copy, tmp_path / "g.tsv")
    (link := tmp_path / "link").symlink_to(example_copy.path / "decisions.sqlite")
    stored = example_copy.path / "derived" / example_copy.manifest.memory / "memory.json"
    for command in commands:
        for path in example_copy.path / "decisions.sqlite", link:
            refused(cli, command, path, "project's own")
    for path in stored, example_copy.path / "lexiloom.json", example_copy.path / "termbase.tbx":
        refused(cli, commands[4], path, "project's own")
    assert cli(*commands[0], example_copy.path / "mine.tsv").status == 0


def test_a_store_that_is_still_to_come_is_not_taken(example_copy, example_tmx):
    with pytest.raises(LexiloomError, match="project's own"):
        convert([example_tmx], example_copy.path / "Decisions.sqlite", format="tsv")


def test_an_imported_glossary_stays(cli, commands, example_copy, tmp_path):
    (glossary := tmp_path / "g.tsv").write_text(GLOSSARY)
    import_glossary(example_copy, glossary)
    for command in commands[:4]:
        refused(cli, command, glossary, "was imported")


@pytest.mark.parametrize("name", ["sheet.xlsx", "sheet.csv", "sheet.tsv"])
def test_a_sheet_is_replaced_only_when_the_project_has_its_edits(cli, example_copy, example_tmx, tmp_path, name):
    sheet = tmp_path / name
    export(example_copy, sheet)
    export(example_copy, sheet)
    edit(sheet)
    for command in ["export", example_copy.path, "-o"], ["convert", example_tmx, "-o"]:
        refused(cli, command, sheet, "never imported")
    import_glossary(example_copy, sheet)
    export(example_copy, sheet)


@pytest.mark.parametrize("name", ["terms.tbx", "terms.jsonl"])
def test_an_edited_tbx_or_jsonl_is_not_replaced(cli, example_copy, tmp_path, name):
    for _ in range(2):
        export(example_copy, tmp_path / name, all=True)
    edit(tmp_path / name)
    refused(cli, ["export", example_copy.path, "-o"], tmp_path / name, "was edited")


def test_a_replaced_file_keeps_its_permissions_and_a_read_only_one_stays(example_copy, tmp_path):
    (path := tmp_path / "private.tsv").touch(0o600)
    export(example_copy, path)
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o400)
    with pytest.raises(LexiloomError, match="read-only"):
        export(example_copy, path)


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "-"])
def test_standard_output_is_added_to(tmp_path, name):
    (memory := tmp_path / "in.tsv").write_text(GLOSSARY)
    (collected := tmp_path / "all.tsv").write_text("earlier\n")
    with collected.open("a") as file:
        subprocess.run([sys.executable, "-m", "lexiloom", "convert", memory, "-o", name], stdout=file, check=True)
    assert collected.read_text() == "earlier\n" + GLOSSARY


@pytest.fixture
def open_in_excel(monkeypatch):
    """Have the system refuse to replace these files, as Windows does."""
    names, replace = set(), os.replace

    def refusing(source, target):
        if Path(target).name in names:
            raise PermissionError(13, "Access denied", str(source))
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    return names


def test_an_export_that_is_open_is_named_and_the_build_is_kept(cli, example_copy, example_tmx, open_in_excel):
    folder = example_copy.path
    open_in_excel.add("termbase.tsv")
    status, _, err = cli("build", example_tmx, "-l", "en,de", "-o", folder)
    assert status == 0
    assert f"{folder / 'termbase.tsv'} is open in another program" in err
    assert "garniture" in (folder / "termbase.tsv").read_text("utf-8")
    assert "garniture" not in (folder / "termbase.tbx").read_text("utf-8")
    open_in_excel.clear()
    build(None, folder)
    assert "garniture" not in (folder / "termbase.tsv").read_text("utf-8")
    assert not [*folder.glob("*.edited-*"), *folder.glob(".*.termbase.*")]


def test_an_output_that_is_open_is_named(cli, example_copy, tmp_path, open_in_excel):
    shutil.copy(example_copy.path / "termbase.tsv", tmp_path / "mine.tsv")
    open_in_excel.add("mine.tsv")
    refused(cli, ["export", example_copy.path, "-o"], tmp_path / "mine.tsv", "close it")


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_converted_formulas_stay_text_and_come_back(tmp_path, suffix):
    rows = [["=SUM(A1)", "=SUMME(A1)"], ["-v be verbose", "-v ausführlich"], ["'=x", "'=y"]]
    units = (
        f'<tu><tuv xml:lang="en"><seg>{en}</seg></tuv><tuv xml:lang="de"><seg>{de}</seg></tuv></tu>' for en, de in rows
    )
    (memory := tmp_path / "in.tmx").write_text(f"<tmx><body>{''.join(units)}</body></tmx>", "utf-8")
    convert([memory], table := tmp_path / f"table{suffix}")
    if suffix == ".xlsx":
        assert {cell.data_type for row in openpyxl.load_workbook(table).active for cell in row} == {"s"}
    else:
        assert "\n'=SUM(A1)" in table.read_text("utf-8")
    for path in memory, table:
        convert([path], tmp_path / f"{path.stem}.again.tmx")
    assert (tmp_path / "in.again.tmx").read_bytes() == (tmp_path / "table.again.tmx").read_bytes()
