"""From the languages' votes to a list for each class and language: sure, whole and varied terms first."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from lexiloom.bootstrap.classes import Examples, Grown, Member
from lexiloom.bootstrap.network import Layer, Network
from lexiloom.bootstrap.vote import Ballot, Voters, best_links
from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.terms.lexicon import Lexicon
from lexiloom.terms.tables import enumerate_runs
from lexiloom.text.forms import spelling_key

LEAST_SCORE = 0.2
"""Below this, most new heads were wrong in every class that was tried."""
_VARIETY = 0.22  # how fast the further terms of one head fall behind
_TERMHOOD = 0.12  # the exponent of a term's rank in the termbase, beside 1 for its fit to the class
_LEAST_TERMHOOD = 0.02  # of a phrase
_SURE, _OFTEN, _LIKELY = 0.4, 5, 0.1  # a translation is listed if it is sure, or often seen and likely
_SHOWN_PATTERNS = 3


def grow_by_vote(
    network: Network, lexicons: Mapping[str, Lexicon], classes: Mapping[str, Examples], size: int, least_score: float
) -> dict[tuple[str, str], Grown]:
    """Grow classes that exclude each other, in the languages of `lexicons`."""
    voters = Voters(network)
    ballots = {
        name: voters.vote(examples, [rival for rival in classes.values() if rival is not examples])
        for name, examples in classes.items()
    }
    seeds = {name: _seed_links(network, examples) for name, examples in classes.items()}
    grown = {}
    for language, lexicon in lexicons.items():
        layer = network.layers[language]
        keys = layer.links["key"]
        fits = {name: _fit(network, language, ballot, classes[name]) for name, ballot in ballots.items()}
        is_open = _is_presentable(layer, network.termhood, lexicon)
        for name in classes:
            is_open &= ~np.isin(keys, keys[seeds[name][language]])
        owners = _owners(keys, np.array(list(fits.values())) * is_open)
        for number, (name, ballot) in enumerate(ballots.items()):
            members = _seed_members(name, language, layer, classes[name], seeds[name][language])
            if not ballot:
                grown[name, language] = Grown(members, "no seed is a term of the termbase: give commoner ones")
                continue
            links = np.flatnonzero(is_open & (owners == number) & (fits[name] >= max(least_score, 1e-6)))
            links = _distinct(layer, _in_order(layer, network.termhood, links, fits[name][links]), members, size)
            evidence = _evidence(network, language, lexicon, ballot, seeds[name][language], links)
            members += [
                Member(name, language, 1, layer.forms[link], min(float(fits[name][link]), 1), why)
                for link, why in zip(links, evidence, strict=True)
            ]
            grown[name, language] = Grown(
                members, f"no other term scores {least_score:g}: add seeds, or lower --min-score"
            )
    return grown


def _fit(network: Network, language: str, ballot: Ballot | None, examples: Examples) -> Array:
    """Score links. A term fits no better than its entry does, nor than the other entries with its own head."""
    links = network.layers[language].links
    if not ballot:
        return np.zeros(len(links))
    first, layer = next(iter(network.layers.items()))
    is_excluded = np.isin(layer.links["key"], examples.excluded[first])[links["entry"]]
    is_excluded |= np.isin(links["key"], examples.excluded[language])
    return np.where(is_excluded, 0, np.minimum(ballot.entries[links["entry"]], ballot.heads[language][links["head"]]))


def _is_presentable(layer: Layer, termhood: Array, lexicon: Lexicon) -> Bools:
    links = layer.links
    is_word, once = links["length"] == 1, links["count"] == 1
    is_right = (links["confidence"] >= _SURE) | ((links["count"] >= _OFTEN) & (links["confidence"] >= _LIKELY))
    is_term = is_word | (~once & (termhood[links["entry"]] >= _LEAST_TERMHOOD))
    marks: Bools = is_right & is_term & (links["wholeness"] > 0.5)
    if lexicon.morphology.capitalises_nouns:
        marks &= np.array([not form.rpartition(" ")[2].islower() for form in layer.forms], np.bool_)
    return marks


def _owners(keys: Array, fits: Array) -> Offsets:
    """Give each term, with all its links, to the class that one of its links fits best."""
    distinct, terms = np.unique(keys, return_inverse=True)
    best = np.zeros((len(fits), len(distinct)))
    for row, values in zip(best, fits, strict=True):
        np.maximum.at(row, terms, values)
    return best.argmax(0)[terms]  # type: ignore[no-any-return]


def _in_order(layer: Layer, termhood: Array, links: Offsets, fits: Array) -> Offsets:
    found = layer.links[links]
    merit = np.log(np.minimum(fits, 1)) + _TERMHOOD * np.log(termhood[found["entry"]] * found["confidence"] + 1e-4)
    order = np.argsort(-merit, kind="stable")
    order = order[np.sort(np.unique(found["key"][order], return_index=True)[1])]
    order = order[np.argsort(found["head"][order], kind="stable")]
    _, same_head_before = enumerate_runs(np.bincount(found["head"][order]))
    return links[order[np.argsort(_VARIETY * np.sqrt(same_head_before) - merit[order], kind="stable")]]


def _distinct(layer: Layer, links: Offsets, seeds: Sequence[Member], size: int) -> list[int]:
    seen, kept = {spelling_key(seed.term) for seed in seeds}, list[int]()
    for link in links.tolist():
        if len(kept) < size and (spelling := spelling_key(layer.forms[link])) not in seen:
            seen.add(spelling)
            kept.append(link)
    return kept


def _best_of_entries(layer: Layer, entries: Array) -> Offsets:
    """Return the first link of each entry, or -1."""
    column = np.append(layer.links["entry"], -1)
    places = np.searchsorted(column[:-1], entries)
    return np.where(column[places] == entries, places, -1)


def _seed_links(network: Network, examples: Examples) -> dict[str, Offsets]:
    """Return the links of the seeds and of their best translations."""
    found: dict[str, list[Offsets]] = {language: [np.zeros(0, np.int64)] for language in network.layers}
    for language, seeds in examples.seeds.items():
        own = best_links(network.layers[language], list(seeds))
        entries = network.layers[language].links["entry"][own[own >= 0]]
        for other, layer in network.layers.items():
            links = own if other == language else _best_of_entries(layer, entries)
            links = links[links >= 0]
            is_sound = (layer.links["wholeness"][links] > 0.5) | (other == language)
            found[other].append(links[is_sound & ~np.isin(layer.links["key"][links], examples.excluded[other])])
    return {language: np.concatenate(parts) for language, parts in found.items()}


def _seed_members(name: str, language: str, layer: Layer, examples: Examples, links: Offsets) -> list[Member]:
    given = examples.seeds.get(language, {})
    forms = {**given, **{int(layer.links["key"][link]): layer.forms[link] for link in links.tolist()}}
    return [
        Member(name, language, 0, form, 1.0, "seed" if key in given else "translation of a seed")
        for key, form in forms.items()
    ]


def _evidence(
    network: Network, language: str, lexicon: Lexicon, ballot: Ballot, seeds: Offsets, links: Sequence[int]
) -> list[str]:
    layer = network.layers[language]
    seed_heads = set(layer.links["head"][seeds].tolist())

    @cache
    def about(head: int) -> str:
        patterns, ending = layer.features.explain(head, ballot.weights[language], lexicon.spellings, _SHOWN_PATTERNS)
        parts = [
            f"head: {layer.heads[head]}{' (of a seed)' * (head in seed_heads)}",
            ending and head not in seed_heads and f"ending: -{ending}",
            patterns and f"patterns: {' | '.join(patterns)}",
        ]
        return "; ".join(part for part in parts if isinstance(part, str) and part)

    found = layer.links[list(links)]
    evidence = [about(head) for head in found["head"].tolist()]
    for other, witness in network.layers.items():
        for row, link in enumerate(_best_of_entries(witness, found["entry"]).tolist() if other != language else ()):
            if link >= 0:
                vote = ballot.heads[other][witness.links["head"][link]]
                evidence[row] += f"; {other}: {witness.forms[link]} ({np.clip(vote, 0, 1):.2f})"
    return evidence
