"""From the languages' votes to a list for each class and language: sure, whole and varied terms first."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from scipy import special

from lexiloom.bootstrap.classes import SHOWN_PATTERNS, ClassList, Examples, Member, first_distinct, seed_members
from lexiloom.bootstrap.graph import TermGraph
from lexiloom.bootstrap.membership import ClassEvidence, Membership
from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.core.ragged import enumerate_runs

# A term's place follows from these.
_ODDS, _CERTAIN = 0.5, 0.98  # times the log odds of its score, up to the second
_TERMHOOD = 0.15  # times the logarithm of its entry's score in the termbase
_LOOSENESS, _LOOSE = 0.25, 0.004  # times the logarithm of 1 + its looseness in units of the second
_VARIETY = 0.21  # times the root of the number of better terms with its head

_LEAST_TERMHOOD = 0.02  # of a phrase
_SURE, _OFTEN, _LIKELY = 0.4, 5, 0.1  # a translation is listed if it is sure, or often seen and likely
_PLAUSIBLE = 0.25  # the confidence from which a translation is given for a seed, or as evidence


def grow_by_vote(
    membership: Membership,
    words: Mapping[str, Sequence[str]],
    classes: Mapping[str, Examples],
    size: int,
    min_score: float,
) -> dict[tuple[str, str], ClassList]:
    """Grow classes that exclude each other. `words` has the languages to list, with the spellings of their words."""
    graph, lister = membership.graph, _Lister(membership)
    gathered = {
        name: membership.gather(examples, [rival for rival in classes.values() if rival is not examples])
        for name, examples in classes.items()
    }
    grown = {}
    for language, spellings in words.items():
        layer = graph.layers[language]
        seeds = {name: lister.seed_links(language, examples) for name, examples in classes.items()}
        is_seed = np.isin(layer.links["key"], layer.links["key"][np.concatenate(list(seeds.values()))])
        scores = np.zeros((len(classes), len(layer.links)))
        for own, (name, known) in zip(scores, gathered.items(), strict=True):
            if known:
                own += membership.chances(language, known) * (lister.allowed(language, classes[name]) & ~is_seed)
        scores *= _owners(layer.links["key"], scores) == np.arange(len(classes))[:, None]
        for (name, known), own in zip(gathered.items(), scores, strict=True):
            found = {int(layer.links["key"][link]): layer.forms[link] for link in seeds[name].tolist()}
            members, why = seed_members(name, language, classes[name], found), "no seed is a term: give commoner ones"
            if known:
                ranked = lister.in_order(language, own, min_score).tolist()
                links = first_distinct(((link, layer.forms[link]) for link in ranked), members, size)
                evidence = lister.evidence(language, spellings, known, seeds[name], links)
                members += [
                    Member(name, language, 1, layer.forms[link], float(own[link]), text)
                    for link, text in zip(links, evidence, strict=True)
                ]
                why = f"no other term scores {min_score:g}: add seeds, or lower --min-score"
            grown[name, language] = ClassList(members, why)
    return grown


def presentable(graph: TermGraph, language: str) -> Bools:
    """Mark the links that are whole terms, and sure translations."""
    links = graph.layers[language].links
    confidence, count = links["confidence"], links["count"]
    is_right = (confidence >= _SURE) | ((count >= _OFTEN) & (confidence >= _LIKELY))
    is_phrase = (count > 1) & (graph.termhood[links["entry"]] >= _LEAST_TERMHOOD) & (links["looseness"] < 1)
    marks: Bools = is_right & ((links["length"] == 1) | is_phrase) & (links["wholeness"] > 0.5)
    return marks


class _Lister:
    def __init__(self, membership: Membership) -> None:
        graph, self.likeness = membership.graph, membership.likeness
        self.layers, self.termhood, self.pivot = graph.layers, graph.termhood, graph.pivot
        self.is_presentable = {language: presentable(graph, language) for language in self.layers}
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

    def allowed(self, language: str, examples: Examples) -> Bools:
        """Mark the links that are fit to be listed, and that nobody has excluded."""
        links = self.layers[language].links
        first, layer = next(iter(self.layers.items()))
        is_excluded = np.isin(layer.links["key"], examples.excluded[first])[links["entry"]]
        is_excluded |= np.isin(links["key"], examples.excluded[language])
        return np.asarray(self.is_presentable[language] & ~is_excluded)

    def in_order(self, language: str, scores: Array, min_score: float) -> Offsets:
        """Return one link for each term that scores enough."""
        places = np.flatnonzero((scores >= min_score) & (scores > 0))
        links = self.layers[language].links[places]
        merit = _ODDS * special.logit(np.minimum(scores[places], _CERTAIN))
        merit -= _LOOSENESS * np.log1p(links["looseness"] / _LOOSE)
        merit += _TERMHOOD * np.log(self.termhood[links["entry"]] * links["confidence"] + 1e-4)
        order = np.argsort(-merit, kind="stable")
        order = order[np.sort(np.unique(links["key"][order], return_index=True)[1])]
        order = order[np.argsort(links["head"][order], kind="stable")]
        _, better = enumerate_runs(np.bincount(links["head"][order]))
        return places[order[np.argsort(_VARIETY * np.sqrt(better) - merit[order], kind="stable")]]

    def evidence(
        self, language: str, words: Sequence[str], known: ClassEvidence, seeds: Offsets, links: Sequence[int]
    ) -> list[str]:
        layer, class_scores = self.layers[language], known.class_scores
        seed_heads = set(layer.links["head"][seeds].tolist())

        @cache
        def about(head: int) -> str:
            patterns, ending = layer.features.explain(head, class_scores.weights[language], words, SHOWN_PATTERNS)
            patterns = [pattern for pattern in patterns if pattern.lower() != f"x, {layer.heads[head]}"]
            text = f"head: {layer.heads[head]}"
            text += " (of a seed)" if head in seed_heads else f"; ending: -{ending}" if ending else ""
            return f"{text}; patterns: {' | '.join(patterns)}" if patterns else text

        found = layer.links[list(links)]
        evidence = [about(head) for head in found["head"].tolist()]
        if self.likeness and known.encoded_seeds:
            pivot = self.layers[self.pivot].links["head"][self.best[self.pivot][found["entry"]]]
            for row, seed in enumerate(self.likeness.nearest(pivot, known.encoded_seeds)):
                evidence[row] = (
                    f"like: {seed}; " * bool(self.best[self.pivot][found["entry"][row]] >= 0) + evidence[row]
                )
        for row, kind in enumerate(known.kinship.shared_kinds(found["entry"]) if known.kinship else ()):
            evidence[row] = f"kind of: {kind}; " * bool(kind) + evidence[row]
        for other, theirs in self.layers.items():
            for row, link in enumerate(self.best[other][found["entry"]].tolist()):
                if other != language and link >= 0:
                    vote = min(max(class_scores.heads[other][theirs.links["head"][link]], 0), 1)
                    evidence[row] += f"; {other}: {theirs.forms[link]} ({vote:.2f})"
        return evidence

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
