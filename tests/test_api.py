import inspect
import os
import typing
from functools import cached_property

import pytest

import lexiloom

PUBLIC = {name: getattr(lexiloom, name) for name in lexiloom.__all__}
DOCUMENTED_MEMBERS = {
    "Browser": ["current"],
    "Check": ["__iter__", "usages"],
    "Edition": ["select", "rows"],
    "Editor": ["accept", "entry", "entries", "senses", "summary", "summaries"],
    "Decisions": ["history", "log", "undo"],
    "EntryView": [],
    "Model": [],
    "Project": ["termbase", "report"],
    "Summary": ["status"],
    "Threads": [],
}
"""The other members of these classes serve the rest of the package."""


def classes_in(annotation):
    if inspect.isclass(origin := typing.get_origin(annotation) or annotation):
        yield origin
    for part in typing.get_args(annotation):
        yield from classes_in(part)


def hints(value):
    """A module may import a public type for type checkers alone."""
    return typing.get_type_hints(value, localns=PUBLIC)


def results(name):
    """Yield the annotations of what a function returns, or of what a class's fields and methods give."""
    if not inspect.isclass(value := PUBLIC[name]):
        yield hints(value)["return"]
        return
    fields = hints(value)
    for member in DOCUMENTED_MEMBERS.get(name, {*fields, *dir(value)}):
        if member == "__iter__" or not member.startswith("_"):
            found = inspect.getattr_static(value, member, None)
            found = found.func if isinstance(found, cached_property) else getattr(found, "fget", found)
            if member in fields:
                yield fields[member]
            elif inspect.isfunction(found) and found.__module__.startswith("lexiloom"):
                yield hints(found)["return"]


@pytest.mark.parametrize("name", PUBLIC)
def test_every_type_that_is_returned_is_exported(name):
    returned = {kind for result in results(name) for kind in classes_in(result)}
    assert not {kind for kind in returned if kind.__module__.startswith("lexiloom") and kind not in PUBLIC.values()}


@pytest.mark.parametrize("name", [name for name, value in PUBLIC.items() if inspect.isfunction(value)])
def test_a_function_that_takes_a_project_takes_its_path_too(name):
    for annotation in hints(PUBLIC[name]).values():
        kinds = set(classes_in(annotation))
        assert lexiloom.Project not in kinds or annotation is hints(PUBLIC[name])["return"] or os.PathLike in kinds


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_is_documented(name):
    assert PUBLIC[name].__doc__


def test_a_project_and_its_path_stand_for_each_other(example_copy, tmp_path):
    with lexiloom.Decisions(example_copy) as decisions:
        assert decisions.path.parent == example_copy.path
    assert lexiloom.translate(str(example_copy.path), "impeller", "en,de")["impeller"][0].target == "Laufrad"
    (gold := tmp_path / "gold.tsv").write_text("source\ttargets\nimpeller\tLaufrad\n")
    lexiloom.export(example_copy.path, pairs := tmp_path / "pairs.tsv", "pairs")
    [evaluation] = lexiloom.evaluate_translations(gold, [pairs], project=example_copy.path).values()
    assert evaluation.accuracy.answered == 100


def test_the_termbase_that_users_iterate_follows_the_decisions(example_copy):
    termbase = example_copy.termbase()
    with lexiloom.Decisions(example_copy.path) as decisions:
        editor = lexiloom.Editor(termbase, decisions)
        editor.reject("impeller")
        editor.add("flux capacitor", {"de": "Fluxkompensator"})
        editor.choose("mechanical seal", "de", "GLRD")
    entries = {entry.head.text: entry for entry in termbase.entries()}
    assert "impeller" not in entries
    assert entries["mechanical seal"].terms["de"][0].text == "GLRD"
    assert all(list(entry.terms) == termbase.languages for entry in termbase)
    assert {entry.head.text for entry in termbase.entries(accepted=True)} == {"flux capacitor", "mechanical seal"}
    assert "impeller" in (entry.head.text for entry in termbase.entries(rejected=True))
