import csv
import math

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lexiloom.bootstrap.classes import Member
from lexiloom.bootstrap.sheets import read_members, write_members
from lexiloom.evaluate.drift import Gold
from lexiloom.evaluate.ratings import SampledTerm, assess, cohens_kappa, draw_sample, wilson_interval, z_test


def lexicon(terms, language="en"):
    return [Member("metal", language, int(term != "seed"), term, 1.0, "") for term in ("seed", *terms)]


GOOD = lexicon([f"right {i}" for i in range(18)] + ["wrong 0", "wrong 1"])
POOR = lexicon([f"right {i}" for i in range(8)] + [f"wrong {i}" for i in range(12)])


@pytest.fixture
def lexicons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_members(GOOD, "good.tsv")
    write_members(POOR, "poor.csv")
    return "good.tsv", "poor.csv"


@given(st.integers(0, 200), st.integers(1, 200))
def test_the_interval_is_wilsons(correct, wrong):
    expected = stats.binomtest(correct, correct + wrong).proportion_ci(method="wilson")
    assert wilson_interval(correct, correct + wrong) == pytest.approx(tuple(expected), abs=1e-6)


def test_kappa_on_a_worked_example():
    first, second = [True] * 25 + [False] * 25, [True] * 20 + [False] * 5 + [True] * 10 + [False] * 15
    assert cohens_kappa(first, second) == pytest.approx(0.4)
    assert math.isnan(cohens_kappa([True], [True]))


@pytest.mark.parametrize(
    ("together", "alone", "is_marked"), [(196, 146, True), (158, 148, False), (192, 176, True), (191, 179, True)]
)
def test_the_z_test_marks_what_the_paper_marks(together, alone, is_marked):
    z, p = z_test(together, 200, alone, 200)
    assert (p < 0.05) == is_marked
    expected = stats.chi2_contingency([[together, 200 - together], [alone, 200 - alone]], correction=False)
    assert (z, p) == pytest.approx((math.sqrt(expected.statistic), expected.pvalue))


def test_a_sample_is_seeded_and_shuffled_and_has_no_seeds():
    sample = draw_sample({"good": GOOD, "poor": POOR}, 10, seed=1)
    assert list(sample) == list(draw_sample({"good": GOOD, "poor": POOR}, 10, seed=1))
    assert list(sample) != list(draw_sample({"good": GOOD, "poor": POOR}, 10, seed=2))
    assert [sum(name in names for names in sample.values()) for name in ("good", "poor")] == [10, 10]
    assert not all("good" in names for names in list(sample.values())[:10])
    assert SampledTerm("metal", "en", "seed") not in draw_sample({"good": GOOD})


def test_from_sample_to_figures_through_spreadsheets(cli, lexicons):
    assert cli("evaluate", "sample", *lexicons, "-o", "sample.xlsx").status == 0
    workbook = openpyxl.load_workbook("sample.xlsx")
    rows = list(workbook.active.iter_rows())
    assert not any("good" in str(cell.value) for row in rows for cell in row)
    for row in rows[1:]:
        row[3].value = row[2].value.startswith("right")
    workbook.save("first.xlsx")
    with open("second.csv", "w", newline="") as file:  # noqa: PTH123
        cells = [[cell.value for cell in row] for row in rows]
        rated = [[*row[:3], "Ja " if row[3] or row[2] == "wrong 0" else "N", row[4]] for row in cells[1:]]
        csv.writer(file, delimiter=";").writerows([["My ratings"], [], [name.upper() for name in cells[0]], *rated])

    found = assess(["first.xlsx", "second.csv"])
    assert [(a.lexicon, a.correct, a.rated) for a in found.accuracies] == [("good.tsv", 18, 20), ("poor.csv", 8, 20)]
    assert [a[2:] for a in found.agreements] == [(30, 29, pytest.approx(0.92958, abs=1e-5))]
    out = cli("evaluate", "ratings", "first.xlsx", "second.csv").out
    assert all(figure in out for figure in ("90.0", "69.9 to 97.2", "0.930", "3.31", "yes"))


def test_raters_may_share_a_sheet_and_leave_gaps(tmp_path):
    (tmp_path / "sheet.tsv").write_text("term\tcorrect\tcorrect\na\tyes\tno\nb\t\tno\nc\t?\nd\t0\t0\n")
    found = assess([tmp_path / "sheet.tsv"])
    assert (found.accuracies[0][3:], found.agreements[0][2:4], found.unrated) == ((1, 3), (2, 1), 1)


def test_keywords_as_people_type_them(tmp_path):
    rows = "term\tclass\tlanguage\tround\tcorrect\na\tMetal\tDE.\t1.0\tYes.\nb\tmetal\tGerman\t2\t\uff4e\uff4f\n"
    (tmp_path / "sheet.tsv").write_text(rows, "utf-8")
    assert assess([tmp_path / "sheet.tsv"]).accuracies == [("all", "metal", "de", 1, 2)]
    assert [member[1:3] for member in read_members(tmp_path / "sheet.tsv")] == [("de", 1), ("de", 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("term\tcorrect\na\tyes\nb\tmaybe\n", "line 3: 'maybe' is no rating"),
        ("term\tcorrect\na\t\n", "has no ratings"),
        ("term\tnote\na\tb\n", "has no column `correct`"),
        ("a\tyes\n", "lacks a header"),
        ("term\tcorrect\tsample code\na\tyes\tx\n", "line 2: the sample code was changed"),
    ],
)
def test_a_faulty_sheet_gets_one_line(cli, tmp_path, text, message):
    (tmp_path / "sheet.tsv").write_text(text)
    outcome = cli("evaluate", "ratings", tmp_path / "sheet.tsv")
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert message in outcome.err


@pytest.mark.parametrize(
    ("option", "header", "row"), [("gold.tsv", "term\tclass\n", "\tMetal"), ("metal=gold.tsv", "", "")]
)
def test_drift_is_printed_and_plotted(cli, lexicons, tmp_path, option, header, row):
    (tmp_path / "gold.tsv").write_text(header + "".join(f"Right-{i}{row}\n" for i in range(18)))
    outcome = cli("evaluate", "drift", *lexicons, "--gold", option, "-o", "drift.html")
    assert [line.split()[2:] for line in outcome.out.splitlines()[1:3]] == [
        ["good.tsv", "90.0", "20"],
        ["poor.csv", "40.0", "20"],
    ]
    assert "poor.csv: 80.0 at 10" in (tmp_path / "drift.html").read_text()
    assert "no class of the gold list" in cli("evaluate", "drift", *lexicons, "--gold", option, "-l", "de").err


@pytest.mark.parametrize(
    ("language", "term", "head"),
    [
        ("en", "width of the page", "width"),
        ("en", "page width", "width"),
        ("de", "maximale Seitenbreite", "breite"),
        ("fr", "largeur d'une page", "largeur"),
    ],
)
def test_a_gold_list_of_heads(language, term, head):
    assert Gold({}, {head: {"quality"}, "page": {"other"}}).classes(term, language) == {"quality"}


def test_a_gold_list_judges_only_the_language_that_it_is_in(cli, tmp_path):
    terms = {"en": ["page width", "colour", "information", "window"], "de": ["Seitenbreite", "Farbe", "Fenster"]}
    rows = {code: "".join(f"quality\t{code}\t{term}\t1\n" for term in own) for code, own in terms.items()}
    (tmp_path / "both.tsv").write_text("class\tlanguage\tterm\tround\n" + rows["en"] + rows["de"])
    (tmp_path / "en.tsv").write_text("class\tlanguage\tterm\tround\n" + rows["en"])
    heads = "breite", "farbe", "größe", "länge", "tiefe", "information"
    (tmp_path / "gold.tsv").write_text("head\tclass\n" + "".join(f"{head}\tquality\n" for head in heads), "utf-8")
    outcome = cli("evaluate", "drift", tmp_path / "both.tsv", "--gold", tmp_path / "gold.tsv")
    assert [line.split()[1::2] for line in outcome.out.splitlines()[1:] if line] == [["de", "66.7"]]
    outcome = cli("evaluate", "drift", tmp_path / "en.tsv", "--gold", tmp_path / "gold.tsv")
    assert (outcome.status, "does not seem to be in en" in outcome.err) == (2, True)
