import csv
import io

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits, unpacking
from lexiloom.formats import report as reasons
from lexiloom.formats.cleaning import clean

ROWS = [("the pump, small", "die Pumpe; klein"), ('press "Start"', "Größe")]
TSV = 'the pump, small\tdie Pumpe; klein\npress "Start"\tGröße\n'
CSV = '"the pump, small",die Pumpe; klein\n"press ""Start""",Größe\n'
SEMICOLONS = 'the pump, small;"die Pumpe; klein"\n"press ""Start""";Größe\n'


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "en\tde\n" + TSV),
        ("a.tsv.gz", "\ufeff EN-us \tDeutsch\r\n" + TSV.replace("\n", "\r\n")),
        ("a.tsv", ("en\tde\n" + TSV).replace("\n", "\r")),
        ("a.tsv", "Export of May\n\nby\tme\n\t\nen\tde\n\n" + TSV + "\t\n\n"),
        ("a.tsv", 'en\tde\nthe pump, small\tdie Pumpe; klein\n"press ""Start"""\tGröße\n'),
        ("a.tsv", "en\tde\n" + TSV.replace("\n", "\nen\tde\n")),
        ("a.txt", ("en\tde\n" + TSV).encode("utf-16")),
        ("a.txt", ("en\tde\n" + TSV).replace("\t", " ||| ")),
        ("a.csv", "Source (en),text_de\n" + CSV),
        ("a.csv", "en\tde\n" + TSV),
        ("a.CSV", "Pumps, valves\nEnglish;German\n" + SEMICOLONS),
        ("a.csv", "sep=;\nen;de\n" + SEMICOLONS),
        ("a.csv", 'en, de\n"the pump, small", "die Pumpe; klein"\npress "Start", Größe'),
        ("a.xlsx", workbook(terms=[["Title"], [], [None, "en", "de"], *([None, *row] for row in ROWS)])),
        (
            "a.xlsx.gz",
            workbook(one=[["en", "de"], ROWS[0]], two=[["de", "en"], ROWS[1][::-1]], hidden=[["en", "de"], ["a", "b"]]),
        ),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
@pytest.mark.parametrize("languages", [None, "en,de"])
def test_the_same_table_however_it_was_saved(write, read, name, content, languages):
    assert read(write(name, content), languages=languages).texts == [{"en": en, "de": de} for en, de in ROWS]


@pytest.mark.parametrize(
    "content",
    [
        TSV,
        "Title\n" + TSV,
        "Source\tTarget\n" + TSV,
        "".join(f"key_{number}\t{line}\n" for number, line in enumerate(TSV.splitlines())),
        "".join(f"ui\t{line}\tok\n" for line in TSV.splitlines()),
        "lang\ttgt_lang\tsource\ttarget\n" + "".join(f"en\tde\t{line}\n" for line in TSV.splitlines()),
    ],
)
def test_without_language_headings(write, read, content):
    assert read(write("a.tsv", content), languages="en,de").pairs == ROWS
    with pytest.raises(LexiloomError, match=r"a.tsv, line \d.*-l en,de"):
        read("a.tsv")


@pytest.mark.parametrize(
    "content", ["the pump\tdie Pumpe\tla pompe\n", "en\tcomment\nthe pump\tchecked\n", "en\ten\na\tb\n"]
)
def test_columns_are_not_guessed(write, read, content):
    with pytest.raises(LexiloomError, match="put a language code above each column"):
        read(write("a.tsv", content), languages="en,de")


def test_a_missing_language_lists_those_found(write, read):
    with pytest.raises(LexiloomError, match="no text in fr: the languages found are en, de-AT"):
        read(write("a.tsv", "en\tde-AT\n" + TSV), languages="en,fr")


def test_other_columns_are_the_label(write, read):
    [segment] = read(write("a.csv", "No,ID,key,en,de\n1,s_1,menu,Open,Öffnen\n")).items
    assert segment == ({"en": "Open", "de": "Öffnen"}, "a.csv", 2, "1 | s_1 | menu")
    assert read(write("b.csv", "en,id\nthe pump,pompa itu\n")).texts == [{"en": "the pump", "id": "pompa itu"}]


@pytest.mark.parametrize("separator", "\t,")
@pytest.mark.parametrize("last", ["a pipe of 5", 'a pipe of 5"'])
def test_an_unbalanced_quote_swallows_nothing(write, read, separator, last):
    rows = [('"Open it', "auf"), ("valve", "Ventil"), (last, "Rohr")]
    text = "\n".join(map(separator.join, [("en", "de"), *rows]))
    assert read(write("a.tsv" if separator == "\t" else "a.csv", text)).pairs == rows


def test_a_corpus_keeps_its_quotes(write, read):
    rows = [('"Hello"', '"Hallo"'), ('"Yes," he said.', "„Ja“"), ("a\rb\u2028c", "d\x85e")]
    result = read(write("a.tsv", "\n".join(map("\t".join, [("en", "de"), *rows]))))
    assert result.pairs == [*rows[:2], ("a b c", "d e")]


CELLS = st.text('ab ",;\n', min_size=1).map(lambda text: f"the {text} end")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4), st.sampled_from("\t,;"), st.booleans())
def test_what_a_spreadsheet_writes_comes_back(write, read, rows, separator, quote_all):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([("en", "de"), *rows])
    assert read(write("a.csv", text.getvalue())).pairs == [tuple(map(clean, row)) for row in rows]


def test_a_row_with_too_many_cells_is_reported_with_its_line(write, read):
    result = read(write("a.csv", 'en,de\n"two\nlines",zwei\npump, small,Pumpe\nseal,Dichtung,,\n'))
    assert [(segment.line, segment.texts["en"]) for segment in result.items] == [(2, "two lines"), (5, "seal")]
    assert result.report.places == {reasons.BROKEN: ["a.csv, line 4: 3 cells in a table of 2 columns"]}


@pytest.mark.parametrize("block_size", [50, 333, 100_000])
def test_where_blocks_are_cut_changes_no_row(write, read, monkeypatch, block_size):
    monkeypatch.setattr(unpacking, "_BLOCK_BYTES", block_size)
    rows = 'en,de,note\n"three\nshort\nlines",Größe,a\n,,\nalone\nseal,Dichtung\na,b,c,d\n'
    result = read(write("a.csv", rows * 100))
    pairs = [(2, "three short lines", "a"), (7, "seal", "")]
    expected = [(8 * copy + line, text, label) for copy in range(100) for line, text, label in pairs]
    assert [(segment.line, segment.texts["en"], segment.label) for segment in result.items] == expected
    assert result.report.counts == {reasons.UNTRANSLATED: 100, reasons.BROKEN: 100}


def test_a_sheet_without_languages_is_reported(write, read):
    content = workbook(cover=[["Client", "Acme"]], terms=[[], ["en", "de"], [42, 1.5]])
    result = read(write("a.xlsx", content), languages="en,de")
    assert result.items == [({"en": "42", "de": "1.5"}, "a.xlsx", 3, "")]
    assert result.report.places == {reasons.NO_LANGUAGES: ["a.xlsx: cover"]}


def test_a_far_cell_is_refused(write, read):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD5000"] = "en", "stray"
    book.save(write("a.xlsx", b""))
    with pytest.raises(LexiloomError, match="column XFD and row 5,000"):
        read("a.xlsx")


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("lines", [600, 20_000])
@pytest.mark.parametrize("before", [0, 20_000])
def test_a_quoted_cell_of_many_lines_is_one_cell(write, read, separator, lines, before):
    cell = "one, two; and three\n" * lines
    rows = [("en", "de"), *[("seal", "Dichtung")] * before, (cell, cell), ("pump", "Pumpe")]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    result = read(write("a.tsv" if separator == "\t" else "a.csv", text.getvalue()))
    fits = len(cell) < limits.SEGMENT_CHARACTERS
    assert result.pairs[before:] == [(clean(cell), clean(cell))] * fits + [("pump", "Pumpe")]
    assert result.report.counts == ({} if fits else {reasons.TOO_LONG: 1})


@pytest.mark.parametrize("rows", [1000, 30_000])
def test_stray_quotes_far_apart_swallow_nothing(write, read, rows):
    text = 'en,de\n"open,offen\n' + "seal,Dichtung\n" * rows + "a,b,c\n" + 'size 3",Maß 3\n'
    assert len(read(write("a.csv", text)).pairs) == rows + 2


def test_text_that_was_guarded_for_spreadsheets(write, read):
    assert read(write("a.tsv", "en\tde\n'=SUM adds\t'tis\n")).pairs == [("=SUM adds", "'tis")]
