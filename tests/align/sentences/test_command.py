import gzip

import pytest

from lexiloom.project.converting import read_segments

ENGLISH = ['"P-200" delivers 45 litres a minute.', "Its motor needs 230 volts & 2 amps.", "Check the filter daily."]
GERMAN = ['"P-200" fördert 45 Liter pro Minute.', "Ihr Motor braucht 230 Volt & 2 Ampere.", "Filter täglich prüfen."]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pump_en.txt").write_text(" ".join(ENGLISH), "utf-8")
    (tmp_path / "pump_de.html").write_text("".join(f"<p>{s.replace('&', '&amp;')}</p>" for s in GERMAN), "utf-8")
    (tmp_path / "a.txt").write_text("\n".join(ENGLISH), "utf-8")
    (tmp_path / "blank.txt").write_text("\n \n", "utf-8")
    return tmp_path


def table(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    "arguments", ["pump_en.txt pump_de.html", "a.txt pump_de.html -l en,de", "pump_de.html pump_en.txt -l EN,German"]
)
def test_a_table_has_the_confidence_last(cli, folder, arguments):
    assert cli("align-sentences", *arguments.split(), "-o", "out.tsv").status == 0
    header, *rows = table(folder / "out.tsv")
    assert header == ["en", "de", "confidence"]
    assert [tuple(row[:2]) for row in rows] == list(zip(ENGLISH, GERMAN, strict=True))
    assert all(0.9 < float(row[2]) <= 1 for row in rows)


@pytest.mark.parametrize("name", ["out.tmx", "out.tsv"])
def test_the_output_can_be_read_again(cli, folder, name):
    cli("align-sentences", "pump_en.txt", "pump_de.html", "-o", name)
    assert "confidence" in (folder / name).read_text("utf-8")
    assert [s.texts for s in read_segments([name])] == [
        {"en": e, "de": g} for e, g in zip(ENGLISH, GERMAN, strict=True)
    ]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_beads_count_empty_lines(cli, folder, encoding, end):
    lines = ["", GERMAN[0].replace(" ", "\u2028", 1), "", " ", *GERMAN[1:], ""]
    (folder / "b.txt.gz").write_bytes(gzip.compress(end.join(lines).encode(encoding)))
    assert cli("align-sentences", "a.txt", "b.txt.gz", "-l", "en,de", "--format", "beads", "-o", "out").status == 0
    assert [row[:2] for row in table(folder / "out")] == [["0", "1"], ["1", "4"], ["2", "5"]]


def test_doubtful_pairs_can_be_left_out(cli, folder, invent):
    text = invent(40)
    (folder / "x.en").write_text("\n".join(text["en"]), "utf-8")
    (folder / "x.hy").write_text("\n".join(text["hy"][10:]), "utf-8")
    cli("align-sentences", "x.en", "x.hy", "-o", "all.beads")
    cli("align-sentences", "x.en", "x.hy", "-o", "sure.beads", "--min-confidence", "0.5")
    assert table(folder / "all.beads")[0] == ["0", "", "0.000"]
    assert table(folder / "sure.beads") == table(folder / "all.beads")[10:]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.txt pump_de.html -o out.tsv", "-l de,fr"),
        ("a.txt pump_de.html -l en,de,fr -o out.tsv", "two languages"),
        ("a.txt pump_de.html -l en,en -o out.tsv", "different languages"),
        ("a.txt pump_de.html -l en,de -o out.docx", "cannot write"),
        ("a.txt pump_de.html -l en,de -o out.tsv --format pairs", "beads"),
        ("a.txt pump_de.html -l en,de -o out.beads", "pump_de.html has no lines"),
        ("a.txt blank.txt -l en,de -o out.tsv", "blank.txt has no text"),
        ("a.txt absent.txt -l en,de -o out.tsv", "absent.txt"),
        ("a.txt pump_en.txt -l de,en -o a.txt --format beads", "one of the inputs"),
    ],
)
def test_mistakes_get_one_line(cli, folder, arguments, message):
    status, _, err = cli("align-sentences", *arguments.split())
    assert (status, err.count("\n")) == (2, 1)
    assert message in err
    assert not list(folder.glob("out*"))
