"""Translating verbs and adjectives.

As for nouns, the occurrences vote and then choose again. But they choose among the readings of the other language's
verbs and adjectives, not among spans, so a translation may have a gap and all its inflections count as one.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, ArrayWriter, Bools, Floats, Ids, Offsets, offsets_of, save_array
from lexiloom.corpus.hashing import hash_strings
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.roles import Role
from lexiloom.terms.flags import FITS
from lexiloom.terms.grouping import group_records
from lexiloom.terms.predicates import REFLEXIVE_SHARE, Predicates, is_main_verb
from lexiloom.terms.spans import Side
from lexiloom.terms.tables import Groups, enumerate_runs, part_of
from lexiloom.terms.termbase import EVIDENCE, Translations
from lexiloom.terms.translations import Bitext, Selection
from lexiloom.terms.translations import _select as select_translations

_UNLINKED = 0.06
"""The score of a verb that nothing is linked to. Aligners lose many verbs where the word order differs."""
_SHARED = 0.5
"""How much of the score goes when the head also translates another word."""
_AS_VERB, _AS_ADJECTIVE = 0.3, 0.1
"""For a verb that translates an adjective, and the other way round."""
_OTHER_ROLE = 0.6
"""For a reading that the token's tag does not suggest."""
_UNTRANSLATED, _LEAST_SCORE, _LEAST_CHOICE = 0.1, 0.01, 0.25
_CONSENSUS, _EXCLUSIVENESS, _FINAL_EXCLUSIVENESS = 0.5, 0.3, 0.15
_DOUBT, _BLANK = 0.5, 0.3


class Occurrences(NamedTuple):
    """Where some terms stand, in text order."""

    terms: Ids
    tokens: Offsets
    """[occurrence, word] the head and then its other words, or -1."""
    are_passive: Bools
    are_verbs: Bools
    """This one goes by term."""

    def segments(self, side: Side) -> Offsets:
        return np.searchsorted(side.text.offsets, self.tokens[:, 0], "right") - 1


class _Proposals(NamedTuple):
    occurrences: Offsets
    readings: Offsets
    scores: Floats


def translate_predicates(bitext: Bitext, found: Occurrences, target: Predicates, selection: Selection) -> Translations:
    """Find each term's translations, best first. `target` has the predicates of the bitext's target."""
    count, source = len(found.are_verbs), bitext.source.text
    segments = found.segments(bitext.source)
    occurrences, readings, scores = _propose(bitext, found, segments, target)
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

    # A reflexive that translates a passive is a passive itself, and no part of the verb.
    is_telling = is_main_verb(chosen, target.table) & ~found.are_passive[occurrences]
    reflexives = np.bincount(pairs, is_telling & chosen["is_reflexive"], len(codes)) + target.reflexive_shares[predicates]
    are_reflexive = reflexives > REFLEXIVE_SHARE * (np.bincount(pairs, is_telling, len(codes)) + 1)
    used = np.unique(pairs)
    names = dict(zip(used.tolist(), map(target.name, predicates[used].tolist(), are_reflexive[used]), strict=True))
    joined, firsts = np.arange(len(codes)), dict[tuple[int, str], int]()
    joined[used] = [firsts.setdefault((t, names[i]), i) for i, t in zip(names, terms[used].tolist(), strict=True)]
    weights = posteriors[best] * exclusiveness[pairs] ** _FINAL_EXCLUSIVENESS
    support, counts = np.bincount(joined[pairs], weights, len(codes)), np.bincount(joined[pairs], minlength=len(codes))
    blanks = np.bincount(found.terms, bitext.usable[segments], count) - np.bincount(terms, counts, count)
    confidences = support / (np.bincount(terms, support, count) + _DOUBT + _BLANK * blanks)[terms]
    kept = select_translations(terms, support, counts, confidences, selection)

    evidence, segments = np.zeros(len(pairs), EVIDENCE), segments[occurrences]
    evidence["group"], evidence["segment"], evidence["flags"] = joined[pairs], segments, FITS
    evidence["start"], evidence["length"] = extents(found.tokens[occurrences], source.offsets[segments])
    in_target = extents(target.tokens(chosen), bitext.target.text.offsets[segments])
    evidence["target_start"], evidence["target_length"] = in_target
    places, forms = np.full(len(codes), -1), [names[i] for i in kept.tolist()]
    places[kept] = np.arange(len(kept))
    return Translations(
        offsets_of(np.bincount(terms[kept], minlength=count)),
        forms,
        hash_strings(list(map(spelling_key, forms)))[0],
        confidences[kept].astype(np.float32),
        group_records(evidence, places, len(kept)),
    )


def join_translations(first: Translations, second: Translations, folder: Path | None = None) -> Translations:
    """Put the terms of one list after those of another. The evidence goes in `folder`, if any."""
    path, later = folder and folder / "evidence", second.evidence.records.copy()
    later["group"] += len(first.forms)
    records, sizes = ArrayWriter(path and part_of(path, "records"), EVIDENCE), (first.evidence.sizes, second.evidence.sizes)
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
    )


def best_confidences(translations: Translations) -> Array:
    """Return the confidence of each term's first translation, or 0."""
    return np.append(translations.confidences, 0)[translations.offsets[:-1]] * (np.diff(translations.offsets) > 0)


def extents(tokens: Offsets, segment_starts: Offsets) -> tuple[Offsets, Offsets]:
    """Return the start in its segment and the length of what each row of tokens spans, with its gap."""
    firsts = np.where(tokens < 0, tokens[:, :1], tokens).min(1)
    return firsts - segment_starts, tokens.max(1) + 1 - firsts


def _posteriors(occurrences: Offsets, scores: Array) -> Array:
    posteriors: Array = scores / (np.bincount(occurrences, scores)[occurrences] + _UNTRANSLATED)
    return posteriors


def _propose(bitext: Bitext, found: Occurrences, segments: Offsets, target: Predicates) -> _Proposals:
    parts = [_Proposals(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))]
    bounds = np.searchsorted(np.ascontiguousarray(target.readings["head"]), bitext.target.text.offsets)
    for first, stop in bitext.source.ranges():
        some = np.arange(*np.searchsorted(segments, (first, stop)))
        some = some[bitext.usable[segments[some]]]
        if len(some):
            occurrence, step = enumerate_runs(np.diff(bounds)[segments[some]])
            readings = bounds[segments[some]][occurrence] + step
            masses = _Masses.of(bitext, first, stop, found.tokens[some])
            scores = _score(masses, occurrence, target, target.readings[readings], found.are_verbs[found.terms[some]])
            kept = scores >= _LEAST_SCORE
            parts.append(_Proposals(some[occurrence[kept]], readings[kept], scores[kept].astype(np.float32)))
    return _Proposals(*map(np.concatenate, zip(*parts, strict=True)))


class _Masses(NamedTuple):
    """The weights of the links into the target tokens of a block."""

    first_token: int
    totals: Array
    cells: Offsets
    """Occurrence and token, in order, and a last one beyond them."""
    inside: Array
    """For each cell, the weight of the links from that occurrence."""

    @classmethod
    def of(cls, bitext: Bitext, first: int, stop: int, tokens: Offsets) -> "_Masses":
        links: Links = bitext.links.block(first, stop)
        starts, ends = (side.text.offsets[first : stop + 1] for side in (bitext.source, bitext.target))
        sizes = np.diff(links.offsets)
        sources, targets = starts[:-1].repeat(sizes) + links.source, (ends[:-1] - ends[0]).repeat(sizes) + links.target
        order = np.argsort(sources, kind="stable")
        lows, highs = (np.searchsorted(sources[order], tokens.ravel() + i) for i in (0, 1))
        token, step = enumerate_runs(highs - lows)
        own = order[lows[token] + step]
        cells, places = np.unique(token // tokens.shape[1] << 32 | targets[own], return_inverse=True)
        inside = np.bincount(places, links.weight[own], len(cells) + 1)
        totals = np.bincount(targets, links.weight, ends[-1] - ends[0] + 1)
        return cls(int(ends[0]), totals, np.append(cells, 1 << 62), inside)

    def at(self, occurrences: Offsets, tokens: Offsets) -> tuple[Array, Array]:
        """Return how surely each token is linked to its occurrence, and to other words."""
        tokens = tokens - self.first_token
        places = np.searchsorted(self.cells, cells := occurrences << 32 | tokens)
        inside = self.inside[places] * (self.cells[places] == cells)
        return np.minimum(inside, 1), np.clip(self.totals[tokens] - inside, 0, 1)


def _score(masses: _Masses, occurrences: Offsets, target: Predicates, readings: Array, are_verbs: Bools) -> Array:
    """Score readings as the translation of an occurrence, by that segment alone."""
    heads, bonds, is_phrase = readings["head"], readings["bond"], readings["complement"] != 0
    inside, outside = masses.at(occurrences, heads)
    split = np.flatnonzero(readings["particle"])
    on_particle, _ = masses.at(occurrences[split], (heads + readings["particle"])[split])
    inside[split] += (1 - inside[split]) * on_particle
    scores = inside * (1 - _SHARED * outside) + _UNLINKED * (1 - inside) * (1 - outside) ** 2

    phrases = np.flatnonzero(is_phrase)
    own, other = masses.at(occurrences[phrases], (heads + readings["complement"])[phrases])
    bond = bonds[phrases]
    belongs = np.minimum(own * (1 - _SHARED * other) * (0.5 + bond) + (1 - own) * (1 - other) * bond, 0.97)
    # Often the noun alone is linked, since the verb says so little: "eligible", "in Betracht (kommen)".
    scores[phrases] = np.maximum(scores[phrases], own * np.sqrt(bond) * (1 - _SHARED * outside[phrases])) * belongs
    # Each token's readings are together, and what its complements take, the verb alone loses.
    tokens = np.cumsum((np.diff(heads, prepend=-1) != 0) | (np.diff(occurrences, prepend=-1) != 0))
    left = np.exp(np.bincount(tokens[phrases], np.log1p(-belongs), tokens.max(initial=0) + 1))
    scores *= np.where(is_phrase, 1, left[tokens])

    is_verb, roles = target.table["is_verb"][readings["predicate"]], readings["role"]
    is_wanted = is_verb == are_verbs[occurrences]
    # A participle has both readings, and only the one that is wanted counts.
    scores *= np.where(is_wanted, 1, np.where(is_verb, _AS_VERB * (roles == Role.VERB), _AS_ADJECTIVE * (roles == Role.ADJECTIVE)))
    scores *= np.where(is_verb & (roles == Role.ADJECTIVE) | (roles == Role.ADVERB), _OTHER_ROLE, 1)
    return scores
