import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lexiloom

ROOT = Path(lexiloom.__file__).parent
LAYERS = [
    ["core"],
    ["lang"],
    ["text"],
    ["formats"],
    ["corpus"],
    ["align"],
    ["terms"],
    ["checker", "curation", "bootstrap", "pivot"],
    ["evaluate"],
    ["project"],
    ["review"],
    ["cli"],
]
LEVELS = {package: level for level, packages in enumerate(LAYERS) for package in packages}


def imports():
    """Yield each package with every module and name that it imports from Lexiloom, even inside functions."""
    for path in ROOT.glob("*/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                names = [f"{node.module}.{alias.name}" for alias in node.names]
            else:
                names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for name in names:
                if name.startswith("lexiloom.") and name != "lexiloom.__version__":
                    yield path.relative_to(ROOT), name


def test_each_package_imports_only_from_those_before_it():
    assert {path.parent.name for path in ROOT.glob("*/__init__.py")} == set(LEVELS)
    pairs = ((path, path.parts[0], name.split(".")[1]) for path, name in imports())
    assert not [(path, other) for path, own, other in pairs if other != own and LEVELS[other] >= LEVELS[own]]


def test_no_module_imports_anothers_private_names():
    assert not [(path, name) for path, name in imports() if name.rpartition(".")[2].startswith("_")]


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [("lexiloom", "numpy"), ("lexiloom.cli.app", "numpy"), ("lexiloom.project.building", "numba")],
)
def test_what_need_not_compute_starts_without_the_heavy_libraries(module, unwanted):
    subprocess.run([sys.executable, "-c", f"import sys, {module}; assert {unwanted!r} not in sys.modules"], check=True)


@pytest.mark.parametrize("name", lexiloom.__all__)
def test_every_public_name_can_be_imported_and_is_documented(name):
    assert getattr(lexiloom, name).__doc__
