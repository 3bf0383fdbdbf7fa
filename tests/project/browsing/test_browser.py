import random
import subprocess
import sys

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Question
from lexiloom.formats.entries import Status
from lexiloom.formats.segments import Segment
from lexiloom.project.browsing import figures, searching
from lexiloom.project.browsing.browser import Browser
from lexiloom.project.browsing.catalogue import Filter
from lexiloom.project.building import build
from lexiloom.project.exporting import export
from lexiloom.project.importing import import_glossary


@pytest.fixture
def browser(example_copy):
    with Browser(example_copy.path) as opened:
        yield opened


def listed(browser, keep="", **conditions):
    with browser.current() as edition:
        return [row.head.text for row in edition.rows(edition.select(Filter(**conditions), keep).tolist())]


def edit(browser, name, *arguments, language=None):
    with browser.current() as edition:
        return getattr(edition.editor(language), name)(*arguments)


def entry(browser, term, language=None):
    with browser.current() as edition:
        return edition.entry(term, language)


def test_lists_in_rank_order_with_added_terms_first(browser, example_copy):
    ranked = example_copy.extracted().terms
    assert listed(browser) == ranked
    edit(browser, "reject", ranked[0])
    added = edit(browser, "add", "zebra crossing")
    assert listed(browser) == ["zebra crossing", *ranked]
    with Decisions(example_copy.path) as other_program:
        other_program.undo(added.id)
    assert listed(browser) == ranked


def test_searches_every_language_with_whole_matches_first(browser):
    assert listed(browser, search="valve")[0] == "valve"
    assert {"gate valve", "check valve"} < set(listed(browser, search="valve"))
    assert listed(browser, search="SPIRALGEHAUSE")[0] == "volute casing"
    assert listed(browser, search="garniture mecanique")[0] == "mechanical seal"
    assert listed(browser, search="garniture mecanique", language="de") == []


def test_searches_what_was_typed_corrected_or_merged(browser):
    edit(browser, "choose", "gate valve", "de", "Zyxschieber")
    edit(browser, "correct", "impeller", "qwheel")
    edit(browser, "merge", "check valve", ["NRV", "wear ring"])
    assert listed(browser, search="zyx") == ["gate valve"]
    assert listed(browser, search="qwh") == ["qwheel"]
    assert listed(browser, search="nrv") == ["check valve"]
    assert listed(browser, search="Spaltring")[0] == "check valve"
    assert "wear ring" not in listed(browser)


def test_filters_by_status_class_and_glossary(browser, example_copy, tmp_path):
    edit(browser, "accept", "gate valve")
    edit(browser, "reject", "pump")
    edit(browser, "judge", "check valve", "de", "Rückflussverhinderer", "forbidden")
    edit(browser, "classify", ["gate valve"], "valves")
    (tmp_path / "g.tsv").write_text("en\tde\tstatus\nimpeller\tLaufrad\t\nwear ring\tSpaltring\tpending\n")
    import_glossary(example_copy, tmp_path / "g.tsv")
    assert listed(browser, status=Status.ACCEPTED) == listed(browser, class_name="valves") == ["gate valve"]
    assert listed(browser, status=Status.REJECTED) == ["pump"]
    assert listed(browser, status=Status.FORBIDDEN) == ["check valve"]
    assert listed(browser, status=Status.FORBIDDEN, language="fr") == []
    assert set(listed(browser)) - set(listed(browser, status=Status.CANDIDATE)) == {"gate valve", "pump"}
    assert set(listed(browser)) - set(listed(browser, new=True)) == {"impeller", "wear ring"}
    assert set(listed(browser, keep="pump", status=Status.ACCEPTED)) == {"gate valve", "pump"}


def test_filters_by_the_weakest_best_translation(browser, example_copy):
    entries = list(example_copy.extracted().entries())
    weakest = {e.head.text: min(terms[0].confidence for terms in list(e.terms.values())[1:]) for e in entries}
    assert listed(browser, confidence=(0.75, 1)) == [term for term, value in weakest.items() if value >= 0.75]


def test_a_language_lists_the_entries_that_have_no_translation_in_it_yet(browser, example_copy):
    everything = listed(browser)
    assert any("fr" not in entry.terms for entry in example_copy.extracted().entries())
    assert listed(browser, language="fr", status=Status.CANDIDATE) == everything
    with Browser(example_copy.path, ["en", "fr"]) as french:
        assert listed(french) == everything
        edit(browser, "accept", "pump", language="de")
        with french.current() as edition, pytest.raises(Question, match="accepted in"):
            edition.editor(asks=True).reject("pump")


@pytest.mark.parametrize("seed", range(3))
def test_lists_counts_and_rows_agree_with_the_decided_termbase_whatever_is_done(browser, monkeypatch, seed):
    monkeypatch.setattr(searching, "_LAYER", 5)
    monkeypatch.setattr(figures, "_BATCH", 2)
    chance, terms = random.Random(seed), listed(browser, by_cost=True)[:6]
    for step in range(40):
        with browser.current() as edition:
            rows = edition.rows([number for term in terms if (number := edition.number(term)) is not None])
            row, other, language = chance.choice(rows), chance.choice(rows), chance.choice(["de", "fr"])
            editor = edition.editor(chance.choice([None, language]))
            text = chance.choice([*(variant.term.text for variant in row.variants[language]), f"typed{step}"])
            act, *arguments = chance.choice(
                [
                    *[(name, row.key) for name in (editor.accept, editor.reject, editor.reset)],
                    *[(name, row.key, language, text) for name in (editor.choose, editor.allow)],
                    (editor.judge, row.key, language, text, "forbidden"),
                    (editor.set_no_term, row.key, language),
                    (editor.merge, row.key, other.key),
                    (editor.split, row.key, {language: text}),
                    (editor.add, f"added{step}", {language: f"typed{step}"}),
                    *[(edition.decisions.undo, chance.randint(1, step + 1))] * 3,
                ]
            )
            act(*arguments)
        with browser.current() as edition:
            assert_consistent(edition, language, everything=step % 10 == 9)


def assert_consistent(edition, language, everything):
    def passing(**conditions):
        return set(edition.select(Filter(language=language, **conditions)).tolist())

    numbers = sorted(passing())
    entries = list(edition.editor().entries(rejected=True, decided=not everything))
    if everything:
        assert sorted(edition.number(entry.id) for entry in entries) == numbers
    numbers = [edition.number(entry.id) for entry in entries]
    assert len(set(numbers)) == len(numbers)
    rows = dict(zip(numbers, edition.rows(numbers, language), strict=True))
    for conditions, test in [
        ({"inconsistent": True}, lambda row: row.cost > 0),
        ({"status": Status.ACCEPTED}, lambda row: row.status == "accepted"),
        ({"status": Status.FORBIDDEN}, lambda row: any(v.term.status == "forbidden" for v in row.variants[language])),
        ({"search": "typed"}, lambda row: any("typed" in v.term.text for v in row.variants[language])),
    ]:
        assert passing(**conditions) & rows.keys() == {number for number, row in rows.items() if test(row)}
    assert edition.overview().counts[language][Status.CANDIDATE] == len(passing(status=Status.CANDIDATE))


def test_senses_stand_together_and_share_their_evidence(browser):
    before = listed(browser)
    edit(browser, "accept", "check valve")
    edit(browser, "split", "check valve", {"de": "Rückflussverhinderer"})
    place = before.index("check valve")
    assert listed(browser) == [*before[:place], "check valve", *before[place:]]
    assert listed(browser, search="check valve")[:2] == ["check valve"] * 2
    assert "check valve" not in listed(browser, inconsistent=True, language="de")
    senses = entry(browser, "check valve", "de").senses
    assert [sense.gloss for sense in senses] == ["Rückschlagventil", "Rückflussverhinderer"]
    assert entry(browser, senses[1].key).variants["de"][0].term.examples


@pytest.mark.parametrize(
    ("search", "first"),
    [
        ("gate valves", "gate valve"),
        ("Laufräder", "impeller"),
        ("garnitures mecaniques", "mechanical seal"),
        ("noeud", "node"),
        ("noeuds", "node"),
        ("libraries", "library"),
        ("Bibliotheken", "library"),
    ],
)
def test_search_finds_plurals_and_ligatures(browser, search, first):
    edit(browser, "add", "node", {"fr": "nœud"})
    edit(browser, "add", "library", {"de": "Bibliothek"})
    assert listed(browser, search=search)[0] == first


def test_lists_the_segments_with_forbidden_terms(browser, example_rows):
    def to_mend(language=None):
        finder, faults = browser.to_mend(language)
        return {fault.text: [example.target for example in finder.examples(fault)] for fault in faults}

    edit(browser, "choose", "check valve", "de", "Rückschlagventil")
    edit(browser, "judge", "check valve", "de", "Rückflussverhinderer", "forbidden")
    edit(browser, "judge", "impeller", "de", "Fühlerlehre", "forbidden")  # typed, so alignment knows nothing of it
    edit(browser, "judge", "impeller", "de", "Zyx", "forbidden")
    found = to_mend()
    for term, text in ("check valve", "Rückflussverhinderer"), ("impeller", "Fühlerlehre"):
        expected = [row["de"] for row in example_rows if term in row["en"].lower() and text in row["de"]]
        assert [quote.text for quote in found[text]] == expected != []
        assert all(quote.text[quote.start : quote.end].startswith(text) for quote in found[text])
    assert (len(found), to_mend("fr")) == (2, {})
    edit(browser, "split", "check valve", {"de": "Rückflussverhinderer"})
    assert list(to_mend()) == ["Fühlerlehre"]


def test_verdicts_change_the_cost_of_an_inconsistency_but_not_the_order_of_variants(browser):
    def state():
        view = entry(browser, "check valve", "de")
        assert [variant.term.text for variant in view.variants["de"]] == [usual.term.text, rival.term.text]
        assert ("check valve" in listed(browser, inconsistent=True, language="de")) == (view.cost > 0)
        return view.cost

    usual, rival = entry(browser, "check valve").variants["de"]
    assert (usual.term.text, rival.term.text) == ("Rückschlagventil", "Rückflussverhinderer")
    assert state() == rival.term.count
    edit(browser, "choose", "check valve", "de", rival.term.text)
    assert state() == usual.term.count
    for status, cost in ("accepted", 0), ("forbidden", 0), ("rejected", 0), ("candidate", usual.term.count):
        edit(browser, "judge", "check valve", "de", usual.term.text, status)
        assert state() == cost
    edit(browser, "reset", "check valve")
    edit(browser, "reject", "check valve")
    assert state() == 0


def test_inconsistencies_come_by_cost_and_leave_out_parts_of_longer_terms(browser):
    terms = listed(browser, by_cost=True, language="de")
    costs = [entry(browser, term, "de").cost for term in terms]
    assert costs == sorted(costs, reverse=True)
    assert {"check valve", "flow rate", "suction pipe"} <= set(terms)
    assert "valve" not in terms


def test_counts_each_variant_by_file_and_label(example_rows, tmp_path):
    segments = [
        Segment(row, "old.tmx" if "Rückfluss" in row["de"] else "new.tmx", line, f"part {line % 2}")
        for line, row in enumerate(example_rows)
    ]
    with Browser(build(segments, tmp_path, ["en", "de"]).path) as browser:
        usual, rival = entry(browser, "check valve").variants["de"]
    assert usual.files == [("new.tmx", usual.term.count)]
    assert rival.files == [("old.tmx", rival.term.count)]
    assert sum(label.occurrences for label in usual.labels) == usual.term.count


def test_unit_ids_are_not_counted_as_labels(browser):
    assert entry(browser, "check valve").variants["de"][0].labels == []


def test_accepting_in_one_language_leaves_the_others_alone(browser):
    edit(browser, "accept", "gate valve", language="de")
    variants = entry(browser, "gate valve").variants
    assert [variants[language][0].term.status for language in ("de", "fr")] == ["accepted", "candidate"]
    assert listed(browser, status=Status.ACCEPTED, language="de") == ["gate valve"]
    assert listed(browser, status=Status.ACCEPTED, language="fr") == listed(browser, status=Status.ACCEPTED) == []
    with pytest.raises(LexiloomError, match="use one of de, fr"):
        listed(browser, language="ko")


def test_an_editor_sees_its_own_steps(browser):
    with browser.current() as edition:
        edition.editor().choose("check valve", "de", "Rückflussverhinderer")
        edition.editor().accept("check valve")
    assert [v.term.status for v in entry(browser, "check valve").variants["de"]] == ["candidate", "accepted"]


def test_follows_a_rebuild_and_keeps_a_term_that_dropped_out(browser, example_copy, example_rows):
    edit(browser, "accept", "gate valve")
    build([row for row in example_rows if "gate valve" not in row["en"].lower()], example_copy.path)
    assert listed(browser)[0] == "gate valve"
    assert entry(browser, "gate valve").head.count == 0
    assert entry(browser, "impeller").variants["de"][0].term.examples


def test_opens_without_numba(built_example):
    script = f"""
import sys, lexiloom.review.app
from lexiloom.project.browsing.browser import Browser
with Browser({str(built_example.path)!r}) as browser:
    browser.prepare()
    with browser.current() as edition:
        edition.entry("pump")
sys.exit("numba" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_page_trusts_what_exports_do(browser, example_copy, tmp_path):
    export(example_copy, tmp_path / "trusted.tsv", "deepl", "en,de")
    exported = {line.split("\t")[0] for line in (tmp_path / "trusted.tsv").read_text("utf-8").splitlines()}
    with browser.current() as edition:
        rows = edition.rows(edition.select(Filter(trusted=True, language="de")).tolist())
    assert {row.head.text for row in rows} == exported
