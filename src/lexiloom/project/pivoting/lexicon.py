"""Making the lexicon, and writing it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Hashes
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.entries import Details, Entry, Status, Term
from lexiloom.formats.writers.registry import choose_format, named_format, write_entries, write_pairs
from lexiloom.lang.folding import spelling_key
from lexiloom.pivot.answers import Method, PivotPair, Sources
from lexiloom.pivot.candidates import paper_candidates, single_nouns, wide_candidates
from lexiloom.pivot.combined import CombinedMethod
from lexiloom.pivot.context import ContextMethod
from lexiloom.pivot.phrase import PhraseMethod
from lexiloom.pivot.pivot_corpus import Half, join_halves
from lexiloom.project.pivoting.languages import Languages, choose_languages
from lexiloom.project.pivoting.sources import given_sources, listed_sources, paper_sources
from lexiloom.project.pivoting.verdicts import PivotVerdicts, decided_glosses, decided_pairs
from lexiloom.project.project import Project, as_project
from lexiloom.project.translating import tidy_terms
from lexiloom.terms.translations import Bitext

METHODS = ("combined", "context", "phrase")
CANDIDATES = ("wide", "paper")
LEAST_CONFIDENCE = 0.15
"""What the default method lists in a whole lexicon. A term that was asked for gets its best guesses regardless."""
_LATIN = re.compile("[A-Za-z]")
_SPARE = 6  # answers that stand in for those that decisions remove


class PivotEntry(NamedTuple):
    source: str
    score: float
    """What a whole lexicon is ordered by."""
    pairs: list[PivotPair]
    """Best first. A term that was asked for may have none."""


@dataclass(frozen=True)
class PivotLexicon:
    languages: Languages
    entries: list[PivotEntry]
    inputs: Sequence[StrPath] = ()
    """The files that `write` will not replace."""

    def pairs(self) -> Iterator[PivotPair]:
        return (pair for entry in self.entries for pair in entry.pairs)

    def write(self, path: StrPath, format: str | None = None, inputs: Iterable[StrPath] = ()) -> None:
        """Write `pairs` with a `pivot` column, or any export format with the pivot terms as a note."""
        format, inputs = output_format(path, format), [*self.inputs, *inputs]
        if format == "pairs":
            write_pairs(((*pair[:4], pair.via) for pair in self.pairs()), path, inputs, ["pivot"])
        else:
            entries = (self._for_export(entry) for entry in self.entries if entry.pairs)
            write_entries(entries, path, [self.languages.source, self.languages.target], format, inputs)

    def _for_export(self, entry: PivotEntry) -> Entry:
        source, pivot, _, target = self.languages
        translations = [
            Term(pair.target, pair.count, pair.score, details=Details(note=f"via {pivot}: {pair.via}"))
            for pair in entry.pairs
        ]
        head = Term(entry.source, max(pair.count for pair in entry.pairs))
        return Entry({source: [head], target: translations}, entry.score)


def output_format(path: StrPath, format: str | None) -> str:
    """Go by the extension as `export` does, except that `.tsv` and whatever names no format give `pairs`."""
    return choose_format(path, format) if format or named_format(path) not in (None, "tsv") else "pairs"


def pivot_lexicon(
    first: Project | StrPath,
    second: Project | StrPath,
    terms: Iterable[str] | None = None,
    languages: Sequence[str] | None = None,
    *,
    via: str | None = None,
    top: int = 5,
    method: str = "combined",
    candidates: str = "wide",
    components: bool = False,
) -> PivotLexicon:
    """Translate from a language of `first` into one of `second`, with up to `top` targets for each source.

    `terms` are any phrases of the first corpus. Without them, the result is the whole lexicon, best first.
    `languages` (source, target) and `via` are needed only where the projects leave a choice. `components` adds the
    paper's scores for components to the `context` method. Both projects' decisions apply.
    """
    first, second = as_project(first), as_project(second)
    _check_options(top, method, candidates, components)
    chosen = choose_languages(first, second, languages, via)
    before, after = (
        PivotVerdicts(first, chosen.source, chosen.pivot),
        PivotVerdicts(second, chosen.second_pivot, chosen.target),
    )
    opened = Project(first.path, first.workers, first.manifest)  # anew, so that what it loads can be freed
    left, right = join_halves(
        _bitext(opened, *chosen[:2]), _bitext(second, chosen.target, chosen.second_pivot), first.workers
    )
    if terms is not None:
        sources, worth = given_sources(left, tidy_terms([terms] if isinstance(terms, str) else terms)), None
    else:
        sources, worth = paper_sources(left) if candidates == "paper" else listed_sources(opened, left, before)
    if before:
        sources = sources._replace(glosses=list(map(partial(decided_glosses, before), sources.names, sources.glosses)))
    prepared = _prepare(method, left, sources, components, is_whole=worth is not None)
    del opened, left

    is_decided = bool(before or after)
    found = prepared.translate(right, target_candidates(right, candidates), top + _SPARE * is_decided)
    if worth is not None:
        found = _without_untranslated(found)
    if is_decided:
        found = list(map(partial(decided_pairs, before, after), sources.names, sources.glosses, found))
    found = [_distinct(pairs)[:top] for pairs in found]
    if worth is None:
        entries = [
            PivotEntry(name, pairs[0].score if pairs else 0.0, pairs)
            for name, pairs in zip(sources.names, found, strict=True)
        ]
    elif not (entries := _best_first(sources.names, worth, found, before)):
        raise LexiloomError(
            f"{first.path} and {second.path} have no {chosen.pivot} terms in common: give more text on one subject"
        )
    inputs = [*first.input_files, *second.input_files]
    return PivotLexicon(chosen, entries, inputs)


def _prepare(method: str, first: Half, sources: Sources, components: bool, is_whole: bool) -> Method:
    if method == "context":
        return ContextMethod(first, sources, components)
    if method == "phrase":
        return PhraseMethod(first, sources)
    return CombinedMethod(first, sources, LEAST_CONFIDENCE if is_whole else 0.0)


def target_candidates(half: Half, kind: str) -> Hashes:
    text = half.bitext.source, half.bitext.usable, half.workers
    return np.union1d(paper_candidates(*text), single_nouns(*text)) if kind == "paper" else wide_candidates(*text)


def _check_options(top: int, method: str, candidates: str, components: bool) -> None:
    for option, value, known in ("method", method, METHODS), ("candidates", candidates, CANDIDATES):
        if value not in known:
            raise LexiloomError(f"--{option} cannot be {value!r}: choose one of {', '.join(known)}")
    if top < 1:
        raise LexiloomError(f"--top cannot be {top}: ask for at least 1 translation")
    if components and method == "phrase":
        raise LexiloomError("the phrase method does not score components: use --method context, or the default")


def _bitext(project: Project, language: str, pivot: str) -> Bitext:
    bitext = project.bitext(language, pivot)
    if not bitext.usable.any():
        raise LexiloomError(
            f"{project.path} has no segment in both {language} and {pivot}: add some, or choose other languages"
        )
    return bitext


def _distinct(pairs: list[PivotPair]) -> list[PivotPair]:
    """Two keys can come out as one spelling. The better one stays."""
    if len(pairs) < 2:
        return pairs
    firsts: dict[str, PivotPair] = {}
    for pair in pairs:
        firsts.setdefault(spelling_key(pair.target), pair)
    return list(firsts.values())


def _without_untranslated(found: list[list[PivotPair]]) -> list[list[PivotPair]]:
    """In a language with another script, a word in ASCII was left untranslated. Acronyms and shared names stay."""
    best = [pairs[0][:2] for pairs in found if pairs]
    sides = [side for side in (0, 1) if 2 * sum(bool(_LATIN.search(terms[side])) for terms in best) < len(best)]

    def is_translated(terms: tuple[str, str]) -> bool:
        is_name = terms[0].lower() == terms[1].lower()
        return is_name or not any(terms[side].isascii() and not terms[side].isupper() for side in sides)

    return [[pair for pair in pairs if is_translated(pair[:2])] for pairs in found] if sides else found


def _best_first(
    names: list[str], worth: list[float], found: list[list[PivotPair]], verdicts: PivotVerdicts
) -> list[PivotEntry]:
    """Put the accepted sources first and then the best, each spelling once."""
    ranked = [
        PivotEntry(name, value * pairs[0].score, pairs)
        for name, value, pairs in zip(names, worth, found, strict=True)
        if pairs
    ]
    ranked.sort(key=attrgetter("score"), reverse=True)
    if verdicts:
        ranked.sort(key=lambda entry: verdicts.status(entry.source) is not Status.ACCEPTED)
    firsts: dict[str, PivotEntry] = {}
    for entry in ranked:
        firsts.setdefault(spelling_key(entry.source), entry)
    return list(firsts.values())
