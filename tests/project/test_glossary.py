"""The glossary of a document that is still to be translated."""

import csv

import pytest

from lexiloom import Decisions, Editor, LexiloomError, Status, build, find_entry, glossary

JOB = """Before you open the volute casings, close both shut-off valves and drain the pump.
The mechanical seals must be replaced every year, and it is wise to balance the impeller.

Fit the vibration damper to the base plate. Vibration dampers reduce the noise of centrifugal pumps.
If the vibration damper leaks, replace the mechanical seal and both lock nuts.
"""


@pytest.fixture
def job(tmp_path):
    (tmp_path / "job.txt").write_text(JOB, "utf-8")
    return tmp_path / "job.txt"


def by_head(found):
    return {entry.head.text: entry for entry in found.entries}


def test_each_term_has_its_origin_count_and_sentence(example_copy, job, cli, tmp_path):
    with Decisions(example_copy.path) as decisions:
        Editor(example_copy.termbase(), decisions).add("mechanical seal", {"de": "GLRD"})
    status, _, err = cli(
        "glossary", example_copy.path, job, "-l", "en,de", "-o", tmp_path / "g.tsv", "--format", "pairs"
    )
    with (tmp_path / "g.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    firsts = {row["source"]: (row["target"], row["count"], row["origin"]) for row in reversed(rows)}
    assert (status, "1 approved" in err, rows[0]["source"]) == (0, True, "mechanical seal")
    assert firsts["mechanical seal"] == ("GLRD", "2", "approved")
    assert firsts["volute casing"] == ("Spiralgehäuse", "1", "memory")
    assert firsts["vibration damper"] == ("", "3", "new")
    assert "damper" not in firsts
    assert all(row["context"] in " ".join(JOB.split()) for row in rows)


def test_decisions_hold_in_any_inflection(example_copy, job):
    with Decisions(example_copy.path) as decisions:
        editor = Editor(example_copy.termbase(), decisions)
        editor.add("lock nut", {"de": "Kontermutter"})
        editor.add("IT", {"de": "EDV"})
        editor.add("gearbox", {"de": "Getriebe"})
        editor.reject("centrifugal pump")
        editor.judge("impeller", "de", "Laufrad", Status.FORBIDDEN)
    entries = by_head(glossary(example_copy, job, languages=["en", "de"]))
    assert (entries["lock nut"].origin, entries["lock nut"].head.forms) == ("approved", ["lock nuts"])
    assert entries.keys().isdisjoint({"IT", "gearbox", "centrifugal pump"})
    assert [term.status for term in entries["impeller"].terms["de"] if term.text == "Laufrad"] == [Status.FORBIDDEN]
    assert set(by_head(glossary(example_copy, job, languages=["en", "de"], top=0))) == {"lock nut", "impeller"}
    assert by_head(glossary(example_copy, job))["lock nut"].origin != "approved"  # French is still open


def test_a_decided_term_is_found_in_a_compound_and_in_the_other_direction(example_copy, tmp_path):
    with Decisions(example_copy.path) as decisions:
        Editor(example_copy.termbase(), decisions).add("impeller", {"de": "Laufrad"})
    (tmp_path / "job.txt").write_text("Die Laufräder der Pumpe und die Laufradmutter sind zu prüfen.", "utf-8")
    with pytest.raises(LexiloomError, match=r"seems to be in de, not en.*-l de,en"):
        glossary(example_copy, tmp_path / "job.txt")
    entry = by_head(glossary(example_copy, tmp_path / "job.txt", languages=["de", "en"]))["Laufrad"]
    assert (entry.origin, entry.head.count, entry.terms["en"][0].text) == ("approved", 2, "impeller")


def test_a_term_too_rare_for_the_termbase_is_still_translated(example_rows, job, tmp_path):
    rows = [*example_rows, {"en": "Check the vibration damper.", "de": "Prüfen Sie den Schwingungsdämpfer."}]
    project = build(rows, tmp_path / "p", ["en", "de"])
    entry = by_head(glossary(project, job))["vibration damper"]
    assert project.extracted().find("vibration damper") is None
    assert (entry.origin, entry.terms["de"][0].text) == ("memory", "Schwingungsdämpfer")


def test_new_terms_go_into_the_project_once_and_undecided(example_copy, job):
    assert glossary(example_copy, job, add=True).added >= 1
    head = find_entry(example_copy, "vibration damper").head
    assert (head.status, head.details.note.startswith("job.txt: ")) == (Status.CANDIDATE, True)
    again = glossary(example_copy, job, add=True)
    assert (again.added, by_head(again)["vibration damper"].origin) == (0, "new")


def test_a_project_of_one_language_knows_its_own_terms(example_rows, job, tmp_path):
    entries = by_head(glossary(build(example_rows, tmp_path / "p", ["en"]), job, tmp_path / "g.xlsx"))
    assert (entries["centrifugal pump"].origin, entries["vibration damper"].origin) == ("memory", "new")


@pytest.mark.parametrize("format", ["tbx", "tbx3", "xlsx", "csv", "jsonl", "deepl", "omegat", "weblate", "terms"])
def test_any_format_is_written(built_example, job, format, tmp_path):
    glossary(built_example, job, tmp_path / "out", format=format, all=True)
    assert format == "xlsx" or "volute casing" in (tmp_path / "out").read_text("utf-8")


def test_a_format_for_tools_gets_nothing_doubtful(built_example, job, tmp_path):
    found = glossary(built_example, job, tmp_path / "g.tbx")
    written = (tmp_path / "g.tbx").read_text("utf-8")
    assert (found.withheld > 0, ">vibration damper<" in written, ">pump<" in written) == (True, False, True)


def test_mistakes_are_named(built_example, job, tmp_path):
    with pytest.raises(LexiloomError, match="input"):
        glossary(built_example, job, job, format="tsv")
    assert job.read_text("utf-8") == JOB
    job.write_text(" \n", "utf-8")
    with pytest.raises(LexiloomError, match=r"found no text in en.*job\.txt"):
        glossary(built_example, job)
    job.write_text("12 345\n", "utf-8")
    assert glossary(built_example, job, tmp_path / "g.tsv").entries == []
