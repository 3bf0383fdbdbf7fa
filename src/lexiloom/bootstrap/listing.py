"""From the languages' votes to a list for each class and language: sure, whole and varied terms first."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from lexiloom.bootstrap.classes import SHOWN_PATTERNS, Examples, Grown, Member, first_distinct, seed_members
from lexiloom.bootstrap.network import Network
from lexiloom.bootstrap.vote import Ballot, Voters
from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.terms.tables import enumerate_runs

# A term's place follows from the logarithm of its score, and these.
_CERTAIN = 0.85  # a higher score only says that a seed has the same head
_TERMHOOD = 0.15  # times the logarithm of its entry's score in the termbase
_LOOSENESS, _LOOSE = 0.25, 0.004  # times the logarithm of 1 + its looseness in units of the second
_VARIETY = 0.21  # times the root of the number of better terms with its head

_DOUBT = 0.6  # unseen occurrences against each head, so that one sighting is never certain
_LEAST_TERMHOOD = 0.02  # of a phrase
_SURE, _OFTEN, _LIKELY = 0.4, 5, 0.1  # a translation is listed if it is sure, or often seen and likely
_PLAUSIBLE = 0.25  # the confidence from which a translation is given for a seed, or as evidence


def grow_by_vote(
    network: Network, words: Mapping[str, Sequence[str]], classes: Mapping[str, Examples], size: int, min_score: float
) -> dict[tuple[str, str], Grown]:
    """Grow classes that exclude each other. `words` has the languages to list, with the spellings of their words."""
    voters, lister = Voters(network), _Lister(network)
    ballots = {
        name: voters.vote(examples, [rival for rival in classes.values() if rival is not examples])
        for name, examples in classes.items()
    }
    grown = {}
    for language, spellings in words.items():
        layer = network.layers[language]
        seeds = {name: lister.seed_links(language, examples) for name, examples in classes.items()}
        is_seed = np.isin(layer.links["key"], layer.links["key"][np.concatenate(list(seeds.values()))])
        scores = np.array([lister.scores(language, ballots[name], classes[name]) for name in classes]) * ~is_seed
        scores *= _owners(layer.links["key"], scores) == np.arange(len(classes))[:, None]
        for (name, ballot), own in zip(ballots.items(), scores, strict=True):
            found = {int(layer.links["key"][link]): layer.forms[link] for link in seeds[name].tolist()}
            members, why = seed_members(name, language, classes[name], found), "no seed is a term: give commoner ones"
            if ballot:
                ranked = lister.in_order(language, own, min_score).tolist()
                links = first_distinct(((link, layer.forms[link]) for link in ranked), members, size)
                evidence = lister.evidence(language, spellings, ballot, seeds[name], links)
                members += [
                    Member(name, language, 1, layer.forms[link], min(float(own[link]), 1), text)
                    for link, text in zip(links, evidence, strict=True)
                ]
                why = f"no other term scores {min_score:g}: add seeds, or lower --min-score"
            grown[name, language] = Grown(members, why)
    return grown


class _Lister:
    def __init__(self, network: Network) -> None:
        self.layers, self.termhood = network
        self.is_presentable = {language: self._presentable(layer.links) for language, layer in self.layers.items()}
        self.best = {language: self._best_links(language) for language in self.layers}

    def seed_links(self, language: str, examples: Examples) -> Offsets:
        """Return the links of a language's own seeds, and the best translation of each of the others."""
        parts = []
        for source, keys in examples.seed_keys.items():
            own = self.layers[source].find(keys)
            parts.append(own if source == language else self.best[language][self.layers[source].links["entry"][own]])
        links = np.concatenate(parts)
        links = links[links >= 0]
        return links[~np.isin(self.layers[language].links["key"][links], examples.excluded[language])]

    def scores(self, language: str, ballot: Ballot | None, examples: Examples) -> Array:
        """Score links. A term fits no better than its entry does, nor than the other entries with its own head."""
        links = self.layers[language].links
        if not ballot:
            return np.zeros(len(links))
        first, layer = next(iter(self.layers.items()))
        is_excluded = np.isin(layer.links["key"], examples.excluded[first])[links["entry"]]
        is_excluded |= np.isin(links["key"], examples.excluded[language])
        scores = np.minimum(ballot.entries[links["entry"]], ballot.heads[language][links["head"]])
        seen = np.bincount(links["head"], links["count"])[links["head"]]
        scores *= seen / (seen + _DOUBT)
        return np.where(self.is_presentable[language] & ~is_excluded, scores, 0)

    def in_order(self, language: str, scores: Array, min_score: float) -> Offsets:
        """Return one link for each term that scores enough."""
        places = np.flatnonzero((scores >= min_score) & (scores > 0))
        links = self.layers[language].links[places]
        merit = np.log(np.minimum(scores[places], _CERTAIN)) - _LOOSENESS * np.log1p(links["looseness"] / _LOOSE)
        merit += _TERMHOOD * np.log(self.termhood[links["entry"]] * links["confidence"] + 1e-4)
        order = np.argsort(-merit, kind="stable")
        order = order[np.sort(np.unique(links["key"][order], return_index=True)[1])]
        order = order[np.argsort(links["head"][order], kind="stable")]
        _, better = enumerate_runs(np.bincount(links["head"][order]))
        return places[order[np.argsort(_VARIETY * np.sqrt(better) - merit[order], kind="stable")]]

    def evidence(
        self, language: str, words: Sequence[str], ballot: Ballot, seeds: Offsets, links: Sequence[int]
    ) -> list[str]:
        layer = self.layers[language]
        seed_heads = set(layer.links["head"][seeds].tolist())

        @cache
        def about(head: int) -> str:
            patterns, ending = layer.features.explain(head, ballot.weights[language], words, SHOWN_PATTERNS)
            patterns = [pattern for pattern in patterns if pattern.lower() != f"x, {layer.heads[head]}"]
            text = f"head: {layer.heads[head]}"
            text += " (of a seed)" if head in seed_heads else f"; ending: -{ending}" if ending else ""
            return f"{text}; patterns: {' | '.join(patterns)}" if patterns else text

        found = layer.links[list(links)]
        evidence = [about(head) for head in found["head"].tolist()]
        for other, witness in self.layers.items():
            for row, link in enumerate(self.best[other][found["entry"]].tolist()):
                if other != language and link >= 0:
                    vote = min(max(ballot.heads[other][witness.links["head"][link]], 0), 1)
                    evidence[row] += f"; {other}: {witness.forms[link]} ({vote:.2f})"
        return evidence

    def _presentable(self, links: Array) -> Bools:
        confidence, count = links["confidence"], links["count"]
        is_right = (confidence >= _SURE) | ((count >= _OFTEN) & (confidence >= _LIKELY))
        is_phrase = (count > 1) & (self.termhood[links["entry"]] >= _LEAST_TERMHOOD) & (links["looseness"] < 1)
        marks: Bools = is_right & ((links["length"] == 1) | is_phrase) & (links["wholeness"] > 0.5)
        return marks

    def _best_links(self, language: str) -> Offsets:
        """Return each entry's best link that is a whole term, or -1."""
        links, best = self.layers[language].links, np.full(len(self.termhood), -1)
        sound = np.flatnonzero((links["confidence"] >= _PLAUSIBLE) & (links["wholeness"] > 0.5))
        sound = sound[np.argsort(links["confidence"][sound], kind="stable")]
        best[links["entry"][sound]] = sound
        return best


def _owners(keys: Array, scores: Array) -> Offsets:
    """Give each term, with all its links, to the class that one of its links fits best. `scores` is [class, link]."""
    distinct, terms = np.unique(keys, return_inverse=True)
    best = np.zeros((len(scores), len(distinct)))
    for row, values in zip(best, scores, strict=True):
        np.maximum.at(row, terms, values)
    owners: Offsets = best.argmax(0)[terms]
    return owners
