import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.lang.families import RELATIVES
from lexiloom.lang.frequencies import general_frequencies
from lexiloom.lang.registry import known_codes, language_of
from lexiloom.lang.roles import Role
from lexiloom.terms.patterns import START, compile_pattern


@pytest.mark.parametrize("code", known_codes())
def test_a_language_is_declared_under_its_code_and_a_noun_alone_is_a_term(code):
    language = language_of(code)
    assert language.code == code and language.name and code not in RELATIVES
    automaton = compile_pattern(language.pattern)
    assert automaton.accepts[automaton.next[START, Role.NOUN]]


def test_a_region_or_a_script_makes_no_other_language():
    assert language_of("pt-BR") is language_of("pt")
    assert language_of("zh-Hant-TW").name == "Chinese"


def test_a_language_without_a_module_gets_what_its_family_has():
    assert language_of("is").has_compounds and not language_of("is").name
    assert (language_of("tlh").code, language_of("tlh").has_compounds) == ("tlh", False)


def test_only_the_languages_asked_for_are_loaded():
    code = "import sys; from lexiloom.lang.registry import language_of; language_of('de')"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert not {{'lexiloom.lang.fr', 'numba'}} & set(sys.modules)"], check=True
    )


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("tr", "IŞIK", "ışık"),
        ("az", "İşıq", "işıq"),
        ("ar", "المُستخدِم", "المستخدم"),
        ("ar", "إعداد", "اعداد"),
        ("he", "שָׁלוֹם", "שלום"),
        ("fa", "كليد", "کلید"),
        ("el", "ΟΔΌΣ", "οδός"),
        ("el", "ΟΔΟΣ", "οδός"),
        ("ro", "reţea", "rețea"),
        ("ru", "Счёт", "счет"),
        ("fr", "Nœud", "noeud"),
        ("de", "STRASSE", "Straße"),
    ],
)
def test_folding_ignores_case_and_optional_marks(code, one, other):
    assert language_of(code).fold(one) == language_of(code).fold(other)


def test_turkish_keeps_its_two_letters_i_apart():
    turkish = language_of("tr")
    assert turkish.fold("sınır") != turkish.fold("sinir")
    assert (turkish.lower("İLGİLİ IŞIK"), turkish.capitalise("ilgili")) == ("ilgili ışık", "İlgili")


@given(st.sampled_from(known_codes()), st.text("aIİıißẞŒёЁΐΆςأ\u064e\u05b8 -"))
def test_folding_twice_changes_nothing(code, text):
    fold = language_of(code).fold
    assert fold(fold(text)) == fold(text)


@pytest.mark.parametrize(
    ("code", "written", "listed"),
    [("zh-Hant", "這個", "这个"), ("sr", "Држава", "država"), ("tr", "İçin", "için"), ("ar", "كِتاب", "كتاب")],
)
def test_a_word_is_as_common_however_it_is_written(code, written, listed):
    one, other = general_frequencies(code, [written, listed])
    assert one == other > 0
