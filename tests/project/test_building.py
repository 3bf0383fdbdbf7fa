import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Threads
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.project.building import build
from lexiloom.project.project import Project


def write_table(path, rows, languages=("en", "de")):
    lines = [languages, *([row[language] for language in languages] for row in rows)]
    path.write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")
    return path


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def stages(folder):
    return {path.name: path.stat().st_ino for path in (folder / "derived").iterdir()}


class Watched(Threads):
    """Workers that note what they are given, and can be interrupted when terms come up."""

    def __init__(self, interrupt=None):
        super().__init__()
        self.modules, self.interrupt = set(), interrupt

    def map(self, function, shared, blocks):
        self.modules.add(function.__module__.split(".")[1])
        if self.interrupt and "terms" in self.modules:
            raise self.interrupt
        return super().map(function, shared, blocks)


def test_the_command_prints_the_top_and_leaves_both_exports(cli, example_tmx, tmp_path):
    status, out, err = cli("build", example_tmx, "-l", "EN,German", "-o", tmp_path / "p")
    assert status == 0
    assert out.split()[:3] == ["en", "de", "count"]
    assert "Spiralgehäuse" in out
    assert "404 segments" in err
    assert "lexiloom review" in err
    for name in "termbase.tbx", "termbase.tsv":
        assert "Gleitringdichtung" in (tmp_path / "p" / name).read_text("utf-8")


def test_show_and_translate(cli, built_example, tmp_path):
    status, out, _ = cli("show", built_example.path, "mechanical", "seal")
    assert status == 0
    assert "[Gleitringdichtung" in out
    assert "example.tmx, line" in out
    (tmp_path / "terms.txt").write_bytes("\ufeffimpeller \r\n\r\nwarp core\r\n".encode())
    status, _, err = cli("translate", built_example.path, tmp_path / "terms.txt", "-l", "en,de", "-o", tmp_path / "o")
    header, first, *_ = (line.split("\t") for line in (tmp_path / "o").read_text("utf-8").splitlines())
    assert (status, header, first[:2]) == (0, ["source", "target", "score", "count"], ["impeller", "Laufrad"])
    assert "warp core" in err


def test_one_thread_and_several_give_the_same_bytes(example_rows, tmp_path):
    rows = [
        {k: f"{text} {'xyz' * (n % 9)}{chr(97 + n // 9)}" for k, text in row.items()}
        for n in range(40)
        for row in example_rows
    ]
    table = write_table(tmp_path / "in.tsv", rows)
    for count in 1, 3:
        build(table, tmp_path / str(count), workers=Threads(count))
    assert contents(tmp_path / "1") == contents(tmp_path / "3")

    # Helpers write a part of the table each, and decisions move entries between the parts.
    for count in 1, 3:
        project = Project(tmp_path / str(count))
        first, second, *_, before_last, last = project.extracted().terms
        with Decisions(project.path) as decisions:
            editor = Editor(project.termbase(), decisions)
            editor.accept([last])
            editor.reject([first])
            editor.merge(second, before_last)
            editor.add("warp core", {"de": "Warpkern"})
        build(None, project.path, workers=Threads(count))
    for name in "termbase.tsv", "termbase.tbx":
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "3" / name).read_bytes()
        assert "Warpkern" in (tmp_path / "3" / name).read_text("utf-8")


def test_a_rebuild_reuses_what_did_not_change(example_rows, tmp_path):
    table, folder = write_table(tmp_path / "in.tsv", example_rows), tmp_path / "p"
    build(table, folder)
    before, workers = stages(folder), Watched()
    build(None, folder, workers=workers)
    assert (stages(folder), workers.modules) == (before, set())

    build(None, folder, min_count=4, workers=workers)
    assert workers.modules == {"terms"}
    assert min(Project(folder).extracted().counts) == 4

    write_table(table, [row | {"de": row["de"].replace("Laufrad", "Flügelrad")} for row in example_rows])
    build(None, folder)
    kept = {name.rpartition("-")[0] for name in before.keys() & stages(folder).keys()}
    assert (kept, len(stages(folder))) == ({"text-en", "words-en"}, len(before))
    assert "Flügelrad" in (folder / "termbase.tsv").read_text("utf-8")


def test_an_interrupted_build_goes_on_from_its_last_stage(example_tmx, built_example, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        build(example_tmx, tmp_path / "p", workers=Watched(KeyboardInterrupt()))
    workers = Watched()
    build(example_tmx, tmp_path / "p", workers=workers)
    assert workers.modules == {"terms"}
    assert (tmp_path / "p/termbase.tbx").read_bytes() == (built_example.path / "termbase.tbx").read_bytes()


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_failed_build_leaves_the_previous_project_whole(example_copy, example_rows, failure):
    before, terms = contents(example_copy.path), example_copy.extracted().terms
    with pytest.raises((KeyboardInterrupt, LexiloomError)):
        build(example_rows[:200], example_copy.path, workers=Watched(failure))
    assert before.items() <= contents(example_copy.path).items()
    assert Project(example_copy.path).extracted().terms == terms


def test_an_export_cannot_be_the_input_of_its_own_project(example_copy):
    before = contents(example_copy.path)
    with pytest.raises(LexiloomError, match="one of the inputs"):
        build(example_copy.path / "termbase.tsv", example_copy.path)
    assert before.items() <= contents(example_copy.path).items()


def test_a_terminal_that_lacks_a_letter_is_no_crash(built_example):
    command = [sys.executable, "-m", "lexiloom", "show", built_example.path, "check valve"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=True)
    assert b"R?ckschlagventil" in done.stdout


def test_a_write_that_the_system_refuses_is_one_line(example_copy, example_rows, tmp_path):
    resource = pytest.importorskip("resource")
    table, before = write_table(tmp_path / "in.tsv", example_rows[1:]), contents(example_copy.path)

    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    command = [sys.executable, "-m", "lexiloom", "build", table, "-o", example_copy.path]
    done = subprocess.run(command, preexec_fn=limit_file_size, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith(f"lexiloom: {example_copy.path}: ")
    assert "make room" in done.stderr
    assert before.items() <= contents(example_copy.path).items()


def test_a_second_build_is_refused_while_one_runs(example_rows, example_tmx, tmp_path):
    refusals = []

    def segments():
        command = [sys.executable, "-m", "lexiloom", "build", example_tmx, "-o", tmp_path]
        refusals.append(subprocess.run(command, capture_output=True, text=True))
        yield from example_rows

    assert len(build(segments(), tmp_path).memory) == len(example_rows)
    assert refusals[0].returncode == 2
    assert "being built" in refusals[0].stderr


def test_added_text_joins_and_stays_when_its_file_is_reused_or_gone(example_rows, tmp_path):
    job, folder = tmp_path / "job.tsv", tmp_path / "p"
    build(write_table(job, example_rows[:150]), folder)
    build(write_table(job, example_rows[150:300]), folder, add=True)
    build(job, folder, add=True)
    build(example_rows[300:], folder, add=True)
    assert len(build(None, folder).memory) == len(example_rows)
    job.unlink()
    project = build(None, folder)
    assert project.languages == ["en", "de"]
    assert sorted(segment.texts["en"] for segment in project.memory) == sorted(row["en"] for row in example_rows)
    assert len(build(example_rows[:100], folder, replace=True).memory) == 100


def test_a_rebuild_can_bring_in_another_language_and_the_folder_can_move(example_tmx, tmp_path):
    build(example_tmx, tmp_path / "a", ["en", "de"])
    shutil.move(tmp_path / "a", tmp_path / "b")
    assert build(None, tmp_path / "b", ["fr", "en"]).extracted().find("garniture mécanique") is not None


def test_thinly_covered_languages_are_left_out_unless_named(example_rows, tmp_path):
    rows = [row if n < 10 else {"de": row["de"], "en": row["en"]} for n, row in enumerate(example_rows)]
    assert build(rows[::-1], tmp_path / "a").languages == ["de", "en"]
    assert build(rows, tmp_path / "b", ["en", "de", "fr"]).languages == ["en", "de", "fr"]


def test_an_export_that_was_edited_in_place_is_not_lost(example_copy):
    export = example_copy.path / "termbase.tsv"
    edited = export.read_bytes() + b"my own row\n"
    export.write_bytes(edited)
    build(None, example_copy.path)
    assert [path.read_bytes() for path in example_copy.path.glob("termbase.edited-*.tsv")] == [edited]


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ("en\tde\nThe pump runs.\tDie Pumpe läuft.\n", [], "Give more text"),
        ("en\tde\nThe pump runs.\tThe pump runs.\n", [], "nothing is translated"),
        ("en\tde\n1\t2\n", [], "nothing is translated"),
        ("en\tde\nThe pump runs.\t\n", [], "two"),
        ("en\tde\nThe pump runs.\tDie Pumpe läuft.\n", ["-l", "en,fr"], "en, de"),
        (None, [], "in.tsv"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(cli, tmp_path, table, options, cause):
    if table:
        (tmp_path / "in.tsv").write_text(table, "utf-8")
    status, out, err = cli("build", tmp_path / "in.tsv", "-o", tmp_path / "p", *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not (tmp_path / "p").exists()


def test_a_very_long_segment_is_reported_and_does_no_harm(example_rows, tmp_path, caplog):
    long = {language: " ".join(row[language] for row in example_rows) for language in ("en", "de")}
    termbase = build([long, *example_rows], tmp_path, ["en", "de"]).extracted()
    assert "over 1,024 tokens: 1" in caplog.text
    assert termbase.entry(termbase.find("impeller")).terms["de"][0].text == "Laufrad"


def test_another_version_derives_its_own_data_from_the_stored_text(example_copy):
    terms = example_copy.extracted().terms
    for stage in Path(example_copy.path, "derived").iterdir():
        if stage.name != example_copy.manifest.memory:
            shutil.rmtree(stage)
    assert Project(example_copy.path).extracted().terms == terms


def test_a_project_of_format_1_opens_whole_and_can_be_added_to(cli, example_rows, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), tmp_path)
    project = Project(tmp_path)
    assert [segment.texts for segment in project.memory] == [
        {k: row[k] for k in ("en", "de")} for row in example_rows[:60]
    ]
    assert cli("export", tmp_path, "--format", "deepl", "-o", tmp_path / "out").status == 0
    assert (tmp_path / "out").read_text("utf-8").startswith("pump\tFörderaggregat\n")
    assert len(build(example_rows[60:], tmp_path, add=True).memory) == len(example_rows)
    assert not list(tmp_path.glob("*.edited-*"))
    assert "Förderaggregat" in (tmp_path / "termbase.tsv").read_text("utf-8")


def test_a_newer_format_and_a_plain_folder_are_refused(example_copy, tmp_path):
    manifest = example_copy.path / "lexiloom.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    with pytest.raises(LexiloomError, match="upgrade Lexiloom"):
        Project(example_copy.path)
    with pytest.raises(LexiloomError, match="not a project"):
        Project(tmp_path)


def test_languages_in_one_string_and_empty_cells_of_a_data_frame(example_rows, tmp_path):
    rows = [{"en": "A valve.", "de": float("nan")}, {"en": None, "de": "Ein Ventil."}, *example_rows[:60]]
    project = build(rows, tmp_path, "de, en")
    assert (project.languages, len(project.memory)) == (["de", "en"], 61)
    assert project.extracted("en,de").languages == ["en", "de"]


def test_each_file_can_be_given_its_encoding(cli, tmp_path):
    (first := tmp_path / "a.tsv").write_text("en\tde\ndoor\tTür\n", "cp1252")
    (second := tmp_path / "b.tsv").write_text("en\tru\ndoor\tдверь\n", "cp1251")
    options = "--encoding", f"{first}=cp1252", f"--encoding={second}=cp1251"
    assert cli("convert", first, second, *options, "-o", "-").out == "en\tde\tru\ndoor\tTür\t\ndoor\t\tдверь\n"


def test_piped_output_is_utf8_whatever_the_locale(built_example):
    command = [sys.executable, "-X", "utf8=0", "-m", "lexiloom", "show", built_example.path, "check valve"]
    done = subprocess.run(command, env=os.environ | {"LC_ALL": "POSIX"}, capture_output=True, check=True)
    assert "Rückschlagventil".encode() in done.stdout


def test_the_overview_shows_the_languages_that_fit(example_rows, tmp_path, cli, monkeypatch):
    monkeypatch.setattr("lexiloom.cli.console.out.width", 80)
    rows = [row | {"nl": row["de"], "it": row["fr"]} for row in example_rows]
    table = write_table(tmp_path / "in.tsv", rows, ("en", "de", "fr", "nl", "it"))
    header, *_, last = cli("build", table, "-o", tmp_path / "p").out.splitlines()
    assert (header.split(), last) == (["en", "de", "fr", "count"], "Also in nl, it")
