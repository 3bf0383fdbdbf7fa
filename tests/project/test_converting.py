import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.formats.batches import in_batches
from lexiloom.formats.decoding import clean
from lexiloom.formats.memories import write_batches
from lexiloom.formats.segments import Segment
from lexiloom.project.converting import read_segments

TEXTS = st.text(st.characters() | st.sampled_from('<&"\t\n\r\x1f]> ')).map(lambda text: f"a{text}")


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=5), st.sampled_from(["a.tmx", "a.tsv", "a.tmx.gz"]))
def test_what_is_written_is_read_back(tmp_path_factory, pairs, name):
    path = tmp_path_factory.mktemp("memory") / name
    write_batches(in_batches(Segment({"de": de, "he": he}, label=de) for de, he in pairs), path)
    assert [segment.texts for segment in read_segments([path])] == [
        {"de": clean(de), "he": clean(he)} for de, he in pairs
    ]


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
        ("old.out", "en,de", ".tmx or .tsv"),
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


def test_documents_are_aligned_after_the_segments(folder):
    (folder / "0_en.txt").write_text("The pump has 2 valves. It weighs 150 kg and runs at 3000 rpm all day long.")
    (folder / "0_de.txt").write_text("Die Pumpe hat 2 Ventile. Sie wiegt 150 kg und dreht den ganzen Tag mit 3000 rpm.")
    texts = [segment.texts for segment in read_segments([folder])]
    assert len(texts) == 4
    assert texts[2] == {"de": "Die Pumpe hat 2 Ventile.", "en": "The pump has 2 valves."}
