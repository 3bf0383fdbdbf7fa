import pytest

from lexiloom import LexiloomError, score_translations
from lexiloom.project.browsing import findings
from lexiloom.project.browsing.browser import Browser
from lexiloom.project.browsing.findings import OpenCheck

SOURCE = "Open the check valve.\nThe check valves are closed.\nClean the <b>impeller</b> & the shaft.\n"
GOOD = "Öffnen Sie das Rückschlagventil.\nDie Rückschlagventile sind zu.\nReinigen Sie das Laufrad und die Welle.\n"
POOR = "Öffnen Sie den Rückflussverhinderer.\nDie Klappen sind zu.\nReinigen Sie den <i>Impeller</i> und die Welle.\n"


@pytest.fixture
def edition(example_copy):
    with Browser(example_copy.path) as browser, browser.current() as edition:
        edition.editor("de").accept(["check valve", "impeller"])
        edition.editor("de").judge("impeller", "de", "Impeller", "forbidden")
        yield edition


@pytest.fixture
def folder(tmp_path):
    (inner := tmp_path / "upload" / "delivery").mkdir(parents=True)
    for name, text in {"source.en": SOURCE, "a.de": GOOD, "b.de": POOR}.items():
        (inner / name).write_text(text, encoding="utf-8")
    return inner.parent


def test_translations_in_a_dropped_folder_are_scored_as_the_command_does(edition, folder):
    good, poor = OpenCheck(edition, folder).outcome(trusted=False).sheets
    assert [good.score, poor.score] == score_translations(edition.project, [folder / "delivery"])
    assert (good.issues, good.score.total.score) == ([], 100)
    assert poor.issues == [("impeller", "Impeller", ["Laufrad"], 1), ("check valve", "", ["Rückschlagventil"], 2)]


def test_what_the_translator_used_is_offered_and_allowing_it_ends_its_findings(edition, folder):
    check = OpenCheck(edition, folder)
    check.outcome(trusted=False)
    (first, second), rivals = check.compare(check.findings(1, "check valve", ""), 0, 9)
    assert rivals == [("Rückflussverhinderer", 1)]
    assert (first.target.marks, second.target.marks) == ([(15, 35)], [])
    assert check.dictionary_form("Rückflussverhinderers", "de") == "Rückflussverhinderer"
    check.editor("en", "de").allow("check valve", "de", rivals[0].text)
    assert [issue.findings for issue in check.outcome(trusted=False).sheets[1].issues] == [1, 1]


@pytest.mark.parametrize(("ending", "offered"), [("", [("stille Klappe", 3)]), (" gently", [])])
def test_words_that_the_findings_share_are_offered_unless_the_sources_share_others(edition, tmp_path, ending, offered):
    verbs = {"Open": "Öffnen", "Paint": "Lackieren", "Weigh": "Wiegen"}
    rows = (f"{verb} the check valve{ending}.\t{own} Sie die stille Klappe.\n" for verb, own in verbs.items())
    (folder := tmp_path / "upload").mkdir()
    (folder / "delivery.tsv").write_text("".join(["en\tde\n", *rows]), encoding="utf-8")
    (check := OpenCheck(edition, folder)).outcome(trusted=False)
    assert len(found := check.findings(0, "check valve", "")) == 3
    assert check.compare(found, 0, 9)[1] == offered


def test_the_report_has_the_score_and_the_findings_as_text(edition, folder, tmp_path):
    assert OpenCheck(edition, folder).write_report(tmp_path / "report.html", trusted=False) == 3
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "100.0%" in page
    assert "<mark>Impeller</mark>" in page
    assert "<i>" not in page
    assert folder.name not in page


def test_too_many_segments_are_refused(edition, folder, monkeypatch):
    monkeypatch.setattr(findings, "MOST_SEGMENTS", 2)
    with pytest.raises(LexiloomError, match="at most 2 segments"):
        OpenCheck(edition, folder)
