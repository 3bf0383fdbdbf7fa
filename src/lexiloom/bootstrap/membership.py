"""One logistic model joins all that is known of a term into the chance that it belongs to a class.

The evidence says how a term stands to the seeds, so the same weights serve any class. `scripts/train_classes.py` fits
a set of them for each choice of sources: the corpus, the taxonomy and an encoder.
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
from lexiloom.bootstrap.vote import ClassScores, Voters
from lexiloom.core.arrays import Array, Offsets

WEIGHTS = Path(__file__).parents[1] / "data" / "classes" / "weights.json"
_SMALL_VOTE = 0.15  # above it, a vote counts by its logarithm
_FEW_SEEDS = 3  # the fewest that the model was fitted with
_MANY_SEEDS = 20  # with these, the corpus alone has half the say on a translation
_DOUBT = 0.6  # unseen occurrences against each head, so that one sighting is never certain


class ClassEvidence(NamedTuple):
    class_scores: ClassScores
    kinship: Kinship | None
    by_source: dict[str, dict[str, Array]]
    """[entry] what the taxonomy and the encoder say, by name."""
    encoded_seeds: list[str]


class Membership:
    def __init__(self, graph: TermGraph, likeness: Likeness | None = None) -> None:
        self.graph, self.voters, self.likeness = graph, Voters(graph), likeness
        self.senses = choose_senses(graph, graph.english) if graph.english else None

    def gather(self, examples: Examples, rivals: Sequence[Examples] = ()) -> ClassEvidence | None:
        """Return None if the termbase has no seed."""
        if not (class_scores := self.voters.vote(examples, rivals)):
            return None
        evidence, pivot = ClassEvidence(class_scores, None, {}, []), self.graph.pivot
        layer, seeds = self.graph.layers[pivot], self._seed_links(pivot, examples)
        if self.senses and self.senses.chances.nnz:
            kinship = weigh_kinds(self.senses, sparse.csr_array(self.senses.of_link[seeds]), class_scores.entries)
            evidence = ClassEvidence(class_scores, kinship, {"taxonomy": kinship.evidence}, [])
        if self.likeness and len(seeds):
            evidence.encoded_seeds.extend(layer.forms[link] for link in seeds.tolist())
            chances = self._by_head(pivot, self.chances(pivot, evidence) ** 2)
            chances[layer.links["head"][seeds]] = 1
            found = self.likeness.evidence(chances)
            shares = layer.head_shares(len(self.graph.termhood))
            evidence.by_source["encoder"] = {name: shares @ values for name, values in found.items()}
        return evidence

    def votes(self, language: str, class_scores: ClassScores) -> dict[str, Array]:
        """Return [link] what the corpus says. A term fits no better than its entry does, nor than its own head."""
        links = self.graph.layers[language].links
        seen = np.bincount(links["head"], links["count"])[links["head"]]
        vote = np.minimum(class_scores.entries[links["entry"]], class_scores.heads[language][links["head"]])
        vote = np.arcsinh(np.minimum(vote * seen / (seen + _DOUBT), 1) / _SMALL_VOTE)
        return {
            "base": np.ones(len(links)),
            "vote": vote,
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
        say = evidence.class_scores.seeds / (evidence.class_scores.seeds + _MANY_SEEDS)
        return np.asarray(special.expit((1 - say) * odds + say * alone))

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
