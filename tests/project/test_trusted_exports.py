import re

import pytest

from lexiloom import Decisions, Editor, LexiloomError, Status, export, find_entry, import_glossary, translate
from lexiloom.formats.entries import Entry, Term
from lexiloom.terms.trust import trusted_translation


def pairs_in(path):
    return dict(line.split("\t")[:2] for line in path.read_text("utf-8").splitlines())


def test_tools_get_the_decided_and_the_trusted_and_tables_get_all(cli, example_copy, tmp_path):
    with Decisions(example_copy.path) as decisions:
        Editor(example_copy.termbase(), decisions).add("flux capacitor", {"de": "Fluxkompensator"})
    status, _, err = cli("export", example_copy.path, "--format", "deepl", "-o", tmp_path / "few")
    few = pairs_in(tmp_path / "few")
    assert status == 0
    assert f"1 accepted, and {len(few) - 1} trusted" in err
    assert (few["flux capacitor"], few["impeller"]) == ("Fluxkompensator", "Laufrad")
    assert "suction pipe" not in few  # its translators disagree
    count = export(example_copy, tmp_path / "all", "deepl", all=True)
    assert few.items() < pairs_in(tmp_path / "all").items()
    assert export(example_copy, tmp_path / "all.tsv", languages="en,de") == count
    assert "<term>Ansaugleitung<" not in (example_copy.path / "termbase.tbx").read_text("utf-8")
    assert "Ansaugleitung" in (example_copy.path / "termbase.tsv").read_text("utf-8")


def test_a_forbidden_rival_reaches_tools_and_settles_nothing_by_itself(example_copy, tmp_path):
    (tmp_path / "g.tsv").write_text("en\tde\tstatus\nsuction pipe\tAnsaugleitung\tforbidden\n")
    import_glossary(example_copy, tmp_path / "g.tsv")
    export(example_copy, tmp_path / "t.tbx")
    assert re.search("<term>Ansaugleitung</term>.*deprecatedTerm", (tmp_path / "t.tbx").read_text("utf-8"))
    export(example_copy, tmp_path / "d", "deepl")
    assert pairs_in(tmp_path / "d").get("suction pipe") != "Ansaugleitung"


def test_limits_narrow_tables_and_move_the_bar_for_tools(built_example, tmp_path):
    export(built_example, tmp_path / "p", "pairs", min_confidence=0.7, min_count=4)
    rows = [line.split("\t") for line in (tmp_path / "p").read_text("utf-8").splitlines()[1:]]
    assert rows
    assert all(float(score) >= 0.7 and int(count) >= 4 for _, _, score, count, *_ in rows)
    counts = [export(built_example, tmp_path / "d", "deepl", min_confidence=least) for least in (0.5, None, 0.96)]
    assert counts[0] > counts[1] > counts[2]
    with pytest.raises(LexiloomError, match="from 0 to 1"):
        export(built_example, tmp_path / "d", "deepl", min_confidence=80)


def test_a_prompt_keeps_the_unreviewed_apart(example_copy, tmp_path):
    (tmp_path / "g.tsv").write_text(
        "en\tde\tstatus\nwear ring\tSpaltring\taccepted\nwear ring\tSchleißring\tforbidden\n", "utf-8"
    )
    import_glossary(example_copy, tmp_path / "g.tsv")
    export(example_copy, tmp_path / "prompt.txt", "prompt")
    title, decided, unreviewed = (tmp_path / "prompt.txt").read_text("utf-8").split("\n\n")
    assert title == "Glossary, English (en) to German (de)."
    assert decided.splitlines()[1:] == ["wear ring = Spaltring (never: Schleißring)"]
    assert "impeller = Laufrad" in unreviewed.splitlines()


def test_what_omegat_got_as_unreviewed_comes_back_unreviewed(example_copy, tmp_path):
    export(example_copy, tmp_path / "g.utf8", top=3)
    assert all(line.endswith("\tunreviewed") for line in (tmp_path / "g.utf8").read_text("utf-8").splitlines())
    import_glossary(example_copy, tmp_path / "g.utf8", "en,de")
    assert {find_entry(example_copy, term).head.status for term in pairs_in(tmp_path / "g.utf8")} == {Status.CANDIDATE}


def test_the_first_answer_is_the_same_however_many_are_asked_for(built_example):
    terms = [entry.head.text for entry in built_example.termbase().entries()][:150]
    one, many = (translate(built_example, terms, "en,de", top=top) for top in (1, 5))
    assert [pairs[:1] for pairs in many.values()] == list(one.values())
    assert all(
        [pair.score for pair in pairs] == sorted((p.score for p in pairs), reverse=True) for pairs in many.values()
    )


@pytest.mark.parametrize(
    ("score", "uses", "translation", "is_trusted"),
    [
        (0.08, 10, Term("Pumpe", 9, 0.95), True),
        (0.08, 30, Term("Fall", 9, 0.95), False),
        (0.08, 2, Term("Pumpe", 2, 0.95), False),
        (0.5, 2, Term("Pumpe", 2, 0.95), True),
        (0.5, 10, Term("Pumpe", 9, 0.8), False),
        (0.5, 10, Term("Übergangs-", 9, 0.95), False),
    ],
)
def test_the_less_a_word_is_like_a_term_the_more_evidence_it_takes(score, uses, translation, is_trusted):
    entry = Entry({"en": [Term("word", uses)], "de": [translation]}, score)
    assert bool(trusted_translation(entry, "de")) == is_trusted


def test_a_steady_translation_is_surer_than_one_seen_once(built_example):
    found = translate(built_example, ["impeller", "diesel engine"], "en,de", top=1)
    assert found["impeller"][0].score > 0.95 > found["diesel engine"][0].score


def test_a_phrase_needs_a_higher_score_than_a_word_since_it_may_be_a_fragment():
    def is_trusted(head, score):
        entry = Entry({"en": [Term(head, 5)], "de": [Term("Wirtschaftsraum", 5, 0.95)]}, score)
        return trusted_translation(entry, "de") is not None

    assert [is_trusted("Economic Area", 0.1), is_trusted("Economic Area", 0.3)] == [False, True]
    assert is_trusted("region", 0.1)
