import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.lang.codes import normalise, recognise, resolve, without_region


@pytest.mark.parametrize(
    ("tag", "spellings"),
    [
        ("en", ["en", "EN", " En ", "EN-01", "eng", "English", "ENGLISH", "anglais"]),
        ("en-GB", ["en-gb", "en_GB", "en-UK", "English (UK)", "English (United Kingdom)", "en_GB.UTF-8"]),
        ("de", ["ger", "deu", "Deutsch", "German"]),
        ("de-DE", ["German (Germany)", "German (de-DE)", "de-DE-1996"]),
        ("zh-Hant", ["zh-hant", "zh-CHT", "Chinese (Traditional)", "Traditional Chinese"]),
        ("sr-Latn", ["sr@latin", "sr_Latn", "Serbian (Latin)"]),
        ("he", ["iw"]),
        ("nb", ["no", "nor", "Norwegian"]),
        (None, ["", "und", "xx", "Notes", "English notes", "English (comment)", "*all*", "source"]),
    ],
)
def test_spellings(tag, spellings):
    assert {spelling: normalise(spelling) for spelling in spellings} == dict.fromkeys(spellings, tag)


@given(st.text() | st.from_regex(r"[a-z]{2,3}([-_][A-Za-z0-9]{2,4}){0,2}", fullmatch=True))
def test_a_normalised_tag_stays_as_it_is(name):
    if tag := normalise(name):
        assert normalise(tag) == tag
        assert without_region(without_region(tag)) == without_region(tag)


def test_words_that_are_codes_of_rare_languages_are_not_recognised():
    assert normalise("key") == "key"
    assert list(map(recognise, ["key", "src", "en_notes", "it_is_no_1", "fra"])) == [None, None, None, None, "fr"]


def test_regions_collapse_but_scripts_do_not():
    tags = ["pt-BR", "zh-CN", "zh-Hans", "zh-TW", "zh-HK", "sr-RS", "sr-Latn-RS"]
    assert list(map(without_region, tags)) == ["pt", "zh", "zh", "zh-Hant", "zh-Hant", "sr", "sr-Latn"]


def test_resolve():
    assert resolve(["German", "EN_us"], ["en", "de-DE"]) == ["de-DE", "en"]
    assert resolve(["en-gb", "zh-TW", "zh"], ["en-US", "en-GB", "zh", "zh-Hant"]) == ["en-GB", "zh-Hant", "zh"]
    assert resolve(["zh"], ["en", "zh-Hant"]) == ["zh-Hant"]


@pytest.mark.parametrize(
    ("wanted", "message"),
    [(["fr"], "found are en-US, en-GB, de"), (["en"], "en-US or en-GB"), (["de", "ger"], "twice"), (["?"], "not a")],
)
def test_resolve_says_what_is_wrong(wanted, message):
    with pytest.raises(LexiloomError, match=message):
        resolve(wanted, ["en-US", "en-GB", "de"])


def test_plain_codes_load_no_tables():
    code = "from lexiloom.lang.codes import *; import sys; resolve(['EN'], ['en', 'de']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"langcodes", "language_data"} & set(modules)
