import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.curated import apply_to_translations
from lexiloom.formats.entries import Details, Pair


def test_without_decisions_the_entries_are_the_extracted_ones_and_no_store_is_made(editor, tmp_path):
    assert list(editor.entries()) == editor.termbase.listed
    assert editor.entry("unknown") is None
    assert not list(tmp_path.iterdir())


def test_accepted_entries_come_first_and_rejected_ones_not_at_all(editor, shown):
    editor.accept(["mail", "HDD"])
    editor.reject("click here")
    editor.add("cloud", {"de": "Cloud"})
    assert shown(editor.entries())[:6] == [
        "HDD+; HDD+, Festplatte; disque dur+",
        "mail+; E-Mail+, Post; courriel+",
        "cloud+; Cloud+; ",
        "file; Datei, Akte; fichier",
        "hard disk; Festplatte; disque dur",
        "settings; Einstellung; paramètre",
    ]
    assert shown(editor.entries(accepted=True))[1:] == ["mail+; E-Mail+; courriel+", "cloud+; Cloud+; "]
    assert shown(editor.entries(decided=True)) == shown(editor.entries())[:3]
    assert shown(editor.entry("click here")) == "click here-; hier klicken; cliquez ici"


def test_verdicts_order_the_translations(editor, shown):
    editor.judge("file", "de", "Datei", "forbidden")
    editor.judge("file", "fr", "fichier", "rejected")
    assert shown(next(editor.entries())) == "file; Akte, Datei!; "
    editor.accept("file")
    editor.choose("file", "de", "Dokument")
    assert shown(editor.entry("file")) == "file+; Dokument+, Akte+, Datei!; fichier-"
    editor.reset("file")
    assert shown(editor.entry("file")) == "file; Datei, Akte; fichier"


def test_one_spelling_can_be_forbidden_beside_another(editor, open_editor, shown, tmp_path):
    editor.judge("mail", "de", "Email", "forbidden")
    assert shown(editor.entry("mail")) == "mail; E-Mail, Post, Email!; courriel"
    editor.accept("mail")
    editor.judge("mail", "de", "EMail", "forbidden")
    assert shown(open_editor(tmp_path, languages="de en fr").entry("E-Mail")) == "E-Mail+; mail+; courriel+"


def test_a_corrected_entry_keeps_its_decisions_and_its_evidence(editor, shown):
    editor.choose("settings", "de", "Option")
    editor.describe("settings", note="in menus")
    for old, new in ("settings", "setting"), ("setting", "settings"), ("settings", "Setting"), ("setting", "SETTING"):
        editor.correct(old, new)
        entry = next(editor.entries())
        assert shown(entry) == f"{new}+; Option+, Einstellung; paramètre"
        assert (entry.head.count, entry.head.details.note, entry) == (8, "in menus", editor.entry(old))
        assert len(list(editor.entries())) == len(editor.termbase.listed)


def test_merging_pools_the_evidence_and_can_be_taken_apart(editor, shown):
    editor.merge("hard disk", ["HDD", "fixed disk"])
    entry = editor.entry("HDD")
    assert shown(entry) == "hard disk, HDD+, fixed disk+; Festplatte, HDD; disque dur"
    assert [(term.count, term.confidence) for term in entry.terms["de"]] == [(12, 0.5), (8, 0.375)]
    assert "HDD" not in [entry.head.text for entry in editor.entries()]
    editor.separate("hard disk", "HDD")
    assert shown(editor.entry("HDD")) == "HDD; HDD, Festplatte; disque dur"


def test_an_untranslatable_term_is_its_own_translation(editor, shown):
    editor.set_untranslatable("HDD")
    assert shown(next(editor.entries())) == "HDD+; HDD+; HDD+"
    editor.set_untranslatable("HDD", False)
    assert list(editor.entries()) == editor.termbase.listed


def test_details_of_a_translation_show_wherever_it_appears(editor):
    editor.describe("Festplatte", "de", gender="feminine", note="two\nlines")
    found = [term.details for entry in editor.entries() for term in entry.terms["de"] if term.text == "Festplatte"]
    assert found == [Details(note="two lines", gender="feminine")] * 2


def test_decisions_outlive_new_spellings_and_dropping_out(editor, open_editor, shown, tmp_path):
    editor.accept(["hard disk", "settings"])
    editor.reject("click here")
    editor.judge("mail", "de", "E-Mail", "rejected")
    editor.judge("file", "de", "Akte", "forbidden")
    rebuilt = ["Click-here; hier; ici", "Mail; Email, Post; mél", "harddisk; Platte, Fest-Platte; disque dur"]
    assert shown(open_editor(tmp_path, rebuilt).entries()) == [
        "hard disk+; Festplatte+, Platte; disque dur+",
        "settings+; Einstellung+; paramètre+",
        "Mail; Post; mél",
        "file; Akte!; ",
    ]


def test_decisions_hold_from_another_first_language(editor, open_editor, shown, tmp_path):
    editor.accept("file")
    editor.judge("file", "de", "Akte", "forbidden")
    editor.classify("file", "data")
    editor.accept("settings")
    editor.correct("settings", "setting")
    editor.accept("mail")
    editor.reject("mail")
    german = open_editor(tmp_path, languages="de en fr")
    assert shown(german.entries()) == [
        "Datei+; file+, record; fichier+, dossier",
        "Einstellung+; setting+; paramètre+",
        "Akte; record, file!; dossier",
        "E-Mail; ; courriel",
    ]
    assert german.entry("Datei").classes == ("data",)
    german.judge("Akte", "en", "file", "accepted")
    assert shown(editor.entry("file")) == "file+; Datei+, Akte+; fichier+"


def test_a_new_run_replaces_a_class_but_not_what_the_person_chose(editor):
    def classed():
        return [entry.head.text for entry in editor.entries() if entry.classes == ("device",)]

    editor.decisions.save_classes({"device": [("en", "HDD")]}, {"device": [("en", "file"), ("en", "mail")]})
    editor.classify("mail", "device", member=False)
    editor.classify("settings", "device")
    assert classed() == ["file", "HDD", "settings"]
    editor.decisions.save_classes({"device": [("en", "hard disk")]}, {"device": [("en", "mail"), ("de", "Maus")]})
    assert classed() == ["hard disk", "settings"]
    assert editor.decisions.seeds() == {"device": [("en", "hard disk")]}
    assert editor.decisions.members() == {"device": [("en", "mail"), ("de", "Maus")]}


def test_translate_puts_decisions_first(editor):
    found = [Pair("File", "Datei", 0.5, 6), Pair("File", "Feile", 0.3, 3), Pair("File", "Akte", 0.2, 2)]
    assert apply_to_translations(editor.decisions, "File", found, ["en", "de"]) == found
    editor.choose("file", "de", "Akte")
    editor.judge("file", "de", "Feile", "forbidden")
    assert apply_to_translations(editor.decisions, "File", found, ["en", "de"]) == [("File", "Akte", 1, 2), found[0]]
    assert apply_to_translations(editor.decisions, "Akte", [], ["de", "en"]) == [("Akte", "file", 1, 0)]
    editor.reject("file")
    assert apply_to_translations(editor.decisions, "File", found, ["en", "de"]) == []


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda editor: editor.accept(["file", "nonsense"]), "no entry for 'nonsense'"),
        (lambda editor: editor.choose("file", "it", "archivio"), "one of en, de, fr"),
        (lambda editor: editor.choose("file", "de", " - "), "type a word"),
        (lambda editor: editor.judge("file", "de", "Akte", "maybe"), "candidate, accepted"),
        (lambda editor: editor.describe("file", note="fine", gender="red"), "masculine"),
        (lambda editor: editor.add("x" * 1001), "1,000 characters"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(editor, mistake, message):
    with pytest.raises(LexiloomError, match=message):
        mistake(editor)
    assert editor.decisions.revision == 0


def test_deciding_does_not_load_the_numerical_libraries():
    code = "import sys, lexiloom.curation.editing; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


terms = st.sampled_from(["file", "File", "hard disk", "HDD", "mail", "cloud"])
german = st.sampled_from(["Datei", "Akte", "E-Mail", "Email", "Wolke"])
operations = st.one_of(
    st.tuples(st.sampled_from(["accept", "reject", "reset", "add", "set_untranslatable"]), terms),
    st.tuples(st.sampled_from(["correct", "merge", "separate"]), terms, terms),
    st.tuples(st.just("judge"), terms, st.just("de"), german, st.sampled_from(["accepted", "forbidden", "rejected"])),
    st.tuples(st.just("choose"), terms, st.just("de"), german),
    st.tuples(st.just("classify"), terms, st.just("data")),
)


@settings(max_examples=20)
@given(st.lists(operations, min_size=3, max_size=10))
def test_views_agree_after_any_actions_and_undo_retraces_them(open_editor, steps):
    editor = open_editor()
    folder = editor.decisions.path.parent
    reverse = open_editor(folder, languages="de en fr")

    def state():
        for view in editor, reverse:
            fresh = type(view)(view.termbase, view.decisions)
            assert view.summaries() == fresh.summaries()
            ranks = [rank for summary in view.summaries().values() for rank in summary.ranks]
            heads = [entry.head for entry in view.entries()]
            assert len(ranks) == len(set(ranks))
            assert len({head.text for head in heads}) == len(heads)
            assert heads == [view.entry(head.text).head for head in heads]
        return list(editor.entries()), list(reverse.entries())

    states = [state()]
    for name, term, *arguments in steps:
        if (name == "add" or editor.entry(term)) and getattr(editor, name)(term, *arguments):
            states.append(state())
    for expected in reversed(states[:-1]):
        editor.decisions.undo()
        assert state() == expected
