"""Inputs that have more than one text for a language."""

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.inputs import ReadOptions

PORTUGUESE = [{"en": "file", "pt-BR": "arquivo", "pt-PT": "ficheiro"}, {"en": "screen", "pt-PT": "ecrã"}]


def save(write, kind):
    if kind == "table":
        write("a.tsv", "en\tpt-BR\tpt-PT\nfile\tarquivo\tficheiro\nscreen\t\tecrã\n")
    elif kind == "memory":
        variants = ["".join(f'<tuv lang="{k}"><seg>{v}</seg></tuv>' for k, v in row.items()) for row in PORTUGUESE]
        write("a.tmx", "<tmx><body>" + "".join(f"<tu>{unit}</tu>" for unit in variants) + "</body></tmx>")
    else:
        for tag in ("pt-BR", "pt-PT"):
            write(f"{tag}.po", "".join(f'msgid "{row["en"]}"\nmsgstr "{row.get(tag, "")}"\n' for row in PORTUGUESE))


@pytest.mark.parametrize("kind", ["table", "memory", "catalogues"])
def test_one_region_never_fills_the_gaps_in_another(write, read, kind):
    save(write, kind)
    assert read(".", languages="en,pt-BR").pairs == [("file", "arquivo")]
    assert read(".", languages="en,pt-PT").pairs == [("file", "ficheiro"), ("screen", "ecrã")]
    assert read(".", languages="en,pt-BR,pt-PT").texts == PORTUGUESE


@pytest.mark.parametrize("kind", ["table", "catalogues"])
@pytest.mark.parametrize("languages", [None, "en,pt"])
def test_a_plain_code_takes_one_region_and_says_so(write, read, kind, languages):
    save(write, kind)
    result = read(".", languages=languages)
    assert result.pairs == [("file", "arquivo")]
    assert result.report.places[reasons.SECOND_VARIANT][0].endswith("pt-PT beside pt-BR")


def test_a_row_that_stops_short(write, read):
    name = write("a.tsv", "en\tpt-PT\tpt\nfile\tficheiro\tarquivo\nscreen\tecrã\n")
    assert read(name).pairs == [("file", "arquivo")]


@pytest.mark.parametrize(
    "headings",
    [
        "English\tGerman (MT)\tGerman (final)",
        "English (source)\tGerman (draft)\tGerman (final, v2)",
        "en\tde_mt\tde_final",
        "en\tde\tde",
        "EN\tOld German\tGerman",
        "English\tGerman\tGerman - reviewed",
    ],
)
@pytest.mark.parametrize("languages", [None, "en,de"])
def test_two_columns_of_one_language_need_a_choice(write, read, headings, languages):
    name = write("a.tsv", f"{headings}\nseal\tRobbe\tDichtung\nvalve\tKlappe\t\n")
    with pytest.raises(LexiloomError, match=r"a.tsv, line 1: the columns .* are in one language") as error:
        read(name, languages=languages)
    choice = str(error.value).partition("-l ")[2].strip('"')
    assert read(name, languages=choice).items == [({"en": "seal", "de": "Dichtung"}, "a.tsv", 2, "")]
    assert read(name, languages="en,de=2").pairs == [("seal", "Robbe"), ("valve", "Klappe")]


@pytest.mark.parametrize(
    "table",
    [
        "English\tGerman (final)\nseal\tDichtung\n",
        "en\tGerman notes\tde\tde_status\tin stock\nseal\tnicht Robbe\tDichtung\tapproved\tyes, always\n",
        "en\tde\tde\nseal\t\tDichtung\n",
    ],
)
def test_other_columns_are_no_rivals(write, read, table):
    assert read(write("a.tsv", table)).pairs == [("seal", "Dichtung")]


def test_any_heading_can_be_given_a_language(write, read):
    name = write("a.tsv", "Ausgangstext\tEngine\tPost-edit\nseal\tRobbe\tDichtung\n")
    assert read(name, languages="en=ausgangstext,de=Post-edit").texts == [{"en": "seal", "de": "Dichtung"}]


def test_languages_in_one_string():
    assert ReadOptions("en, Chinese (Traditional, Taiwan)") == ReadOptions(["en", "zh-Hant-TW"])
