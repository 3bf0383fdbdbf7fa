"""Which readings of the other language may translate each occurrence of a verb or an adjective."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.core.ragged import enumerate_runs
from lexiloom.lang.roles import Role
from lexiloom.terms.predicates.readings import Occurrences, Predicates
from lexiloom.terms.spans import Side
from lexiloom.terms.translations import Bitext

_UNLINKED_VERB, _UNLINKED_ADJECTIVE = 0.06, 0.015
"""The score of a word that nothing is linked to. Aligners lose many verbs where the word order differs."""
_SHARED = 0.5
"""How much of the score goes when a word also translates another."""
_TAKEN = 0.85
"""The same for a verb that only its complement speaks for."""
_AS_NOUN = 0.7
"""How much an unlinked word, or an expression's translation, loses by leaving out a noun that the term is linked to."""
_AS_VERB, _AS_ADJECTIVE = 0.3, 0.06
"""For a verb that translates an adjective, and the other way round."""
_AS_MODIFIER = 0.4
"""For the first part of a compound that translates an adjective."""
_OTHER_ROLE = 0.6
"""For a reading that the token's tag does not suggest."""
_LEAST_SCORE, _SURE_LINK, _SUREST = 0.01, 0.4, 0.97
_SCORED_AT_ONCE = 200_000
_LINKED = np.dtype(
    [("occurrence", "i4"), ("reading", "i4"), ("head", "f4"), ("taken", "f4"), ("own", "f4"), ("other", "f4")]
)
"""The score of a reading's head and how surely other words are linked to it, and then how surely its complement is
linked to the occurrence and to other words."""
_NOUN = np.dtype([("occurrence", "i4"), ("token", "i8"), ("weight", "f4")])


class Proposals(NamedTuple):
    occurrences: Offsets
    readings: Offsets
    scores: Array


def propose_readings(bitext: Bitext, found: Occurrences, target: Predicates) -> tuple[Predicates, Proposals]:
    """Also return the target's predicates, with the parts of compounds that were proposed."""
    linked, nouns = _link(bitext, found, target)
    scores, count = np.empty(len(linked)), len(linked) // _SCORED_AT_ONCE + 1
    batches = (found.terms % count).astype(np.uint16)[linked["occurrence"]]  # a term's readings are weighed together
    for batch in range(count):
        rows = np.flatnonzero(batches == batch)
        scores[rows] = _score(linked.take(rows), found, target)
    kept = scores >= _LEAST_SCORE
    proposals = Proposals(linked["occurrence"][kept], linked["reading"][kept], scores[kept])
    del linked, scores, batches
    if not bitext.target.lexicon.grammar.has_compounds:
        return target, proposals
    grown, kept = target.with_modifiers(nouns["token"])
    readings = np.arange(len(target.readings), len(grown.readings))
    # The first part of a compound does not translate all of one: "case-sensitive" is not "Klein-".
    nouns, source = nouns[kept], bitext.source
    words, parts = (
        source.text.ids[found.tokens[nouns["occurrence"], 0]],
        grown.table["lemma"][grown.readings["predicate"][readings]],
    )
    is_whole = np.array(
        [
            "-" not in source.text.words[word] or len(grown.lemmas[part]) >= len(source.text.words[word])
            for word, part in zip(words.tolist(), parts.tolist(), strict=True)
        ],
        np.bool_,
    )
    more = nouns["occurrence"][is_whole], readings[is_whole], _AS_MODIFIER * np.minimum(nouns["weight"][is_whole], 1)
    return grown, Proposals(*map(np.concatenate, zip(proposals, more, strict=True)))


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
        links = bitext.links.block(first, stop)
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

    def nouns(self, side: Side) -> Array:
        """Return the `_NOUN`s that the occurrences are linked to."""
        nouns = np.zeros(len(self.cells) - 1, _NOUN)
        nouns["occurrence"], nouns["weight"] = self.cells[:-1] >> 32, self.inside[:-1]
        nouns["token"] = tokens = (self.cells[:-1] & 0xFFFFFFFF) + self.first_token
        return nouns.compress(side.lexicon.roles_of(side.text.ids[tokens], side.text.tags[tokens]) == Role.NOUN)


def _link(bitext: Bitext, found: Occurrences, target: Predicates) -> tuple[Array, Array]:
    """Return what is `_LINKED` among the readings in each occurrence's segment, and the `_NOUN`s of adjectives."""
    all_linked, all_nouns, segments = [np.empty(0, _LINKED)], [np.empty(0, _NOUN)], found.segments(bitext.source)
    bounds = np.searchsorted(np.ascontiguousarray(target.readings["head"]), bitext.target.text.offsets)
    sizes = np.diff(bounds)
    for first, stop in bitext.source.ranges():
        some = np.arange(*np.searchsorted(segments, (first, stop)))
        some = some[bitext.usable[segments[some]]]
        if not len(some):
            continue
        masses, (occurrences, step) = (
            _Masses.of(bitext, first, stop, found.tokens[some]),
            enumerate_runs(sizes[segments[some]]),
        )
        nouns, linked = masses.nouns(bitext.target), np.zeros(len(step), _LINKED)
        linked["occurrence"], linked["reading"] = some[occurrences], bounds[segments[some]][occurrences] + step
        unlinked = np.where(found.are_verbs[found.terms[some]], _UNLINKED_VERB, _UNLINKED_ADJECTIVE)
        on_nouns = np.minimum(np.bincount(nouns["occurrence"], nouns["weight"], len(some)), 1)
        unlinked *= 1 - _AS_NOUN * on_nouns

        readings = target.readings.take(linked["reading"])
        inside, outside = masses.at(occurrences, readings["head"])
        split, phrases = np.flatnonzero(readings["particle"]), np.flatnonzero(readings["complement"])
        on_particles, _ = masses.at(occurrences[split], (readings["head"] + readings["particle"])[split])
        inside[split] += (1 - inside[split]) * on_particles
        linked["head"] = inside * (1 - _SHARED * outside) + unlinked[occurrences] * (1 - inside) * (1 - outside) ** 2
        linked["taken"] = outside
        on_complements = masses.at(occurrences[phrases], (readings["head"] + readings["complement"])[phrases])
        linked["own"][phrases], linked["other"][phrases] = on_complements
        left_out = (on_nouns * (found.tokens[some, 2] >= 0))[occurrences] - linked["own"]
        linked["head"] *= 1 - _AS_NOUN * np.maximum(left_out, 0)
        nouns["occurrence"] = some[nouns["occurrence"]]
        all_linked.append(linked.compress(linked["head"] + linked["own"] >= _LEAST_SCORE))
        all_nouns.append(nouns[(nouns["weight"] >= _SURE_LINK) & ~found.are_verbs[found.terms[nouns["occurrence"]]]])
    return np.concatenate(all_linked), np.concatenate(all_nouns)


def _score(linked: Array, found: Occurrences, target: Predicates) -> Array:
    readings, terms = target.readings.take(linked["reading"]), found.terms[linked["occurrence"]]
    meanings, own, other = target.table.take(readings["predicate"]), linked["own"], linked["other"]
    is_phrase, is_verb, roles = readings["complement"] != 0, meanings["is_verb"], readings["role"]
    bonds = np.maximum(readings["bond"], _steadiness(linked, terms, readings["predicate"], meanings, is_phrase))
    belongs = own * (1 - _SHARED * other) * (0.5 + bonds) + (1 - own) * (1 - other) * bonds
    belongs = np.minimum(belongs, _SUREST) * is_phrase
    # Each token's readings are together, and what its complements take, the verb alone loses.
    tokens = np.cumsum((np.diff(readings["head"], prepend=-1) != 0) | (np.diff(linked["occurrence"], prepend=-1) != 0))
    left = np.exp(np.bincount(tokens, np.log1p(-belongs)))[tokens]
    # Often the noun alone is linked, since the verb says so little: "eligible", "in Betracht (kommen)".
    by_noun = own * np.sqrt(bonds) * (1 - _TAKEN * linked["taken"])
    scores: Array = np.where(is_phrase, np.maximum(linked["head"], by_noun) * belongs, linked["head"] * left)

    # A token with a reading of the term's own class has no other.
    is_wanted = is_verb == found.are_verbs[terms]
    has_wanted = np.bincount(tokens, is_wanted)[tokens] > 0
    scores *= np.where(is_wanted, 1, np.where(is_verb, _AS_VERB, _AS_ADJECTIVE) * ~has_wanted)
    scores *= np.where((is_verb & (roles == Role.ADJECTIVE)) | (roles == Role.ADVERB), _OTHER_ROLE, 1)
    return scores


def _steadiness(linked: Array, terms: Array, predicates: Array, meanings: Array, is_phrase: Bools) -> Array:
    """Return how steadily each word has its complement where it translates the term, and no other word does."""
    weights = np.maximum(linked["head"], linked["own"])
    _, phrases = np.unique(terms.astype(np.int64) << 32 | predicates, return_inverse=True)
    _, verbs = np.unique(
        terms.astype(np.int64) << 32 | 2 * meanings["lemma"] + meanings["is_verb"], return_inverse=True
    )
    with_complement = np.bincount(phrases, weights * np.maximum(1 - linked["other"], linked["own"]))[phrases]
    in_all = np.bincount(verbs, weights * ~is_phrase)[verbs]
    shares: Array = np.maximum(with_complement - 1, 0) / np.maximum(np.maximum(in_all, with_complement), 1)
    return shares
