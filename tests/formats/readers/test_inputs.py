import gzip
import json
import pickle
from pathlib import Path

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats import report as reasons
from lexiloom.formats.inputs import ReadOptions, Report, find_sources

TABLE = "en\tde\nvalve\tVentil\n"


@pytest.mark.parametrize(
    "names",
    [
        ("corpus.en", "corpus.de.gz"),
        ("news.de-en.en", "news.de-en.de"),
        ("corpus.en_US", "corpus.deu"),
        ("corpus.en.txt", "corpus.de.txt"),
        ("English.txt", "German.txt"),
        ("train.src", "train.tgt"),
    ],
)
def test_line_aligned(write, read, names):
    write(names[0], "one\u2028more\n\nthree\nfour\rmore\n\n\n")
    write(names[1], "eins\r\nzwei\r\ndrei\r\nvier")
    result = read(*names, languages="en,de")
    assert result.pairs == [("one more", "eins"), ("three", "drei"), ("four more", "vier")]
    assert [segment.line for segment in result.items] == [1, 3, 4]


def test_unequal_lines_are_never_paired(write, read):
    names = write("a.en", "One.\nTwo.\nThree.\n"), write("a.de", "Eins.\nDrei.\n")
    with pytest.raises(LexiloomError, match=r"a.en has 3 lines, a.de has 2 lines.*--as-documents"):
        read(*names)
    paragraphs = [(["One.", "Two.", "Three."], ["Eins.", "Drei."])]
    assert read(*names, as_documents=True).pairs == paragraphs

    result = read(*(Path(name).rename(f"{name}.txt") for name in names))
    assert result.pairs == paragraphs
    assert result.report.places == {reasons.AS_DOCUMENTS: ["a.en.txt has 3 lines, a.de.txt has 2 lines"]}


def test_text_files_with_equally_many_lines_by_chance_are_documents(write, read):
    long = "A long paragraph about the pump. " * 5
    [document] = read(write("a.en.txt", f"Preface\nTitle\n{long}\n"), write("a.de.txt", f"Titel\n{long}\nEnde\n")).items
    assert document.paragraphs["de"][0] == "Titel"


@pytest.mark.parametrize(
    "pattern",
    [
        "report_{code}_0{number}.txt",
        "{code}/how_to_{number}.html",
        "{CODE}/sub/it_is_no_{number}.txt",
        "{code}/report_{code}_{number}.txt",
        "de/report{number}-{locale}.txt",
        "docs_{locale}/{number}.txt.gz",
        "Report {number} ({name}).txt",
    ],
)
@pytest.mark.parametrize("languages", [None, "en,de"])
def test_documents_pair_by_name_or_folder(write, read, pattern, languages):
    for code, locale, name in [("en", "en_US", "English"), ("de", "de-DE", "German")]:
        for number in (1, 2):
            write(
                pattern.format(code=code, CODE=code.upper(), locale=locale, name=name, number=number), f"{code}{number}"
            )
    assert read(".", languages=languages).texts == [{"en": [f"en{n}"], "de": [f"de{n}"]} for n in (1, 2)]


def test_two_named_documents_pair_whatever_their_names(write, read):
    assert read(write("hr/a.txt", "Pump"), write("hr/b.html", "Pumpe"), languages="en,de").pairs == [
        (["Pump"], ["Pumpe"])
    ]
    names = write("Bericht_de.txt", "Pumpe"), write("report_en.txt", "Pump")
    assert read(*names, languages="en,de").pairs == [(["Pump"], ["Pumpe"])]
    with pytest.raises(LexiloomError, match="no counterpart"):
        read(".", languages="en,de")


def test_a_mixed_folder(write, read, tmp_path):
    for name in ("b/2.tsv", "a.tsv.gz", ".git/x.tsv", "~$lock.xlsx", "project/termbase.tsv", "project/lexiloom.json"):
        write(f"in/{name}", TABLE)
    write("in/b/1.csv", "ENG,de_DE\npump,Pumpe\n")
    write("in/bad.tmx", "junk")
    write("in/logo.png", b"\x89PNG")
    write("in/pom.xml", "<project/>")
    write("in/only_en.txt", "Alone.")
    (tmp_path / "in/b/loop").symlink_to(tmp_path / "in")
    result = read("in", "in/a.tsv.gz")
    assert [Path(segment.file).name for segment in result.items] == ["a.tsv.gz", "1.csv", "2.tsv"]
    assert result.report.counts == {reasons.NO_TRANSLATIONS: 2, reasons.UNPAIRED: 1, reasons.UNREADABLE: 1}
    summary = "\n".join(result.report.summary())
    assert "only_en.txt" in summary
    assert "bad.tmx is not XML" in summary


def test_one_bad_document_of_three(write, read):
    write("a_en.txt", "Pump"), write("a_de.txt", "Pumpe"), write("a_fr.txt", "Pompe à eau".encode("cp1252"))
    result = read(".")
    assert result.texts == [{"de": ["Pumpe"], "en": ["Pump"]}]
    assert result.report.counts == {reasons.UNREADABLE: 1}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.abw", "x", "found nothing to read in a.abw"),
        ("a.en", "x", "no counterpart"),
        ("a.tsv", "", "no rows"),
        ("a.tsv", "en\tde\nvalve\t\n", "fewer than two"),
        ("a.tsv", TABLE.encode("utf-16-le"), "--encoding a.tsv=utf-16"),
        ("a.tsv", gzip.compress(TABLE.encode())[:-10], "damaged gzip"),
        ("a.tsv", gzip.compress(b"en\tde\n" + b"a" * 20_000_000), "200 times its size"),
        ("a.xlsx", "x", "not a .xlsx"),
        ("a.mo", "x", "not an MO"),
    ],
    ids=range(9),
)
def test_a_single_bad_input_is_an_error(write, read, name, content, message):
    with pytest.raises(LexiloomError, match=message):
        read(write(name, content))


def test_size_limits(write, read, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 300_000)
    with pytest.raises(LexiloomError, match="line 3: a line may have 300,000"):
        read(write("a.tsv", TABLE + "a" * 900_000))
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 1 << 20)
    with pytest.raises(LexiloomError, match="more than 1 MB"):
        read(write("a_en.txt", "line\n" * 300_000), write("a_de.txt", "Zeile"))


@pytest.mark.parametrize("options", [{"languages": ["en"]}, {"languages": ["en", "EN"]}, {"encoding": "rot13"}])
def test_bad_options(options):
    with pytest.raises(LexiloomError):
        ReadOptions(**options)


def test_sources_and_reports_can_travel(write):
    write("a.tsv", TABLE + "untranslated\n" * 100), write("b.tsv", TABLE + "a\tb\tc\n" * 30)
    together, merged = Report(), Report()
    for source in find_sources(["."], ReadOptions(["English", "de"]), together):
        part = Report()
        assert list(pickle.loads(pickle.dumps(source)).read(part)) == list(source.read(together))
        merged.merge(Report.from_json(json.loads(json.dumps(part.to_json()))))
    assert merged == together
    assert len(json.dumps(merged.to_json())) < 2000
