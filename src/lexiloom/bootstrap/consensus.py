"""Basilisk in several languages that must agree (Ziering, van der Plas and Schütze 2013)."""

from collections.abc import Container, Mapping

import numpy as np

from lexiloom.bootstrap.basilisk import EXHAUSTED, Basilisk, Learned
from lexiloom.bootstrap.settings import Parameters
from lexiloom.core.matrices import Matrix
from lexiloom.core.ragged import enumerate_runs

Dictionaries = Mapping[tuple[str, str], Matrix]
"""[source term, target term] for each ordered pair of languages."""
_TERMS_PER_ROUND = 25


def grow_together(
    processes: Mapping[str, Basilisk], dictionaries: Dictionaries, size: int, parameters: Parameters
) -> str:
    """Leave each process with the terms that all the languages agreed on. Return why it would have stopped short.

    A term's round is the number of the consensus check that it passed.
    """
    finals: dict[str, dict[int, Learned]] = {language: {} for language in processes}
    rounds, terms = range(parameters.rounds_per_check), parameters.terms_per_round or _TERMS_PER_ROUND
    why, idle = f"the languages agree too seldom for {parameters.max_checks:,} checks: raise --max-checks", 0
    for check in range(1, parameters.max_checks + 1):
        if not sum(process.iterate(terms) for process in processes.values() for _ in rounds):
            why = EXHAUSTED
            break
        agreed = {language: consensus(language, finals[language], processes, dictionaries) for language in processes}
        idle = 0 if any(agreed[language] and len(finals[language]) < size for language in processes) else idle + 1
        for language, process in processes.items():
            for term, confirmations in agreed[language].items():
                finals[language][term] = process.learned[term]._replace(round=check, confirmations=confirmations)
            if agreed[language]:
                process.keep_only(finals[language])
        if idle == parameters.patience:
            why = f"the languages agreed on no term in {idle} checks: raise --patience or --terms-per-round"
        if idle == parameters.patience or min(map(len, finals.values())) >= size:
            break
    for language, process in processes.items():
        process.keep_only(finals[language])
    return why


def consensus(
    language: str, final: Container[int], processes: Mapping[str, Basilisk], dictionaries: Dictionaries
) -> dict[int, tuple[tuple[str, int], ...]]:
    """Return a language's new terms that every other lexicon has a translation of, with the commonest in each."""
    agreed: dict[int, tuple[tuple[str, int], ...]] = {t: () for t in processes[language].learned if t not in final}
    for other in (name for name in processes if name != language):
        terms = np.array(list(agreed), np.int64)
        dictionary = dictionaries[language, other]
        row, place = enumerate_runs(dictionary.indptr[terms + 1] - dictionary.indptr[terms])
        cells = dictionary.indptr[terms][row] + place
        known = np.flatnonzero(processes[other].has[dictionary.indices[cells]])
        known = known[np.argsort(dictionary.data[cells[known]], kind="stable")]
        confirmations = dict(zip(terms[row[known]].tolist(), dictionary.indices[cells[known]].tolist(), strict=True))
        agreed = {
            term: (*found, (other, confirmations[term])) for term, found in agreed.items() if term in confirmations
        }
    return agreed
