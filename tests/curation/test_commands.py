import csv
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest

import lexiloom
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
    assert cli("import", project, edited).out.endswith(
        "decisions: 2\nTerms: 1 accepted, 1 rejected, 0 forbidden, 0 overridden\n"
    )
    assert cli("export", project, "-o", out, "--format", "deepl", "--top", 2).err.endswith(
        f"Wrote 2 entries to {out}\n"
    )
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
    assert f"nothing was imported from {glossary}" in cli("import", project, glossary, "--undo").err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "out.tbx", "--accepted"], "no term is accepted yet"),
        (["-o", "out.doc"], "add --format"),
        (["-o", "out.tsv", "--format", "word"], "no format called 'word'"),
        (["-o", "out.tsv", "-l", "en,ja"], "en, de"),
        (["-o", "out.tsv", "-l", "en", "--format", "deepl"], "a source and a target"),
        (["-o", "decisions.sqlite", "--format", "tsv"], "own files"),
        (["-o", "out.tbx", "--rejected"], "choose one of xlsx"),
        (["-o", "out.tsv", "--class", "tool"], "no class called 'tool'"),
    ],
)
def test_a_mistaken_export_gets_one_line_and_writes_nothing(cli, project, monkeypatch, options, message):
    monkeypatch.chdir(project)
    status, _, err = cli("export", project, *options)
    assert (status, err.count("\n"), message in err) == (2, 1, True)
    assert not (project / options[1]).exists()


def glossary(path, *rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(["en\tde\tstatus", *rows]), "utf-8")
    return path


def accepted(project):
    return [row[:2] for row in table(project / "termbase.tsv") if row[2] == "accepted"]


def test_undo_takes_back_the_file_that_is_named_and_not_its_namesake(cli, project, tmp_path):
    first, second = (glossary(tmp_path / name / "g.tsv", f"{name}\t{name.title()}\tok") for name in ("zebra", "gnu"))
    cli("import", project, first)
    cli("import", project, second)
    assert cli("import", project, first, "--undo").out.startswith("Took back: Import g.tsv: 1 accepted")
    assert accepted(project) == [["gnu", "Gnu"]]
    status, _, err = cli("import", project, first, "--undo")
    assert (status, f"did you mean {second}?" in err, accepted(project)) == (2, True, [["gnu", "Gnu"]])
    assert cli("import", project, second.rename(tmp_path / "moved.tsv"), "--undo").status == 0
    assert accepted(project) == []


def test_a_dry_run_gives_the_counts_of_the_import_and_saves_nothing(cli, project, tmp_path):
    first = glossary(tmp_path / "first.tsv", "gnu\tGnu\tok", "zebra\tZebra\tok")
    assert "2 accepted" in cli("import", project, first, "--dry-run").out
    assert not (project / "decisions.sqlite").exists()
    cli("import", project, first)
    rows = "gnu\tWildebeest\tok", "zebra\tZebra\tforbidden", "okapi\tOkapi\tok", "click here\t\trejected"
    second, before = glossary(tmp_path / "second.tsv", *rows), (project / "decisions.sqlite").read_bytes()
    summary = "Entries read: 4. With new decisions: 4\nTerms: 2 accepted, 1 rejected, 1 forbidden, 2 overridden\n"
    assert cli("import", project, second, "--dry-run").out.startswith(f"{summary}Nothing was saved")
    assert (project / "decisions.sqlite").read_bytes() == before
    assert cli("import", project, second).out == summary


def test_labels_can_be_explained_and_bare_candidates_need_a_confirmation(cli, project, tmp_path):
    labelled = glossary(tmp_path / "client.tsv", "gnu\tGnu\tgrün")
    assert "--mark" in cli("import", project, labelled).err
    assert "grün=forbidden" in cli("import", project, labelled, "--mark", "grün").err
    assert cli("import", project, labelled, "--mark", "grün=accepted").status == 0
    cut = tmp_path / "cut.tsv"
    cut.write_text("\n".join("\t".join(row[:2]) for row in table(project / "termbase.tsv")[:30]), "utf-8")
    assert "--accept-all" in cli("import", project, cut).err
    assert accepted(project) == [["gnu", "Gnu"]]
    cli("import", project, cut, "--accept-all")
    assert len(accepted(project)) == 29


def has_term(project, term):
    found = f"<term>{term}</term>" in (project / "termbase.tbx").read_text("utf-8")
    assert found == (term in [row[0] for row in table(project / "termbase.tsv")])
    return found


def test_the_default_exports_follow_the_api_and_its_undo(project):
    term = "impeller"
    with lexiloom.Decisions(project) as decisions:
        lexiloom.Editor(lexiloom.Project(project).termbase(), decisions).reject(term)
    assert not has_term(project, term)
    with lexiloom.Decisions(project) as decisions:
        decisions.undo()
    assert has_term(project, term)
    assert not list(project.glob("*edited*"))


@pytest.mark.parametrize("large", [0, 10**9], ids=["in a process", "in a thread"])
def test_the_default_exports_follow_a_program_that_never_closes_its_decisions(project, large):
    term = "impeller"
    code = f"""import sys, lexiloom as l, lexiloom.project.deciding as deciding
deciding._LARGE, deciding.QUIET_SECONDS = {large}, 0.2
l.Editor(l.Project(sys.argv[1]).termbase(), l.Decisions(sys.argv[1])).reject(sys.argv[2])"""
    assert not subprocess.run([sys.executable, "-c", code, project, term], capture_output=True, check=True).stderr
    assert not has_term(project, term)


def test_an_edited_default_export_is_kept_until_it_is_imported(cli, project, tmp_path):
    def reject_first_row():
        header, first, *rest = table(project / "termbase.tsv")
        first[2] = "rejected"
        (project / "termbase.tsv").write_text("\n".join(map("\t".join, [header, first, *rest])), "utf-8")
        return first[0]

    term = reject_first_row()
    cli("import", project, project / "termbase.tsv")
    assert not has_term(project, term)
    assert not list(project.glob("*edited*"))
    term = reject_first_row()
    assert "is kept as termbase.edited-" in cli("import", project, glossary(tmp_path / "g.tsv", "gnu\tGnu\tok")).err
    assert has_term(project, term)
    cli("import", project, *project.glob("*edited*"))
    assert not has_term(project, term)


def test_a_class_or_a_selection_can_be_exported_and_so_can_what_was_rejected(cli, project, tmp_path):
    first, second, third = (row[0] for row in table(project / "termbase.tsv")[1:4])
    with lexiloom.Decisions(project) as decisions:
        editor = lexiloom.Editor(lexiloom.Project(project).termbase(), decisions)
        editor.classify([second, third], "tool")
        editor.reject(third)
        chosen = [editor.entry(second).id, third, "no such term", editor.entry(first).id]
    out = tmp_path / "out.tsv"
    cli("export", project, "-o", out, "--class", "Tool")
    assert [row[0] for row in table(out)[1:]] == [second]
    cli("export", project, "-o", out, "--class", "tool", "--rejected")
    assert [(row[0], row[2]) for row in table(out)[1:]] == [(second, "candidate"), (third, "rejected")]
    assert lexiloom.export(project, out, only=chosen) == 2
    assert [row[0] for row in table(out)[1:]] == [second, first]


def test_show_gives_every_sense_and_finds_a_typed_translation(cli, project):
    with lexiloom.Decisions(project) as decisions:
        editor = lexiloom.Editor(lexiloom.Project(project).termbase(), decisions)
        editor.add("gnu", {"de": "Wildebeest"})
        editor.set_no_term(decisions.entries_of(editor.split("gnu", definition="A licence").id)[0], "de")
    out = cli("show", project, "gnu").out
    assert all(text in out for text in ("Entry 2 of 2", "Wildebeest", "A licence", "de  no term"))
    assert lexiloom.find_entry(lexiloom.Project(project), "Wildebeest").head.text == "gnu"
