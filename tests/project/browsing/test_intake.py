"""What dropped files are found to hold, and building from them."""

import zipfile

import pytest

from lexiloom import LexiloomError, Project
from lexiloom.project.browsing.intake.arranging import Choices, FileChoice
from lexiloom.project.browsing.intake.guessing import decodings, sample_table
from lexiloom.project.browsing.intake.making import Attempt, removable
from lexiloom.project.browsing.intake.survey import Surveyor


@pytest.fixture
def dropped(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # and back again, since a build moves into its project
    (folder := tmp_path / "dropped").mkdir()
    return folder


def survey(folder, files=None):
    return Surveyor(folder).survey(Choices(files or {}), folder.with_name("scratch"))


def write(path, rows, *languages, encoding="utf-8"):
    lines = ["\t".join(row[language] for language in languages) + "\n" for row in rows]
    path.write_text("".join(lines), encoding, errors="replace")


def run(attempt, source=None, files=None, languages=()):
    try:
        attempt.run(source, Choices(files or {}), languages)
    finally:
        attempt.tidy()


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        ("check valve,Rückschlagventil\nimpeller,Laufrad\nshaft,Welle", False),
        ("Term,Notes,Status\nimpeller,new,approved", True),
        ("Nr,Wort,Bedeutung\n1,impeller,Laufrad\n2,shaft,Welle", True),
        ("1,impeller,Laufrad\n2,shaft,Welle", False),
        ("Alt,Neu\nThe impeller is keyed to the shaft.,Das Laufrad sitzt auf der Welle.", True),
    ],
)
def test_a_first_pair_is_not_taken_for_headings(dropped, text, has_header):
    (dropped / "table.csv").write_text(text, "utf-8")
    assert sample_table(dropped / "table.csv").has_header is has_header


@pytest.mark.parametrize(("word", "encoding"), [("Łożysko", "cp1250"), ("Насос", "cp1251"), ("ポンプ", "cp932")])
def test_one_offered_encoding_shows_the_words_rightly(dropped, word, encoding):
    (dropped / "old.txt").write_text(f"pump {word}\n", encoding)
    assert [each.encoding for each in decodings(dropped / "old.txt") if each.sample == word] == [encoding]


def test_a_table_in_an_archive_is_settled_and_later_read_alike(dropped, example_rows, tmp_path):
    rows = [*example_rows, {"en": "- Clean it", "de": "=Säubern"}]
    table = "".join(f'{number};"{row["de"]}";"{row["en"]}"\n' for number, row in enumerate(rows))
    with zipfile.ZipFile(dropped / "pack.zip", "w") as archive:
        archive.writestr("old.csv", table.encode("cp1252", "replace"))
    assert "--encoding" in survey(dropped).found[0].problem
    guess = sample_table(dropped / "pack.zip" / "old.csv", "cp1252")
    assert (guess.columns, guess.has_header) == (["", "de", "en"], False)

    files = {"pack.zip/old.csv": FileChoice(encoding="cp1252", columns=guess.columns, has_header=False)}
    assert survey(dropped, files).found[0].segments == len(rows)
    run(Attempt(tmp_path / "project", is_new=True), dropped, files, ["en", "de"])
    moved = (tmp_path / "project").rename(tmp_path / "moved")
    run(Attempt(moved))
    memory = Project(moved).memory
    assert [segment.texts for segment in memory][-1] == rows[-1]
    assert [name.rpartition("pack.zip")[2][1:] for name in memory.files] == ["old.csv"]


def test_documents_are_paired_by_their_text_and_the_original_leads(dropped, example_rows):
    for name, rows, language in [
        ("Anleitung", example_rows[200:], "de"),
        ("Guide", example_rows[200:], "en"),
        ("Handbuch", example_rows[:200], "de"),
        ("Basics", example_rows[:200], "en"),
    ]:
        write(dropped / f"{name}.txt", rows, language)
    proposed = {each.name: (each.language, each.original) for each in survey(dropped).loose if each.original}
    assert proposed == {"Anleitung.txt": ("de", "Guide.txt"), "Handbuch.txt": ("de", "Basics.txt")}
    for original, (first, second) in ("Guide.txt", ("en", "de")), ("Anleitung.txt", ("de", "en")):
        [other] = {"Guide.txt", "Anleitung.txt"} - {original}
        files = {original: FileChoice(language=first), other: FileChoice(language=second, original=original)}
        found = survey(dropped, files)
        assert [language.tag for language in found.languages] == [first, second]
        assert {each.name for each in found.loose} == {"Basics.txt", "Handbuch.txt"}


def test_the_alphabet_does_not_choose_the_source_and_what_is_unread_is_named(dropped, example_rows):
    for language in "de", "en":
        write(dropped / f"manual.{language}.txt", example_rows, language)
    (dropped / "photo.png").write_bytes(b"\x89PNG\r\n")
    found = survey(dropped)
    assert [language.tag for language in found.languages] == ["en", "de"]
    assert [text.partition(":")[0] for text in found.passed_over] == ["photo.png"]


def test_a_failed_build_leaves_nothing(dropped, example_copy, tmp_path):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in example_copy.path.rglob("*")}

    (dropped / "short.tsv").write_text("en\tde\nHello\tHallo\n")
    with pytest.raises(LexiloomError, match="no terms found"):
        run(Attempt(tmp_path / "new", is_new=True), dropped, languages=["en", "de"])
    assert not (tmp_path / "new").exists()
    before = contents()
    with pytest.raises(LexiloomError, match="no text in it"):
        run(Attempt(example_copy.path), dropped, languages=["en", "de", "it"])
    assert contents() == before


def test_files_are_taken_out_with_the_language_that_they_brought(dropped, example_rows, tmp_path):
    project, rows = tmp_path / "project", [{code: code for code in ("en", "de", "fr")}, *example_rows]
    write(dropped / "german.tsv", rows, "en", "de")
    run(Attempt(project, is_new=True), dropped, languages=["en", "de"])
    (dropped / "german.tsv").unlink()
    write(dropped / "french.tsv", rows, "en", "fr")
    run(Attempt(project), dropped, languages=["en", "de", "fr"])
    assert Project(project).languages == ["en", "de", "fr"]
    run(Attempt(project, removed=removable(project)[1]))
    assert (Project(project).languages, len(Project(project).memory)) == (["en", "de"], len(example_rows))
    assert [path.name for path in project.glob("inputs/*/*")] == ["german.tsv"]
