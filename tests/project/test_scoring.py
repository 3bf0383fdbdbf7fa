import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexiloom
from lexiloom.evaluate.adherence import UsageCounts, permutation_test

SOURCE = [*(f"The hard disk {n} is new." for n in range(7)), "Nothing here.", "Copy the hard disk to a hard disk."]
GOOD = [*(f"Die Festplatte {n} ist neu." for n in range(7)), "Nichts.", "Kopiere die Festplatte auf eine andere."]
POOR = ["Die Harddisk 0 ist neu.", *(f"Das Laufwerk {n} ist neu." for n in range(1, 6)), *GOOD[6:]]


@pytest.fixture
def project(example_copy):
    with lexiloom.Decisions(example_copy.path) as decisions:
        editor = lexiloom.Editor(example_copy.termbase(), decisions)
        editor.add("hard disk", {"de": "Festplatte"})
        editor.judge("hard disk", "de", "Harddisk", "forbidden")
    return example_copy.path


@pytest.fixture
def job(tmp_path):
    (tmp_path / "job").mkdir()
    files = {
        tmp_path / "job" / name: lines for name, lines in {"a.de": GOOD, "b.de": POOR, "source.en": SOURCE}.items()
    }
    for path, lines in files.items():
        path.write_text("\n".join([*lines, ""]), "utf-8")
    return list(files)


def segments(translations):
    return [{"en": en, "de": de} for en, de in zip(SOURCE, translations, strict=True)]


def test_translations_are_scored_on_the_same_occurrences_in_any_order(project):
    good, poor = lexiloom.score_translations(project, {"good": segments(GOOD), "poor": segments(POOR)[::-1]})
    assert good.terms == {"hard disk": UsageCounts(as_decided=8, excused=1)}
    assert poor.total == UsageCounts(as_decided=2, missing=5, forbidden=1, excused=1)
    assert good.difference is None
    assert poor.difference == ("good", 8, pytest.approx(-100 * 6 / 9), pytest.approx(2 / 2**6))


def test_translations_of_other_sources_are_not_compared(project):
    other = [{"en": "A hard disk broke.", "de": "Eine Festplatte brach."}]
    scores = lexiloom.score_translations(project, {"one": segments(GOOD), "other": other})
    assert [score.difference for score in scores] == [None, None]


@pytest.mark.parametrize("as_folder", [False, True])
def test_files_beside_one_source_stand_side_by_side(cli, project, job, as_folder):
    status, out, _ = cli("check", project, *([job[0].parent] if as_folder else job), "--score")
    assert status == 0
    assert out.splitlines()[2].split() == ["b.de", "de", "22.2", "9", "2", "5", "1", "1"]
    assert "b.de is 66.7 points below a.de: significant (p = 0.031" in out
    assert out.strip().splitlines()[-1].split() == ["hard", "disk", "Festplatte", "9", "88.9", "22.2"]


def test_bilingual_files_are_scored_as_json_and_on_a_page(cli, project, tmp_path):
    for name, lines in ("a.tsv", GOOD), ("b&.tsv", POOR):
        (tmp_path / name).write_text(
            "\n".join(map("\t".join, [("en", "de"), *zip(SOURCE, lines, strict=True)])), "utf-8"
        )
    files, page = sorted(tmp_path.glob("*.tsv")), tmp_path / "scores.html"
    first, second = json.loads(cli("check", project, *files, "--score", "--json", "-o", page).out)
    assert (first["as_decided"], second["difference"]["baseline"], second["terms"][0]["forbidden"]) == (8, "a.tsv", 1)
    assert "b&amp;.tsv is 66.7 points below a.tsv" in page.read_text("utf-8")
    assert cli("check", project, *files, "--score", "-o", files[0]).status == 2


def test_trusted_candidates_stand_in_until_something_is_accepted(example_copy, example_rows):
    rows = [{code: row[code] for code in ("en", "de")} for row in example_rows if "de" in row]
    [before] = lexiloom.score_translations(example_copy, rows)
    assert before.is_unreviewed and before.total.score > 80
    term = next(iter(before.terms))
    with lexiloom.Decisions(example_copy.path) as decisions:
        lexiloom.Editor(example_copy.termbase(), decisions).accept([term])
    [after] = lexiloom.score_translations(example_copy, rows)
    assert not after.is_unreviewed and list(after.terms) == [term]
    assert lexiloom.score_translations(example_copy, rows, trusted=True)[0].terms.keys() == before.terms.keys()


def test_a_source_without_terms_gets_no_score(project):
    with pytest.raises(lexiloom.LexiloomError, match="nothing to score"):
        lexiloom.score_translations(project, [{"en": "Nothing.", "de": "Nichts."}])


@given(st.lists(st.integers(-3, 3), max_size=8))
def test_the_p_value_is_that_of_trying_every_swap(gains):
    sums = [abs(sum(map(int.__mul__, signs, gains))) for signs in product((1, -1), repeat=len(gains))]
    assert permutation_test(gains) == pytest.approx(sum(size >= abs(sum(gains)) for size in sums) / len(sums))
