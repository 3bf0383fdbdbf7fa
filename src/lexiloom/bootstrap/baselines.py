"""Growing classes by the paper's two methods, from seeds to named terms with their evidence."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.phrases.extraction import LONGEST_PHRASE
from lexiloom.bootstrap.basilisk import EXHAUSTED, Basilisk, Learned, Pool, grow_alone
from lexiloom.bootstrap.classes import SHOWN_PATTERNS, ClassList, Examples, Member, first_distinct, seed_members
from lexiloom.bootstrap.consensus import Dictionaries, grow_together
from lexiloom.bootstrap.inventory import Inventory, load_dictionary
from lexiloom.bootstrap.settings import Parameters
from lexiloom.core.arrays import Offsets
from lexiloom.core.progress import track
from lexiloom.core.workers import Workers
from lexiloom.terms.canonical_form import name_terms
from lexiloom.terms.spans import KeyIndex, Side, locate

_SPARE = 100  # one more term in this many is learned, to stand in for those that turn out to be spelt alike


class _Lexicon(NamedTuple):
    seeds: list[int]
    learned: dict[int, Learned]
    why_short: str


class _BaselineTask(NamedTuple):
    """What growing one class takes, besides its examples."""

    method: str
    languages: Sequence[str]
    size: int
    inventories: Mapping[str, Inventory]
    dictionaries: Dictionaries
    parameters: Parameters


class Baselines:
    def __init__(self, folder: Path, sides: Mapping[str, Side], parameters: Parameters, workers: Workers) -> None:
        """`folder` holds the inventory of the languages of `sides`."""
        self.sides, self.parameters, self.workers = sides, parameters, workers
        self.inventories = {language: Inventory.load(folder / language) for language in sides}
        self.dictionaries = {pair: load_dictionary(folder, *pair) for pair in permutations(sides, 2)}

    def grow(
        self, method: str, classes: Mapping[str, Examples], languages: Sequence[str], size: int
    ) -> dict[tuple[str, str], ClassList]:
        """Grow each class by itself."""
        task = _BaselineTask(
            method, languages, size + size // _SPARE, self.inventories, self.dictionaries, self.parameters
        )
        results = track(self.workers.map(_grow_class, task, classes.values()), "Growing classes", len(classes))
        found = dict(zip(classes, results, strict=True))
        names = {language: self._name(language, found.values()) for language in languages}
        grown = {}
        for name, lexicons in found.items():
            for language, lexicon in lexicons.items():
                keys = self.inventories[language].keys
                seeds = {int(keys[term]): names[language][term] for term in lexicon.seeds}
                members = seed_members(name, language, classes[name], seeds)
                for term in first_distinct(((t, names[language][t]) for t in lexicon.learned), members, size):
                    learned = lexicon.learned[term]
                    evidence = [self._patterns(language, term, learned.pool)]
                    evidence += [
                        f"{other}: {names[other][translation]}" for other, translation in learned.confirmations
                    ]
                    text = names[language][term]
                    members.append(Member(name, language, learned.round, text, learned.score, "; ".join(evidence)))
                grown[name, language] = ClassList(members, lexicon.why_short)
        return grown

    def _name(self, language: str, classes: Iterable[Mapping[str, _Lexicon]]) -> dict[int, str]:
        """Return the dictionary form of each term of a language that is a member or a translation."""
        wanted: set[int] = set()
        for lexicons in classes:
            wanted.update(lexicons[language].seeds, lexicons[language].learned)
            confirmations = (
                w for lexicon in lexicons.values() for each in lexicon.learned.values() for w in each.confirmations
            )
            wanted.update(term for other, term in confirmations if other == language)
        terms = sorted(wanted)
        if not terms:
            return {}
        side, index = self.sides[language], KeyIndex.of(self.inventories[language].keys[terms], LONGEST_PHRASE)
        spans = locate(side, index, np.ones(len(side.text), np.bool_), self.workers)
        return dict(zip(terms, name_terms(side, spans)[0], strict=True))

    def _patterns(self, language: str, term: int, pool: Pool) -> str:
        inventory = self.inventories[language]
        own = inventory.by_term.indices[slice(*inventory.by_term.indptr[term : term + 2])]
        is_own = own.take(np.searchsorted(own, pool.patterns), mode="clip") == pool.patterns
        best = pool.patterns[is_own][np.argsort(-pool.scores[is_own], kind="stable")[:SHOWN_PATTERNS]]
        return "patterns: " + " | ".join(inventory.describe(p, self.sides[language].text) for p in best.tolist())


def _grow_class(task: _BaselineTask, examples: Examples) -> dict[str, _Lexicon]:
    method, languages, size, inventories, dictionaries, parameters = task
    seeds, processes = {}, {}
    for language in languages:
        inventory = inventories[language]
        excluded = inventory.find(examples.excluded[language])
        seeds[language] = _seeds(task, examples, language, excluded)
        processes[language] = Basilisk(inventory, np.array(seeds[language], np.int64), excluded, parameters.patterns)
    if method == "consensus":
        why = grow_together(processes, dictionaries, size, parameters)
    else:
        why = EXHAUSTED
        for process in processes.values():
            grow_alone(process, size, parameters)
    lexicons = {}
    for language, process in processes.items():
        unseeded = [other for other in (languages if method == "consensus" else [language]) if not seeds[other]]
        no_start = f"no seed is a term in {' or '.join(unseeded)} by the paper's rule: give commoner ones"
        lexicons[language] = _Lexicon(seeds[language], process.learned, no_start if unseeded else why)
    return lexicons


def _seeds(task: _BaselineTask, examples: Examples, language: str, excluded: Offsets) -> list[int]:
    """Return a language's own seeds, and the most frequent translation of each of the others."""
    seeds = []
    for source, keys in examples.seed_keys.items():
        for term in task.inventories[source].find(keys).tolist():
            if source == language:
                seeds.append(term)
            elif (row := task.dictionaries[source, language][[term]]).nnz:
                seeds.append(int(row.indices[row.data.argmax()]))
    return [term for term in dict.fromkeys(seeds) if term not in excluded]
