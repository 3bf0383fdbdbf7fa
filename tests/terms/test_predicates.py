"""Verbs and adjectives as terms. The sentences are model-written."""

import itertools

import pytest

from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.lang.inflection import morphology_of
from lexiloom.lang.inflection.predicates import infinitive, plain_adjective
from lexiloom.project.building import build
from lexiloom.project.exporting import export
from lexiloom.project.project import Project
from lexiloom.project.translating import find_senses, translate

SUBJECTS = [("The Commission", "Die Kommission"), ("The authority", "Die Behörde"), ("The Council", "Der Rat")]
OBJECTS = [
    ("decision", "Entscheidung"),
    ("regulation", "Verordnung"),
    ("directive", "Richtlinie"),
    ("measure", "Maßnahme"),
]
SENTENCES = [
    ("{s} shall notify the {o}.", "{s} teilt die {o} mit."),
    ("{s} has notified the {o}.", "{s} hat die {o} mitgeteilt."),
    ("{s} shall repeal the {o}.", "{s} hebt die {o} auf."),
    ("{s} has repealed the {o}.", "{s} hat die {o} aufgehoben."),
    ("{s} must repeal the {o}.", "{s} muss die {o} aufheben."),
    ("{s} may repeal the {o}.", "{s} kann die {o} aufheben."),
    ("The repeal of the {o} is necessary.", "Die Aufhebung der {o} ist notwendig."),
    ("{s} shall examine a repeal of the {o}.", "{s} prüft eine Aufhebung der {o}."),
    ("The {o} shall enter into force on Monday.", "Die {o} tritt am Montag in Kraft."),
    ("The {o} may enter into force later.", "Die {o} kann später in Kraft treten."),
    ("{s} shall carry out the {o}.", "{s} führt die {o} durch."),
    ("{s} shall apologise for the {o}.", "{s} entschuldigt sich für die {o}."),
    ("{s} shall examine a provisional {o}.", "{s} prüft eine vorläufige {o}."),
    ("{s} shall examine the export of the {o}.", "{s} prüft die Ausfuhr der {o}."),
    ("{s} may examine the export.", "{s} kann die Ausfuhr prüfen."),
    ("They must export the goods.", "Sie müssen die Waren exportieren."),
    ("They may export the {o}.", "Sie können die {o} exportieren."),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("predicates")
    rows = {
        "\t".join(text.format(s=subject[i], o=thing[i]) for i, text in enumerate(pair)): None
        for subject, thing, pair in itertools.product(SUBJECTS, OBJECTS, SENTENCES)
    }
    (folder / "acts.tsv").write_text("\n".join(["en\tde", *rows]), "utf-8")
    build([folder / "acts.tsv"], folder / "project", ["en", "de"])
    return Project(folder / "project")


def best(project, terms, languages=None):
    return {term: pairs[0].target for term, pairs in translate(project, terms, languages).items() if pairs}


def test_translations_are_whole_and_in_dictionary_form(project):
    expected = {
        "notify": "mitteilen",
        "notifies": "mitteilen",
        "carry out": "durchführen",
        "enter into force": "in Kraft treten",
        "to enter into force": "in Kraft treten",
        "apologise": "sich entschuldigen",
        "provisional": "vorläufig",
    }
    assert best(project, expected) == expected


def test_words_that_stand_apart_are_found_in_the_source_too(project):
    expected = {
        "mitteilen": "notify",
        "durchführen": "carry out",
        "in Kraft treten": "enter into force",
        "tritt in Kraft": "enter into force",
        "Aufhebung": "repeal",
    }
    assert best(project, expected, ["de", "en"]) == expected


def test_a_bare_word_is_a_noun_unless_it_is_hardly_ever_one(project):
    expected = {"notify": "mitteilen", "repeal": "Aufhebung", "export": "Ausfuhr", "to export": "exportieren"}
    assert best(project, expected) == expected


def test_a_noun_and_a_verb_of_one_spelling_are_two_entries(project):
    noun, verb = find_senses(project, "repeal")
    assert (noun.head.text, noun.terms["de"][0].text) == ("repeal", "Aufhebung")
    assert (verb.head.text, verb.head.part_of_speech, verb.terms["de"][0].text) == ("to repeal", "verb", "aufheben")
    assert noun.id != verb.id


def test_an_example_marks_a_translation_with_its_gap(project):
    [entry] = find_senses(project, "to notify", examples=24)
    marked = {quote.text[quote.start : quote.end] for _, quote, *_ in entry.terms["de"][0].examples}
    assert {"mitgeteilt", "teilt die Richtlinie mit"} <= marked


def test_the_part_of_speech_is_found_and_exported_but_not_decided(project, tmp_path):
    [entry] = find_senses(project, "provisional")
    assert (entry.head.found.part_of_speech, entry.head.details.part_of_speech) == ("adjective", "")
    export(project, tmp_path / "terms.jsonl", "jsonl")
    lines = (tmp_path / "terms.jsonl").read_text("utf-8").splitlines()
    assert [line for line in lines if '"in Kraft treten"' in line and '"verb"' in line]
    assert '"verb"' not in lines[0]


def test_a_decision_on_a_verb_holds_however_it_is_asked_for(project):
    with Decisions(project.path) as decisions:
        Editor(project.termbase(), decisions).choose("notify", "de", "notifizieren")
    try:
        assert set(best(project, ["notify", "to notify", "notifies"]).values()) == {"notifizieren"}
    finally:
        with Decisions(project.path) as decisions:
            decisions.undo()


def test_odd_phrases_get_no_answer(project):
    assert best(project, ["to", "to zzz", "to to", "notify zzz"]).keys() <= {"to"}


@pytest.mark.parametrize(
    ("language", "word", "base", "expected"),
    [
        ("de", "festgelegten", "festgelegt", "festlegen"),
        ("de", "geltenden", "geltend", "gelten"),
        ("de", "verwenden", "verwend", "verwenden"),
        ("de", "angefügt", "angefügt", "anfügen"),
        ("en", "assess", "assess", "assess"),
        ("en", "need", "need", "need"),
        ("en", "setting", "setting", "set"),
        ("en", "handling", "handling", "handle"),
        ("fr", "porte", "porte", "porter"),
        ("fr", "demeure", "demeure", "demeurer"),
        ("nl", "toegevoegd", "toegevoegd", "toevoegen"),
        ("nl", "gebruiken", "gebruiken", "gebruiken"),
        ("cs", "schvaluje", "schvaluje", "schvalovat"),
        ("cs", "stanoveno", "stanovený", "stanovit"),
    ],
)
def test_verbs_get_their_infinitive(language, word, base, expected):
    assert infinitive(word, base, morphology_of(language)) == expected


@pytest.mark.parametrize(
    ("language", "word", "expected"),
    [
        ("de", "sicher", "sicher"),
        ("de", "schwanger", "schwanger"),
        ("de", "hohen", "hoch"),
        ("de", "besonderen", "besonderer"),
        ("fr", "prévues", "prévu"),
    ],
)
def test_adjectives_get_their_plain_form(language, word, expected):
    morphology = morphology_of(language)
    assert plain_adjective(word, morphology.base(word, is_noun=False), morphology) == expected


def small_project(folder, language, things, sentences):
    pairs = ([text.format(thing[i]) for i, text in enumerate(pair)] for thing in things for pair in sentences)
    return build([{"en": english, language: other} for english, other in pairs], folder)


def test_a_translation_keeps_the_negation_that_its_term_has_built_in(tmp_path):
    things = [("file", "Berkas"), ("name", "Nama"), ("value", "Nilai"), ("key", "Kunci"), ("image", "Gambar")]
    sentences = [
        ("The {} is invalid.", "{} itu tidak valid."),
        ("This {} is invalid now.", "{} ini tidak valid sekarang."),
        ("The {} is not empty.", "{} itu tidak kosong."),
        ("This {} is not empty now.", "{} ini tidak kosong sekarang."),
        ("The {} is new.", "{} itu baru."),
    ]
    found = translate(small_project(tmp_path / "p", "id", things, sentences), ["invalid", "empty"])
    assert [pairs[0].target for pairs in found.values()] == ["tidak valid", "kosong"]


def test_a_vietnamese_verb_has_both_its_syllables(tmp_path):
    things = [("file", "tệp"), ("name", "tên"), ("image", "ảnh"), ("line", "dòng"), ("table", "bảng")]
    sentences = [
        ("We will analyse the {}.", "Chúng tôi sẽ phân tích {}."),
        ("You must analyse this {}.", "Bạn phải phân tích {} này."),
        ("We will delete the {}.", "Chúng tôi sẽ xóa {}."),
        ("You must delete this {}.", "Bạn phải xóa {} này."),
    ]
    found = translate(small_project(tmp_path / "p", "vi", things, sentences), ["analyse", "delete"])
    assert [pairs[0].target for pairs in found.values()] == ["phân tích", "xóa"]
