import csv
import shutil
from importlib.resources import files

import pytest

from lexiloom.project.building import build


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(str(files("lexiloom") / "data/example.tmx"), tmp_path_factory.mktemp("built"), ["en", "de"]).path


@pytest.fixture
def project(built, tmp_path):
    return shutil.copytree(built, tmp_path / "project")


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def test_edit_import_rebuild_the_other_way_round_and_export(cli, project, tmp_path):
    header, first, second, third, *rest = table(project / "termbase.tsv")
    first[header.index("status")], third[header.index("status")] = "rejected", "accepted"
    edited, out = tmp_path / "edited.tsv", tmp_path / "out.tsv"
    edited.write_text("\n".join(map("\t".join, [header, first, second, third, *rest])), "utf-8")
    assert cli("import", project, edited).out.endswith("With new decisions: 2\n")
    assert cli("export", project, "-o", out, "--format", "deepl", "--top", 2).err == f"Wrote 2 entries to {out}\n"
    assert table(out) == [third[:2], second[:2]]

    assert cli("build", "-o", project, "-l", "de,en").status == 0
    assert table(project / "termbase.tsv")[1][:3] == [third[1], third[0], "accepted"]
    cli("export", project, "-o", out, "--format", "deepl", "-l", "English,German", "--accepted")
    assert table(out) == [third[:2]]


def test_new_terms_are_those_the_glossary_lacks_and_an_import_can_be_undone(cli, project, tmp_path):
    rows = table(project / "termbase.tsv")
    glossary, out = tmp_path / "ours.txt", tmp_path / "out.tsv"
    glossary.write_text(f"{rows[1][0].upper()}\tirgendwas\n", "utf-8")
    cli("import", project, glossary)
    cli("export", project, "-o", out, "--new")
    assert table(out) == [rows[0], *rows[2:]]
    assert cli("import", project, glossary, "--undo").status == 0
    cli("export", project, "-o", out, "--new")
    assert table(out) == rows
    assert "nothing was imported from ours.txt" in cli("import", project, glossary, "--undo").err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "out.tbx", "--accepted"], "no term is accepted yet"),
        (["-o", "out.doc"], "add --format"),
        (["-o", "out.tsv", "--format", "word"], "no format called 'word'"),
        (["-o", "out.tsv", "-l", "en,ja"], "en, de"),
        (["-o", "out.tsv", "-l", "en", "--format", "deepl"], "a source and a target"),
        (["-o", "decisions.sqlite", "--format", "tsv"], "decisions"),
    ],
)
def test_a_mistaken_export_gets_one_line_and_writes_nothing(cli, project, monkeypatch, options, message):
    monkeypatch.chdir(project)
    status, _, err = cli("export", project, *options)
    assert (status, err.count("\n"), message in err) == (2, 1, True)
    assert not (project / options[1]).exists()
