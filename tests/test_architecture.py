import ast
import graphlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

import lexiloom
from lexiloom.lang.families import RELATIVES
from lexiloom.lang.registry import known_codes

ROOT = Path(lexiloom.__file__).parent
LAYERS = [
    ["core"],
    ["lang"],
    ["text"],
    ["formats"],
    ["corpus"],
    ["align"],
    ["terms"],
    ["screening", "checker", "curation", "bootstrap", "pivot"],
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


def test_no_modules_import_each_other_even_for_types():
    graph = {}
    for path, name in imports():
        imported = Path(*name.split(".")[1:])
        candidates = imported.with_suffix(".py"), imported.parent.with_suffix(".py"), imported.parent / "__init__.py"
        graph.setdefault(path, set()).add(next(module for module in candidates if (ROOT / module).exists()))
    # A language names its class of boundaries, whose annotations name the language.
    graph[Path("lang/compound_boundaries.py")] -= {Path("lang/language.py"), Path("lang/inflection/__init__.py")}
    graphlib.TopologicalSorter(graph).prepare()  # it raises an error that names a cycle


def test_no_module_imports_anothers_private_names():
    assert not [(path, name) for path, name in imports() if name.rpartition(".")[2].startswith("_")]


CODES = {*known_codes(), *RELATIVES}
ALSO_WORDS = {"id", "it", "is", "be", "hi", "hr", "nb", "th", "tr", "tt", "mt", "ms", "ps"}
"""Codes that are also English words or names in markup. They count only where a language is meant."""
FOREIGN_WORD = re.compile(r"(?<!\w)(?=[a-zA-Z]*[^\W\x00-\x7f])[^\W\d_]{3,16}(?!\w)")
"""Anything longer is an alphabet."""
LETTER_CLASS = re.compile(r"\[.*?\]|\w(-\w+)+")
ABOUT_OTHER_TOOLS = {
    "formats/writers/deepl.py",  # the languages that DeepL takes
    "formats/glossaries/vocabulary.py",  # the words in which other tools write a status
    "formats/glossaries/columns.py",  # and their headings
    "formats/readers/symbols.py",  # the Symbol font
}


def language_knowledge(source):
    """Yield the language codes, foreign words and word lists in the strings of some code, but for its docstrings."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        own = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.Constant) and part not in docstrings]
        texts = [part.value for part in own if isinstance(part.value, str)]
        is_about_languages = isinstance(node, ast.Compare | ast.Call) and "language" in ast.unparse(node)
        if not isinstance(node, ast.JoinedStr):
            yield from (text for text in texts if text in CODES and (text not in ALSO_WORDS or is_about_languages))
        yield from (text for text in texts if FOREIGN_WORD.search(LETTER_CLASS.sub("", text)))
        yield from (text for text in texts if len(text.split()) > 1 and CODES.issuperset(text.split()))
        if isinstance(node, ast.Attribute) and node.attr == "split":
            yield from (text for text in texts if re.fullmatch(r"([a-z']+\s+){5,}[a-z']+", text))


@pytest.mark.parametrize(
    "source",
    ['x = language == "it"', 'x = {"ko": 1}', 'x = "de nl sv"', 'x = "für|über"', '"a an the of to in".split()'],
)
def test_language_knowledge_is_recognised(source):
    assert list(language_knowledge(source))


def test_only_lang_knows_any_language():
    paths = (path for path in ROOT.glob("*/**/*.py") if path.relative_to(ROOT).parts[0] != "lang")
    found = {path.relative_to(ROOT).as_posix(): list(language_knowledge(path.read_text("utf-8"))) for path in paths}
    assert not {name: texts for name, texts in found.items() if texts and name not in ABOUT_OTHER_TOOLS}


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("lexiloom", "numpy"),
        ("lexiloom.cli.app", "numpy"),
        ("lexiloom.project.building", "numba"),
        ("lexiloom.project.derivation", "scipy.sparse"),
        ("lexiloom.project.derivation", "scipy.special"),
    ],
)
def test_what_need_not_compute_starts_without_the_heavy_libraries(module, unwanted):
    subprocess.run([sys.executable, "-c", f"import sys, {module}; assert {unwanted!r} not in sys.modules"], check=True)
