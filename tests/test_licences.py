"""Users are paid for their work, so all that is bundled must allow commercial use."""

import re
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

import lexiloom

ROOT = Path(lexiloom.__file__).parent
LICENCE = "LICENSE.md"
OWN_CODE = {".py", ".pyi", ".pyc", ".nbi", ".nbc", ".typed", ".js", ".css", ".html", ".svg"}
DATA = sorted(
    path
    for path in ROOT.rglob("*")
    if path.is_file()
    and (path.suffix not in OWN_CODE or ROOT / "data" in path.parents)
    and not (path.name == LICENCE or path.name.startswith(".") or "__pycache__" in path.parts)
)
FOLDERS = sorted({path.parent for path in DATA})
NON_COMMERCIAL = re.compile(r"\bNC\b|by-nc|[Nn]on-?[Cc]ommercial|research (purposes|use)|XL-WA|ACTER|Hansards")


def name_of(folder):
    return folder.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("folder", FOLDERS, ids=name_of)
def test_every_bundled_file_is_named_in_the_licence_beside_it(folder):
    named = re.findall("`([^`]+)`", (folder / LICENCE).read_text("utf-8"))
    files = [path.name for path in DATA if path.parent == folder]
    assert [name for name in files if not any(fnmatchcase(name, pattern) for pattern in named)] == []


@pytest.mark.parametrize("folder", FOLDERS, ids=name_of)
def test_every_licence_allows_commercial_use(folder):
    text = (folder / LICENCE).read_text("utf-8")
    assert re.search(r"CC BY|CC0|MIT|Apache|WordNet", text)
    assert NON_COMMERCIAL.findall(text) == []


def test_the_package_declares_the_licence_of_its_weights():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    assert ROOT / "data" / "link_classifier" / "weights.npz" in DATA
    assert {"MIT", "CC-BY-SA-4.0"} <= set(project["license"].split(" AND "))
