import subprocess
import sys
from dataclasses import replace

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.pairs import DecidedPairs
from lexiloom.formats.entries import Details, Pair


def test_without_decisions_the_entries_are_the_extracted_ones_and_no_store_is_made(editor, tmp_path):
    assert [replace(entry, id="") for entry in editor.entries()] == editor.termbase.listed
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
    assert shown(editor.entry("file")) == "file+; Dokument+, Akte, Datei!; fichier-"
    editor.reset("file")
    assert shown(editor.entry("file")) == "file; Datei, Akte; fichier"


def test_one_spelling_can_be_forbidden_beside_another(editor, open_editor, shown, tmp_path):
    editor.judge("mail", "de", "Email", "forbidden")
    assert shown(editor.entry("mail")) == "mail; E-Mail, Post, Email!; courriel"
    editor.accept("mail")
    editor.judge("mail", "de", "EMail", "forbidden")
    assert (
        shown(open_editor(tmp_path, languages="de en fr").entry("E-Mail"))
        == "E-Mail+, Email!, EMail!; mail+; courriel+"
    )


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
    assert [replace(entry, id="") for entry in editor.entries()] == editor.termbase.listed


def test_details_of_a_translation_show_wherever_it_appears(editor):
    editor.describe("Festplatte", "de", gender="feminine", note="two\nlines")
    found = [term.details for entry in editor.entries() for term in entry.terms["de"] if term.text == "Festplatte"]
    assert found == [Details(note="two\nlines", gender="feminine")] * 2


def test_decisions_outlive_new_spellings_and_dropping_out(editor, open_editor, shown, tmp_path):
    editor.accept(["hard disk", "settings"])
    editor.reject("click here")
    editor.judge("mail", "de", "E-Mail", "rejected")
    editor.judge("file", "de", "Akte", "forbidden")
    rebuilt = ["Click-here; hier; ici", "Mail; Email, Post; mél", "harddisk; Platte, Fest-Platte; disque dur"]
    assert shown(open_editor(tmp_path, rebuilt).entries()) == [
        "hard disk+; Festplatte+, Platte; disque dur+",
        "settings+; Einstellung+; paramètre+",
        "mail; Post; mél",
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
        "Datei+, Akte!; file+, record; fichier+, dossier",
        "Einstellung+; setting+; paramètre+",
        "Akte; record, file!; dossier",
        "E-Mail; ; courriel",
    ]
    assert german.entry("Datei").classes == ("data",)
    german.judge("Akte", "en", "file", "accepted")
    assert shown(editor.senses("file")) == ["file+; Datei+; fichier+", "file+; Akte+; "]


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
    assert DecidedPairs(editor.decisions, "en", "de").applied("File", found) == found
    editor.choose("file", "de", "Akte")
    editor.judge("file", "de", "Feile", "forbidden")
    assert DecidedPairs(editor.decisions, "en", "de").applied("File", found) == [("File", "Akte", 1, 2), found[0]]
    assert DecidedPairs(editor.decisions, "de", "en").applied("Akte", []) == [("Akte", "file", 1, 0)]
    editor.reject("file")
    assert DecidedPairs(editor.decisions, "en", "de").applied("File", found) == []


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
