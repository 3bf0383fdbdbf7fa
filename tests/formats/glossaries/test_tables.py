"""Glossaries as people type them."""

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import Details

BOTH = ["en: file+; de: Akte+", "en: cloud+; de: Wolke+"]


@pytest.mark.parametrize(
    "text",
    [
        "Client,ACME\nen,de\nfile,Akte\ncloud,Wolke",
        "Our terms;;\n\nID; German ;EN-gb\n1;Akte;file\n;;\n2;Wolke;cloud",
        "id,sourceLang,targetLang,pos,sourceString,targetString\n1,en,de,,file,Akte\n2,de,en,,Wolke,cloud",
        "file,Akte,en,de\ncloud,Wolke,EN,DE",
        "Source language,Target language\nfile,Akte\ncloud,Wolke",
        "Begriff,Übersetzung\nfile,Akte\ncloud,Wolke",
        "Term,Translation,Source\nfile,Akte,Duden\ncloud,Wolke,ISO",
        "en,de,Source\nfile,Akte,Duden\ncloud,Wolke,ISO",
        "file,Akte,n\ncloud,Wolke,n",
        "file,Akte,1\ncloud,Wolke,12",
        "file,Akte,new\ncloud,Wolke,do not use for weather",
        "en,de\n\u200bfile,Akte\u200e\ncloud,Wolke\n\u200b,\u2060",
    ],
)
def test_layouts_of_the_same_pairs(read, text):
    assert read("a.csv", text) == BOTH


def test_n_alone_is_a_noun(entries):
    assert entries("a.csv", "file,Akte,n")[0].head.details == Details(part_of_speech="noun")


@pytest.mark.parametrize("pair", ["term,Definition", "it,es", "source,Status"])
def test_a_pair_of_words_below_others_is_no_header(read, pair):
    assert read("a.csv", f"file,Akte\n{pair}\ncloud,Wolke")[::2] == BOTH


def test_a_first_row_that_may_be_either_is_asked_about(read):
    text = "term,Definition\nfile,Akte"
    with pytest.raises(LexiloomError, match="-l en for a header, or -l en,de for a pair"):
        read("a.csv", text)
    assert read("a.csv", text, named=["en"]) == ["en: file+"]
    assert read("a.csv", text, named=["en", "de"]) == ["en: term+; de: Definition+", BOTH[0]]
    assert read("a.csv", "term,Definition\nfile,A collection of data under one name") == ["en: file+"]


@pytest.mark.parametrize(
    "text",
    [
        "file,Akte,in law\ncloud,Wolke,Forbidden!",
        "en,de,comment\nfile,Akte,in law\ncloud,Wolke,do not use",
        "en,de\nfile,Akte\ncloud,Wolke (deprecated)",
        "en,de,Do not use\nfile,Akte,\ncloud,Wolke,x",
        "en,de,de forbidden\nfile,Akte,\ncloud,,Wolke",
        "file,Akte,accepted\ncloud,Wolke,forbidden",
        "en,de,Translation status\nfile,Akte,ok\ncloud,Wolke,forbidden",
        "en,de (forbidden),de (preferred)\nfile,,Akte\ncloud,Wolke,",
        "en,Approved German,Forbidden German\nfile,Akte,\ncloud,,Wolke",
        "Source term,Preferred translation,Forbidden translation\nfile,Akte,\ncloud,,Wolke",
    ],
)
def test_ways_to_forbid(read, text):
    first, second = read("a.csv", text)
    assert (first, second.partition("; ")[2]) == (BOTH[0], "de: Wolke!")


@pytest.mark.parametrize(
    "text", ["en,de\nAcme,DNT", "en,de,note\nAcme,,Do not translate.", "en,status\nAcme,DNT", "en,DNT\nAcme,ja"]
)
def test_ways_to_keep_a_name(read, text):
    assert read("a.csv", text) == ["en: Acme+; stays"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,Akte,TRUE\ncloud,Wolke,FALSE", "line 1: 'TRUE' may mean approved or forbidden"),
        ("Wort,Fassung,Sperre\nfile,Akte,y\ncloud,Wolke,n", "line 2: 'y' may mean approved or forbidden"),
        ("en,de,Use\nfile,Akte,yes\ncloud,Wolke,no", "line 3: 'no' under 'Use' may forbid"),
        ("en,de,Allowed\nfile,Akte,no", "'no' under 'Allowed' may forbid"),
        ("en,de,Nicht verwenden\nfile,Akte,File", "the field 'Nicht verwenden' may forbid"),
        ("en,de,note\nfile,Akte,Never use this in manuals", "under 'note' may forbid"),
        ("en,German (MT),German (final)\nfile,Feile,Akte", "may both hold the terms"),
        ("Use,Do not use\nfile,dataset", "no header"),
        ("file,Akte,\ncloud,Wolke,old name - do not use", "line 2: 'do not use' under 'column 3' may forbid"),
        ("en,de,Avoid\nfile,Akte,File", "as in 'de Avoid'"),
        ("en,de,de forbidden\nfile,Akte,kyllä\ncloud,Wolke,kyllä", "'kyllä' under 'de forbidden' is neither"),
        ("en,de,tags\nfile,Akte,legal|deprecated", "'deprecated' under 'tags'"),
        ("n,a,b,c,d\n1,en,de,file,Akte\n2,en,de,cloud,Wolke", "5 columns and no header"),
        ("en,de,status\nfile,Akte,ok\nmail,Post,acepted", "line 3: 'acepted' is not a status"),
    ],
)
def test_what_is_ambiguous_is_named(read, text, message):
    with pytest.raises(LexiloomError, match=message):
        read("a.csv", text)


@pytest.mark.parametrize(
    ("row", "expected", "is_hinted"),
    [
        ("post\tBericht | Artikel", "en: post+; de: Bericht+, Artikel+", False),
        ("post\tBericht; Artikel", "en: post+; de: Bericht+, Artikel+", False),
        ("post\tBericht / Artikel", "en: post+; de: Bericht+, Artikel+", False),
        ("post\tBericht/Artikel", "en: post+; de: Bericht/Artikel+", True),
        ("post\tBericht, Artikel", "en: post+; de: Bericht, Artikel+", True),
        ("on / off\tan / aus", "en: on / off+; de: an / aus+", False),
        ("403 (Forbidden)\t403 (Verboten)", "en: 403 (Forbidden)+; de: 403 (Verboten)+", False),
        ("spacer\t\u200b", "en: spacer+", False),
        ("oil\xa0pan\t5\xa0l", "en: oil pan+; de: 5\xa0l+", False),
        ("N/A\tn/a", "en: N/A+; de: n/a+", False),
        ("spacer\tn/a", "en: spacer+", False),
    ],
)
def test_what_a_cell_holds(read, caplog, row, expected, is_hinted):
    assert read("a.tsv", f"en\tde\n{row}") == [expected]
    assert ("put | between them" in caplog.text) == is_hinted


def test_a_row_without_a_translation_forbids_its_term(read):
    assert read("a.csv", "en,de,forbidden\nfile,-,yes\n–,Akte,yes") == ["en: file!", "de: Akte!"]


def test_each_language_has_its_own_status(read):
    text = "en,de,fr,de status,fr status\nfile,Akte,dossier,ok,\nmail,Post|Brief,poste,forbidden|ok,pending"
    assert read("a.csv", text) == ["en: file+; de: Akte+; fr: dossier", "en: mail+; de: Brief+, Post!; fr: poste"]


def test_only_a_table_without_statuses_is_presumed(tmp_path, items_of):
    for text, presumed in ("en,de\na,b", True), ("aa bb,cc dd", True), ("en,de,status\na,b,ok", False):
        (tmp_path / "a.csv").write_text(text)
        assert items_of(tmp_path / "a.csv")[0].presumed is presumed
