"""The manual's examples run, and its links, commands, options and names exist."""

import importlib
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command

import lexiloom
from lexiloom.cli.app import app

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = [*MANUAL, ROOT / "CHANGELOG.md"]
PROGRAM = get_command(app)
OTHER_PROGRAMS_OPTIONS = {"--null-prior"}


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def options_of(command):
    own = {name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)}
    return own.union(["--help"], *map(options_of, getattr(command, "commands", {}).values()))


def test_the_examples_run_and_print_what_is_shown(tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    lines = "".join(blocks("README.md", "console")).splitlines()
    printed = " ".join(run("sh", "-ec", "\n".join(line[2:] for line in lines if line.startswith("$ "))).split())
    shown = [" ".join(line.split()) for line in lines if not line.startswith(("$ ", "..."))]
    assert shown
    assert [line for line in shown if line not in printed] == []
    assert 'missing: "wear ring" should be "Spaltring"' in printed
    run(sys.executable, "-c", "\n".join(blocks("README.md", "python") + blocks("docs/api.md", "python")))


@each(PAGES)
def test_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in MANUAL[1:] if f"(docs/{page.name})" not in readme] == []


@each(PAGES)
def test_commands_have_the_options_that_are_shown(page):
    text = page.read_text("utf-8")
    lines = re.findall(r"(?:^|^\$ |^    |`)lexiloom ([a-z][^`\n]*)", text, re.MULTILINE)
    lines += [span for span in re.findall(r"`([a-z-]+ [^`\n]*)`", text) if span.split()[0] in PROGRAM.commands]
    for line in lines:
        command, words = PROGRAM, shlex.split(line, comments=True)
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        assert {word for word in words if re.match(r"--?[a-z]", word)} <= options_of(command), line
    assert set(re.findall(r"`(--[a-z][\w-]*)", text)) <= options_of(PROGRAM) | OTHER_PROGRAMS_OPTIONS


def test_every_command_is_in_the_manual():
    text = "".join(page.read_text("utf-8") for page in MANUAL)
    assert [name for name in PROGRAM.commands if f"lexiloom {name}" not in text] == []


@each(MANUAL)
def test_examples_import_from_lexiloom_alone(page):
    code = "".join(blocks(page, "python"))
    assert re.findall(r"(?:from|import) lexiloom\.\S+", code) == []
    imported = re.findall(r"\w+", " ".join(re.findall(r"from lexiloom import (.*)", code)))
    assert {*imported, *re.findall(r"\blexiloom\.(\w+)", code)} <= set(lexiloom.__all__)


def test_the_api_page_names_functions_that_exist():
    named = re.findall(r"`(\w+)\(", "".join(re.findall(r"^\|.*", (ROOT / "docs/api.md").read_text("utf-8"), re.M)))
    assert named
    assert set(named) <= set(lexiloom.__all__)


def test_the_methods_page_names_packages_that_exist():
    packages = re.findall(r"\(`([a-z_.]+)`\)", (ROOT / "docs/methods.md").read_text("utf-8"))
    assert packages
    assert [name for name in packages if not importlib.import_module(f"lexiloom.{name}").__doc__] == []


def test_the_figures_name_benchmarks_that_exist():
    scripts = re.findall(r"`(\w+\.py)\b", (ROOT / "docs/figures.md").read_text("utf-8"))
    assert scripts
    assert [name for name in scripts if not (ROOT / "benchmarks" / name).exists()] == []


@each(MANUAL)
def test_installs_use_the_folder_and_extras_that_exist(page):
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    for target, wanted in re.findall(r'pip install "?([\w.-]+)(?:\[(.*?)])?', page.read_text("utf-8")):
        assert target == "."
        assert set(filter(None, wanted.split(","))) <= set(extras)
