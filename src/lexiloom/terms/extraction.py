"""From aligned text to a termbase, and to the translations of any list of terms."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import numpy as np

from lexiloom.core.arrays import Array, Bools, save_array
from lexiloom.core.workers import Workers
from lexiloom.corpus.strings import Strings
from lexiloom.lang.folding import spelling_key
from lexiloom.terms.naming import name_terms
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.ranking import Profile, profile_candidates, score, translation_signs
from lexiloom.terms.spans import KeyIndex, Side, count_candidates, count_fitting, locate
from lexiloom.terms.tables import Groups
from lexiloom.terms.termbase import Translations
from lexiloom.terms.translations import Bitext, Query, Selection, choose_translations, translate_terms

VARIANTS = Selection(most=6, least_count=2, least_share=0.03)
LONGEST_QUERY = 24
"""Tokens. A longer phrase is looked up in vain."""
_NOUN_SHARE = 0.1  # a word that is tagged as a noun less often than this is taken to be none


def extract_termbase(bitexts: Sequence[Bitext], min_count: int, workers: Workers, folder: Path) -> int:
    """Write the files that `Termbase.load` reads, and return the number of entries. The bitexts share a source."""
    source, usable = bitexts[0].source, np.logical_or.reduce([bitext.usable for bitext in bitexts])
    keys, fitting, _ = count_candidates(source, usable, workers)
    keys, fitting = keys[fitting >= min_count], fitting[fitting >= min_count]
    query = Query(keys, np.ones(len(keys), np.bool_), np.zeros(len(keys), np.bool_), LONGEST_TERM)
    subfolders = [folder / bitext.target.language for bitext in bitexts]
    with TemporaryDirectory(dir=folder) as scratch:
        spans = locate(source, KeyIndex.of(keys), usable, workers, Path(scratch))
        are_nouns = fitting >= _NOUN_SHARE * spans.sizes
        with workers.here.meanwhile(partial(_describe, source, spans, fitting)) as described:
            del spans  # so that its files are unmapped when the job ends
            choices = [
                choose_translations(bitext, query, VARIANTS, workers, Path(mkdtemp(dir=scratch))) for bitext in bitexts
            ]
            profile, names, are_plural = described.result()
        translations = []
        for bitext, subfolder in zip(bitexts, subfolders, strict=True):
            subfolder.mkdir()
            # Taken out of the list, so that its files are unmapped before they are removed.
            translations.append(choices.pop(0).named(bitext, are_plural, workers, subfolder))
            translations[-1].save(subfolder)

    coverage = [bitext.usable.sum() / usable.sum() for bitext in bitexts]
    scores = score(profile.signs | translation_signs(translations, profile.counts, coverage))
    is_translated = sum(np.diff(language.offsets) for language in translations) > 0
    rows = np.flatnonzero(is_translated & are_nouns)
    # Two keys can come out as one spelling, and decisions go by spelling, so only the better entry is kept.
    best: dict[str, int] = {}
    for row in rows[np.argsort(-scores[rows], kind="stable")].tolist():
        best.setdefault(spelling_key(names[row]), row)
    rows = np.array(list(best.values()), np.int64)
    Strings.of([names[row] for row in rows.tolist()], folder / "terms")
    save_array(folder / "keys.npy", keys[rows])
    save_array(folder / "scores.npy", scores[rows].astype(np.float32))
    save_array(folder / "counts.npy", profile.counts[rows])
    save_array(folder / "rows.npy", rows)
    return len(rows)


def _describe(source: Side, spans: Groups, fitting: Array) -> tuple[Profile, list[str], Bools]:
    return profile_candidates(source, spans, fitting), *name_terms(source, spans)


def query_of(side: Side, terms: Sequence[str], usable: Bools, workers: Workers) -> tuple[Query, list[int]]:
    """Make a query of any phrases, in any inflection. Also return the place of each phrase in it."""
    all_keys, plurals = side.read(terms)
    _, distinct, places = np.unique(all_keys + plurals, return_index=True, return_inverse=True)
    keys, are_plural = all_keys[distinct], plurals[distinct]
    longest = min(max([LONGEST_TERM, *(2 * term.count(" ") + 3 for term in terms)]), LONGEST_QUERY)
    counts, fitting = count_fitting(side, KeyIndex.of(keys, longest), usable, workers)
    return Query(keys, (fitting > 0) & (fitting >= _NOUN_SHARE * counts), are_plural, longest), places.tolist()


def look_up(bitext: Bitext, terms: Sequence[str], most: int, workers: Workers) -> tuple[Translations, list[int]]:
    """Translate any phrases, whether or not they are candidates. Also return each one's place in the result."""
    query, places = query_of(bitext.source, terms, bitext.usable, workers)
    return translate_terms(bitext, query, Selection(most), workers), places
