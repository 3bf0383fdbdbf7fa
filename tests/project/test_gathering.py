"""What becomes of a project's text when its inputs are added to, changed, moved or gone."""

import json
import shutil
from pathlib import Path

import pytest

from lexiloom import LexiloomError, Project, build


@pytest.fixture
def work(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def write(work, example_rows):
    """Write the nth fifty segments of the example, as a table or, given a name such as `x.de`, as lines."""

    def write(name, nth, encoding="utf-8"):
        path, rows = Path(name), example_rows[50 * nth : 50 * nth + 50]
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".tsv":
            lines = ["en\tde", *(f"{row['en']}\t{row['de']}" for row in rows)]
        else:
            lines = [row[path.suffix[1:]] for row in rows]
        path.write_text("\n".join(lines) + "\n", encoding)
        return path

    return write


@pytest.fixture
def held(example_rows):
    """Tell which fifties a project has, each as often as it has it."""

    def held(project):
        texts = [segment.texts["en"] for segment in project.memory]
        fifties = {tuple(row["en"] for row in example_rows[50 * nth : 50 * nth + 50]): nth for nth in range(8)}
        return sorted(fifties[tuple(texts[first : first + 50])] for first in range(0, len(texts), 50))

    return held


def test_forgetting_add_never_deletes_the_only_copy(cli, write, held):
    build(write("a.tsv", 0), "p")
    Path("a.tsv").unlink()
    status, _, err = cli("build", write("b.tsv", 1), "-o", "p")
    assert (status, held(Project("p"))) == (2, [0])
    assert all(word in err for word in ("a.tsv", "--add", "--replace"))
    status, _, err = cli("build", "b.tsv", "-o", "p", "--replace")
    assert (status, held(Project("p"))) == (0, [1])
    assert "Replaced the earlier text of" in err
    assert "a.tsv" in err


def test_text_whose_file_is_there_or_renamed_is_replaced_and_named(write, held, caplog):
    build(write("a.tsv", 0), "p")
    assert held(build(Path("a.tsv").rename("renamed.tsv"), "p")) == [0]
    assert "Replaced" not in caplog.text
    assert held(build(write("b.tsv", 1), "p")) == [1]
    assert "renamed.tsv" in caplog.text


def test_an_inbox_that_was_emptied_and_a_name_that_was_reused_are_only_copies_too(write, held):
    build(write("inbox/a.tsv", 0).parent, "p")
    Path("inbox/a.tsv").unlink()
    assert held(build(None, "p")) == [0]
    write("inbox/b.tsv", 1)
    with pytest.raises(LexiloomError, match=r"a\.tsv, which is gone"):
        build("inbox", "p")
    build(write("job.tsv", 2), "q")
    build(write("job.tsv", 3), "q", add=True)
    with pytest.raises(LexiloomError, match="before it changed"):
        build("job.tsv", "q")


def test_a_program_can_run_again_but_a_file_does_not_oust_its_segments(write, held, example_rows):
    build(example_rows[:50], "p")
    assert held(build(example_rows[50:100], "p")) == [1]
    with pytest.raises(LexiloomError, match="segments that a program gave"):
        build(write("a.tsv", 0), "p")


def test_with_one_input_gone_the_others_are_followed(write, held, caplog):
    build([write("a.tsv", 0), write("b.tsv", 1), write("c.en", 2), write("c.de", 2)], "p")
    Path("a.tsv").unlink()
    Path("c.de").unlink()
    write("b.tsv", 3)
    assert held(build(None, "p")) == [0, 2, 3]
    assert "a.tsv" in caplog.text
    write("a.tsv", 4)
    assert held(build(None, "p")) == [2, 3, 4]
    assert held(build(None, "p", replace=True)) == [3, 4]


def test_a_rebuild_takes_a_folder_as_it_is_and_says_what_went(write, held, caplog):
    write("in/a.tsv", 0)
    build(write("in/b.tsv", 1).parent, "p")
    Path("in/a.tsv").unlink()
    write("in/c.tsv", 2)
    assert held(build(None, "p")) == [1, 2]
    assert "Dropped the text of" in caplog.text


def test_the_same_bytes_are_held_once_however_they_are_added(write, held):
    build(write("in/a.tsv", 0).parent, "p")
    write("in/b.tsv", 1)
    assert held(build("in", "p", add=True)) == [0, 1]
    assert held(build(write("in/c.tsv", 2), "p", add=True)) == [0, 1, 2]
    assert held(build(shutil.copy("in/a.tsv", "copy.tsv"), "p", add=True)) == [0, 1, 2]
    assert held(build(None, "p")) == [0, 1, 2]
    write("in/b.tsv", 3)
    assert held(build("in", "p", add=True)) == [0, 1, 2, 3]
    assert held(build(None, "p")) == [0, 1, 2, 3]


def test_adding_a_folder_again_remembers_how_its_files_were_read(write, held):
    build(write("in/a.tsv", 0, "cp1252").parent, "p", encoding="in/a.tsv=cp1252")
    write("in/b.tsv", 1)
    assert held(build("in", "p", add=True)) == [0, 1]
    shutil.copytree(".", "../copy")
    assert held(build(None, "../copy/p")) == [0, 1]


@pytest.mark.parametrize("project", ["p", "projects/p"])
@pytest.mark.parametrize("transfer", [shutil.copytree, shutil.move])
def test_a_copied_working_folder_reads_its_own_inputs(work, write, held, monkeypatch, project, transfer):
    build([write("in/a.tsv", 0), write("in/b.tsv", 1), write("../common.tsv", 2)], project)
    monkeypatch.chdir(work.parent)
    transfer(work, "copy")
    write("copy/in/a.tsv", 3)
    Path("copy/in/b.tsv").unlink()
    if work.exists():
        write(work / "in/b.tsv", 4)
    assert held(build(None, Path("copy", project))) == [1, 2, 3]
    assert held(build(None, Path("copy", project))) == [1, 2, 3]


def test_a_project_moved_alone_is_not_misled_by_a_namesake(write, held):
    build(write("a.tsv", 0), "p")
    write("other/a.tsv", 1)
    assert held(build(None, shutil.move("p", "other/p"))) == [0]


def test_a_manifest_of_format_1_follows_its_remaining_inputs(write, held):
    build([write("a.tsv", 0), write("b.tsv", 1)], "p")
    manifest = json.loads(Path("p/lexiloom.json").read_text()) | {"format": 1}
    for part in manifest["parts"]:
        del part["home"]
        part["hashes"] = {path: sha256 for source in part.pop("sources") for path, sha256 in source.items()}
    Path("p/lexiloom.json").write_text(json.dumps(manifest))
    Path("a.tsv").unlink()
    write("b.tsv", 2)
    assert held(build(None, "p")) == [0, 2]


def test_whichever_derived_file_is_cut_short_it_is_made_again(cli, write):
    project = build(write("a.tsv", 0), "p")
    expected = cli("show", "p", "pump").out
    for stage in Path("p/derived").iterdir():
        for path in max(stage.glob("*.*"), key=lambda path: path.stat().st_size), stage / "stage.json":
            path.write_bytes(path.read_bytes()[:-9])
            if stage.name == project.manifest.memory:
                status, _, err = cli("show", "p", "pump")
                assert (status, "lexiloom build -o p" in err) == (2, True)
            else:
                assert cli("show", "p", "pump").out == expected
            assert cli("build", "-o", "p").status == 0
            assert cli("show", "p", "pump").out == expected


def test_a_rebuild_mends_bytes_that_changed_in_place(write):
    terms = build(write("a.tsv", 0), "p").extracted().terms
    for path in Path("p/derived").glob("*/*.npy"):
        path.write_bytes(bytes(path.stat().st_size))
    assert build(None, "p").extracted().terms == terms


def test_a_damaged_only_copy_is_named(write):
    build(write("a.tsv", 0), "p")
    Path("a.tsv").unlink()
    next(Path("p/derived").glob("read-*/lines.npy")).write_bytes(b"")
    with pytest.raises(LexiloomError, match=r"a\.tsv cannot be read again"):
        build(None, "p")
