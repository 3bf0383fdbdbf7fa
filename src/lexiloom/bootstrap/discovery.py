"""The main classes of a corpus, without seeds: large groups of heads that stand in like contexts.

The taxonomy's kinds are the candidates. Without English, clusters of heads are.
"""

import warnings
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.vq import kmeans2

from lexiloom.bootstrap.listing import presentable
from lexiloom.bootstrap.membership import Membership
from lexiloom.bootstrap.senses import Senses
from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.core.matrices import Matrix, matrix_of, with_values
from lexiloom.lang.taxonomy import taxonomy

_MOST_CLASSES = 12
_WORDS, _CLUSTERED = 1500, 600  # without a taxonomy, only common words have contexts enough
_SEEDS, _FEWEST_WORDS, _SHORTEST = 8, 4, 3
_NARROWEST, _WIDEST = 0.008, 0.1  # shares of the words; a wider kind, such as "object", is no class
_SIZE = 1.45  # at 1 the widest kinds win, and at 2 the narrowest
_VAGUE = 4  # the levels of the taxonomy, with the field, that say too little: "thing", "attribute"
_SURE = 0.5  # the chance from which a word is of a kind
_ALIKE, _FIDELITY = 0.6, 3.0  # a kind with much the same words may have a better name: "mammal" for "placental"
_OVERLAP = 0.3  # the share of a class's words that better classes may have
_DECIMALS = 3  # beyond these, systems round differently and would order equals differently
_WORDS_PER_CLUSTER, _FEWEST_CLUSTERS = 15, 3


class _WordGroups(NamedTuple):
    words: Matrix
    """[group, word]"""
    names: list[str]
    aptness: Array
    """Of each name."""


def discover(membership: Membership, language: str, allowed: Bools, classed: Bools) -> dict[str, list[str]]:
    """Return each class's name and seeds, the main class first.

    Only `allowed` links become seeds, and none that are `classed` already.
    """
    layer = membership.graph.layers[language]
    links = _main_words(membership, language, allowed)
    if len(links) < _FEWEST_WORDS * _FEWEST_CLUSTERS:
        return {}
    topics = layer.features.dense[layer.links["head"][links]]
    topics = topics - topics.mean(0)
    topics /= np.linalg.norm(topics, axis=1, keepdims=True) + 1e-6
    groups, names, aptness = _kinds(membership.senses, links) if membership.senses else _clusters(topics)
    sizes, sums = groups.sum(1), groups @ topics
    # The sum of the likenesses of all pairs, for each word: it grows with a group's size only if the group is close.
    merits = ((sums**2).sum(1) - sizes) / (sizes + 1) ** _SIZE
    merits *= groups @ membership.graph.termhood[layer.links["entry"][links]] / np.maximum(sizes, 1)  # not the months
    fewest = max(_FEWEST_WORDS, _NARROWEST * len(links))
    fits = (sizes >= fewest) & (sizes <= max(_WIDEST * len(links), _SEEDS)) & (merits > 0)
    classes, is_taken = dict[str, list[str]](), classed[links]
    for group in np.flatnonzero(fits)[np.argsort(-merits[fits].round(_DECIMALS), kind="stable")].tolist():
        shared = groups @ groups[[group]].toarray()[0]
        jaccard = shared / (sizes + sizes[group] - shared)
        alike = np.flatnonzero(jaccard >= _ALIKE)
        named = int(alike[(aptness[alike] + _FIDELITY * np.log(jaccard[alike])).argmax()])
        words = np.intersect1d(groups[[group]].indices, groups[[named]].indices)
        free = words[~is_taken[words]]
        if len(free) >= max((1 - _OVERLAP) * len(words), _FEWEST_WORDS):
            typical = topics[free] @ sums[group] * np.log1p(layer.links["count"][links[free]])
            typical = typical.round(_DECIMALS)
            seeds = [layer.forms[link] for link in links[free[np.argsort(-typical, kind="stable")[:_SEEDS]]].tolist()]
            classes.setdefault(names[named] or f"like {seeds[0]}", seeds)
            is_taken[words] = True
        if len(classes) == _MOST_CLASSES:
            break
    return classes


def _main_words(membership: Membership, language: str, allowed: Bools) -> Offsets:
    """Return the links of the commonest terms of one word, one for each head."""
    links, forms, *_ = membership.graph.layers[language]
    is_word = np.array([not _is_code(form) for form in forms], np.bool_)
    found = np.flatnonzero(allowed & is_word & presentable(membership.graph, language) & (links["length"] == 1))
    found = found[np.argsort(-links["count"][found], kind="stable")]
    return found[np.sort(np.unique(links["head"][found], return_index=True)[1])][
        : _WORDS if membership.senses else _CLUSTERED
    ]


def _is_code(form: str) -> bool:
    return form.isascii() and (len(form) < _SHORTEST or form.isupper() or not form.isalpha())


def _kinds(senses: Senses, links: Offsets) -> _WordGroups:
    """A word is in each kind that has a name, and that it surely is of."""
    names = [taxonomy().name(number) for number in senses.kind_numbers.tolist()]
    is_named = taxonomy().depths(senses.kind_numbers) > _VAGUE
    nouns = senses.of_link[links] * (senses.other_uses < _SURE)
    chances = sparse.csr_array((nouns @ senses.chances @ senses.kinds * is_named).T)
    groups = with_values(chances, chances.data > _SURE)
    groups.eliminate_zeros()
    return _WordGroups(groups, names, taxonomy().aptness(senses.kind_numbers))


def _clusters(topics: Array) -> _WordGroups:
    count = max(len(topics) // _WORDS_PER_CLUSTER, _FEWEST_CLUSTERS)
    with warnings.catch_warnings(action="ignore"):  # an empty cluster does no harm
        labels = kmeans2(topics, topics[:: len(topics) // count][:count], minit="matrix")[1]
    words = matrix_of(np.ones(len(labels)), labels, np.arange(len(labels)), (count, len(labels)))
    return _WordGroups(words, [""] * count, np.zeros(count))
