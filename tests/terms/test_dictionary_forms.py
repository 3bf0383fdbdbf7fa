"""The sentences here are model-written."""

import numpy as np
import pytest

from lexiloom.core.ragged import Groups
from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.lang.inflection import morphology_of
from lexiloom.project.building import build
from lexiloom.project.translating import translate
from lexiloom.terms.canonical_form import name_terms
from lexiloom.terms.compound_parts import own_part
from lexiloom.terms.flags import FITS
from lexiloom.terms.spans import SPAN, Side
from lexiloom.terms.vocabulary import build_lexicon


def name(language, *sentences):
    """Name the term that each sentence has in square brackets."""
    text = encode(Strings.of([s.replace("[", "").replace("]", "") for s in sentences]), language, Threads(1))
    spans = np.zeros(len(sentences), SPAN)
    for i, sentence in enumerate(sentences):
        starts = text.starts[text.offsets[i] : text.offsets[i + 1]]
        first, stop = np.searchsorted(starts, [sentence.index("["), sentence.index("]") - 1])
        spans[i] = 0, i, first, stop - first, FITS
    return name_terms(Side(text, build_lexicon(text)), Groups(np.array([0, len(spans)]), spans))[0][0]


@pytest.mark.parametrize(
    ("language", "sentence", "term"),
    [
        ("cs", "Žádost se podává v [členském státě].", "členský stát"),
        ("cs", "Opatření platí pro tlumení [choroby a nákazy].", "choroba a nákaza"),
        ("cs", "Hlaste všechny [nežádoucí účinky] lékaři.", "nežádoucí účinek"),
        ("cs", "Byla zjištěna [nenormální hodnota] tlaku.", "nenormální hodnota"),
        ("pl", "Nie można usunąć [bieżącej warstwy].", "bieżąca warstwa"),
        ("pl", "Program wyświetla [nazwę bieżącego pliku].", "nazwa bieżącego pliku"),
        ("pl", "Zmień to w [pliku konfiguracyjnym programu].", "plik konfiguracyjny programu"),
        ("uk", "Не вдалося відкрити [зовнішню таблицю].", "зовнішня таблиця"),
        ("ru", "Мы говорим о [центробежном насосе].", "центробежный насос"),
        ("lt", "Patikrinkite [stabdžių skysčio] lygį.", "stabdžių skystis"),
        ("lt", "Spausdinkite [visą puslapį] dabar.", "visas puslapis"),
        ("ru", "Откройте [подменю] и выберите пункт.", "подменю"),
        ("he", "לא ניתן לפתוח את [הודעת זיכוי] כעת.", "הודעת זיכוי"),
        ("fi", "Lääkettä tutkittiin [kliinisissä tutkimuksissa].", "kliininen tutkimus"),
        ("fi", "Lääke voi heikentää [munuaisten toimintaa].", "munuaisten toiminta"),
        ("hu", "A hatóság [ellenőrzéseket] végez.", "ellenőrzés"),
        ("hu", "Ezek a [piaci intézkedések] újak.", "piaci intézkedés"),
        ("sv", "Öppna det [nya fönstret] nu.", "nytt fönster"),
        ("tr", "Lütfen [dosya adını] girin.", "dosya adı"),
        ("ro", "Nu se poate deschide [fișierul temporar].", "fișier temporar"),
        ("ro", "Nu se poate opri [procesul copil] acum.", "proces copil"),
        ("pl", "Podaj [nazwę zmiennej].", "nazwa zmiennej"),
        ("en", "They apply the [selection criteria] there.", "selection criterion"),
        ("en", "They clean the [guide vanes] there.", "guide vane"),
        ("en", "They pay the [retirees] there.", "retiree"),
        ("en", "They clean the [stuffing boxes] there.", "stuffing box"),
        ("nl", "Dat staat in het [tweede protocol] nu.", "tweede protocol"),
        ("nl", "Open het [grotere bestand] nu.", "groter bestand"),
        ("nl", "Sluit het [actieve venster] nu.", "actief venster"),
        ("nl", "Wis de [huidige regel] nu.", "huidige regel"),
        ("de", "Das gilt für frisches [Gefluegelfleisch].", "Geflügelfleisch"),
        ("de", "Öffnen Sie den [Videoeditor].", "Videoeditor"),
        ("de", "Der Bericht nennt alle [Mängel].", "Mangel"),
        ("de", "Das gilt für jeden [Drittstaatsangehörigen].", "Drittstaatsangehöriger"),
        ("de", "Das gilt in den Grenzen der [finanziellen Vorausschau].", "finanzielle Vorausschau"),
        ("de", "Die Prämie gilt für das [männliche Rind].", "männliches Rind"),
        ("de", "Das Erzeugnis trägt die Angabe ([g.U.]) auf dem Etikett.", "g.U."),
    ],
)
def test_the_head_and_what_agrees_with_it_are_inflected_and_nothing_else(language, sentence, term):
    assert name(language, sentence) == term


@pytest.mark.parametrize(
    ("language", "sentence", "term"),
    [
        ("de", "Die Waren kommen aus der [Tschechischen Republik].", "Tschechische Republik"),
        ("cs", "Návrh byl předán [Evropskému parlamentu].", "Evropský parlament"),
        ("ru", "Товары поступают из [Соединенных Штатов].", "Соединенные Штаты"),
        ("en", "They respect [human rights] there.", "human rights"),
    ],
)
def test_names_keep_their_capitals_and_what_has_no_singular_its_plural(language, sentence, term):
    assert name(language, *[sentence] * 8).replace("ё", "е") == term


def test_a_name_is_not_spelt_as_in_a_heading():
    others = [f"It is the {thing} of the [European Union] now." for thing in ("law", "flag", "budget", "court")]
    assert name("en", "THE COUNCIL OF THE [EUROPEAN UNION],", *others) == "European Union"


def test_a_name_keeps_the_ending_that_its_adjective_has_after_the_article():
    sentences = [f"Hij {verb} in het [Rode Kruis] vandaag." for verb in ("werkt", "helpt", "gelooft", "blijft")]
    assert name("nl", *sentences) == "Rode Kruis"


def test_one_singular_among_many_plurals_is_the_dictionary_form():
    plurals = ["They report [side effects] often."] * 50
    assert name("en", *plurals, "It is a rare [side effect] there.", *plurals) == "side effect"


def test_a_noun_that_is_mostly_plural_keeps_its_adjective_in_step():
    plurals = ["Směrnice platí pro [kosmetické prostředky].", "Jde o označování [kosmetických prostředků]."] * 3
    others = ["Jde o využití [prostředků]."] * 6
    assert name("cs", *plurals, *others, "Tento [kosmetický prostředek] je bezpečný.") == "kosmetický prostředek"


def test_a_compound_has_the_ending_that_it_has_on_its_own():
    modifying = ["Lütfen [ses giriş] aygıtını seçin."] * 3
    assert name("tr", *modifying, "Bu [ses girişini] seçin.") == "ses girişi"
    assert name("tr", "Lütfen [beyaz dengesini] seçin.", "Bu [beyaz dengesi] yanlış.", "[Beyaz dengesi] yok.") == (
        "beyaz dengesi"
    )


def test_a_name_loses_its_ending_and_an_acronym_keeps_its_capitals(tmp_path):
    rows = [
        ("This act is in force.", "Tento akt je v platnosti."),
        ("The act is new.", "Akt je nový."),
        ("The Council adopts the act.", "Rada přijme akt."),
        ("This act is old.", "Tento akt je starý."),
        ("The ACP report is new.", "Zpráva AKT je nová."),
        ("The Council adopts the ACP report.", "Rada přijme zprávu AKT."),
        ("The report of Eurostat is old.", "Zpráva Eurostatu je stará."),
        ("The Council adopts the report of Eurostat.", "Rada přijme zprávu Eurostatu."),
    ]
    project = build([{"en": en, "cs": cs} for en, cs in rows], tmp_path, ["en", "cs"])
    assert [pairs[0].target for pairs in translate(project, ["ACP", "Eurostat"]).values()] == ["AKT", "Eurostat"]


def test_a_loan_that_never_inflects_has_the_gender_that_its_adjectives_show():
    sentences = ["Wybierz opcję z [menu kontekstowego].", "Opcja jest w [menu kontekstowym]."] * 12
    assert name("pl", *sentences, "Otwórz [menu kontekstowe].") == "menu kontekstowe"


def test_the_forms_of_a_word_that_no_dictionary_has_get_one_base():
    others = ["Srovnání s placebem je v tabulce.", "Léčba placebem selhala.", "Pacienti užívali placebo."]
    sentences = ["Účinek placeba byl malý.", "Dali přednost placebu.", *others, *others]
    text = encode(Strings.of(sentences), "cs", Threads(1))
    bases = zip(text.words, build_lexicon(text).bases, strict=True)
    assert {base for word, base in bases if word.startswith("placeb")} == {"placebo"}


def test_a_common_word_is_no_form_of_one_that_the_text_lacks():
    assert name("ru", *["Откройте [контекстное меню]."] * 30) == "контекстное меню"


def test_a_written_on_article_is_left_out_where_the_text_does_so():
    assert name("he", *["לא ניתן לפתוח את [מסד הנתונים] כעת."] * 4, "יש לבחור [מסד נתונים] אחר.") == "מסד נתונים"


def test_an_adjective_that_translates_a_noun_still_agrees(tmp_path):
    frames = [("Enter the {}.", "Въведете {}."), ("There is no {}.", "Няма {}."), ("Choose a {}.", "Изберете {}.")]
    terms = {
        "master password": "главна парола",
        "master table": "главна таблица",
        "password": "парола",
        "table": "таблица",
    }
    rows = [{"en": en.format(a), "bg": bg.format(b)} for en, bg in frames for a, b in terms.items()]
    found = translate(build(rows, tmp_path, ["en", "bg"]), ["master password"])
    assert found["master password"][0].target == "главна парола"


def test_an_arabic_noun_that_is_counted_has_no_article(tmp_path):
    verbs = {"Open": "افتح", "Save": "احفظ", "Delete": "احذف", "Print": "اطبع"}
    nouns = [("image", "الصورة"), ("image", "صورة"), ("images", "الصور"), ("text", "النص"), ("text", "نص")]
    rows = [(f"{a} the {c}.", f"{b} {d}.") for a, b in verbs.items() for c, d in nouns]
    project = build([{"en": en, "ar": ar} for en, ar in rows], tmp_path, ["en", "ar"])
    assert [pairs[0].target for pairs in translate(project, ["image", "text"]).values()] == ["صورة", "النص"]


def test_a_phrase_whose_head_is_in_doubt_is_not_half_inflected():
    assert name("cs", "Jde o šíření [ptačí influenzy].") in ("ptačí influenzy", "ptačí influenza")


def test_a_word_of_which_nothing_is_known_stays_as_the_text_has_it():
    assert name("fi", "Tiedosto tallennetaan [PostScript] muodossa.") == "PostScript"


@pytest.mark.parametrize(
    ("compound", "is_head", "letters", "part"),
    [
        ("Niereninsuffizienz", True, 14, "Insuffizienz"),
        ("Motorölfilter", True, 10, "Ölfilter"),
        ("DHCP-Server", False, 4, "DHCP"),
        ("Kühlerblock", False, 8, "Kühler"),
        ("Ölfilter", True, 10, "Ölfilter"),
    ],
)
def test_a_term_gets_its_own_part_of_a_compound(compound, is_head, letters, part):
    assert own_part(compound, is_head, not is_head, letters, (), morphology_of("de", {"ölfilter": 1})) == part


def test_a_head_that_only_compounds_translate_is_cut_out_of_them_once(example_rows, tmp_path):
    frames = [("The {} is old.", "Der {} ist alt."), ("Check the {}.", "Prüfen Sie den {}.")]
    parts = {"oil": "Öl", "water": "Wasser", "pressure": "Druck", "motor": "Motor"}
    extra = [
        {"en": en.format(f"{a} reservoir"), "de": de.format(f"{b}speicher")}
        for en, de in frames
        for a, b in parts.items()
    ]
    found = translate(build(example_rows + extra, tmp_path, ["en", "de"]), ["reservoir", "water reservoir"])
    assert [pairs[0].target for pairs in found.values()] == ["Speicher", "Wasserspeicher"]
    assert [pair.target for pair in found["reservoir"]].count("Speicher") == 1
