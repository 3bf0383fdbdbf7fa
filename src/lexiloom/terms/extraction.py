"""From text to a termbase, and to the translations of any list of terms."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets, save_array
from lexiloom.core.workers import Workers
from lexiloom.corpus.strings import Strings
from lexiloom.lang.folding import spelling_key
from lexiloom.terms.candidates import NOUN_SHARE, Candidates, find_candidates
from lexiloom.terms.canonical_form import SAMPLE, name_terms
from lexiloom.terms.features import Profile, profile_candidates, translation_features
from lexiloom.terms.findings.listed import Listed
from lexiloom.terms.findings.names import classify_names, demote_names
from lexiloom.terms.grouping import group_records
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.predicates.entries import Listing, predicate_entries
from lexiloom.terms.predicates.lookup import Answers, with_predicates
from lexiloom.terms.predicates.translations import join_translations
from lexiloom.terms.ranking import score
from lexiloom.terms.spans import KeyIndex, Side, count_fitting
from lexiloom.terms.termbase import Translations
from lexiloom.terms.translations import Bitext, Query, Selection, choose_translations, translate_terms
from lexiloom.text.encoder import Encode

VARIANTS = Selection(most=6, least_count=2, least_share=0.03)
LONGEST_QUERY = 24
"""Tokens. A longer phrase is looked up in vain."""
_OCCURRENCES_KEPT = 500  # of each term, where there are no translations to quote it by


def extract_termbase(
    source: Side,
    bitexts: Sequence[Bitext],
    untranslated: Bools,
    min_count: int,
    workers: Workers,
    folder: Path,
    encode: Encode | None = None,
) -> int:
    """Write the files that `Termbase.load` reads, and return the number of entries.

    Terms are sought in the segments that the bitexts translate, and in those that are marked as `untranslated`.
    """
    usable = np.logical_or.reduce([untranslated, *(bitext.usable for bitext in bitexts)])
    subfolders = [folder / bitext.target.language for bitext in bitexts]
    with TemporaryDirectory(dir=folder) as scratch:
        candidates = find_candidates(source, usable, min_count, workers, Path(scratch), any_class=not bitexts)
        keys, is_listed = candidates.keys, candidates.are_nouns | (not bitexts)
        query = Query(keys, np.ones(len(keys), np.bool_), np.zeros(len(keys), np.bool_), LONGEST_TERM)
        occurrences = candidates.spans.sample(SAMPLE if bitexts else _OCCURRENCES_KEPT)
        with (
            workers.here.meanwhile(partial(_describe, source, candidates, not bitexts)) as described,
            workers.here.meanwhile(partial(predicate_entries, source, bitexts, min_count, VARIANTS)) as pending,
        ):
            del candidates  # so that its files are unmapped when the job ends
            choices = [
                choose_translations(bitext, query, VARIANTS, workers, Path(mkdtemp(dir=scratch))) for bitext in bitexts
            ]
            profile, names, are_plural = described.result()
            # Taken out of their lists, so that their files are unmapped before they are removed.
            translations = [choices.pop(0).named(are_plural, workers, Path(mkdtemp(dir=scratch))) for _ in bitexts]
            predicates = pending.result()
        segments = occurrences.records["segment"]
        coverage = [occurrences.sums(bitext.usable[segments]) / occurrences.sizes for bitext in bitexts]
        scores = score(profile.features | translation_features(translations, profile.counts, coverage))
        if encode or not bitexts:
            from lexiloom.terms.reranking import rerank  # which loads SciPy

            scores = rerank(scores, names, profile.features, source.language, encode)
        targets = ((bitext.target.text, translations[i]) for i, bitext in enumerate(bitexts))
        name_kinds = classify_names(Listed(source.text, source.lexicon, names, keys), occurrences, targets)
        scores = demote_names(scores, name_kinds) if bitexts else scores
        is_translated = sum(np.diff(language.offsets) for language in translations) > 0
        is_listed &= is_translated | (occurrences.sums(untranslated[segments]) > 0)
        listing = Listing(names, keys, scores, profile.counts, profile.roles, is_listed, occurrences.records)
        if predicates:
            listing = predicates.after(listing, source.lexicon.grammar)
            for own, subfolder in zip(predicates.translations, subfolders, strict=True):
                subfolder.mkdir()
                join_translations(translations.pop(0), own, subfolder).save(subfolder)

    names, keys, scores, counts, roles, is_listed, spans = listing
    rows, owners = best_of_each_spelling(names, scores, is_listed)
    counts = counts if bitexts else np.bincount(owners, counts).astype(np.int64)
    Strings.of([names[row] for row in rows.tolist()], folder / "terms")
    save_array(folder / "keys.npy", keys[rows])
    save_array(folder / "scores.npy", scores[rows].astype(np.float32))
    save_array(folder / "counts.npy", counts[rows])
    save_array(folder / "rows.npy", rows)
    save_array(folder / "roles.npy", roles)
    save_array(folder / "name_kinds.npy", np.pad(name_kinds, (0, len(keys) - len(name_kinds))))
    group_records(spans, owners, len(keys), folder / "occurrences")
    return len(rows)


def best_of_each_spelling(names: Sequence[str], scores: Array, is_listed: Bools) -> tuple[Offsets, Offsets]:
    """Return the candidates to list, best first, and for each candidate the one that stands for it, or -1.

    Two keys can come out as one spelling, as a verb's tenses do, and decisions go by spelling.
    """
    listed, owners, best = np.flatnonzero(is_listed), np.full(len(names), -1), dict[str, int]()
    listed = listed[np.argsort(-scores[listed], kind="stable")]
    owners[listed] = [best.setdefault(spelling_key(names[row]), row) for row in listed.tolist()]
    return np.array(list(best.values()), np.int64), owners


def _describe(source: Side, candidates: Candidates, by_topic: bool) -> tuple[Profile, list[str], Bools]:
    return profile_candidates(source, candidates, by_topic=by_topic), *name_terms(source, candidates.spans)


def query_of(side: Side, terms: Sequence[str], usable: Bools, workers: Workers) -> tuple[Query, list[int]]:
    """Make a query of any phrases, in any inflection. Also return the place of each phrase in it."""
    all_keys, plurals = side.read(terms)
    _, distinct, places = np.unique(all_keys + plurals, return_index=True, return_inverse=True)
    keys, are_plural = all_keys[distinct], plurals[distinct]
    longest = min(max([LONGEST_TERM, *(2 * term.count(" ") + 3 for term in terms)]), LONGEST_QUERY)
    counts, fitting = count_fitting(side, KeyIndex.of(keys, longest), usable, workers)
    return Query(keys, (fitting > 0) & (fitting >= NOUN_SHARE * counts), are_plural, longest), places.tolist()


def look_up(bitext: Bitext, terms: Sequence[str], most: int, workers: Workers) -> tuple[Translations, list[int]]:
    """Translate any phrases, whether or not they are candidates. Also return each one's place in the result."""
    found, places, _ = look_up_classed(bitext, terms, most, workers)
    return found, places


def look_up_classed(bitext: Bitext, terms: Sequence[str], most: int, workers: Workers) -> Answers:
    """The same, and tell which of the phrases were taken for verbs or adjectives."""
    query, places = query_of(bitext.source, terms, bitext.usable, workers)
    as_spans = Answers(translate_terms(bitext, query, Selection(most), workers), places, {})
    return with_predicates(as_spans, bitext, terms, query, Selection(most), workers)
