"""Documents as translators keep them: originals without a language code, and bilingual tables in Word."""

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons

ENGLISH, GERMAN, FRENCH = "<p>Open the valve.", "<p>Öffnen Sie das Ventil.", "<p>Ouvrez la vanne."
BOTH = {"en": ["Open the valve."], "de": ["Öffnen Sie das Ventil."]}


@pytest.mark.parametrize(
    ("original", "translation"),
    [
        ("Pump manual.html", "Pump manual_de-DE.html"),
        ("Manual.html", "Manual (German).htm"),
        ("Manual.html", "DE_Manual.html"),
        ("Manual.html", "de/Manual.html"),
        ("Source/Manual.html", "Target/Manual.html"),
        ("Source/Manual.html", "de-DE/Manual.html"),
        ("Translation/Manual original.html", "Translation/Manual translated.html"),
    ],
)
def test_an_original_needs_no_language_in_its_name(write, read, original, translation):
    write(f"job/{original}", ENGLISH), write(f"job/{translation}", GERMAN), write("job/Invoice.html", "<p>Pay.")
    result = read("job", languages="en,de")
    assert result.texts == [BOTH]
    assert f"{original.rpartition('/')[2]}: en" in "".join(result.report.places[reasons.ASSUMED_LANGUAGE])
    assert result.report.counts[reasons.UNPAIRED] == 1
    with pytest.raises(LexiloomError, match="name the languages with -l"):
        read("job")


def test_an_original_joins_all_its_translations_and_no_others(write, read):
    for name, text in {"1": ENGLISH, "1_de": GERMAN, "1_fr": FRENCH, "2_de": "<p>Zwei", "2_fr": "<p>Deux"}.items():
        write(f"job/part{name}.html", text)
    assert read("job", languages="en,de,fr").texts == [
        BOTH | {"fr": ["Ouvrez la vanne."]},
        {"de": ["Zwei"], "fr": ["Deux"]},
    ]
    assert [list(texts) for texts in read("job", languages="de,fr").texts] == [["de", "fr"]] * 2


@pytest.mark.parametrize(
    ("names", "languages"),
    [
        (["a.html", "a_en.html"], "en,de,fr"),
        (["a.html", "a_fr.html"], "en,de"),
        (["a.html", "a source.html", "a_de.html"], "en,de"),
        (["Source/a.html", "Target/b.html"], "en,de"),
        (["Source/a.html", "Target/a.html"], "en,de,fr"),
    ],
)
def test_a_language_in_doubt_is_not_guessed(write, read, names, languages):
    for name in names:
        write(f"job/{name}", ENGLISH)
    with pytest.raises(LexiloomError, match="has no counterpart"):
        read("job", languages=languages)


@pytest.fixture
def word(write, zipped):
    def paragraphs(text):
        return "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in text.split("\n"))

    def table(rows):
        cells = ("".join(f"<w:tc>{paragraphs(cell)}</w:tc>" for cell in row) for row in rows)
        return f"<w:tbl>{''.join(f'<w:sdt><w:tr>{row}</w:tr></w:sdt>' for row in cells)}</w:tbl>"

    def save(name, text, *tables):
        body = f"<w:document xmlns:w='urn:w'><w:body>{paragraphs(text)}{''.join(map(table, tables))}</w:body>"
        return write(name, zipped({"word/document.xml": f"{body}</w:document>"}))

    return save


@pytest.mark.parametrize(
    ("header", "languages"),
    [
        (["ID", "English (United States)", "German"], None),
        (["Segment ID", "Source segment", "Target segment"], "en,de"),
    ],
)
def test_a_word_table_has_a_column_for_each_language(word, read, header, languages):
    first, second = [header, ["1", "Open\nthe valve.", "Ventil öffnen."]], [["2", "Stop.", "Anhalten."]]
    result = read(word("one.docx", "For review", first, second), word("two.docx", "", first), languages=languages)
    assert result.pairs == [("Open the valve.", "Ventil öffnen."), ("Stop.", "Anhalten."), result.pairs[0]]
    assert [segment.line for segment in result.items] == [2, 3, 2]


def test_one_language_is_read_from_its_column(word, read):
    name = word("job.docx", "", [["English", "German"], ["Open the valve.", "Ventil öffnen."], ["Stop it.", ""]])
    assert read(name, languages="en", keeps_untranslated=True).pairs == [("Open the valve.",), ("Stop it.",)]


def test_a_small_table_of_languages_does_not_make_a_document_bilingual(word, read):
    with pytest.raises(LexiloomError, match="has no counterpart"):
        read(word("manual.docx", "Open the valve. " * 9, [["English", "German"], ["Stop", "Halt"]]), languages="en,de")


@pytest.mark.parametrize(("name", "remedy"), [("a_en.doc", "save it as .docx"), ("client.tbx", "`import` it")])
def test_a_format_that_is_not_read_gets_its_remedy(write, read, name, remedy):
    with pytest.raises(LexiloomError, match=f"{name} cannot be read here: .*{remedy}"):
        read(write(name, "x"), languages="en,de")
    [place] = read(name, write("a.tsv", "en\tde\nvalve\tVentil\n")).report.places[reasons.UNKNOWN_FORMAT]
    assert remedy in place


def test_languages_without_commas_get_their_remedy(write, read):
    with pytest.raises(LexiloomError, match="de does not exist: put commas between languages"):
        read(write("a.tsv", "en\tde\nvalve\tVentil\n"), "de", languages="en", keeps_untranslated=True)
