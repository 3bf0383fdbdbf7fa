"""Which of the taxonomy's senses the corpus means by each English noun.

A sense is likelier if nouns of its kind have the same translations, and stand in the same contexts.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexiloom.bootstrap.graph import TermGraph
from lexiloom.core.arrays import Array, Offsets
from lexiloom.core.matrices import Matrix, matrix_of, normalised, row_of_cells, with_values
from lexiloom.core.ragged import enumerate_runs
from lexiloom.lang.taxonomy import taxonomy

_GUESS = 0.5  # the trust in a noun that is only the end of a word
_NAME = 0.1  # the odds of a sense with a capital for a word without one
_BY_TRANSLATION, _BY_CONTEXT = 6.0, 6.0  # log odds for a sense that agrees fully


class Senses(NamedTuple):
    """Nouns, senses and kinds are numbered among those that the corpus has."""

    of_link: Matrix
    """[English link, noun] the trust that it is that noun. A term that the taxonomy lacks has an empty row."""
    of_entry: Matrix
    """[entry, noun]"""
    chances: Matrix
    """[noun, sense]"""
    kinds: Matrix
    """[sense, kind] 1 for each kind that it is of."""
    kind_numbers: Offsets
    """[kind] its number in the taxonomy."""
    translations: Matrix
    """[noun, head of another language] from 0 to 1, how surely the head translates it."""
    foreign: Matrix
    """[entry, head of another language]"""
    other_uses: Array
    """[noun] the share of its uses in general English in which it is no noun."""
    is_name: Array
    """[sense] 1 if it has a capital."""

    @property
    def shares(self) -> Array:
        """[kind] the share of the nouns that are of it."""
        return np.asarray((self.chances.sum(0) @ self.kinds + 1) / (self.chances.shape[0] + 2))


def choose_senses(graph: TermGraph, english: str) -> Senses:
    layer, table, entries = graph.layers[english], taxonomy(), len(graph.termhood)
    found = [table.find(form, layer.heads[head]) for form, head in zip(layer.forms, layer.links["head"], strict=True)]
    numbers, is_guess = np.array(found, np.int64).reshape(-1, 2).T
    links = np.flatnonzero(numbers >= 0)
    nouns, columns = np.unique(numbers[links], return_inverse=True)
    of_link = matrix_of(np.where(is_guess[links], _GUESS, 1), links, columns, (len(numbers), len(nouns)))
    of_entry = layer.link_shares(entries) @ of_link

    owners, ranks = enumerate_runs(np.diff(table.offsets)[nouns])
    senses, shape = table.offsets[nouns][owners] + ranks, (len(nouns), len(owners))
    is_lower = of_link.T @ np.array([form.islower() for form in layer.forms], np.float32) > 0
    odds = np.sqrt(table.counts[senses] + 1.0) / np.sqrt(ranks + 1)
    odds *= np.where(table.is_name[senses] & is_lower[owners], _NAME, 1)
    prior = normalised(matrix_of(odds, owners, np.arange(len(owners)), shape), 1)
    kinds = table.kinds(table.synsets[senses])
    used = np.unique(kinds.indices).astype(np.int64)

    others = [other.head_shares(entries) for other in graph.layers.values() if other is not layer]
    foreign = sparse.hstack([sparse.csr_array((entries, 0), dtype=np.float32), *others], format="csr")
    translations = sparse.csr_array(of_entry.T @ foreign)
    translations = with_values(translations, np.minimum(translations.data, 1))
    elsewhere = table.other_counts[nouns].astype(np.float32)
    other_uses = elsewhere / (elsewhere + np.bincount(owners, table.counts[senses], len(nouns)) + 2)
    is_name = table.is_name[senses].astype(np.float32)
    first = Senses(of_link, of_entry, prior, kinds[:, used], used, translations, foreign, other_uses, is_name)

    topics = normalised(sparse.csr_array(of_link.T), 1) @ layer.features.dense[layer.links["head"]]
    gains = _BY_TRANSLATION * _translation_support(first) + _BY_CONTEXT * _context_support(first, topics)
    return first._replace(chances=normalised(with_values(prior, prior.data * np.exp(gains)), 1))


def _translation_support(senses: Senses) -> Array:
    """Return how like each sense is to the other nouns that share a translation with its noun."""
    alike = sparse.csr_array(senses.translations @ senses.translations.T)
    alike = with_values(alike, np.minimum(alike.data, 1) * (alike.indices != row_of_cells(alike)))
    vectors = normalised(with_values(senses.kinds, -np.log(senses.shares)[senses.kinds.indices]))
    owners = row_of_cells(senses.chances)
    theirs = alike @ (senses.chances @ vectors)
    return np.asarray((theirs[owners] * vectors).sum(1) / (alike.sum(1)[owners] + 1))


def _context_support(senses: Senses, topics: Array) -> Array:
    """Return how like the contexts of each sense's noun are to those of the other nouns of its kinds."""
    topics = topics - topics.sum(0) / max(len(topics), 1)
    topics /= np.linalg.norm(topics, axis=1, keepdims=True) + 1e-6
    members = sparse.csr_array(senses.chances @ senses.kinds)
    nouns, sums = row_of_cells(members), members.T @ topics
    products = np.zeros(members.nnz, np.float32)
    for own, theirs in zip(topics.T.copy(), sums.T.copy(), strict=True):
        products += own[nouns] * theirs[members.indices]
    others = members.sum(0)[members.indices] - members.data
    likeness = with_values(members, (products - members.data) / (others + 3))
    by_sense = sparse.csr_array(likeness[row_of_cells(senses.chances)] * senses.kinds)
    return np.asarray(np.sqrt((by_sense.maximum(0) ** 2).sum(1) / 3))
