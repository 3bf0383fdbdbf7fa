import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lexiloom
from lexiloom.project.methods import DEPENDENCIES

PRINT = "from lexiloom.project.methods import all_methods; print(*all_methods(), sep=',')"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = tmp_path_factory.mktemp("code") / "lexiloom"
    return shutil.copytree(Path(lexiloom.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))


def names(package):
    return subprocess.check_output([sys.executable, "-c", PRINT], cwd=package.parent, text=True).split(",")


@pytest.mark.parametrize(
    ("file", "outdated"),
    [
        ("cli/app.py", set()),
        ("formats/readers/tmx.py", {"read", "other"}),
        ("terms/ranking.py", {"tags", "words", "audit", "terms", "other"}),
        ("data/taggers/de.npz", set(DEPENDENCIES)),
    ],
)
def test_an_edit_outdates_the_stages_that_depend_on_it(package, file, outdated):
    before = names(package)
    with (package / file).open("ab") as edited:
        edited.write(b"\n")
    assert {kind for kind, old, new in zip(DEPENDENCIES, before, names(package), strict=True) if old != new} == outdated
