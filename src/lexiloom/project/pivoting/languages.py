"""Which languages of two projects are the source, the pivot and the target."""

from collections.abc import Sequence
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.lang.codes import split_languages, without_region
from lexiloom.project.project import Project


class Languages(NamedTuple):
    source: str
    pivot: str
    second_pivot: str
    """The second project's code for the pivot, which may be another regional variant."""
    target: str


def choose_languages(
    first: Project, second: Project, languages: Sequence[str] | None = None, via: str | None = None
) -> Languages:
    """Work out what the user has left open, or else say which option settles it."""
    languages = split_languages(languages)
    if languages and len(languages) != 2:
        raise LexiloomError(f"-l takes two languages: the source, of {first.path}, and the target, of {second.path}")
    source, target = (_own(first, languages[0]), _own(second, languages[1])) if languages else (None, None)
    if via:
        pivots = _own(first, via), _own(second, via)
        if pivots[0] == source or pivots[1] == target:
            raise LexiloomError(f"{via} cannot be both the pivot and in -l: name the two other languages with -l")
    else:
        pivots = _shared(first, second, source, target)
    sources, targets = _others(first, pivots[0], second), _others(second, pivots[1], first)
    if source is None or target is None:
        options = [(one, other) for one in sources for other in targets if one != other]
        if not options:
            raise _same_languages(first, second)
        if len(options) > 1:
            raise LexiloomError(
                f"choose a source from {first.path} ({', '.join(sources)}) and a target from {second.path} "
                f"({', '.join(targets)}), as in -l {','.join(options[0])}"
            )
        [(source, target)] = options
    if source == target:
        raise LexiloomError(f"{source} is both the source and the target: name two different languages with -l")
    return Languages(source, *pivots, target)


def _own(project: Project, language: str) -> str:
    try:
        return project.choose([language])[0]
    except LexiloomError as error:
        raise LexiloomError(f"{project.path}: {error}") from None


def _shared(first: Project, second: Project, source: str | None, target: str | None) -> tuple[str, str]:
    pairs = [(one, other) for one in first.languages if one != source for other in second.languages if other != target]
    shared = [pair for pair in pairs if pair[0] == pair[1]]
    shared = shared or [pair for pair in pairs if without_region(pair[0]) == without_region(pair[1])]
    if not shared:
        besides = " besides the source and the target" if source else ""
        raise LexiloomError(
            f"{first.path} ({', '.join(first.languages)}) and {second.path} ({', '.join(second.languages)}) share no "
            f"language{besides}: build each from text that is also in one common language, and name that in -l"
        )
    if len(shared) == len(first.languages) == len(second.languages) == 2:
        raise _same_languages(first, second)
    if len(shared) > 1:
        names = list(dict.fromkeys(one for one, _ in shared))
        raise LexiloomError(
            f"{first.path} and {second.path} share {' and '.join(names)}: choose the pivot, as in --via {names[0]}"
        )
    return shared[0]


def _others(project: Project, pivot: str, other: Project) -> list[str]:
    """Return a project's languages besides the pivot: those that the other project lacks, if there are any."""
    rest = [language for language in project.languages if language != pivot]
    return [language for language in rest if language not in other.languages] or rest


def _same_languages(first: Project, second: Project) -> LexiloomError:
    return LexiloomError(
        f"{first.path} and {second.path} both have just {' and '.join(first.languages)}, so there is nothing to "
        "bridge: give a project with a third language, or join their texts with `lexiloom build --add`"
    )
