"""Semantic drift: how a lexicon's precision changes as it grows, by a gold list."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from lexiloom.bootstrap.classes import Member
from lexiloom.bootstrap.sheets import keyword, language_in, read_sheet
from lexiloom.core.errors import LexiloomError
from lexiloom.evaluate import charts
from lexiloom.formats.term_lists import read_terms
from lexiloom.lang.codes import base_language
from lexiloom.lang.folding import spelling_key
from lexiloom.text.forms import SHORTEST_PART, Compounding, morphology_of
from lexiloom.text.grammar import Grammar, grammar_of

_POINTS = 100
_FIRST_POINT = 10
_SIZES = (50, 100, 200, 500, 1000, 2000, 5000)


class Gold(NamedTuple):
    """The classes of terms, or of heads, by their `spelling_key`."""

    terms: dict[str, set[str]]
    heads: dict[str, set[str]]

    def classes(self, term: str, language: str) -> set[str]:
        return self.terms.get(spelling_key(term)) or self._classes_of_head(term.casefold(), language)

    def _classes_of_head(self, term: str, language: str) -> set[str]:
        grammar, has_compounds = _rules_of(language)
        first, *rest = re.split(r"\s+|(?<=['’])", term)
        words = [first, *rest[: next((i for i, word in enumerate(rest) if word in grammar.linkers), None)]]
        for word in words[-1:] if grammar.head_is_last or has_compounds else words:
            last = word.rpartition("-")[2]
            ends = (last[start:] for start in range(2, len(last) - SHORTEST_PART + 1) if has_compounds)
            for form in map(spelling_key, (word, last, *ends)):
                if form in self.heads:
                    return self.heads[form]
        return set()


@cache
def _rules_of(language: str) -> tuple[Grammar, bool]:
    return grammar_of(language), isinstance(morphology_of(language, {}), Compounding)


class Curve(NamedTuple):
    lexicon: str
    class_: str
    language: str
    precisions: list[float]
    """Per cent among the first 1, 2, ... learned terms."""


def read_gold(files: Iterable[tuple[str | None, Path]], language: str, encoding: str | None = None) -> dict[str, Gold]:
    """Read gold lists, by language. A file with a class's name lists its terms.

    Any other is a table with `term` or `head`, `class` or `classes`, and `language` unless it is all in `language`.
    """
    gold: dict[str, Gold] = {}
    for name, path in files:
        if name:
            rows = [{"term": term, "class": name} for term in read_terms(path, language, encoding)]
        else:
            rows = [row for _, row in read_sheet(path, ["term|head", "class|classes"], encoding)]
        if not rows:
            raise LexiloomError(f"{path} has no terms: give one in each row, with its class")
        for row in rows:
            known = gold.setdefault(base_language(language_in(row.get("language") or language)), Gold({}, {}))
            names = [row["class"]] if "class" in row else re.split(r"[\s,;|]+", row["classes"])
            table, text = (known.terms, row["term"]) if "term" in row else (known.heads, row["head"])
            table.setdefault(spelling_key(text), set()).update(map(keyword, filter(None, names)))
    return gold


def precision_curves(lexicons: Mapping[str, Iterable[Member]], gold: Mapping[str, Gold]) -> list[Curve]:
    """Judge the classes and languages that the gold has. A term that it lacks counts as wrong."""
    judged = {language: set[str]().union(*g.terms.values(), *g.heads.values()) for language, g in gold.items()}
    hits: dict[tuple[str, str, str], list[bool]] = {}
    for lexicon, members in lexicons.items():
        for member in members:
            language, name = base_language(member.language), keyword(member.class_)
            if member.round and name in judged.get(language, ()):
                is_right = name in gold[language].classes(member.term, language)
                hits.setdefault((lexicon, member.class_, member.language), []).append(is_right)
    if not hits:
        known = "; ".join(f"{', '.join(sorted(names)[:5])} in {language}" for language, names in judged.items())
        raise LexiloomError(f"the lexicon has no class of the gold list ({known}): check the class names and -l")
    return [
        Curve(*key, [100 * right / size for size, right in enumerate(accumulate(found), 1)])
        for key, found in sorted(hits.items(), key=lambda item: item[0][1:])
    ]


def precision_table(curves: Sequence[Curve]) -> tuple[list[str], list[list[object]]]:
    """Return a header and rows, with each curve's precision at some round sizes and at its end."""
    sizes = [size for size in _SIZES if any(size < len(curve.precisions) for curve in curves)]
    header = ["class", "language", "lexicon", *(f"first {size:,}" for size in sizes), "all", "terms"]
    rows: list[list[object]] = [
        [name, language, lexicon, *(found[n - 1] if n <= len(found) else "" for n in sizes), found[-1], len(found)]
        for lexicon, name, language, found in curves
    ]
    return header, rows


def drift_page(curves: Sequence[Curve]) -> str:
    """Return an HTML page with a plot for each class and language."""
    plots: dict[str, dict[str, charts.Points]] = {}
    for lexicon, name, language, found in curves:
        sizes = [*range(_FIRST_POINT, len(found), len(found) // _POINTS + 1), len(found)]
        plots.setdefault(f"{name}, {language}", {})[lexicon] = [(size, found[size - 1]) for size in sizes]
    note = "A line that falls shows drift. Seeds are left out, and a term that the gold list lacks counts as wrong."
    body = [charts.element("p", note, class_="note"), charts.table(*precision_table(curves))]
    for title, series in plots.items():
        body += charts.element("h2", title), charts.line_chart(series, "Terms learned", "Precision (%)")
    return charts.page("Precision against lexicon size", *body)
