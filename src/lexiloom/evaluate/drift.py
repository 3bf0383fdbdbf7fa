"""Semantic drift: how a lexicon's precision changes as it grows, by a gold list."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.bootstrap.classes import Member
from lexiloom.bootstrap.sheets import keyword, language_in, read_sheet
from lexiloom.core.errors import LexiloomError
from lexiloom.evaluate import charts
from lexiloom.formats.term_lists import read_terms
from lexiloom.lang.codes import base_language
from lexiloom.lang.compounds import head_starts
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.frequencies import general_frequencies
from lexiloom.lang.language import Language
from lexiloom.lang.registry import language_of
from lexiloom.lang.roles import Role
from lexiloom.terms.lexicon import find_heads

_POINTS = 100
_FIRST_POINT = 10
_SIZES = (50, 100, 200, 500, 1000, 2000, 5000)
_WORD_BREAK = re.compile(r"\s+|(?<=['’])")
_FAMILIAR = 0.4
"""A list is in a language if it has at least this many known words for each one that the lexicon has."""


class Gold(NamedTuple):
    """The classes of terms, or of heads, by their `spelling_key`."""

    terms: dict[str, set[str]]
    heads: dict[str, set[str]]

    def classes(self, term: str, language: str) -> set[str]:
        return self.terms.get(spelling_key(term)) or self._classes_of_head(term, language_of(language))

    def _classes_of_head(self, term: str, language: Language) -> set[str]:
        words = _WORD_BREAK.split(term)
        classes = [self._classes_of_word(word, language) for word in words]
        # There are no tags. Where the head comes first, a word that the list lacks may be an adjective before it.
        roles = np.array([Role.NOUN if own or language.head_is_last else Role.OTHER for own in classes], np.uint8)
        roles[1:][[language.lower(word) in language.linkers for word in words[1:]]] = Role.LINKER
        [head] = find_heads(roles, np.array([0, len(words)]), language).tolist()
        return classes[head] if head >= 0 else set()

    def _classes_of_word(self, word: str, language: Language) -> set[str]:
        last = spelling_key(word.rpartition("-")[2])
        starts = head_starts(last, self.heads.__contains__, shortest_modifier=2) if language.has_compounds else ()
        forms = spelling_key(word), last, *(last[start:] for start in starts)
        return next((self.heads[form] for form in forms if form in self.heads), set())


class Curve(NamedTuple):
    lexicon: str
    class_: str
    language: str
    precisions: list[float]
    """Per cent among the first 1, 2, ... learned terms."""


def read_gold(
    files: Iterable[tuple[str | None, Path]],
    members: Sequence[Member],
    language: str | None = None,
    encoding: str | None = None,
) -> dict[str, Gold]:
    """Read gold lists, by language. A file with a class's name lists its terms.

    Any other is a table with `term` or `head`, `class` or `classes`, and perhaps `language`. Terms that name none are
    in `language`, or else in that of the `members` whose words they have.
    """
    gold: dict[str, Gold] = {}
    for name, path in files:
        if name:
            rows = [
                {"term": term, "class": name} for term in read_terms(path, language or members[0].language, encoding)
            ]
        else:
            rows = [row for _, row in read_sheet(path, ["term|head", "class|classes"], encoding)]
        if not rows:
            raise LexiloomError(f"{path} has no terms: give one in each row, with its class")
        unnamed = [row.get("term") or row.get("head", "") for row in rows if not row.get("language")]
        own = language or (_language_of_list(path, unnamed, members) if unnamed else "")
        for row in rows:
            known = gold.setdefault(base_language(language_in(row.get("language") or own)), Gold({}, {}))
            names = [row["class"]] if "class" in row else re.split(r"[\s,;|]+", row["classes"])
            table, text = (known.terms, row["term"]) if "term" in row else (known.heads, row["head"])
            table.setdefault(spelling_key(text), set()).update(map(keyword, filter(None, names)))
    return gold


def _language_of_list(path: Path, terms: Sequence[str], members: Sequence[Member]) -> str:
    lexicons: dict[str, list[str]] = {}
    for member in members:
        lexicons.setdefault(member.language, []).append(member.term)
    shares = {language: _familiarity(language, terms, own) for language, own in lexicons.items()}
    best = max(shares, key=shares.__getitem__)
    if shares[best] < _FAMILIAR:
        raise LexiloomError(
            f"{path} does not seem to be in {' or '.join(lexicons)}, as the lexicon is: "
            "give a list in its language, or name the list's language with -l"
        )
    if len(lexicons) > 1:
        logging.getLogger("lexiloom").warning(
            "%s is taken to be in %s. If it is not, name its language with -l", path, best
        )
    return best


def _familiarity(language: str, terms: Sequence[str], lexicon: Sequence[str]) -> float:
    """Return the share of a list's words that are everyday ones or the lexicon's, over its share of everyday ones."""
    words, own = (
        re.findall(r"\w+", language_of(language).lower(" ".join(texts))) or [""] for texts in (terms, lexicon)
    )
    are_known = (general_frequencies(language, words) > 0) | np.array(list(map(set(own).__contains__, words)))
    return float(are_known.mean() / max((general_frequencies(language, own) > 0).mean(), _FAMILIAR))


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
