import gzip
import json
import shutil

import pytest

from lexiloom.bootstrap.classes import Member
from lexiloom.bootstrap.settings import METHODS, Parameters
from lexiloom.bootstrap.sheets import read_members, write_members
from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Threads
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.project.building import build
from lexiloom.project.growing import grow
from lexiloom.project.project import Project

METAL = {"metal": ["copper", "steel"]}
BOTH = METAL | {"device": ["pump", "lamp"]}
OTHER_METALS = {
    "en": {"iron", "zinc", "nickel", "brass"},
    "de": {"Eisen", "Zink", "Nickel", "Messing"},
    "fr": {"fer", "zinc", "nickel", "laiton"},
}


def learned(growth, name="metal", language="en"):
    return {m.term: m for m in growth.members if (m.class_, m.language) == (name, language) and m.round}


def decide(project, edit, term, *arguments):
    with Decisions(project.path) as decisions:
        getattr(Editor(project.termbase(), decisions), edit)(term, *arguments)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_the_class_in_every_language(project, method):
    growth = grow(project, METAL, size=4, method=method)
    assert {language: set(learned(growth, language=language)) for language in project.languages} == OTHER_METALS
    seeds = [member.term for member in growth.members if not member.round]
    assert seeds == ["copper", "steel", "Kupfer", "Stahl", "cuivre", "acier"]
    assert "patterns: " in learned(growth)["iron"].evidence
    assert ("de: Eisen" in learned(growth)["iron"].evidence) == (method != "basilisk")
    assert not growth.stopped


@pytest.mark.parametrize("method", METHODS)
def test_seeds_may_be_in_any_language_case_and_inflection(project, method):
    growth = grow(project, {"metal": ["KUPFER", "Stahls"]}, ["en", "fr"], size=4, method=method, seed_language="German")
    assert set(learned(growth)) == OTHER_METALS["en"]
    assert {member.language for member in growth.members} == {"en", "fr"}


@pytest.mark.parametrize("method", METHODS)
def test_threads_do_not_change_the_result(project, tmp_path, method):
    other = Project(shutil.copytree(project.path, tmp_path / "other"), Threads(1))
    assert grow(Project(project.path, Threads(2)), BOTH, method=method) == grow(other, BOTH, method=method)


def test_any_language_can_define_the_terms(project):
    growth = grow(project, METAL, ["de"], size=4, method="basilisk", seed_language="en", parameters=Parameters("en"))
    assert set(learned(growth, language="de")) == OTHER_METALS["de"]


def test_the_vote_stops_at_the_edge_of_a_class_and_lists_a_term_once(project):
    growth = grow(project, BOTH)
    assert set(learned(growth)) == OTHER_METALS["en"]
    assert set(learned(growth, "device")) == {"valve", "turbine", "camera", "antenna", "water pump", "oil pump"}
    assert "(of a seed)" in learned(growth, "device", "de")["Wasserpumpe"].evidence
    assert "--min-score" in growth.stopped["metal", "en"]
    everything = [(member.language, member.term) for member in grow(project, BOTH, min_score=0).members]
    assert len(everything) == len(set(everything))


def test_a_language_without_a_tagger(segments, tmp_path):
    project = build([{"en": s["en"], "lb": s["de"]} for s in segments], tmp_path / "project", ["en", "lb"])
    assert {term.lower() for term in learned(grow(project, METAL), language="lb")} >= {"eisen", "zink", "messing"}


def test_missing_seeds_are_reported_with_near_matches(project, caplog):
    growth = grow(project, {"metal": ["copper", "nickle", "gold"]})
    assert growth.missing == {"nickle": ["nickel"], "gold": []}
    assert 'lacks the seed "nickle". Near matches: nickel' in caplog.text
    assert "gold" not in {member.term for member in growth.members}


@pytest.mark.parametrize("method", METHODS)
def test_rejected_terms_stay_out(project, method):
    decide(project, "reject", "Zinc")
    found = learned(grow(project, METAL, method=method))
    assert "iron" in found
    assert "zinc" not in found


def test_rejected_terms_steer_the_next_run(project):
    seeds = {"metal": ["copper", "steel", "lamp"]}
    before = learned(grow(project, seeds, min_score=0), "metal")
    decide(project, "classify", "camera", "metal", False)
    after = learned(grow(project, min_score=0), "metal")
    assert "camera" not in after
    assert "turbine" not in after or after["turbine"].score < 0.7 * before["turbine"].score
    assert after["iron"].score > 0.9 * before["iron"].score


def test_rejecting_a_phrase_does_not_cost_a_seed_its_head(project):
    decide(project, "reject", "oil pump")
    found = learned(grow(project, BOTH), "device", "fr")
    assert found["pompe à eau"].score > 0.7
    assert "pompe à huile" not in found


def test_a_rejected_translation_is_not_listed(project):
    decide(project, "judge", "iron", "de", "Eisen", "rejected")
    growth = grow(project, METAL)
    assert "Eisen" not in learned(growth)["iron"].evidence
    assert "Eisen" not in learned(growth, language="de")


def test_classes_are_stored_and_grown_again(project):
    grow(project, METAL, store=False)
    with pytest.raises(LexiloomError, match="no classes yet"):
        grow(project)
    first = grow(project, BOTH)
    assert grow(project) == first
    grow(project, METAL, ["en"], size=1)
    with Decisions(project.path) as decisions:
        languages = [language for language, _ in decisions.members()["metal"]]
    assert (languages.count("en"), languages.count("de")) == (3, 6)


def test_discovered_classes_are_named_stored_and_grown_again(cli, project, tmp_path):
    assert cli("grow", project.path, "--discover", "-o", tmp_path / "found.tsv").status == 0
    again = grow(project)
    classes = {}
    for member in again.members:
        classes.setdefault(member.class_, set()).add(member.term)
    metals = classes["substance"]
    assert {"copper", "zinc", "Kupfer", "Zink"} <= metals
    assert "pump" not in metals
    assert all(member.term in (tmp_path / "found.tsv").read_text("utf-8") for member in again.members)


def test_discovery_leaves_a_stored_class_its_terms(project):
    grow(project, {"mine": ["copper", "steel"]})
    assert {m.class_ for m in grow(project, discover=True).members if m.term == "zinc"} == {"mine"}


def test_discovery_without_english(segments, tmp_path):
    growth = grow(build(segments, tmp_path / "project", ["de", "fr"]), discover=True)
    class_of = {member.term: member.class_ for member in growth.members}
    assert class_of["Kupfer"] == class_of["Zink"] != class_of["Lampe"]
    assert class_of["Kupfer"].startswith("like ")


@pytest.mark.parametrize("name", ["terms.tsv", "terms.csv", "terms.xlsx", "terms.tsv.gz"])
def test_text_stays_text_in_a_table(tmp_path, name):
    members = [Member("=kind", "en", 1, term, 0.5, 'patterns: " X, | X') for term in ("-1", "'+a", '"b" c', "3/4", "é")]
    write_members(members, tmp_path / name)
    assert read_members(tmp_path / name) == members


@pytest.fixture
def seeds(tmp_path):
    (tmp_path / "metal.txt").write_bytes("\ufeffCopper\r\n\r\nsteel \r\n".encode())
    return tmp_path / "metal.txt"


def test_the_command_writes_the_table_and_the_classes_reach_the_exports(cli, project, seeds, tmp_path):
    outcome = cli("grow", project.path, "--seeds", f"alloy={seeds}", "-o", tmp_path / "classes.tsv")
    assert outcome.status == 0
    assert "alloy de (4)" in outcome.out
    assert "alloy stopped short of 500 terms" in outcome.err
    lines = (tmp_path / "classes.tsv").read_text().splitlines()
    assert lines[:2] == ["class\tlanguage\tround\tterm\tscore\tevidence", "alloy\ten\t0\tcopper\t1.0\tseed"]
    cli("export", project.path, "-o", tmp_path / "all.tsv")
    classed = {row.split("\t")[0] for row in (tmp_path / "all.tsv").read_text().splitlines() if "\talloy\t" in row}
    assert classed == OTHER_METALS["en"] | {"copper", "steel"}


def test_the_command_writes_export_formats(cli, project, seeds, tmp_path):
    assert cli("grow", project.path, "--seeds", seeds, "--no-store", "-o", tmp_path / "metal.jsonl").status == 0
    entries = (tmp_path / "metal.jsonl").read_text().splitlines()
    assert [json.loads(entry)["classes"] for entry in entries] == [["metal"]] * 6
    assert "Kupfer" in entries[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "no classes yet"),
        ("--seeds a={seeds} --discover", "finds its own seeds"),
        ("--seeds a={seeds} --method best", "no method called 'best'"),
        ("--seeds a={seeds} --method consensus -l en", "two languages or more"),
        ("--seeds a={seeds} --seed-language de", "has no seed of a"),
        ("--seeds ={seeds}", "lacks a class or a file"),
        ("--seeds a={seeds}.none", "metal.txt.none"),
        ("--seeds a={seeds} -o {seeds}", "one of the inputs"),
    ],
)
def test_mistakes_get_one_line(cli, project, seeds, tmp_path, arguments, message):
    outcome = cli("grow", project.path, "-o", tmp_path / "out.tsv", *arguments.format(seeds=seeds).split())
    assert outcome.status == 2
    assert message in outcome.err.splitlines()[-1]
    assert not (project.path / "decisions.sqlite").exists()


def test_the_phrases_command(cli, project, tmp_path):
    table = tmp_path / "phrases.gz"
    assert cli("phrases", project.path, "-l", "de,en", "--lowercase", "--max-length", 2, "-o", table).status == 0
    rows = [line.split(" ||| ") for line in gzip.decompress(table.read_bytes()).decode().splitlines()]
    assert ["kupfer", "copper"] in [row[:2] for row in rows]
    assert max(len(row[0].split()) for row in rows) == 2
    assert "-l en,de" in cli("phrases", project.path, "-o", table).err
    assert "lower --min-count" in cli("phrases", project.path, "-l", "de,en", "--min-count", 9999, "-o", table).err


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", ["copper", "is"])
def test_a_corpus_too_small_to_learn_from(tmp_path, method, seed):
    segments = [{"en": "Copper", "de": "Kupfer"}, {"en": "It is copper", "de": "Es ist Kupfer"}]
    growth = grow(build(segments, tmp_path / "project", min_count=1), {"metal": [seed]}, method=method)
    assert growth.members[0][2:4] == (0, seed)
    assert set(growth.stopped) == {("metal", "en"), ("metal", "de")}
