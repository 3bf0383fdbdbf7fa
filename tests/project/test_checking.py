import json
import shutil
import tempfile

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Threads
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.formats import batches
from lexiloom.project import checking
from lexiloom.project.building import build
from lexiloom.project.checking import check
from lexiloom.project.project import Project

GOOD = "The hard disks are full.\tDie Festplatten sind voll."
MISSING = "The hard disk is new.\tDas Laufwerk ist neu."
FORBIDDEN = "Replace the hard disk.\tErsetzen Sie die Harddisk."


@pytest.fixture
def editor(example_copy):
    with Decisions(example_copy.path) as decisions:
        yield Editor(example_copy.termbase(), decisions)


@pytest.fixture
def project(example_copy, editor):
    editor.add("hard disk", {"de": "Festplatte", "fr": "disque dur"})
    editor.judge("hard disk", "de", "Harddisk", "forbidden")
    return example_copy.path


@pytest.fixture
def table(tmp_path):
    def write(*rows, header="en\tde", name="new.tsv"):
        (tmp_path / name).write_text("\n".join([header, *rows, ""]), "utf-8")
        return tmp_path / name

    return write


def test_text_names_the_place_the_term_and_the_remedy(cli, project, table):
    status, out, err = cli("check", project, path := table(GOOD, MISSING, FORBIDDEN))
    assert status == 1
    assert out.splitlines() == [
        f'{path}:3: missing: "hard disk" should be "Festplatte"',
        "  en  The [hard disk] is new.",
        "  de  Das Laufwerk ist neu.",
        "",
        f'{path}:4: forbidden: "Harddisk" is forbidden for "hard disk": use "Festplatte"',
        "  en  Replace the [hard disk].",
        "  de  Ersetzen Sie die [Harddisk].",
        "",
    ]
    assert "1 forbidden, 1 missing" in err


def test_json_is_an_array_of_findings(cli, project, table):
    status, out, _ = cli("check", project, table(MISSING, FORBIDDEN), "--format", "json")
    missing, forbidden = json.loads(out)
    assert status == 1
    assert (missing["kind"], missing["line"], missing["expected"]) == ("missing", 2, ["Festplatte"])
    assert forbidden["target"][slice(*forbidden["target_span"])] == "Harddisk"
    assert cli("check", project, table(GOOD), "--json")[:2] == (0, "[]\n")


def test_any_language_can_be_the_source_and_all_targets_are_checked(cli, project, table):
    path = table("Die Festplatte\tThe drive\tLe lecteur", header="de-DE\tEnglish\tfr")
    found = [(f.source_language, f.target_language, f.expected) for f in check(project, path)]
    assert found == [("de", "en", ["hard disk"]), ("de", "fr", ["disque dur"])]
    assert cli("check", project, path, "-l", "en,fr").status == 0


def test_paired_files_are_checked_from_the_first_language_of_the_project(project, tmp_path):
    for language, text in zip(("en", "de"), MISSING.split("\t"), strict=True):
        (tmp_path / f"corpus.{language}").write_text(text + "\n")
    assert [f.term for f in check(project, [tmp_path / "corpus.de", tmp_path / "corpus.en"])] == ["hard disk"]


def test_what_is_left_unchecked_is_named(cli, project, table):
    status, _, err = cli("check", project, table(f"{GOOD}\tLlenos.", "The hard disk\t\tEl disco", header="en\tde\tes"))
    assert status == 0
    assert "language without decisions: 1 (es)" in err
    assert "in a language with decisions: 1" in err


def test_a_catalogue_is_checked(cli, project, tmp_path):
    (tmp_path / "de.po").write_text('msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Hard _Disk"\nmsgstr "_Laufwerk"\n')
    status, out, _ = cli("check", project, tmp_path / "de.po")
    assert status == 1
    assert "de.po:4: missing" in out


def test_merged_untranslatable_and_banned_terms(project, editor):
    editor.merge("hard disk", "HDD")
    editor.add("Lexiloom")
    editor.set_untranslatable("Lexiloom")
    editor.forbid("Klapprechner", "de")
    segments = [
        {"en": "The HDD is full.", "de": "Das Laufwerk ist voll."},
        {"en": "Start Lexiloom.", "de": "Starten Sie den Wortwebstuhl."},
        {"en": "Close the lid.", "de": "Schließen Sie den Deckel des Klapprechners."},
    ]
    found = [(f.line, f.term, f.forbidden) for f in check(project, segments)]
    assert found == [(1, "HDD", ""), (2, "Lexiloom", ""), (3, "", "Klapprechner")]


def test_an_extracted_entry_explains_a_forbidden_word(project, editor):
    other = next(entry for entry in editor.termbase.entries() if entry.terms.get("de"))
    word = other.terms["de"][0].text
    editor.judge("hard disk", "de", word, "forbidden")
    explained = {"en": f"The hard disk and the {other.head.text}.", "de": f"Die Festplatte und {word}."}
    unexplained = explained | {"en": "The hard disk."}
    assert [(f.line, f.forbidden) for f in check(project, [explained, unexplained])] == [(2, word)]


def test_blocks_and_threads_change_nothing(project, editor, example_rows, monkeypatch):
    editor.accept(editor.termbase.terms[:60])
    whole = list(check(Project(project, Threads(1)), example_rows))
    monkeypatch.setattr(batches, "BATCH_ROWS", 20)
    monkeypatch.setattr(checking, "BLOCK_SEGMENTS", 37)
    assert whole
    assert list(check(Project(project, Threads(2)), example_rows)) == whole


def test_a_project_without_decisions_does_not_pass(cli, example_copy, editor, table):
    status, out, err = cli("check", example_copy.path, table(MISSING), "--json")
    assert (status, out) == (2, "")
    assert "lexiloom review" in err
    editor.reject(editor.termbase.terms[0])
    assert cli("check", example_copy.path, table(MISSING)).status == 2


@pytest.mark.parametrize(
    ("header", "row", "options", "cause"),
    [
        ("en\tes", MISSING, [], "the input has en, es"),
        ("it\tes", MISSING, [], "the input has it, es"),
        ("en\tde", MISSING, ["-l", "en,fr"], "no text in fr"),
        ("en\tde", "The hard disk is new.\t", [], "found no translations"),
    ],
)
def test_input_that_cannot_be_checked_does_not_pass(cli, project, table, header, row, options, cause):
    status, _, err = cli("check", project, table(row, header=header), *options)
    assert status == 2
    assert cause in err


def test_a_named_language_needs_decisions(example_copy, editor):
    editor.add("hard disk", {"de": "Festplatte"})
    with pytest.raises(LexiloomError, match="from en into fr"):
        list(check(example_copy, [{"en": "A hard disk", "de": "Festplatte", "fr": "Lecteur"}], ["en", "de", "fr"]))


def test_no_segments_do_not_pass(project):
    with pytest.raises(LexiloomError, match="nothing was checked"):
        list(check(project, []))


def test_an_unreadable_file_fails_the_run_after_the_others_are_checked(cli, project, table, tmp_path):
    (tmp_path / "broken.tmx").write_bytes(b"\x00\x01 no XML")
    status, out, err = cli("check", project, table(MISSING), tmp_path / "broken.tmx", "--json")
    assert (status, len(json.loads(out))) == (2, 1)
    assert "broken.tmx" in err.splitlines()[-1]


@pytest.mark.parametrize(("name", "status"), [("job.xyz", 2), ("job_de.txt", 2), ("logo.png", 0)])
def test_no_run_passes_that_left_a_translation_unread(cli, project, table, tmp_path, name, status):
    (tmp_path / "job").mkdir()
    table(GOOD, name="job/new.tsv")
    (tmp_path / "job" / name).write_text("Das Laufwerk ist neu.")
    outcome = cli("check", project, tmp_path / "job")
    assert (outcome.status, name in outcome.err) == (status, True)


def test_two_languages_that_the_corpus_never_has_together_can_be_checked(example_rows, tmp_path):
    rows = [{code: row[code] for code in ("en", "de" if n % 2 else "fr")} for n, row in enumerate(example_rows[:300])]
    project = build(rows, tmp_path / "apart")
    with Decisions(project.path) as decisions:
        Editor(project.termbase(), decisions).add("hard disk", {"de": "Festplatte", "fr": "disque dur"})
    assert [f.expected for f in check(project, [{"de": "Die Festplatte", "fr": "Le lecteur"}])] == [["disque dur"]]


def test_a_project_that_cannot_be_written_to_is_checked_all_the_same(project, table, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    for learnt in project.glob("derived/knowledge-*"):
        shutil.rmtree(learnt)
    monkeypatch.setattr(tempfile, "TemporaryDirectory", refuse)  # permissions would not stop root
    assert [finding.term for finding in check(project, table(GOOD, MISSING))] == ["hard disk"]
