"""A lexicon between the languages of two projects, through a language that they share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Hashes
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.entries import Details, Entry, Status, Term
from lexiloom.formats.writers.registry import FORMATS, choose_format, write_entries, write_pairs
from lexiloom.pivot.answers import PivotPair, Sources
from lexiloom.pivot.candidates import paper_candidates, single_nouns, wide_candidates
from lexiloom.pivot.combined import combined_method
from lexiloom.pivot.paper import context_method, phrase_method
from lexiloom.pivot.vectors import Half, join_halves
from lexiloom.project.curation.decisions import FILE_NAME
from lexiloom.project.pivoting_decisions import Verdicts, decided_glosses, decided_pairs
from lexiloom.project.pivoting_languages import Languages, choose_languages
from lexiloom.project.project import Project
from lexiloom.project.translating import tidy_terms
from lexiloom.terms.extraction import query_of
from lexiloom.terms.naming import SAMPLE
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.translations import Bitext, Query, Selection, translate_terms
from lexiloom.text.forms import spelling_key

METHODS = ("combined", "context", "phrase")
CANDIDATES = ("wide", "paper")
LEAST_CONFIDENCE = 0.15
"""What the default method lists in a whole lexicon. A term that was asked for gets its best guesses regardless."""
_GLOSSES = Selection(most=8)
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
    inputs: Sequence[Path] = ()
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
    name = Path(path).name.lower().removesuffix(".gz")
    named = any(name.endswith(known.extensions) for other, known in FORMATS.items() if other != "tsv")
    return choose_format(path, format) if format or named else "pairs"


def pivot_lexicon(
    first: Project,
    second: Project,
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
    _check_options(top, method, candidates, components)
    chosen = choose_languages(first, second, languages, via)
    left, right = join_halves(
        _bitext(first, *chosen[:2]), _bitext(second, chosen.target, chosen.second_pivot), first.workers
    )
    before, after = Verdicts(first, chosen.source, chosen.pivot), Verdicts(second, chosen.second_pivot, chosen.target)
    if terms is not None:
        sources, worth = given_sources(left, tidy_terms([terms] if isinstance(terms, str) else terms)), None
    elif candidates == "paper":
        sources, worth = _paper_sources(left)
    else:
        sources, worth = _listed_sources(first, left, before)
    sources = sources._replace(
        glosses=[decided_glosses(before, *s) for s in zip(sources.names, sources.glosses, strict=True)]
    )

    targets, most = target_candidates(right, candidates), top + _SPARE * bool(before or after)
    if method == "context":
        found = context_method(left, right, sources, targets, most, components)
    elif method == "phrase":
        found = phrase_method(left, right, sources, targets, most)
    else:
        found = combined_method(left, right, sources, targets, most, 0.0 if worth is None else LEAST_CONFIDENCE)
    if worth is not None:
        found = _without_untranslated(found)

    entries = []
    for i, (name, glosses, pairs) in enumerate(zip(sources.names, sources.glosses, found, strict=True)):
        pairs = _distinct(decided_pairs(before, after, name, glosses, pairs))[:top]
        entries.append(
            PivotEntry(name, (1.0 if worth is None else worth[i]) * (pairs[0].score if pairs else 0.0), pairs)
        )
    if worth is not None:
        entries = _best_first([entry for entry in entries if entry.pairs], before)
        if not entries:
            raise LexiloomError(
                f"{first.path} and {second.path} have no {chosen.pivot} terms in common: give more text on one subject"
            )
    inputs = [file for project in (first, second) for file in (*project.input_files, project.path / FILE_NAME)]
    return PivotLexicon(chosen, entries, inputs)


def given_sources(half: Half, terms: list[str]) -> Sources:
    query, places = query_of(half.bitext.source, terms, half.bitext.usable, half.workers)
    return _glossed(half, terms, query, places)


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


def _glossed(half: Half, names: list[str], query: Query, places: list[int]) -> Sources:
    found = translate_terms(half.bitext, query, _GLOSSES, half.workers)
    return Sources(names, query.keys[places], query.longest, [found.terms(place) for place in places])


def _paper_sources(half: Half) -> tuple[Sources, list[float]]:
    """Return the paper's multi-word units, each worth more the more frequent it is."""
    units = half.units(paper_candidates(half.bitext.source, half.bitext.usable, half.workers), SAMPLE)
    every, are_nouns = np.arange(len(units.keys)), np.ones(len(units.keys), np.bool_)
    sources = _glossed(half, units.names(every), Query(units.keys, are_nouns, ~are_nouns, LONGEST_TERM), every.tolist())
    return sources, (np.log1p(units.counts) / np.log1p(units.counts.max(initial=1))).tolist()


def _listed_sources(project: Project, half: Half, verdicts: Verdicts) -> tuple[Sources, list[float]]:
    """Return the terms of the termbase with their scores, and then the accepted terms that it lacks."""
    source, pivot = verdicts.languages
    termbase = project.termbase([source, pivot])
    glosses = [termbase.translations[pivot].terms(row) for row in termbase.rows.tolist()]
    listed = Sources([verdicts.spelling(term) for term in termbase.terms], termbase.keys, LONGEST_TERM, glosses)
    worth = termbase.scores.tolist()
    if added := [term for term in verdicts.accepted_terms() if termbase.find(term) is None]:
        more = given_sources(half, added)
        keys = np.concatenate([listed.keys, more.keys])
        listed = Sources(listed.names + added, keys, more.longest, [*glosses, *more.glosses])
    return listed, worth + [0.0] * len(added)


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

    return [[pair for pair in pairs if is_translated(pair[:2])] for pairs in found]


def _best_first(entries: list[PivotEntry], verdicts: Verdicts) -> list[PivotEntry]:
    """Put the accepted sources first and then the best, each spelling once."""
    ranked = sorted(entries, key=lambda e: (verdicts.status(e.source) is not Status.ACCEPTED, -e.score))
    firsts: dict[str, PivotEntry] = {}
    for entry in ranked:
        firsts.setdefault(spelling_key(entry.source), entry)
    return list(firsts.values())
