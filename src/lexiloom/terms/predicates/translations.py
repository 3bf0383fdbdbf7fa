"""Translating verbs and adjectives.

As for nouns, the occurrences vote and then choose again. But they choose among the readings of the other language's
verbs and adjectives, not among spans, so a translation may have a gap and all its inflections count as one.
"""

from pathlib import Path

import numpy as np

from lexiloom.core.arrays import Array, ArrayWriter, Offsets, offsets_of, save_array
from lexiloom.core.ragged import Groups, part_of
from lexiloom.corpus.hashing import hash_strings
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.roles import Role
from lexiloom.terms.confidence import predicate_confidences
from lexiloom.terms.flags import FITS
from lexiloom.terms.grouping import group_records
from lexiloom.terms.predicates.negation import restore_negations
from lexiloom.terms.predicates.proposals import propose_readings
from lexiloom.terms.predicates.readings import REFLEXIVE_SHARE, Occurrences, Predicates, is_main_verb
from lexiloom.terms.termbase import EVIDENCE, Translations
from lexiloom.terms.translations import Bitext, Selection, ranked_pairs

_UNTRANSLATED, _LEAST_CHOICE = 0.1, 0.25
_CONSENSUS, _EXCLUSIVENESS, _FINAL_EXCLUSIVENESS = 0.5, 0.3, 0.15
_MODIFIER = 0.4  # "direkt" makes a better entry than "Direkt-", even if it is rarer
_OTHER_CLASS = 0.5
_DENIED = 0.7  # a form with its negation is often as the text has it, and no dictionary form
_DOUBT, _BLANK = 0.5, 0.3


def translate_predicates(bitext: Bitext, found: Occurrences, target: Predicates, selection: Selection) -> Translations:
    """Find each term's translations, best first. `target` has the predicates of the bitext's target."""
    count, source = len(found.are_verbs), bitext.source.text
    segments = found.segments(bitext.source)
    target, (occurrences, readings, scores) = propose_readings(bitext, found, target)
    codes = found.terms[occurrences].astype(np.int64) << 32 | target.readings["predicate"][readings]
    codes, pairs = np.unique(codes, return_inverse=True)
    terms, predicates = codes >> 32, codes & 0xFFFFFFFF

    votes = np.bincount(pairs, _posteriors(occurrences, scores), len(codes))
    exclusiveness = np.minimum(votes / np.bincount(target.readings["predicate"])[predicates], 1)
    largest = np.zeros(count)
    np.maximum.at(largest, terms, votes)
    priors = (votes / largest[terms]) ** _CONSENSUS * exclusiveness**_EXCLUSIVENESS
    posteriors = _posteriors(occurrences, scores * priors[pairs])
    order = np.lexsort((-posteriors, occurrences))
    best = order[np.diff(occurrences[order], prepend=-1) > 0]
    best = best[posteriors[best] >= _LEAST_CHOICE]
    occurrences, chosen, pairs = occurrences[best], target.readings[readings[best]], pairs[best]

    # A reflexive that translates a passive may be a passive itself, and no part of the verb.
    is_passive = found.are_passive[occurrences] & bitext.target.lexicon.grammar.verbs.has_reflexive_passive
    is_telling = is_main_verb(chosen, target.table)
    reflexives = np.bincount(pairs, is_telling & ~is_passive & chosen["is_reflexive"], len(codes))
    reflexives = reflexives + target.reflexive_shares[predicates]
    are_reflexive = reflexives > REFLEXIVE_SHARE * (np.bincount(pairs, is_telling, len(codes)) + 1)
    used = np.unique(pairs)
    names = dict(zip(used.tolist(), map(target.name, predicates[used].tolist(), are_reflexive[used]), strict=True))
    joined, firsts = np.arange(len(codes)), dict[tuple[int, str], int]()
    joined[used] = [firsts.setdefault((t, names[i]), i) for i, t in zip(names, terms[used].tolist(), strict=True)]
    weights = posteriors[best] * exclusiveness[pairs] ** _FINAL_EXCLUSIVENESS
    weights *= np.where(chosen["role"] == Role.NOUN, _MODIFIER, 1)
    is_same_class = target.table["is_verb"][chosen["predicate"]] == found.are_verbs[found.terms[occurrences]]
    weights *= np.where(is_same_class, 1, _OTHER_CLASS)

    evidence, at = np.zeros(len(pairs), EVIDENCE), segments[occurrences]
    evidence["group"], evidence["segment"], evidence["flags"] = joined[pairs], at, FITS
    evidence["start"], evidence["length"] = extents(found.tokens[occurrences], source.offsets[at])
    evidence["target_start"], evidence["target_length"] = extents(target.tokens(chosen), bitext.target.text.offsets[at])
    are_verbs = found.are_verbs[terms], target.table["is_verb"][predicates]
    denied = restore_negations(bitext.source, bitext.target, evidence, names, *are_verbs)
    names |= denied
    weights *= ~np.isin(joined[pairs], [pair for pair, name in denied.items() if not name])

    support, counts = np.bincount(joined[pairs], weights, len(codes)), np.bincount(joined[pairs], minlength=len(codes))
    blanks = np.bincount(found.terms, bitext.usable[segments], count) - np.bincount(terms, counts, count)
    shares = support / (np.bincount(terms, support, count) + _DOUBT + _BLANK * blanks)[terms]
    kept, ranks = ranked_pairs(terms, support, counts)
    kept = kept[selection.admits(ranks, counts[kept], shares[kept]) & (support[kept] > 0)]
    confidences = predicate_confidences(terms[kept], shares[kept], counts[kept])
    confidences[np.isin(kept, list(denied))] *= _DENIED

    places, forms = np.full(len(codes), -1), [names[i] for i in kept.tolist()]
    places[kept] = np.arange(len(kept))
    return Translations(
        offsets_of(np.bincount(terms[kept], minlength=count)),
        forms,
        hash_strings(list(map(spelling_key, forms)))[0],
        confidences,
        group_records(evidence, places, len(kept)),
        shares[kept].astype(np.float32),
    )


def join_translations(first: Translations, second: Translations, folder: Path | None = None) -> Translations:
    """Put the terms of one list after those of another. The evidence goes in `folder`, if any."""
    path, later = folder and folder / "evidence", second.evidence.records.copy()
    later["group"] += len(first.forms)
    records, sizes = (
        ArrayWriter(path and part_of(path, "records"), EVIDENCE),
        (first.evidence.sizes, second.evidence.sizes),
    )
    for part in first.evidence.records, later:
        records.append(part)
    evidence = Groups(offsets_of(np.concatenate(sizes)), records.finish())
    if path:
        save_array(part_of(path, "offsets"), evidence.offsets)
    return Translations(
        np.append(first.offsets, second.offsets[1:] + first.offsets[-1]),
        first.forms + second.forms,
        np.append(first.keys, second.keys),
        np.append(first.confidences, second.confidences),
        evidence,
        np.append(first.shares, second.shares),
    )


def best_shares(translations: Translations) -> Array:
    """Return the share of each term's first translation, or 0."""
    return np.where(np.diff(translations.offsets), np.append(translations.shares, 0)[translations.offsets[:-1]], 0)


def extents(tokens: Offsets, segment_starts: Offsets) -> tuple[Offsets, Offsets]:
    """Return the start in its segment and the length of what each row of tokens spans, with its gap."""
    firsts = np.where(tokens < 0, tokens[:, :1], tokens).min(1)
    return firsts - segment_starts, tokens.max(1) + 1 - firsts


def _posteriors(occurrences: Offsets, scores: Array) -> Array:
    posteriors: Array = scores / (np.bincount(occurrences, scores)[occurrences] + _UNTRANSLATED)
    return posteriors
