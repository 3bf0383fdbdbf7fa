import gzip
import io
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import xlwt

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats import report as reasons
from lexiloom.formats.inputs import ReadOptions, Report, find_sources

TABLE = "en\tde\nvalve\tVentil\n"
XLIFF = (
    '<xliff><file source-language="en" target-language="de"><trans-unit><source>seal</source>'
    "<target>Dichtung</target></trans-unit></file></xliff>"
)
VALVE, SEAL = ("valve", "Ventil"), ("seal", "Dichtung")


def sdltm(*pairs):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            """CREATE TABLE translation_memories(id INTEGER PRIMARY KEY, source_language, target_language);
            CREATE TABLE translation_units(
                id INTEGER PRIMARY KEY, translation_memory_id, source_segment, target_segment);
            INSERT INTO translation_memories VALUES (1, 'en-US', 'de-DE')"""
        )
        rows = [[f"<Segment><Elements>{side}</Elements></Segment>" for side in pair] for pair in pairs]
        database.executemany("INSERT INTO translation_units VALUES (NULL, 1, ?, ?)", rows)
        database.commit()
        return database.serialize()


def text(value):
    return f"<Text><Value>{value}</Value></Text>"


def tag(kind):
    return f"<Tag><Type>{kind}</Type><Anchor>1</Anchor><TagID>5</TagID></Tag>"


@pytest.mark.parametrize("name", ["a.sdltm", "a.sdltm.gz", "100% #1.sdltm"])
def test_a_trados_memory(write, read, name):
    marked = text("Pu") + tag("Start") + text("mpe") + tag("End") + tag("Standalone") + text("Neu&#x1E;teil")
    result = read(write(name, sdltm((text("a &amp; b"), marked), ("<Text>", ""), map(text, SEAL))))
    assert result.pairs == [("a & b", "Pumpe Neu-teil"), SEAL]
    assert result.report.counts == {reasons.BROKEN: 1}


def test_a_file_that_is_no_trados_memory(write, read):
    with pytest.raises(LexiloomError, match=r"a.sdltm cannot be read as a Trados memory"):
        read(write("a.sdltm", TABLE * 50))


def test_an_archive_is_read_like_a_folder(write, read, zipped):
    files = {
        "job\\a.tsv.gz": gzip.compress(TABLE.encode()),
        "../en/manual.txt": "Pump",
        "/de/manual.txt": "Pumpe",
        "__MACOSX/._a.tsv": "junk",
        "old/lexiloom.json": "{}",
        "old/termbase.tsv": TABLE,
        "old.csv": "en,de\nsize,Größe".encode("cp1252"),
        "return.mqxlz": zipped({"document.mqxliff": XLIFF, "skeleton.xml": "<skeleton/>"}),
    }
    result = read(write("job.zip", zipped(files)), languages="en,de", encoding="job.zip/old.csv=cp1252")
    assert result.pairs == [(["Pump"], ["Pumpe"]), VALVE, ("size", "Größe"), SEAL]
    assert (Path(result.items[1].file), result.report.counts) == (Path("job.zip/job/a.tsv.gz"), {})
    assert {source.paths for source in find_sources(["."], ReadOptions(), Report())} == {(Path("job.zip"),)}


def test_a_trados_package(write, read, zipped):
    files = {"de-DE/a.docx.sdlxliff": XLIFF, "Tm/main.sdltm": sdltm(map(text, VALVE)), "Reports/a.csv": "words,3"}
    result = read(write("a.sdlppx", zipped(files)))
    assert (result.pairs, result.report.counts) == ([VALVE, SEAL], {})
    assert read(write("a.sdlrpx", zipped({"de-DE/a.sdlxliff": XLIFF}))).pairs == [SEAL]


def test_an_archive_for_each_language(write, read, zipped):
    write("en.zip", zipped({"a.txt": "Pump"})), write("de.zip", zipped({"a.txt": "Pumpe"}))
    assert read(".").texts == [{"de": ["Pumpe"], "en": ["Pump"]}]


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("in/in.zip", {"in/a.tsv": TABLE, "in/logo.png": "x"}),
        ("in/backup.zip", {"a.tsv": TABLE + "older\tälter\n"}),
        ("in/sent/2024.zip", {"x/y/a.tsv": TABLE}),
    ],
)
def test_a_folder_with_a_zip_of_itself(write, read, zipped, name, files):
    write("in/a.tsv", TABLE), write(name, zipped(files)), write("in/other.zip", zipped({"b.xlf": XLIFF}))
    result = read("in")
    assert (result.pairs, result.report.counts) == ([VALVE, SEAL], {reasons.COPY: 1})
    assert read(name).pairs[0] == VALVE


def test_an_export_beside_its_original(write, read):
    for name in ("a_en.html", "a_de.html", "a_en.pdf", "a_de.pdf", "b.xls"):
        write(name, name)
    write("b.tsv", TABLE)
    result = read(".")
    assert (len(result.items), result.report.counts) == (2, {reasons.COPY: 3})


def test_the_limits_hold_inside_archives(write, read, zipped, monkeypatch):
    monkeypatch.setattr(limits, "HARMLESS_BYTES", 100_000)
    large = TABLE + "a\tb\n" * 500_000
    stored = gzip.compress(large.encode(), 1)
    for files in [{"a.tsv": large}, {"a.zip": zipped({"a.tsv": large})}, {"a.tsv.gz": stored}]:
        with pytest.raises(LexiloomError, match="200 times its size"):
            read(write("bomb.zip", zipped(files)))
    nested = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"a.tsv": TABLE})})})})
    with pytest.raises(LexiloomError, match="more than 3 archives deep"):
        read(write("deep.zip", nested))
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 100)
    with pytest.raises(LexiloomError, match="the limit for its format"):
        read(write("long.zip", zipped({"en.md": "word " * 50, "de.md": "Wort"})))


def test_damaged_archives(write, read, zipped):
    data = bytearray(zipped({"a.tsv": TABLE * 9, "b.xlf": XLIFF}))
    with pytest.raises(LexiloomError, match=r"cut.zip is damaged"):
        read(write("cut.zip", data[:60]))
    data[40] ^= 0xFF
    result = read(write("a.zip", data))
    assert result.pairs == [SEAL]
    assert "a.tsv is damaged" in result.report.places[reasons.UNREADABLE][0]


def test_xls(write, read):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Texts")
    for row, cells in enumerate([("English", "German"), ("size", "Größe")]):
        sheet.write(row, 0, cells[0]), sheet.write(row, 1, cells[1])
    book.save(data := io.BytesIO())
    assert read(write("a.xls", data.getvalue())).pairs == [("size", "Größe")]


def test_ods(write, read, zipped):
    def book(repeats):
        rows = "".join(
            f'<table:table-row table:number-rows-repeated="{count}">'
            + "".join(
                f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
                for cell in row
            )
            + '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
            for count, row in [(1, ("en", "de")), (repeats, VALVE), (1_000_000, ())]
        )
        table = f'<office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>'
        kind = "application/vnd.oasis.opendocument.spreadsheet"
        return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": table})

    assert read(write("a.ods", book(2))).pairs == [VALVE, VALVE]
    with pytest.raises(LexiloomError, match="40,000,000 cells"):
        read(write("a.ods", book(30_000_000)))
