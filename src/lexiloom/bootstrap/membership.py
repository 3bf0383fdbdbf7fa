"""One logistic model joins all that is known of a term into the chance that it belongs to a class.

The evidence says how a term stands to the seeds, so the same weights serve any class. `scripts/train_classes.py` fits
a set of them for each choice of sources. The corpus and the taxonomy give first chances. The probable members that
those name, and an encoder, then add to the evidence.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from lexiloom.bootstrap.classes import Examples
from lexiloom.bootstrap.graph import TermGraph
from lexiloom.bootstrap.kinds import Kinship, weigh_kinds
from lexiloom.bootstrap.likeness import Likeness
from lexiloom.bootstrap.senses import choose_senses
from lexiloom.bootstrap.spreading import spread
from lexiloom.bootstrap.vote import ClassScores, Voters, vote_strength
from lexiloom.core.arrays import Array, Offsets

WEIGHTS = Path(__file__).parents[1] / "data" / "classes" / "weights.json"
_FEW_SEEDS = 3  # the fewest that the model was fitted with
_MANY_SEEDS = 12  # with these, the corpus alone has half the say on a translation
_DOUBT = 0.6  # unseen occurrences against each head, so that one sighting is never certain


class ClassEvidence(NamedTuple):
    class_scores: ClassScores
    kinship: Kinship | None
    by_source: dict[str, dict[str, Array]]
    """[entry] what the taxonomy, the probable members and the encoder say, by name."""
    encoded_seeds: list[str]


class Membership:
    def __init__(self, graph: TermGraph, likeness: Likeness | None = None) -> None:
        self.graph, self.voters, self.likeness = graph, Voters(graph), likeness
        self.senses = choose_senses(graph, graph.english) if graph.english else None

    def first_look(self, examples: Examples, rivals: Sequence[Examples] = ()) -> ClassEvidence | None:
        """Return what the seeds themselves say, or None if the termbase has none."""
        if not (class_scores := self.voters.vote(examples, rivals)):
            return None
        if not (self.senses and self.senses.chances.nnz):
            return ClassEvidence(class_scores, None, {}, [])
        seeds = sparse.csr_array(self.senses.of_link[self._seed_links(self.graph.pivot, examples)])
        kinship = weigh_kinds(self.senses, seeds, class_scores.entries)
        return ClassEvidence(class_scores, kinship, {"taxonomy": kinship.evidence}, [])

    def gather(self, examples: Examples, rivals: Sequence[Examples] = ()) -> ClassEvidence | None:
        """Return all the evidence, or None if the termbase has no seed."""
        if not (evidence := self.first_look(examples, rivals)):
            return None
        pivot = self.graph.pivot
        layer, seeds = self.graph.layers[pivot], self._seed_links(pivot, examples)
        chances = layer.link_shares(len(self.graph.termhood)) @ self.chances(pivot, evidence)
        chances[layer.links["entry"][np.isin(layer.links["head"], layer.links["head"][seeds])]] = 1
        evidence.by_source["members"] = self._second_look(chances, evidence.kinship)
        if self.likeness and len(seeds):
            evidence.encoded_seeds.extend(layer.forms[link] for link in seeds.tolist())
            found = self.likeness.evidence(self._by_head(pivot, chances[layer.links["entry"]] ** 2))
            evidence.by_source["encoder"] = self._by_entry(pivot, found)
        return evidence

    def votes(self, language: str, class_scores: ClassScores) -> dict[str, Array]:
        """Return [link] what the corpus says. A term fits no better than its entry does, nor than its own head."""
        links = self.graph.layers[language].links
        seen = np.bincount(links["head"], links["count"])[links["head"]]
        vote = np.minimum(class_scores.entries[links["entry"]], class_scores.heads[language][links["head"]])
        return {
            "base": np.ones(len(links)),
            "vote": vote_strength(vote * seen / (seen + _DOUBT)),
            "few seeds": np.full(len(links), _FEW_SEEDS / max(class_scores.seeds, _FEW_SEEDS)),
        }

    def chances(self, language: str, evidence: ClassEvidence) -> Array:
        """Return for each link the chance that it is a member."""
        weights, links = fitted_weights()["+".join(["corpus", *evidence.by_source])], self.graph.layers[language].links
        known = np.zeros(len(self.graph.termhood))
        for found in evidence.by_source.values():
            known += _weighted(found, weights)
        votes, known = self.votes(language, evidence.class_scores), known[links["entry"]]
        if language == self.graph.pivot:
            return np.asarray(special.expit(known + _weighted(votes, weights)))
        # A translation knows only what the entries with its head do. So its own contexts have more of a say.
        known = self._by_head(language, known)[links["head"]]
        odds, alone = known + _weighted(votes, weights), _weighted(votes, fitted_weights()["corpus"])
        say = 1 / (1 + (_MANY_SEEDS / evidence.class_scores.seeds) ** 3)
        return np.asarray(special.expit((1 - say) * odds + say * alone))

    def _second_look(self, chances: Array, kinship: Kinship | None) -> dict[str, Array]:
        """Return what the probable members say of each entry, given the first `chances` of all entries."""
        layers, found = self.graph.layers, dict[str, Array]()
        for language, layer in layers.items():
            by_head = spread(layer.features, self._by_head(language, chances[layer.links["entry"]] ** 3))
            for name, values in self._by_entry(language, by_head).items():
                found[name] = found.get(name, 0) + values / np.sqrt(len(layers))
        if not kinship:
            return found
        # Standard scores are low in a large class. The corpus alone cannot tell how large one is.
        share = self._by_head(self.graph.pivot, chances[layers[self.graph.pivot].links["entry"]] ** 2).mean()
        found["size of the class"] = np.full(len(chances), np.log(share + 1e-6) / 3 + 1)
        return found | {"kinds of probable members": kinship.chances_of_kinds(chances)}

    def _by_entry(self, language: str, by_head: Mapping[str, Array]) -> dict[str, Array]:
        shares = self.voters.by_language[language]
        return {name: shares @ values for name, values in by_head.items()}

    def _by_head(self, language: str, values: Array) -> Array:
        """Return each head's mean of the values of its links."""
        links = self.graph.layers[language].links
        trust = links["confidence"] * self.voters.importance[links["entry"]] + 1e-6
        return np.asarray(np.bincount(links["head"], trust * values) / np.bincount(links["head"], trust))

    def _seed_links(self, language: str, examples: Examples) -> Offsets:
        """Return the links of the seeds in a language, or of their likeliest translations into it."""
        layers, found = self.graph.layers, []
        links = layers[language].links
        for source, keys in examples.seed_keys.items():
            own = layers[source].find(keys)
            for link, entry in zip(own.tolist(), layers[source].links["entry"][own].tolist(), strict=True):
                if source == language:
                    found.append(link)
                elif len(places := np.flatnonzero((links["entry"] == entry) & (links["confidence"] > 0))):
                    found.append(places[links["confidence"][places].argmax()])
        return np.array(found, np.int64)


def _weighted(evidence: Mapping[str, Array], weights: Mapping[str, float]) -> Array:
    return np.asarray(sum(weights[name] * values for name, values in evidence.items()))


@cache
def fitted_weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights
