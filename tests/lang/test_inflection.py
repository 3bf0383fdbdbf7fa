import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from simplemma.strategies import DefaultDictionaryFactory

from lexiloom.lang.features import Definite, Gender, Number, pack
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.inflection import morphology_of
from lexiloom.lang.inflection.dictionary import Dictionary, load_dictionary
from lexiloom.lang.inflection.endings import Endings, edit_between, edited
from lexiloom.lang.inflection.front_coding import hash_table
from lexiloom.lang.registry import known_codes, language_of


@pytest.mark.parametrize(
    ("language", "word", "nouns", "base"),
    [
        ("en", "settings", [], "setting"),
        ("en", "setting", [], "setting"),
        ("en", "axes", ["axis"], "axis"),
        ("en", "analysis", [], "analysis"),
        ("en", "drop-downs", [], "drop-down"),
        ("en", "mapsets", ["mapset"], "mapset"),
        ("fr", "copies", [], "copie"),
        ("fr", "signaux", [], "signal"),
        ("fr", "pompes-moteurs", [], "pompe-moteur"),
        ("es", "conexiones", [], "conexión"),
        ("es", "cuentas", [], "cuenta"),
        ("pt", "ligações", [], "ligação"),
        ("it", "valvole", [], "valvola"),
        ("de", "footprintnamen", [], "footprintname"),
        ("de", "laufräder", [], "laufrad"),
        ("de", "ssh-schlüssels", [], "ssh-schlüssel"),
        ("de", "prozesse", [], "prozess"),
        ("de", "tabletten", ["tablette"], "tablette"),
        ("de", "spalte", ["spalt"], "spalte"),
        ("de", "merkmalen", ["merkmale"], "merkmal"),
        ("de", "sortierfolge", ["folge"], "sortierfolge"),
        ("de", "dosen", ["dosis"], "dosis"),
        ("nl", "nalevingsverslagen", ["nalevingsverslag"], "nalevingsverslag"),
        ("ru", "насосов", [], "насос"),
        ("pl", "pompami", [], "pompa"),
        ("zu", "amapampu", [], "amapampu"),
    ],
)
def test_a_noun_has_its_dictionary_form(language, word, nouns, base):
    assert morphology_of(language, dict.fromkeys(nouns, 5)).base(word, is_noun=True) == base


def test_a_slip_in_the_corpus_is_not_taken_for_a_singular():
    assert morphology_of("fr", {"processus": 600, "processu": 1}).base("processus", is_noun=True) == "processus"


@pytest.mark.parametrize(
    ("language", "adjective", "gender", "form"),
    [
        ("de", "absoluten", Gender.MASC, "absoluter"),
        ("de", "ausgewähltem", Gender.NEUT, "ausgewähltes"),
        ("de", "dunklen", Gender.FEM, "dunkle"),
        ("nl", "rode", Gender.NEUT, "rood"),
        ("ru", "центробежного", Gender.MASC, "центробежный"),
        ("ru", "рабочего", Gender.NEUT, "рабочее"),
        ("ru", "верхней", Gender.FEM, "верхняя"),
    ],
)
def test_an_adjective_agrees_with_its_noun(language, adjective, gender, form):
    morphology = morphology_of(language)
    base = morphology.base(adjective, is_noun=False)
    assert morphology.cite_adjective(adjective, base, pack(gender, Number.SING, Definite.IND)) == form


@given(st.lists(st.text("abcäß", min_size=1), min_size=1), st.sampled_from([" ", "-", "\u2011", "\u00a0", ""]))
def test_a_spelling_key_ignores_case_spaces_and_hyphens(words, joint):
    assert spelling_key(joint.join(words).upper()) == spelling_key(" ".join(words))


@pytest.mark.parametrize(
    ("language", "word", "base"),
    [("de", "rohdaten", "rohdaten"), ("de", "kandidaten", "kandidat"), ("es", "candidatos", "candidato")],
)
def test_only_true_plural_only_nouns_keep_their_plural(language, word, base):
    assert morphology_of(language, {}).base(word, is_noun=True) == base


@pytest.mark.parametrize(
    ("noun", "gender"),
    [
        ("netzwerkpaket", Gender.NEUT),
        ("merkmal", Gender.NEUT),
        ("prozessluft", Gender.FEM),
        ("ausrüstungsgegenstand", Gender.MASC),
    ],
)
def test_a_german_noun_has_a_likely_gender_without_any_article(noun, gender):
    weights = morphology_of("de", {}).likely_genders(noun)
    assert max(weights, key=weights.get) == pack(gender)


def test_a_dictionary_may_be_written_backwards():
    records = b"\x00\x04utaw\xff\x03utm" + b"\x03\x01m\x00\x00"
    assert Dictionary(hash_table(b"SMFC1\x01\x02" + records)) == {"watu": "mtu", "matu": "matu"}


@pytest.mark.parametrize("language", ["fa", "id"])
def test_a_packed_dictionary_answers_as_simplemma_does(language):
    packed, plain = load_dictionary(language), DefaultDictionaryFactory().get_dictionary(language)
    words = list(plain)
    assert len(packed) == len(words)
    for word in [*words[::97], words[-1], "", "\ud7ff", "x" * 5000]:
        assert [packed.get(probe) for probe in (word, word + "q")] == [plain.get(probe) for probe in (word, word + "q")]


@pytest.mark.parametrize(
    ("language", "word", "base"),
    [
        ("pl", "dowiązania", "dowiązanie"),
        ("pl", "danych", "dane"),
        ("ro", "portul", "port"),
        ("tr", "açıklamayı", "açıklama"),
        ("tr", "parlaklığı", "parlaklık"),
        ("tr", "sekme", "sekme"),
        ("id", "ukuran", "ukuran"),
        ("fi", "jarrunesteessä", "jarruneste"),
        ("sv", "bromsvätskan", "bromsvätska"),
        ("hu", "szivattyúban", "szivattyú"),
        ("de", "dritten", "dritter"),
        ("en", "lenses", "lens"),
    ],
)
def test_a_noun_gets_neither_a_verb_nor_a_root(language, word, base):
    nouns = {word: 3, "dritter": 1}
    assert morphology_of(language, nouns).base(word, is_noun=True) == base


@pytest.mark.parametrize("language", [code for code in known_codes() if language_of(code).inflection])
@settings(max_examples=15, deadline=None, derandomize=True)
@given(word=st.text("aeinsčąıаиοςال-'>^9", min_size=1, max_size=12))
def test_any_word_has_a_base_and_is_among_its_forms(language, word):
    morphology = morphology_of(language)
    morphology.dictionary = {}  # loading each would take most of the time
    assert morphology.base(word, is_noun=True)
    assert word in morphology.forms(word)


def test_an_ending_leads_to_the_edit_that_its_words_had():
    pairs = [("kotami", "kot"), ("psami", "pies"), ("domami", "dom"), ("lasami", "las"), ("kot", "kot"), ("dom", "dom")]
    endings = Endings.fit((form, edit_between(form, base)) for form, base in pairs)
    assert [edited(word, next(iter(endings.scores(word)))) for word in ("nożami", "sad")] == ["noż", "sad"]
