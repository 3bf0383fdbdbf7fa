import pytest

from lexiloom import LexiloomError, glossary
from lexiloom.project.browsing import preparing
from lexiloom.project.browsing.browser import Browser
from lexiloom.project.browsing.preparing import OpenJob

ENGLISH = """Fit a vibration damper under the pump. The vibration damper protects the impeller.
Replace worn vibration dampers, and open the check valve by hand. Clean the impeller."""
GERMAN = """Bauen Sie das Rückschlagventil hinter der Pumpe ein. Das Laufrad wird mit der Welle ausgebaut.
Prüfen Sie das Laufrad und die Spaltringe, und reinigen Sie das Laufrad."""


@pytest.fixture
def edition(example_copy):
    with Browser(example_copy.path) as browser, browser.current() as edition:
        yield edition


@pytest.fixture
def open_job(edition, tmp_path):
    def open_(text, **options):
        (folder := tmp_path / "job").mkdir(exist_ok=True)
        (folder / "manual.txt").write_text(text, encoding="utf-8")
        return OpenJob(edition, folder, **options)

    return open_


def origins(rows):
    return {row.text: row.origin for row in rows}


def test_the_terms_and_the_file_are_those_of_the_command(open_job, edition, tmp_path):
    edition.editor("de").accept("impeller")
    job = open_job(ENGLISH)
    job.settle("vibration damper", "approve", "Schwingungsdämpfer")
    job.write(tmp_path / "page.tsv", "tsv")
    listed = glossary(edition.project, job.folder, tmp_path / "command.tsv", ["en", "de"])
    assert origins(job.rows()) == {entry.head.text: entry.origin for entry in listed.entries}
    assert (tmp_path / "page.tsv").read_bytes() == (tmp_path / "command.tsv").read_bytes()
    assert job.write(tmp_path / "approved.tsv", "tsv", only_approved=True) == 2


@pytest.mark.parametrize(("verdict", "origin"), [("approve", "approved"), ("keep", "approved"), ("reject", "rejected")])
@pytest.mark.parametrize(("text", "before"), [("vibration damper", "new"), ("impeller", "memory")])
def test_a_verdict_changes_one_row_and_one_undo_takes_it_back(open_job, edition, text, before, verdict, origin):
    job = open_job(ENGLISH)
    (row,) = (row for row in job.rows() if row.text == text)
    version, action = job.version, job.settle(row.number, verdict, "Teil")
    assert (row.origin, origins(job.rows(version))) == (before, {text: origin})
    version, _ = job.version, edition.decisions.undo(action.id)
    assert job.rows(version) == [row]


def test_a_term_that_is_added_gets_marked(open_job):
    job = open_job(ENGLISH)
    job.settle("by hand", "approve", "von Hand")
    (row,) = job.rows(0)
    marks = ((text[a:b], term) for text, marks, _ in job.sentences(0, 9) for a, b, term in marks)
    assert [words for words, term in marks if term == row.number] == ["by hand"]
    assert job.card(row.number).translations[0].text == "von Hand"


def test_a_document_in_another_language_is_settled_the_other_way_round(open_job, edition):
    job = open_job(GERMAN)
    (row,) = (row for row in job.rows() if row.text == "Laufrad")
    assert (job.language, job.target, row.translation, row.occurrences) == ("de", "en", "impeller", 3)
    job.settle(row.number, "approve", row.translation)
    assert origins(job.rows())["Laufrad"] == "approved"
    assert edition.editor().entry("impeller").terms["de"][0].status == "accepted"


def test_too_long_a_document_is_refused(open_job, monkeypatch):
    monkeypatch.setattr(preparing, "MOST_SEGMENTS", 3)
    with pytest.raises(LexiloomError, match="at most 3 sentences"):
        open_job(ENGLISH)
