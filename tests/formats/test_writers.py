import csv
import gzip
import json
import os
from pathlib import Path

import pytest
from lxml import etree

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import Details, Entry, Example, Pair, Quote, Status, Term
from lexiloom.formats.writers.registry import FORMATS, write_entries, write_pairs

LANGUAGES = ["en", "de", "fr"]
NASTY = 'a <b> & "c"\x00\x0b\td\r\ne\ufffe]]>'
CLEANED = 'a <b> & "c" d e ]]>'
ENTRIES = [
    Entry(
        {
            "en": [
                Term("hard disk", 9, 1, Status.ACCEPTED, details=Details("Stores\ndata", "A note", "noun")),
                Term("HDD", 2, details=Details(definition="Short for it")),
            ],
            "de": [
                Term("Festplatte", 6, 0.7, Status.ACCEPTED, details=Details(gender="feminine")),
                Term("Platte", 2, 0.2),
                Term("Harddisk", 1, 0.1, Status.FORBIDDEN),
            ],
        },
        12.5,
        ["device"],
        id="c0123456789ab",
        no_term=["fr"],
        former=["hard dsik"],
    ),
    Entry({"en": [Term("#tag")], "de": [Term("=1+1")], "fr": [Term("1-2")]}, untranslatable=True),
    Entry({"en": [Term("cloud")], "de": [Term("Wolke", status=Status.FORBIDDEN)]}, id="c0123456789ab"),
    Entry(
        {
            "en": [Term(NASTY, details=Details(NASTY, NASTY))],
            "de": [Term(NASTY, examples=[Example(Quote(NASTY, 0, 1), Quote(NASTY, 0, 1), "a.tmx", 3, "")])],
        },
        classes=[NASTY],
        id=NASTY,
    ),
]


@pytest.fixture
def written(tmp_path):
    def write(format, entries=ENTRIES):
        write_entries(iter(entries), tmp_path / format, LANGUAGES, format)
        return tmp_path / format

    return write


def rows(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("format", "validator", "schema"),
    [
        ("tbx", etree.DTD, "TBXcoreStructV02.dtd"),
        ("tbx", etree.RelaxNG, "TBXBasicRNGV02.rng"),
        ("tbx3", etree.RelaxNG, "TBXcoreStructV03_TBX-Basic_integrated.rng"),
    ],
)
def test_tbx_is_valid(written, format, validator, schema):
    if not (folder := os.environ.get("LEXILOOM_SCHEMAS")):
        pytest.skip("set LEXILOOM_SCHEMAS to a folder with the TBX schemas")
    validator(file=str(Path(folder, schema))).assertValid(etree.parse(written(format)))


@pytest.mark.parametrize("format", ["tbx", "tbx3"])
def test_tbx_has_statuses_classes_and_text_as_text(written, format):
    tree = etree.parse(written(format))
    statuses = {
        note.getparent().findtext("{*}term"): note.text.removesuffix("Term-admn-sts")
        for note in tree.iterfind(".//{*}termNote[@type='administrativeStatus']")
    }
    assert statuses == {
        "hard disk": "preferred",
        "Festplatte": "preferred",
        "Harddisk": "deprecated",
        "Wolke": "deprecated",
    }
    assert [field.text for field in tree.iterfind(".//{*}descrip[@type='subjectField']")] == ["device", CLEANED]


def test_tbx_ids_are_the_entries_own_and_valid_and_forbidden_terms_are_named_for_omegat(written):
    entries = etree.parse(written("tbx")).findall(".//termEntry")
    assert [entry.get("id") for entry in entries] == ["c0123456789ab", "c2", "c0123456789ab_3", "c4"]
    assert entries[0].findtext("note") == "Lexiloom: never use in de: Harddisk"


def test_pairs_has_every_usable_translation(written):
    assert rows(written("pairs")) == [
        ["source", "target", "score", "count"],
        ["hard disk", "Festplatte", "0.7000", "6"],
        ["hard disk", "Platte", "0.2000", "2"],
        ["HDD", "Festplatte", "0.7000", "6"],
        ["HDD", "Platte", "0.2000", "2"],
        ["#tag", "'=1+1", "1.0000", "0"],
        [CLEANED, CLEANED, "1.0000", "0"],
    ]


def test_pairs_takes_more_columns(tmp_path):
    write_pairs([(*Pair("a", "b", 0.5, 2), "c\td")], tmp_path / "out", extra_columns=["pivot"])
    assert rows(tmp_path / "out") == [["source", "target", "score", "count", "pivot"], ["a", "b", "0.5000", "2", "c d"]]


def test_deepl_has_one_good_target_for_a_source(written):
    bad = [("HDD", "again"), ("long", "ü" * 513), ("\x01", "empty"), (" padded\xa0", " so ")]
    entries = ENTRIES + [Entry({"en": [Term(source)], "de": [Term(target)]}) for source, target in bad]
    assert rows(written("deepl", entries)) == [
        ["hard disk", "Festplatte"],
        ["HDD", "Festplatte"],
        ["#tag", "=1+1"],
        [CLEANED, CLEANED],
        ["padded", "so"],
    ]


def test_omegat_warns_of_forbidden_terms_and_has_no_comment_lines(written):
    found = rows(written("omegat"))
    assert found[0] == ["hard disk", "Festplatte", "Stores data; A note; never: Harddisk"]
    assert [row[1] for row in found] == ["Festplatte", "Platte", "Festplatte", "Platte", "=1+1", CLEANED]
    assert found[4][0] == " #tag"


def test_jsonl_has_an_entry_on_each_line(written):
    records = [json.loads(line) for line in written("jsonl").read_text("utf-8").splitlines()]
    best = {"text": "Festplatte", "status": "accepted", "confidence": 0.7, "count": 6, "gender": "feminine"}
    assert (records[0]["terms"]["de"][0], records[3]["terms"]["en"][0]["text"]) == (best, NASTY)


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_text_tables_keep_rows_aligned_and_formulas_as_text(written, format, delimiter):
    with written(format).open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file, delimiter=delimiter))
    assert [(row["en"], row["de"], row["fr"], row["de variants"]) for row in table] == [
        ("hard disk", "Festplatte", "", "Platte (2) | Harddisk (1, forbidden)"),
        ("#tag", "'=1+1", "'1-2", ""),
        ("cloud", "", "", "Wolke (0, forbidden)"),
        (CLEANED, CLEANED, "", ""),
    ]


def test_xlsx_has_text_as_text_and_numbers_as_numbers(written):
    with written("xlsx").open("rb") as file:
        sheet = pytest.importorskip("openpyxl").load_workbook(file).active
    assert (sheet["B3"].value, sheet["B3"].data_type, sheet["F2"].value) == ("=1+1", "s", 12.5)


@pytest.mark.parametrize("format", FORMATS)
def test_gzip_holds_the_same_bytes(written, tmp_path, format):
    write_entries(ENTRIES, tmp_path / "out.gz", LANGUAGES, format)
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == written(format).read_bytes()


def test_the_extension_chooses_the_format(written, tmp_path):
    write_entries(ENTRIES, tmp_path / "OUT.TBX", ",".join(LANGUAGES))
    assert (tmp_path / "OUT.TBX").read_bytes() == written("tbx").read_bytes()
    with pytest.raises(LexiloomError, match="--format with one of tbx, "):
        write_entries(ENTRIES, tmp_path / "out.txt", LANGUAGES)


def test_a_failed_export_leaves_the_old_file_and_no_input_is_overwritten(written, tmp_path):
    path = written("tsv")
    before = path.read_bytes()
    with pytest.raises(KeyError):
        write_entries([*ENTRIES, Entry({})], path, LANGUAGES, "tsv")
    with pytest.raises(LexiloomError, match="one of the inputs"):
        write_entries([], path, LANGUAGES, "tsv", inputs=[path])
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
