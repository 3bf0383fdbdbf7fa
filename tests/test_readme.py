"""The examples in the README and in the API page run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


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
    for code in blocks("README.md", "python") + blocks("docs/api.md", "python"):
        run(sys.executable, "-c", code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_imports_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert [link for link in re.findall(r"]\((?!http|#)([^)#]+)", text) if not (page.parent / link).exists()] == []
    for statement in re.findall(r"^from lexiloom.* import .*", text, re.MULTILINE):
        exec(statement, {})
