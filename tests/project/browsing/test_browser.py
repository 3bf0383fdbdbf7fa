import subprocess
import sys

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.fields import YES, Decision, Field
from lexiloom.formats.entries import Status
from lexiloom.formats.segments import Segment
from lexiloom.project.browsing import catalogue, mirror
from lexiloom.project.browsing.browser import Browser
from lexiloom.project.browsing.catalogue import Filter
from lexiloom.project.building import build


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
    ranked = example_copy.termbase().terms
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


def test_filters_by_status_class_and_glossary(browser, example_copy):
    edit(browser, "accept", "gate valve")
    edit(browser, "reject", "pump")
    edit(browser, "judge", "check valve", "de", "Rückflussverhinderer", "forbidden")
    edit(browser, "classify", ["gate valve"], "valves")
    with Decisions(example_copy.path) as decisions:
        decisions.record("Import", [Decision("en", "impeller", Field.GLOSSARY, YES)])
    assert listed(browser, status=Status.ACCEPTED) == listed(browser, class_name="valves") == ["gate valve"]
    assert listed(browser, status=Status.REJECTED) == ["pump"]
    assert listed(browser, status=Status.FORBIDDEN) == ["check valve"]
    assert listed(browser, status=Status.FORBIDDEN, language="fr") == []
    assert set(listed(browser)) - set(listed(browser, status=Status.CANDIDATE)) == {"gate valve", "pump"}
    assert set(listed(browser)) - set(listed(browser, new=True)) == {"impeller"}
    assert set(listed(browser, keep="pump", status=Status.ACCEPTED)) == {"gate valve", "pump"}


def test_filters_by_the_weakest_best_translation(browser, example_copy):
    entries = list(example_copy.termbase().entries())
    weakest = {e.head.text: min(terms[0].confidence for terms in list(e.terms.values())[1:]) for e in entries}
    assert listed(browser, confidence=(0.75, 1)) == [term for term, value in weakest.items() if value >= 0.75]
    assert listed(browser, language="fr") == [e.head.text for e in entries if "fr" in e.terms]


def test_many_decisions_give_the_same_lists_as_a_fresh_start(browser, example_copy, monkeypatch):
    monkeypatch.setattr(catalogue, "_LAYER", 7)
    monkeypatch.setattr(mirror, "_FEW", 20)
    terms, filters = listed(browser), [{"by_cost": True}, {"search": "ei"}, {"confidence": (0, 0.5)}]
    for step, chosen in enumerate([terms[:30], terms[5:8], terms[20:60], terms[:3], terms[40:41]]):
        edit(browser, ["accept", "reject", "reset"][step % 3], chosen)
        browser.prepare()
        with Browser(example_copy.path) as fresh:
            assert [listed(browser, **wanted) for wanted in filters] == [listed(fresh, **wanted) for wanted in filters]


def test_verdicts_change_the_cost_of_an_inconsistency_but_not_the_order_of_variants(browser):
    def state():
        view = entry(browser, "check valve", "de")
        assert [variant.term.text for variant in view.variants["de"]] == [usual.term.text, rival.term.text]
        assert ("check valve" in listed(browser, inconsistent=True, language="de")) == (view.cost > 0)
        return view.cost

    usual, rival = entry(browser, "check valve").variants["de"]
    assert (usual.term.text, rival.term.text) == ("Rückschlagventil", "Rückflussverhinderer")
    assert usual.share == pytest.approx(usual.term.count / (usual.term.count + rival.term.count))
    assert state() == rival.term.count
    edit(browser, "choose", "check valve", "de", rival.term.text)
    assert state() == usual.term.count
    for status, cost in ("accepted", 0), ("forbidden", usual.term.count), ("rejected", 0):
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
