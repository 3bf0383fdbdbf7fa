import json
from types import SimpleNamespace

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Threads
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.lang.codes import resolve
from lexiloom.project.building import build
from lexiloom.project.pivoting.languages import choose_languages
from lexiloom.project.pivoting.lexicon import METHODS, pivot_lexicon
from lexiloom.project.project import Project


def targets(projects, term, **options):
    return [pair.target for pair in pivot_lexicon(*projects, [term], **options).pairs()]


def decide(project, action):
    with Decisions(project.path) as decisions:
        action(Editor(project.termbase(), decisions))


@pytest.mark.parametrize("method", METHODS)
def test_each_method_translates_and_shows_the_pivot(built, method):
    entries = pivot_lexicon(*built, ["Ventil", "Regen", "Zebra"], method=method).entries
    assert [entry.pairs[0].target for entry in entries[:2]] == ["soupape", "pluie"]
    assert "valve" in entries[0].pairs[0].via
    assert entries[2] == ("Zebra", 0, [])


def test_a_phrase_is_found_in_any_inflection_and_in_both_directions(built):
    assert targets(built, "Ölfilter")[0] == "filtre à huile"
    assert targets(built[::-1], "Filtres à huile")[0] == "Ölfilter"


def test_a_phrase_need_not_be_a_candidate(built):
    assert targets(built, "Ventil und die Pumpe")[0] == "soupape et le pompe"


@pytest.mark.parametrize("direction", [1, -1])
def test_an_ambiguous_pivot_word_joins_only_related_terms(built, direction):
    pairs = {pair[:2][::direction] for pair in pivot_lexicon(*built[::direction]).pairs() if "spring" in pair.pivots}
    assert pairs == {("Feder", "ressort"), ("Frühling", "printemps")}


def test_the_whole_lexicon_is_best_first_with_each_source_once(built):
    entries = pivot_lexicon(*built).entries
    assert [entry.score for entry in entries] == sorted((entry.score for entry in entries), reverse=True)
    assert len({entry.source for entry in entries}) == len(entries) >= 12
    assert all(0 < pair.score <= 1 and pair.count > 0 for entry in entries for pair in entry.pairs)


@pytest.mark.parametrize("method", METHODS)
def test_threads_change_nothing(built, method):
    one, two = (pivot_lexicon(*(Project(p.path, Threads(count)) for p in built), method=method) for count in (1, 2))
    assert one.entries == two.entries


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("candidates", ["wide", "paper"])
def test_terms_that_the_corpus_lacks_get_no_answer(built, method, candidates):
    assert targets(built, "Zebra", method=method, candidates=candidates) == []
    assert pivot_lexicon(*built, [], method=method, candidates=candidates).entries == []


@pytest.mark.parametrize("method", METHODS)
def test_what_is_ruled_out_in_either_project_is_left_out(copies, method):
    decide(copies[0], lambda editor: (editor.reject(["Pumpe"]), editor.judge("Regen", "en", "rain", "forbidden")))
    decide(copies[1], lambda editor: (editor.reject(["fog"]), editor.judge("valve", "fr", "soupape", "forbidden")))
    found = {pair[:2] for pair in pivot_lexicon(*copies, method=method).pairs()}
    assert ("Schnee", "neige") in found
    assert not found & {("Pumpe", "pompe"), ("Regen", "pluie"), ("Nebel", "brouillard"), ("Ventil", "soupape")}


def test_accepted_translations_come_first_even_if_no_corpus_has_them(copies):
    decide(copies[0], lambda editor: editor.add("Spritzdüse", {"en": "nozzle"}))
    decide(copies[1], lambda editor: editor.choose("valve", "fr", "vanne"))
    assert targets(copies, "Ventil")[:2] == ["vanne", "soupape"]
    assert next(pivot_lexicon(*copies).pairs())[:2] == ("Spritzdüse", "buse")


def test_accepted_senses_of_a_pivot_word_stay_apart(copies):
    decide(copies[1], lambda editor: [editor.judge("spring", "fr", t, "accepted") for t in ("ressort", "printemps")])
    assert [pair.target for pair in pivot_lexicon(*copies).pairs() if pair.source == "Frühling"] == ["printemps"]


def test_projects_without_common_terms_say_so(built, tmp_path):
    animals = [("zebra", "cebra"), ("horse", "caballo"), ("goat", "cabra")]
    rows = [{"en": f"The {a} and the {c}.", "es": f"La {b} y la {d}."} for a, b in animals for c, d in animals]
    with pytest.raises(LexiloomError, match="no en terms in common"):
        pivot_lexicon(built[0], build(rows, tmp_path, ["en", "es"]))


def project_of(codes):
    languages = codes.split()
    return SimpleNamespace(path="p", languages=languages, choose=lambda wanted: resolve(wanted, languages))


@pytest.mark.parametrize(
    ("first", "second", "options", "expected"),
    [
        ("ko en", "en fr", {}, "ko en en fr"),
        ("ko en-US", "en-GB fr", {}, "ko en-US en-GB fr"),
        ("en de fr", "en de es", {"via": "German"}, "fr de de es"),
        ("en de fr", "en de es", {"languages": ["de", "es"]}, "de en en es"),
        ("en de fr", "es en", {"languages": ["fr", "es"]}, "fr en en es"),
    ],
)
def test_languages_are_worked_out(first, second, options, expected):
    assert " ".join(choose_languages(project_of(first), project_of(second), **options)) == expected


@pytest.mark.parametrize(
    ("first", "second", "options", "remedy"),
    [
        ("ko en", "de fr", {}, "share no language.*common language"),
        ("en de fr", "en de es", {}, "share en and de.*--via en"),
        ("en de", "de en", {}, "nothing to bridge"),
        ("en de", "de en", {"via": "en"}, "nothing to bridge"),
        ("en de fr", "en es", {}, "-l de,es"),
        ("ko en", "en fr", {"languages": ["fr", "ko"]}, "no text in fr"),
        ("ko en", "en fr", {"languages": ["ko"]}, "two languages"),
        ("ko en", "en fr", {"languages": ["ko", "en"], "via": "en"}, "both the pivot"),
    ],
)
def test_unclear_languages_get_a_remedy(first, second, options, remedy):
    with pytest.raises(LexiloomError, match=remedy):
        choose_languages(project_of(first), project_of(second), **options)


def test_the_command_writes_pairs_and_names_what_is_missing(cli, built, tmp_path):
    (tmp_path / "terms.txt").write_text("Ventil\nZebra\n")
    paths = [project.path for project in built]
    outcome = cli("pivot", *paths, "--terms", tmp_path / "terms.txt", "--top", 1, "-o", tmp_path / "out.tsv")
    header, row = (line.split("\t") for line in (tmp_path / "out.tsv").read_text().splitlines())
    assert header == ["source", "target", "score", "count", "pivot"]
    assert [row[0], row[1], row[4]] == ["Ventil", "soupape", "valve"]
    assert "1 of 2 terms" in outcome.err and "Zebra" in outcome.err
    assert cli("pivot", *paths, "--terms", tmp_path / "terms.txt", "-o", tmp_path / "terms.txt").status == 2
    assert "choose one of" in cli("pivot", *paths, "--method", "magic", "-o", tmp_path / "out.tsv").err


def test_the_command_writes_export_formats(cli, built, tmp_path):
    for name in "out.tbx", "out.jsonl":
        assert cli("pivot", *(project.path for project in built), "-o", tmp_path / name).status == 0
    assert "via en: valve" in (tmp_path / "out.tbx").read_text("utf-8")
    assert "soupape" in str([json.loads(line) for line in (tmp_path / "out.jsonl").read_text("utf-8").splitlines()])
