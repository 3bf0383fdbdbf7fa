"""What the taxonomy says of a class: the kinds that its seeds share, and how well each entry fits them."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from lexiloom.bootstrap.senses import Senses
from lexiloom.bootstrap.vote import vote_strength
from lexiloom.core.arrays import Array
from lexiloom.core.matrices import Matrix, normalised, row_of_cells, with_values
from lexiloom.lang.taxonomy import taxonomy

_AGREEMENT, _ROUNDS = 8.0, 3  # log odds for a seed's sense that is just like the other seeds
_COHERENT = 3.0  # nats that the best kind tells of seeds which the taxonomy describes well
_BEST_FIT = 1.2
_CLAIMS = 20  # the kinds that a sense is searched for
_BY_CLASS = 1.5  # and for any other noun's
_STRAY, _TEMPER = 0.1, 0.5  # the chance that a seed is not of its class's kind, and how much one seed counts
_NO_SEED, _EXPECTED = 0.04, 0.3  # a kind lacks seeds below this share, which tells once this many were to be expected
_TELLING, _LIKELY = 0.2, 0.4  # a kind is given as a reason if it tells this share of what the best does, and is likely


class Kinship(NamedTuple):
    evidence: dict[str, Array]
    """[entry] by name."""
    senses: Senses
    chances: Matrix
    """[noun, sense] given that the class is in question."""
    by_kind: Array
    """[kind] how much it tells the seeds from other nouns."""

    def chances_of_kinds(self, chances: Array) -> Array:
        """Return for each entry the mean of the [entry] `chances` of the other nouns of its kinds."""
        by_sense = _votes_of_kinds(self.senses, _by_noun(self.senses, chances))
        return np.asarray(self.senses.of_entry @ (self.chances @ by_sense))

    def shared_kinds(self, entries: Array) -> list[str]:
        """Return the most telling kind that each entry shares with the seeds, or nothing."""
        senses, table = self.senses, taxonomy()
        names = [table.name(number) for number in senses.kind_numbers.tolist()]
        gains = self.by_kind * (self.by_kind > _TELLING * self.by_kind.max()) * np.array(list(map(bool, names)))
        chances = sparse.csr_array(senses.of_entry[entries] @ self.chances)
        kinds = sparse.csr_array(chances @ senses.kinds)
        kinds = with_values(kinds, gains[kinds.indices] * (kinds.data > _LIKELY))
        best = zip(kinds.argmax(axis=1).tolist(), kinds.sum(1).tolist(), strict=True)
        return [names[kind] if gain else "" for kind, gain in best]


def weigh_kinds(senses: Senses, seeds: Matrix, votes: Array) -> Kinship:
    """`seeds` is [seed, noun], and `votes` has the corpus's score for each entry."""
    shares, count = senses.shares, max(seeds.shape[0], 1)
    rarity = -np.log(shares)
    of_seeds = _seed_kinds(senses, seeds, rarity)
    known = float(seeds.sum())
    support = of_seeds.sum(0)
    among = support / max(known, 1)
    weights = np.maximum(among - shares, 0) * rarity
    fit = np.minimum(senses.kinds @ weights / max(float(among @ weights), 1e-6), _BEST_FIT)  # 1 for an average seed
    by_kind = among * np.log(np.maximum(among / shares, 1))
    broad = _best(senses.kinds, by_kind) / max(by_kind.max(initial=0), 1e-6)
    near = _best(senses.kinds, np.minimum(support, 1) * rarity) / rarity.max(initial=1e-6)
    # Seeds that share no telling kind, such as "menu" and "slider", are used in senses that the taxonomy lacks.
    coherence = min(float(by_kind.max()) / _COHERENT * known / count, 1)

    seedless = np.minimum(shares * count / _EXPECTED, 1) * (among < _NO_SEED)
    tilted = normalised(with_values(senses.chances, senses.chances.data * np.exp(_BY_CLASS * fit)), 1)
    by_noun, names = tilted @ fit, float(seeds.sum(0) @ senses.chances @ senses.is_name) / max(known, 1)
    evidence = {
        "known": np.full(len(by_noun), coherence),
        "likely kind": tilted @ (senses.kinds @ _class_kinds(of_seeds, seeds.sum(1), shares)),
        "kind without seeds": tilted @ _best(senses.kinds, seedless),
        "broad kind": coherence * (tilted @ broad),
        "nearest seed": tilted @ near,
        "votes of its kind": tilted @ _votes_of_kinds(senses, np.clip(_by_noun(senses, votes), -0.1, 0.6)),
        "other uses": senses.other_uses,
        "lacks the seeds' kind": coherence * (tilted @ _lack(senses.kinds, among, shares)),
        "name unlike the seeds": np.abs(tilted @ senses.is_name - names) * abs(1 - 2 * names),
    }
    evidence = {name: senses.of_entry @ values for name, values in evidence.items()}
    evidence["votes despite its kind"] = evidence["lacks the seeds' kind"] * vote_strength(votes)
    evidence["unknown like the seeds"] = (1 - senses.of_entry.sum(1)) * (1 - known / count)
    theirs, evidence["translations known"] = _through_translations(senses, by_noun)
    evidence["fit of its translations"] = coherence * theirs
    evidence["coherence"] = np.full(len(votes), coherence)
    return Kinship(evidence, senses, tilted, by_kind)


def _seed_kinds(senses: Senses, seeds: Matrix, rarity: Array) -> Matrix:
    """Return [seed, kind] chances. Each seed takes the sense that is most like the others."""
    vectors = normalised(with_values(senses.kinds, rarity[senses.kinds.indices]))
    chances = prior = sparse.csr_array(seeds @ senses.chances)
    trust, owners = seeds.sum(1), row_of_cells(prior)
    own = vectors[prior.indices]
    for _ in range(_ROUNDS):
        means = chances @ vectors
        likeness = (own @ means.sum(0) - (own * means[owners]).sum(1)) / max(trust.sum() - 1, 1)
        chances = normalised(with_values(prior, prior.data * np.exp(_AGREEMENT * np.sqrt(likeness.clip(0)))), 1)
        chances = with_values(chances, chances.data * trust[owners])
    return sparse.csr_array(chances @ senses.kinds)


def _class_kinds(of_seeds: Matrix, trust: Array, shares: Array) -> Array:
    """Return for each kind the chance that it is the class: a narrow kind with all seeds is no coincidence."""
    by_chance = (1 - trust[row_of_cells(of_seeds)]) + _STRAY / (1 - _STRAY)
    gains = with_values(of_seeds, np.log1p(of_seeds.data / shares[of_seeds.indices] / by_chance))
    return np.asarray(special.softmax(_TEMPER * gains.sum(0)))


def _by_noun(senses: Senses, values: Array) -> Array:
    return np.asarray(senses.of_entry.T @ values / (senses.of_entry.sum(0) + 1e-6))


def _lack(kinds: Matrix, among: Array, shares: Array) -> Array:
    """Return for each sense the largest share of the seeds that have a kind which it lacks, sharpened."""
    claims = np.maximum(among**3 - shares, 0)
    strongest = np.argsort(-claims)[:_CLAIMS]
    return np.asarray(((1 - kinds[:, strongest].toarray()) * claims[strongest]).max(1))


def _votes_of_kinds(senses: Senses, votes: Array) -> Array:
    """Return for each sense the mean vote of the other nouns of its kinds. Narrow kinds count most."""
    members = sparse.csr_array(senses.chances @ senses.kinds)
    own = sparse.csr_array(members[row_of_cells(senses.chances)] * senses.kinds)
    rows, kinds = row_of_cells(own), own.indices
    others = np.maximum(members.sum(0)[kinds] - own.data, 0)
    sums = (members.T @ votes)[kinds] - own.data * votes[row_of_cells(senses.chances)[rows]]
    weights = (others + 3) ** -1.5
    return np.bincount(rows, weights * sums, own.shape[0]) / (np.bincount(rows, weights * others, own.shape[0]) + 0.1)


def _through_translations(senses: Senses, fit: Array) -> tuple[Array, Array]:
    """Return for each entry the fit of the other nouns that its translations stand for, and how much is known."""

    def others(values: Array) -> Array:
        own = (senses.of_entry * values) @ senses.translations * senses.foreign
        return np.asarray(np.maximum(senses.foreign @ (senses.translations.T @ values) - own.sum(1), 0))

    amounts = others(np.ones(len(fit), np.float32))
    return others(fit.astype(np.float32)) / (amounts + 1), amounts / (amounts + 1)


def _best(matrix: Matrix, values: Array) -> Array:
    """Return each row's largest product of a cell and its column's value. No row is empty."""
    starts = matrix.indptr[:-1]
    return np.maximum.reduceat(matrix.data * values[matrix.indices], starts) if len(starts) else np.zeros(0)
