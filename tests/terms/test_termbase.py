import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.project.building import build
from lexiloom.project.translating import find_entry, translate


def best(termbase, term, language):
    return termbase.entry(termbase.find(term)).terms[language][0].text


def rewritten(rows, language, code, change=str):
    return [{"en": row["en"], code: change(row[language])} for row in rows]


@pytest.mark.parametrize(
    ("term", "german", "french"),
    [
        ("mechanical seal", "Gleitringdichtung", "garniture mécanique"),
        ("centrifugal pump", "Kreiselpumpe", "pompe centrifuge"),
        ("anchor bolt", "Ankerschraube", "boulon d'ancrage"),
        ("frequency converter", "Frequenzumrichter", "variateur de fréquence"),
        ("impeller", "Laufrad", "roue"),
        ("pump", "Pumpe", "pompe"),
    ],
)
def test_terms_come_with_translations_in_dictionary_form(built_example, term, german, french):
    termbase = built_example.extracted()
    assert termbase.find(term) < 150
    assert (best(termbase, term, "de"), best(termbase, term, "fr")) == (german, french)


def test_everyday_words_stay_below_the_terms(built_example):
    assert not {"time", "day", "year", "part", "side", "end", "work"} & set(built_example.extracted().terms[:150])


def test_competing_translations_are_variants_with_their_confidences(built_example):
    variants = find_entry(built_example, "suction pipe").terms["de"]
    assert [variant.text for variant in variants[:2]] == ["Saugleitung", "Ansaugleitung"]
    assert 1 > variants[0].confidence > variants[1].confidence > 0


def test_examples_mark_the_term_and_name_their_origin(built_example, example_tmx):
    lines = example_tmx.read_text("utf-8").split("\n")
    examples = find_entry(built_example, "mechanical seal", examples=3).terms["de"][0].examples
    assert len(examples) == 3
    for source, target, file, line, _ in examples:
        assert source.text[source.start : source.end].lower().startswith("mechanical seal")
        assert target.text[target.start : target.end].startswith("Gleitringdichtung")
        assert file == str(example_tmx)
        assert source.text in "".join(lines[line - 1 : line + 3])


def test_any_language_can_head_the_entries(example_copy):
    termbase = example_copy.extracted(["German", "FR"])
    assert termbase.languages == ["de", "fr"]
    assert best(termbase, "Kreiselpumpe", "fr") == "pompe centrifuge"


def test_inflected_spaced_and_hyphenated_forms_are_one_entry(example_rows, tmp_path):
    extra = [
        {"en": "Clean the splash tray every week.", "de": "Reinigen Sie die Spritzwanne jede Woche."},
        {"en": "Both splash trays are empty.", "de": "Beide Spritzwannen sind leer."},
        {"en": "The splash-tray is under the pump.", "de": "Die Spritz-Wanne ist unter der Pumpe."},
        {"en": "Never remove the splashtray.", "de": "Entfernen Sie niemals die Spritzwanne."},
    ]
    termbase = build(example_rows + extra, tmp_path, ["en", "de"]).extracted()
    [term] = [term for term in termbase.terms if term.startswith("splash") and "tray" in term]
    entry = termbase.entry(termbase.find(term))
    assert (entry.head.text, entry.head.count) == ("splash tray", 4)
    assert [(variant.text, variant.count) for variant in entry.terms["de"]] == [("Spritzwanne", 4)]


def test_adjectives_agree_although_the_corpus_has_only_other_cases(example_rows, tmp_path):
    extra = [
        {"en": "Start with the absolute value.", "de": "Beginnen Sie mit dem absoluten Wert."},
        {"en": "The display shows an absolute value.", "de": "Die Anzeige zeigt einen absoluten Wert."},
        {"en": "Check the absolute values.", "de": "Prüfen Sie die absoluten Werte."},
        {"en": "Oil runs from the open window.", "de": "Öl läuft aus dem offenen Fenster."},
        {"en": "Close the open window.", "de": "Schließen Sie das offene Fenster."},
    ]
    found = translate(build(example_rows + extra, tmp_path, ["en", "de"]), ["absolute value", "open window"], top=1)
    assert [pairs[0].target for pairs in found.values()] == ["absoluter Wert", "offenes Fenster"]


def test_a_translation_of_many_words_is_found_whole(example_rows, tmp_path):
    term, french = "cast iron volute casing", "corps de volute spiralé en fonte grise"
    frames = [("Check the {}.", "Contrôler le {}."), ("The {} is hot.", "Le {} est chaud."), ("{}", "{}")]
    extra = [{"en": en.format(term), "fr": fr.format(french)} for en, fr in frames]
    found = translate(build(example_rows + extra, tmp_path, ["en", "fr"]), [term], top=1)
    assert found[term][0].target == french


def test_repeats_and_untranslated_copies_are_no_evidence(example_rows, built_example, tmp_path):
    noise = [{"en": f"Call the hotline desk ({n}).", "de": f"Rufen Sie den Notdienst ({n})."} for n in range(1000)]
    noise += [{"en": row["en"], "de": row["en"]} for row in example_rows]
    termbase = build(example_rows + noise, tmp_path, ["en", "de"]).extracted()
    assert termbase.find("hotline desk") is None
    clean, noisy = (t.entry(t.find("mechanical seal")) for t in (built_example.extracted(), termbase))
    assert noisy.head.count == clean.head.count
    assert [variant.text for variant in noisy.terms["de"]] == ["Gleitringdichtung"]


def test_markup_and_placeholders_never_become_terms(example_rows, tmp_path):
    marks = "<span class='note'>{} %s &nbsp; {{user_name}} https://example.org/manual</span>"
    rows = [{language: marks.format(text) for language, text in row.items()} for row in example_rows]
    termbase = build(rows, tmp_path, ["en", "de"]).extracted()
    assert not [t for t in termbase.terms if any(mark in t for mark in ("span", "%", "nbsp", "user_", "http", "<"))]
    assert best(termbase, "mechanical seal", "de") == "Gleitringdichtung"


def to_hebrew_letters(text):
    return text.lower().translate({letter: 0x5D0 + letter - ord("a") for letter in range(ord("a"), ord("z") + 1)})


@pytest.mark.parametrize("order", [["en", "yi"], ["yi", "en"]])
def test_a_language_without_a_tagger_takes_its_roles_from_one_with(example_rows, tmp_path, order):
    project = build(rewritten(example_rows, "fr", "yi", to_hebrew_letters), tmp_path, order)
    terms = {"en": "mechanical seal", "yi": to_hebrew_letters("garniture mécanique")}
    termbase = project.extracted()
    assert termbase.find(terms[order[0]]) < 100
    assert best(termbase, terms[order[0]], order[1]) == terms[order[1]]


def test_two_languages_without_taggers_go_by_association(example_rows, tmp_path):
    termbase = build([{"zu": row["en"], "xh": row["de"]} for row in example_rows], tmp_path).extracted()
    assert termbase.find("mechanical seal") < 100
    assert best(termbase, "mechanical seal", "xh") == "Gleitringdichtung"
    assert not [term for term in termbase.terms[:100] if {"the", "of", "and"} & set(term.split())]


def test_translate_takes_any_phrase_in_any_inflection(built_example):
    found = translate(built_example, ["Mechanical-Seal", "anchor bolts", "replace", "flux capacitor"], ["en", "de"], 1)
    assert [[pair.target for pair in pairs] for pairs in found.values()][:2] == [
        ["Gleitringdichtung"],
        ["Ankerschrauben"],
    ]
    assert found["replace"][0].target in ("ersetzen", "erneuern", "austauschen")
    assert found["flux capacitor"] == []


@pytest.mark.parametrize("term", ["Mechanical seals", "gleitringdichtung", "garniture mécanique"])
def test_an_entry_is_found_by_any_of_its_terms(built_example, term):
    assert find_entry(built_example, term).head.text == "mechanical seal"


def test_a_misspelt_term_gets_a_suggestion(built_example):
    with pytest.raises(LexiloomError, match="did you mean mechanical seal"):
        find_entry(built_example, "mecanical seal")


def test_korean_terms_are_whole_words_and_leftover_english_ranks_low(tmp_path):
    pytest.importorskip("kiwipiepy")
    things = {"개체": "object", "문서": "document", "레이어": "layer", "색상": "colour"}
    states = {"선택": "selected", "삭제": "deleted", "저장": "saved", "복사": "copied"}
    rows = [
        {
            "ko": f"{state}된 {thing} 목록을 filter options 에서 엽니다.",
            "en": f"Open the {a} {b} list in filter options.",
        }
        for thing, b in things.items()
        for state, a in states.items()
    ]
    terms = build(rows, tmp_path, ["ko", "en"]).extracted().terms
    assert not [term for term in terms[:6] if term.startswith("된") or term.isascii()]
    assert "레이어 목록" in terms[:6]


def test_a_compound_is_translated_by_a_phrase_that_has_its_head(example_rows, tmp_path):
    models = [
        ("Der {} ist leer.", "Le {} est vide."),
        ("Der {} wird gefüllt.", "Le {} est rempli."),
        ("Der {} steht neben der Pumpe.", "Le {} se trouve près de la pompe."),
        ("Der {} ist neu.", "Le {} est neuf."),
    ]
    terms = [("auswechselbare Tintenbehälter", "conteneur d'encre remplaçable"), ("Behälter", "conteneur")]
    extra = [{"de": de.format(term), "fr": fr.format(other)} for de, fr in models for term, other in terms]
    termbase = build(example_rows + extra, tmp_path, ["de", "fr"]).extracted()
    assert best(termbase, "Tintenbehälter", "fr").startswith("conteneur d'encre")


def test_a_label_ranks_below_a_word_that_is_used_alike(example_rows, tmp_path):
    models = [("Check the {} again.", "Prüfen Sie den {} erneut."), ("The {} is hot.", "Der {} ist heiß.")]
    extra = [{"en": en.format(word), "de": de.format(word)} for en, de in models for word in ("R2b", "MP3")]
    termbase = build(example_rows + extra, tmp_path, ["en", "de"]).extracted()
    assert termbase.scores[termbase.find("R2b")] < termbase.scores[termbase.find("MP3")] / 2
