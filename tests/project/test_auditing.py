import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiloom import LexiloomError, audit, build, convert
from lexiloom.project.converting import read_segments


@pytest.fixture(scope="module")
def pairs(example_rows):
    return [(row["en"], row["de"]) for row in example_rows]


def write_table(path, pairs):
    path.write_text("".join(f"{en}\t{de}\n" for en, de in [("en", "de"), *pairs]), "utf-8")
    return path


def write_lines(folder, english, german):
    for name, lines in ("corpus.en", english), ("corpus.de", german):
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    return [folder / "corpus.en", folder / "corpus.de"]


def test_a_sound_memory_is_trusted_whole(built_example):
    assert audit(built_example.path) == []


def test_a_label_that_nothing_confirms_is_not_taken_for_misaligned(example_rows, tmp_path):
    labels = {
        "Start of operation": "Betriebsbeginn",
        "Day of the check": "Prüftag",
        "Oil level": "Ölniveau",
    }
    rows = [*example_rows, *({"en": en, "de": de} for en, de in labels.items())]
    assert audit(build(rows, tmp_path, ["en", "de"])) == []


def test_each_kind_of_bad_segment_is_listed_and_left_out_of_the_clean_memory(cli, pairs, example_rows, tmp_path):
    spoilt = list(pairs)
    long = [row for row, (en, _) in enumerate(pairs) if len(en.split()) > 14]
    wrong, swapped, copied, french, other = long[2:12:2]
    spoilt[wrong] = pairs[wrong][0], pairs[other][1]
    spoilt[swapped] = pairs[swapped][::-1]
    spoilt[copied] = pairs[copied][0], pairs[copied][0]
    spoilt[french] = pairs[french][0], example_rows[french]["fr"]
    spoilt.append(spoilt[wrong])
    _, _, summary = cli("build", write_table(tmp_path / "in.tsv", spoilt), "-o", tmp_path / "p")
    assert "`lexiloom audit`: 2 misaligned" in summary
    assert cli("audit", tmp_path / "p", "-o", tmp_path / "bad.csv", "--clean", tmp_path / "clean.tmx").status == 0
    with (tmp_path / "bad.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    assert header == ["file", "line", "language", "kind", "score", "en", "de"]
    kinds = {wrong: "misaligned", swapped: "swapped", copied: "untranslated", french: "wrong-language"}
    kinds[len(pairs)] = "misaligned"
    assert {int(line) - 2: (language, kind, en, de) for _, line, language, kind, _, en, de in rows} == {
        row: ("de", kind, *spoilt[row]) for row, kind in kinds.items()
    }
    kept = [(segment.texts["en"], segment.texts["de"]) for segment in read_segments([tmp_path / "clean.tmx"])]
    assert kept == [pair for row, pair in enumerate(spoilt) if row not in kinds]


def test_a_bad_segment_does_not_vote(pairs, tmp_path):
    sources = [en for en, _ in pairs if "impeller" in en]
    others = [de for _, de in pairs if "Laufrad" not in de and len(de) > 80]
    clean = build(write_table(tmp_path / "a.tsv", pairs), tmp_path / "a").extracted()
    spoilt = build(write_table(tmp_path / "b.tsv", [*pairs, (sources[3], others[9])]), tmp_path / "b").extracted()
    assert spoilt.counts[spoilt.find("impeller")] == clean.counts[clean.find("impeller")]


@settings(max_examples=6)
@given(st.integers(5, 100), st.integers(40, 200), st.integers(1, 3))
def test_lines_that_slip_are_put_back_in_step(pairs, tmp_path_factory, first, length, distance):
    english, german = map(list, zip(*pairs, strict=True))
    german[first:first] = [""] * distance
    english[first + length : first + length] = [""] * distance
    folder = tmp_path_factory.mktemp("slip")
    report = convert(write_lines(folder, english, german), folder / "out.tsv", ["en", "de"])
    found = {tuple(line.split("\t")) for line in (folder / "out.tsv").read_text("utf-8").splitlines()[1:]}
    assert len({pair for pair in found if all(pair)} - set(pairs)) <= 1
    assert len(set(pairs) - found) <= 2 * distance + 2
    [slip] = report.slips
    assert abs(slip.first - first) <= 5
    assert abs(slip.last - first - length) <= 5


def test_a_column_that_slipped_is_mended_by_a_build_alone(cli, pairs, tmp_path):
    spoilt = [(en, pairs[row - (100 <= row < 200)][1]) for row, (en, _) in enumerate(pairs)]
    table = write_table(tmp_path / "in.tsv", spoilt)
    assert "put back in step" in cli("build", table, "-o", tmp_path / "p").err
    shifted = [suspect for suspect in audit(tmp_path / "p") if suspect.kind == "shifted"]
    assert {suspect.line - 2 for suspect in shifted} >= set(range(101, 199))
    assert {(s.texts["en"], s.texts["de"]) for s in shifted if s.texts["de"]} <= set(pairs)
    assert [tuple(segment.texts.values()) for segment in read_segments([table])] == spoilt


def test_swapped_columns_are_named_not_built(pairs, tmp_path):
    with pytest.raises(LexiloomError, match="swapped: the text given as de is en"):
        build(write_table(tmp_path / "in.tsv", [pair[::-1] for pair in pairs]), tmp_path / "p")
    assert not (tmp_path / "p").exists()


def test_the_order_of_the_inputs_changes_nothing(pairs, tmp_path):
    first, second = write_table(tmp_path / "a.tsv", pairs[:150]), write_table(tmp_path / "b.tsv", pairs[150:])
    build(second, tmp_path / "added")
    projects = [build([first, second], tmp_path / "ab"), build([second, first], tmp_path / "ba")]
    projects.append(build(first, tmp_path / "added", add=True))
    assert len({(project.path / "termbase.tsv").read_bytes() for project in projects}) == 1
    assert len({tuple(project.memory.digests.values()) for project in projects}) == 1
