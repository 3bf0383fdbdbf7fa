"""What a decision means, case by case."""

import re
import sys
from dataclasses import replace

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.editing import Question
from lexiloom.curation.pairs import DecidedPairs
from lexiloom.formats.writers.registry import write_entries
from lexiloom.project.importing import import_into

FORMATS = ["tbx", "tbx3", "jsonl", "tsv", "csv", "xlsx"]


def export(editor, format, **options):
    path = editor.decisions.path.with_name("out." + format.removesuffix("3"))
    write_entries(editor.entries(**options), path, editor.languages, format)
    return path


def take(editor, source):
    """Import a file, or the text of a table."""
    if isinstance(source, str):
        (path := editor.decisions.path.with_name("glossary.csv")).write_text(source, "utf-8")
        source = path
    return import_into(editor.termbase, editor.decisions, source)


def asked(action, *arguments):
    with pytest.raises(Question) as question:
        action(*arguments)
    return question.value


def test_resetting_french_leaves_german_alone(editor, shown):
    editor.accept("file")
    assert editor.showing(["fr"]).reset("file").description == "Reset file: fichier (fr) undecided"
    assert shown(editor.entry("file")) == "file+; Datei+, Akte; fichier"


def test_what_is_accepted_in_german_is_still_to_review_in_french(editor):
    editor.showing(["de"]).accept(editor.termbase.terms)
    summaries = editor.summaries().values()
    assert [summary.status_in(["fr"]) for summary in summaries] == ["candidate"] * 7
    assert [summary.status_in(["de"]) for summary in summaries] == ["accepted"] * 7


def test_a_language_is_reviewed_by_a_preferred_term_or_by_having_none(editor, shown):
    editor.choose("file", "de", "Akte")
    assert editor.summary("file").reviewed == {"de"}
    editor.set_no_term("file", "fr")
    assert editor.summary("file").reviewed == {"de", "fr"}
    assert editor.accept("file") is None
    assert shown(next(editor.entries())) == "file+; Akte+, Datei; "
    assert DecidedPairs(editor.decisions, "en", "fr").judged("file", editor.termbase.entry(0).terms["fr"]) == []
    editor.choose("file", "fr", "fichier")
    assert not editor.entry("file").no_term


def test_a_language_without_a_translation_stays_to_review(editor):
    editor.add("cloud", {"de": "Cloud"})
    editor.accept("cloud")
    assert editor.summary("cloud").status_in(["de", "fr"]) == "candidate"


def test_accept_takes_the_highlighted_translation_and_says_so(editor, shown):
    assert editor.accept("file", {"de": "Akte"}).description == "Accept file: Akte (de), fichier (fr) preferred"
    assert shown(editor.entry("file")) == "file+; Akte+, Datei; fichier+"


def test_allowing_the_second_translation_prefers_the_first(editor, shown):
    assert editor.allow("file", "de", "Akte").description == "file: Datei (de) preferred; Akte (de) allowed"
    editor.accept("file")
    editor.allow("file", "de", "Dokument")
    assert shown(editor.entry("file")) == "file+; Datei+, Akte+, Dokument+; fichier+"
    notice = "file: Akte (de) preferred; Datei (de) forbidden"
    assert editor.judge("file", "de", "Datei", "forbidden").description == notice


def test_using_one_translation_after_another_leaves_one(editor, shown):
    editor.choose("file", "de", "Akte")
    assert editor.choose("file", "de", "Datei").description == "file: Datei (de) preferred; Akte (de) undecided"
    assert shown(editor.entries(accepted=True)) == ["file+; Datei+; "]


def test_reset_leaves_no_trace(editor):
    before = list(editor.entries())
    editor.allow("file", "de", "Dokument")
    editor.judge("file", "de", "Akte", "forbidden")
    editor.set_no_term("file", "fr")
    editor.set_untranslatable("HDD")
    editor.reject("mail")
    editor.add("cloud", {"de": "Wolke"})
    editor.reset(["file", "HDD", "mail", "cloud"])
    assert (list(editor.entries()), editor.summaries()) == (before, {})


def test_one_language_of_an_untranslatable_term_can_be_decided_otherwise(editor, shown):
    editor.set_untranslatable("HDD")
    editor.choose("HDD", "de", "Festplatte")
    assert shown(editor.entry("HDD")) == "HDD+; Festplatte+, HDD; HDD+"
    assert not editor.entry("HDD").untranslatable


def test_rejecting_asks_before_it_drops_work_that_is_not_shown(editor, open_editor, tmp_path):
    editor.showing(["de"]).accept("file")
    french = open_editor(tmp_path, ["file; fichier", "mail; courriel"], "en fr").showing(None, asks=True)
    question = asked(french.reject, ["file", "mail"])
    assert str(question) == "file is accepted in de. Reject 2 terms in every language?"
    assert (question.entries, editor.decisions.revision) == ([editor.entry("file").id], 1)
    assert asked(french.set_untranslatable, "file").kind == "untranslatable"
    assert french.reject("mail")
    assert editor.showing(["de"], asks=True).reject("file")
    assert french.reset("file").description == "Reset file: file no longer rejected"
    assert editor.summary("file").reviewed == {"de"}


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda editor: editor.accept("file", {"de": "E-Mail", "fr": "courriel"}),
        lambda editor: editor.reset("file"),
        lambda editor: editor.reject("file"),
        lambda editor: editor.choose("file", "de", "Akte") and editor.choose("file", "de", "E-Mail"),
        lambda editor: editor.set_no_term("file", "de") and editor.reset("file"),
    ],
)
@pytest.mark.parametrize("is_reviewed", [False, True])
def test_separating_gives_each_entry_back_what_it_brought(editor, meanwhile, is_reviewed):
    editor.accept(["mail", "file"] if is_reviewed else "mail")
    before = editor.entry("file"), editor.entry("mail")
    editor.merge("file", "mail")
    meanwhile(editor)
    editor.separate("file", "mail")
    assert (editor.entry("file").terms, editor.entry("mail")) == (before[0].terms, before[1])


def test_separating_loses_nothing_that_was_accepted_or_forbidden_meanwhile(editor, shown):
    editor.accept("file")
    editor.merge("file", "mail")
    editor.allow("file", "de", "Post")
    editor.choose("file", "de", "Dokument")
    editor.judge("file", "fr", "fichier", "forbidden")
    editor.separate("file", "mail")
    assert shown(editor.entry("file")) == "file+; Datei+, Dokument+, Akte; fichier!"
    assert shown(editor.entry("mail")) == "mail+; Post+, E-Mail; courriel"
    with pytest.raises(LexiloomError, match="'mail' is not a synonym of 'file'"):
        editor.separate("file", "mail")


def test_merging_keeps_the_heads_choice_and_asks_about_a_rejected_head(editor, shown):
    editor.accept(["hard disk", "mail"])
    editor.choose("HDD", "de", "HDD")
    assert editor.merge("hard disk", "HDD").description == "Merge HDD into hard disk: HDD (de) allowed"
    assert shown(editor.entry("HDD")) == "hard disk+, HDD+; Festplatte+, HDD+; disque dur+"
    editor.reject("file")
    assert asked(editor.showing(None, asks=True).merge, "file", "mail").kind == "rejected"
    editor.merge("file", "mail")
    assert "file+, mail+; E-Mail+; courriel+" in shown(editor.entries(accepted=True))


def test_merging_an_untranslatable_term_keeps_it_in_the_exports(editor, shown):
    editor.accept("hard disk")
    editor.set_untranslatable("HDD")
    editor.merge("hard disk", "HDD")
    assert shown(editor.entry("HDD")) == "hard disk+, HDD+; Festplatte+, HDD+; disque dur+, HDD+"
    editor.separate("hard disk", "HDD")
    assert shown(editor.entries(accepted=True)) == ["hard disk+; Festplatte+; disque dur+", "HDD+; HDD+; HDD+"]


def test_correcting_a_head_to_its_synonym_swaps_them(editor, shown):
    before = editor.entry("hard disk"), editor.entry("HDD")
    editor.merge("hard disk", "HDD")
    editor.showing(None, asks=True).correct("hard disk", "HDD")
    assert shown(editor.entry("hard disk")) == "HDD, hard disk+; Festplatte, HDD; disque dur"
    assert editor.entry("HDD").id == before[0].id
    editor.separate("HDD", "hard disk")
    assert (editor.entry("hard disk"), editor.entry("HDD")) == before


@pytest.mark.parametrize("term", ["hard disk", "HDD"])
def test_adding_a_term_that_exists_shows_its_entry_and_keeps_its_choice(editor, shown, term):
    editor.accept("hard disk")
    editor.merge("hard disk", "HDD")
    question = asked(editor.showing(None, asks=True).add, term, {"de": "Platte"})
    assert (question.kind, question.entries) == ("exists", [editor.entry("hard disk").id])
    editor.add(term, {"de": "Platte"})
    assert shown(editor.entry(term)) == "hard disk+, HDD+; Festplatte+, Platte+, HDD; disque dur+"


def test_correcting_to_a_term_that_exists_asks_and_then_joins_it(editor, shown):
    editor.accept(["file", "mail"])
    assert asked(editor.showing(None, asks=True).correct, "mail", "file").entries == [editor.entry("file").id]
    editor.correct("mail", "file")
    assert shown(editor.entries(accepted=True)) == ["file+; Datei+, E-Mail+; fichier+, courriel+"]
    assert editor.entry("file").former == ("mail",)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("lines", [None, []], ids=["same text", "other text"])
def test_a_corrected_term_is_one_entry_in_a_new_project(editor, open_editor, shown, format, lines):
    editor.correct("settings", "setting")
    editor.accept("setting")
    other = open_editor(lines=lines)
    take(other, export(editor, format))
    entries = [entry for entry in other.entries() if entry.head.text.startswith("setting")]
    assert shown(entries) == ["setting+; Einstellung+; paramètre+"]
    assert entries[0].id == editor.entry("setting").id


@pytest.mark.parametrize("format", ["jsonl", "tsv", "xlsx"])
def test_what_was_rejected_can_be_handed_over_too(editor, open_editor, format):
    editor.reject("click here")
    editor.judge("mail", "de", "Post", "rejected")
    other = open_editor()
    take(other, export(editor, format, rejected=True))
    assert list(other.entries()) == list(editor.entries())


TWINS = {"mW": "Milliwatt", "MW": "Megawatt", "US": "USA", "us": "uns", "resign": "kündigen", "re-sign": "verlängern"}
TWINS |= {"mass": "Masse", "dimensions": "Maße"}


@pytest.mark.parametrize("way", ["one file", "a file each", "add"])
@pytest.mark.parametrize("lines", [[], ["MW; Megawatt", "us; uns", "mass; Maße, Masse"]])
def test_what_a_person_spelt_apart_stays_apart(open_editor, tmp_path, way, lines):
    editor, rows = open_editor(tmp_path, lines, "en de"), [f"{term},{german}" for term, german in TWINS.items()]
    for row in ["\n".join(rows)] if way == "one file" else rows:
        editor.add(row.split(",")[0], {"de": row.split(",")[1]}) if way == "add" else take(editor, f"en,de\n{row}")
    for view, pairs in (editor, TWINS), (open_editor(tmp_path, [], "de en"), {b: a for a, b in TWINS.items()}):
        entries = list(view.entries(accepted=True))
        assert {entry.head.text: [term.text for term in entry.terms[view.languages[1]]] for entry in entries} == {
            term: [translation] for term, translation in pairs.items()
        }
        assert len({entry.id for entry in entries}) == 8
    assert (editor.entry("mW").head.count, editor.entry("MW").head.count) == (0, 8 if lines else 0)
    assert editor.entry("mw") is None
    assert {entry.head.text for entry in editor.senses("mw")} == {"mW", "MW"}
    with pytest.raises(LexiloomError, match=r"could be (mW or MW|MW or mW)"):
        editor.reject("mw")


def test_a_glossarys_capitals_make_no_second_entry_for_the_same_pair(editor, shown):
    editor.accept("hard disk")
    editor.add("polish", {"de": "Politur"})
    take(editor, "en,de,fr\nHard Disk,Festplatte,disque\nPolish,Polnisch,")
    assert shown(editor.entries(accepted=True)) == [
        "hard disk+; Festplatte+; disque+, disque dur+",
        "polish+; Politur+; ",
        "Polish+; Polnisch+; ",
    ]


def test_senses_have_their_own_translations_and_definitions(open_editor, shown):
    editor = open_editor(lines=["line; Zeile, Linie, Leitung; ligne"])
    editor.allow("line", "de", "Linie")
    editor.describe("line", definition="A row of text")
    action = editor.split("line", {"de": "Linie"}, "A stroke")
    senses = editor.senses("line")
    assert editor.decisions.entries_of(action.id) == [senses[1].id, senses[0].id]
    assert shown(senses) == ["line+; Zeile+, Leitung; ligne", "line+; Linie+, Leitung; ligne"]
    assert [sense.head.details.definition for sense in senses] == ["A row of text", "A stroke"]
    assert [term.text for term in DecidedPairs(editor.decisions, "en", "de").judged("line")] == ["Zeile", "Linie"]
    editor.merge(senses[0].id, senses[1].id)
    assert shown(editor.senses("line")) == ["line+; Zeile+, Linie+, Leitung; ligne"]
    editor.separate("line", senses[1].id)
    assert editor.senses("line") == senses


def test_rows_with_different_definitions_are_senses_however_often_they_are_imported(editor, shown):
    rows = ["line,Zeile,A row", "line,Linie,A stroke", "line,Strich,A stroke"]
    take(editor, "\n".join(["en,de,definition", *rows]))
    assert shown(editor.senses("line")) == ["line+; Zeile+; ", "line+; Linie+, Strich+; "]
    assert take(editor, "\n".join(["en,de,definition", *rows[1:], rows[0]])).action is None


def test_rows_without_a_verdict_are_in_the_glossary_too(editor, shown):
    take(editor, "en,de,status\nFile,Datei,\nmail,Post,pending\ncloud,Wolke,pending")
    assert [entry.head.text for entry in editor.entries(new=True)] == [
        "hard disk",
        "click here",
        "HDD",
        "settings",
        "=sum",
    ]
    assert shown(editor.entries())[0] == "file; Datei, Akte; fichier"
    assert len(list(editor.entries())) == 7


def test_a_ban_in_a_glossary_reaches_what_was_accepted(editor, shown):
    editor.accept(["hard disk", "mail"])
    assert take(editor, "Forbidden,en,de\nyes,,Festplatte").counts.overridden == 1
    assert shown(editor.entry("hard disk")) == "hard disk+; Festplatte!; disque dur+"
    assert shown(editor.entry("HDD")) == "HDD; HDD, Festplatte!; disque dur"
    editor.decisions.undo()
    assert shown(editor.entry("hard disk")) == "hard disk+; Festplatte+; disque dur+"


def test_any_action_can_be_undone_after_a_restart_without_the_later_ones(editor, open_editor, tmp_path, shown):
    rejection = editor.reject(["mail", "HDD"])
    _, second, _ = (editor.choose("file", "de", text) for text in ("Akte", "Dokument", "Datei"))
    restarted = open_editor(tmp_path)
    restarted.decisions.undo(rejection.id)
    restarted.decisions.undo(second.id)
    assert shown(editor.entries())[:1] == ["file+; Datei+, Akte; fichier"]
    assert len(list(editor.entries())) == 7
    log = editor.decisions.log(3, before=4)
    assert [(step.id, step.undone) for step in log] == [(3, True), (2, False), (1, True)]
    assert (log[2].description, log[2].entry) == ("Reject 2 terms", editor.entry("mail").id)
    assert re.fullmatch(r"20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ", log[0].time)


def test_a_class_is_known_whatever_its_case(editor):
    editor.decisions.save_classes({"symptom": [("en", "file")]}, {"symptom": [("en", "mail")]})
    assert editor.classify("mail", "Symptom", member=False).description == "Put mail outside symptom"
    assert [entry.head.text for entry in editor.entries() if entry.classes] == ["file"]
    with pytest.raises(LexiloomError, match="no class called 'Sympton': choose one of symptom"):
        editor.classify("file", "Sympton", member=False)


def test_an_id_outlives_decisions_rebuilds_and_exports(editor, open_editor, tmp_path):
    def tbx_id(editor, term):
        entries = export(editor, "tbx").read_text("utf-8").split("<termEntry")
        return next(re.search(r'id="(\w+)"', entry)[1] for entry in entries if f"<term>{term}<" in entry)

    rebuilt = open_editor(tmp_path, ["mail; Post; mél", "Hard-Disk; Platte; disque"])
    # The value is fixed, since other tools have stored it.
    assert tbx_id(editor, "hard disk") == tbx_id(rebuilt, "Hard-Disk") == "cfabfe6873d10"
    editor.accept("cfabfe6873d10")
    editor.correct("hard disk", "fixed disk")
    assert tbx_id(editor, "fixed disk") == tbx_id(rebuilt, "fixed disk") == "cfabfe6873d10"


@pytest.mark.parametrize(
    ("decide", "german", "english"),
    [
        (
            lambda de: de.choose("Datei", "fr", "dossier"),
            "Datei+; file+, record; dossier+, fichier",
            "file+; Datei+, Akte; dossier+, fichier",
        ),
        (
            lambda de: de.choose("Datei", "en", "record"),
            "Datei+; record+, file; fichier+, dossier",
            "file+; Datei, Akte; fichier+",
        ),
        (
            lambda de: de.judge("Datei", "en", "file", "forbidden"),
            "Datei+; record, file!; fichier+, dossier",
            "file+; Akte, Datei!; fichier+",
        ),
        (
            lambda de: de.showing(["en"]).reset("Datei"),
            "Datei+; file, record; fichier+, dossier",
            "file+; Datei, Akte; fichier+",
        ),
        (lambda de: de.reset("Datei"), "Datei; file, record; fichier, dossier", "file; Datei, Akte; fichier"),
        (lambda de: de.reject("Datei"), "Datei-; record, file-; fichier, dossier", "file+; Akte, Datei-; fichier+"),
        (
            lambda de: de.correct("Datei", "Dateien"),
            "Dateien+; file+; fichier+",
            "file+; Dateien+, Datei, Akte; fichier+",
        ),
    ],
)
def test_deciding_from_the_other_side(editor, open_editor, tmp_path, shown, decide, german, english):
    editor.accept("file")
    decide(other := open_editor(tmp_path, languages="de en fr"))
    assert shown(other.entry(re.match(r"\w+", german)[0])) == german
    assert shown(editor.entry("file")) == english


def calls(work):
    """Count function calls, which unlike time do not depend on the machine."""
    counted = []
    sys.setprofile(lambda *_: counted.append(None))
    try:
        work()
    finally:
        sys.setprofile(None)
    return len(counted)


@pytest.mark.parametrize(
    "row", ["file,Datei {},ok", "term {},Datei,ok", "file,Datei {},forbidden", "file,Datei {0},ok,sense {0}"]
)
def test_work_grows_in_step_with_the_translations_of_a_term_and_the_terms_of_a_translation(open_editor, row):
    def work(size):
        editor = open_editor()
        german = open_editor(editor.decisions.path.parent, languages="de en fr")
        text = "\n".join(["en,de,status,definition", *map(row.format, range(size))])
        assert take(editor, text).changed == size
        assert take(editor, text).action is None
        assert take(editor, export(german, "tbx")).counts == (0, 0, 0, 0)
        assert take(open_editor(), export(editor, "jsonl")).action

    work(2)
    assert calls(lambda: work(200)) < 4.3 * calls(lambda: work(50))


def test_a_language_that_is_not_even_loaded_stays_untranslated(open_editor, tmp_path, shown):
    (tmp_path / "lexiloom.json").write_text('{"languages": ["en", "de", "fr"]}')
    editor = open_editor(tmp_path)
    editor.set_untranslatable("HDD")
    open_editor(tmp_path, ["HDD; disque dur"], "en fr").reset("HDD")
    assert shown(editor.entry("HDD")) == "HDD+; HDD+; disque dur"


def test_one_language_alone_can_be_reviewed(open_editor, shown):
    editor = open_editor(lines=["file", "mail", "click here"], languages="en")
    editor.accept(["mail", "file"])
    editor.reject("click here")
    editor.reset("file")
    assert editor.summary("mail").status_in([]) == "accepted"
    other = open_editor(lines=["file"], languages="en")
    take(other, export(editor, "tsv"))
    assert shown(editor.entries()) == shown(other.entries()) == ["mail+", "file"]


def test_what_the_corpus_says_of_a_term_outlives_decisions_on_it(editor):
    for entry in editor.termbase.listed:
        entry.terms["en"][0] = replace(entry.head, forms=[entry.head.text.upper()])
    editor.accept("hard disk")
    editor.merge("hard disk", "HDD")
    editor.correct("hard disk", "fixed disk")
    assert [term.forms for term in editor.entry("HDD").terms["en"]] == [["HARD DISK"], ["HDD"]]


@pytest.mark.parametrize("format", ["jsonl", "tsv"])
def test_a_sense_that_is_still_undecided_reaches_a_new_project(editor, open_editor, format):
    editor.split("file", {"de": "Feile"})
    take(other := open_editor(), export(editor, format))
    assert list(other.entries()) == list(editor.entries())


def test_terms_can_be_proposed_for_review(editor, shown):
    action = editor.propose({"File": "Open the file.", "cloud": "It is in the cloud."})
    assert action.description == "Add 1 term for review"
    assert shown(editor.entries(decided=True)) == ["cloud; ; "]
    assert editor.propose({"cloud": "Again."}) is None


def test_a_merge_says_when_the_heads_ban_overrules_what_the_other_accepted(editor):
    editor.judge("hard disk", "de", "HDD", "forbidden")
    editor.choose("HDD", "de", "HDD")
    assert editor.merge("hard disk", "HDD").description == "Merge HDD into hard disk: HDD (de) still forbidden"


def test_a_ban_from_the_other_side_keeps_the_other_translations(editor, open_editor, tmp_path, shown):
    editor.choose("hard disk", "de", "Platte")
    editor.merge("hard disk", "HDD")
    german = open_editor(tmp_path, [], "de en")
    german.judge("Platte", "en", "disc", "forbidden")
    german.judge("Platte", "en", "hard disk", "forbidden")
    assert shown(german.entries()) == ["Platte+; HDD+, disc!, hard disk!"]


def test_a_term_without_an_entry_is_rejected_or_kept_in_one_action_if_it_may_be_created(editor, shown):
    with pytest.raises(LexiloomError, match="no entry"):
        editor.reject("see figure")
    rejection = editor.reject(["see figure", "see figure"], create=True)
    editor.set_untranslatable("Lexiloom", create=True)
    assert shown(editor.senses("see figure")) == ["see figure-; ; "]
    assert shown(editor.entry("Lexiloom")) == "Lexiloom+; Lexiloom+; Lexiloom+"
    editor.decisions.undo(rejection.id)
    assert editor.entry("see figure") is None


def test_removing_a_class_is_one_action_and_leaves_the_others(editor):
    first, second, *_ = editor.termbase.terms
    seeds = {"thing": [("en", first)], "other": [("en", second)]}
    editor.decisions.save_classes(seeds, seeds)
    editor.classify([second, "widget"], "thing", create=True)
    editor.classify(first, "thing", member=False)
    editor.classify(first, "thing", member=None)
    removal = editor.remove_class("Thing")
    assert (editor.class_names(), editor.entry("widget")) == (["other"], None)
    editor.decisions.undo(removal.id)
    assert [sorted(editor.entry(term).classes) for term in (first, second)] == [["thing"], ["other", "thing"]]
