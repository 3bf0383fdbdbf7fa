import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.core.workers import Threads
from lexiloom.formats import parallel_read, unpacking
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import in_batches
from lexiloom.formats.cleaning import clean
from lexiloom.formats.inputs import ReadOptions, Report
from lexiloom.formats.memories import write_batches
from lexiloom.formats.segments import Segment
from lexiloom.project.converting import clean_batches, read_segments

TEXTS = st.text(st.characters() | st.sampled_from('<&"\t\n\r\x1f]> ')).map(lambda text: f"a{text}")


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=5), st.sampled_from(["a.tmx", "a.tsv", "a.tmx.gz"]))
def test_what_is_written_is_read_back(tmp_path_factory, pairs, name):
    path = tmp_path_factory.mktemp("memory") / name
    write_batches(in_batches(Segment({"de": de, "he": he}, label=de) for de, he in pairs), path)
    assert [segment.texts for segment in read_segments([path])] == [
        {"de": clean(de), "he": clean(he)} for de, he in pairs
    ]


def test_each_unit_of_a_tmx_keeps_its_order_of_languages(tmp_path):
    rows = [{"en": "pump", "de": "Pumpe"}, {"fr": "vanne", "de": "Ventil"}]
    write_batches(in_batches(map(Segment, rows)), path := tmp_path / "a.tmx")
    assert [list(segment.texts) for segment in read_segments([path])] == list(map(list, rows))


@given(TEXTS)
def test_clean_text_is_one_line_and_stays_as_it_is(text):
    assert clean(text).splitlines() == [clean(clean(text))]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.csv").write_text('en,de\n"two\nlines","a\ttab"\nalone,\n')
    (tmp_path / "in/b.tsv").write_text("French\tEN\nvanne\tvalve\n")
    return tmp_path / "in"


def test_convert_writes_every_language_and_says_what_it_skipped(cli, folder):
    outcome = cli("convert", folder, "-o", output := folder.parent / "out.tsv.gz")
    assert gzip.decompress(output.read_bytes()) == b"en\tde\tfr\ntwo lines\ta tab\t\nvalve\t\tvanne\n"
    assert (outcome.status, outcome.out) == (0, "")
    assert "a.csv, line 4" in outcome.err
    assert "Wrote 2 segments" in outcome.err


@pytest.mark.parametrize(
    ("name", "languages", "message"),
    [
        ("b.tsv", "en,de", "is one of the inputs"),
        ("old.out", "en,de", ".tmx, .tsv"),
        ("../old.tmx", "en,it", "en, de, fr"),
    ],
)
def test_a_mistake_leaves_the_output_alone(cli, folder, name, languages, message):
    output = folder / name
    output.write_text(before := "en\tde\nold\talt\n")
    outcome = cli("convert", folder, "-l", languages, "-o", output)
    assert (outcome.status, outcome.err.count("\n"), output.read_text()) == (2, 1, before)
    assert message in outcome.err


def test_nothing_translated_gives_an_empty_file_and_says_so(cli, folder):
    (folder / "b.tsv").write_text("en\tde\nvalve\t\n")
    outcome = cli("convert", folder / "b.tsv", "-l", "en,de", "-o", output := folder.parent / "out.tsv")
    assert (outcome.status, output.read_text()) == (0, "en\tde\n")
    assert "Nothing is translated" in outcome.err


def test_files_read_side_by_side_keep_their_order_and_reports(folder, monkeypatch):
    for number in range(12):
        (folder / f"c{number:02}.tsv").write_text(f"de\ten\nRohr {number}\tpipe {number}\nallein\n")

    def outcome(threads):
        return list(read_segments([folder], None, report := Report(), Threads(threads))), report

    alone = outcome(1)
    monkeypatch.setattr(parallel_read, "_JOB_BYTES", 20_000)
    assert outcome(2) == alone
    assert [segment.texts["en"] for segment in alone[0][2:]] == [f"pipe {number}" for number in range(12)]


def test_a_file_that_fails_midway_is_kept_up_to_there(folder, monkeypatch):
    monkeypatch.setattr(unpacking, "_BLOCK_BYTES", 100)
    unit = '<tu><tuv lang="en"><seg>size</seg></tuv><tuv lang="de"><seg>{}</seg></tuv></tu>\n'
    (folder / "c.tmx").write_bytes(
        ("<tmx>" + unit.format("Format") * 9 + " " * 100 + unit.format("Größe")).encode("cp1252")
    )
    segments = list(read_segments([folder], None, report := Report()))
    assert [segment.line for segment in segments[2:]] == list(range(1, 10))
    assert "c.tmx, line 10" in report.places[reasons.UNREADABLE][0]


def test_segments_from_a_program_are_cleaned_and_keep_their_origins():
    given = [
        {"EN": " a\npump", "de": "Pumpe", "fr": None},
        {"en": "alone"},
        Segment({"de": "Rohr", "en": "pipe"}, "x", 7),
    ]
    batches = clean_batches(given, ReadOptions(), report := Report())
    assert [segment for batch in batches for segment in batch] == [
        Segment({"en": "a pump", "de": "Pumpe"}, line=1),
        given[2],
    ]
    assert report.places == {reasons.UNTRANSLATED: ["segments, line 2"]}


def test_documents_are_aligned_after_the_segments(folder):
    (folder / "0_en.txt").write_text("The pump has 2 valves. It weighs 150 kg and runs at 3000 rpm all day long.")
    (folder / "0_de.txt").write_text("Die Pumpe hat 2 Ventile. Sie wiegt 150 kg und dreht den ganzen Tag mit 3000 rpm.")
    texts = [segment.texts for segment in read_segments([folder])]
    assert len(texts) == 4
    assert texts[2] == {"de": "Die Pumpe hat 2 Ventile.", "en": "The pump has 2 valves."}
