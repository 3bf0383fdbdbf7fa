"""The examples that classes grow from: seeds, and what a person has decided since."""

import difflib
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from lexiloom.bootstrap.classes import Examples
from lexiloom.bootstrap.discovery import discover
from lexiloom.bootstrap.membership import Membership
from lexiloom.core.arrays import Bools, Hashes
from lexiloom.core.errors import LexiloomError
from lexiloom.curation.concepts import Concept
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.fields import MAX_TERM_CHARACTERS
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import Status
from lexiloom.lang.folding import spelling_key
from lexiloom.project.project import Project
from lexiloom.terms.spans import KeyIndex, count_keys
from lexiloom.terms.termbase import Termbase

Terms = list[tuple[str, str]]
"""Each as its language and its text."""
_NEAR_MATCHES = 3
_MOST_EXPLAINED = 12  # missing seeds of one class
_log = logging.getLogger("lexiloom")


def tidy_seeds(seeds: Mapping[str, Sequence[str]], language: str) -> dict[str, Terms]:
    given: dict[str, Terms] = {}
    for name, terms in seeds.items():
        texts = list(filter(spelling_key, map(clean, [terms] if isinstance(terms, str) else terms)))
        if not spelling_key(clean(name)) or not texts:
            raise LexiloomError(f"the class {name!r} needs a name and seeds: give ten or twenty examples of it")
        if len(longest := max(texts, key=len)) > MAX_TERM_CHARACTERS:
            raise LexiloomError(f"the seed {longest[:40]!r}... is too long: give one term a line")
        given.setdefault(clean(name), []).extend((language, text) for text in texts)
    return given


class Judgements:
    """The decisions that steer growing."""

    def __init__(self, project: Project, termbase: Termbase, decisions: Decisions) -> None:
        self.project, self.termbase = project, termbase
        self.concepts = list(decisions.ledger.concepts.values())
        self.members = decisions.members()

    def keys(self, language: str, texts: Sequence[str]) -> Hashes:
        return self.project.side(language).read(texts)[0] if texts else np.zeros(0, np.uint64)

    def terms(self, test: Callable[[Concept], bool]) -> Terms:
        """Return the names of the entries that pass a test, in the language that each was decided from."""
        return [(c.language, text) for c in self.concepts if test(c) for text in (c.head, *c.former)]

    def wrong_translations(self, source: str, target: str) -> tuple[Hashes, Hashes]:
        """Return the keys of the two sides of each rejected pair."""
        pairs = [
            {concept.language: head, language: text}
            for concept in self.concepts
            for language, verdicts in concept.verdicts.items()
            if {concept.language, language} == {source, target}
            for text, status in verdicts.items()
            if status is Status.REJECTED
            for head in (concept.head, *concept.former)
        ]
        return self.keys(source, [pair[source] for pair in pairs]), self.keys(target, [pair[target] for pair in pairs])

    def examples(self, name: str, seeds: Terms) -> tuple[Examples, Terms]:
        """Return the examples of a class, and the seeds that the corpus lacks."""
        unwanted = self.terms(lambda concept: concept.marked is Status.REJECTED or concept.classes.get(name) is False)
        wanted = seeds + self.terms(lambda concept: concept.classes.get(name, False))
        excluded = {language: self.keys(language, _texts(unwanted, language)) for language in self.project.languages}
        found: dict[str, dict[int, str]] = {}
        present = set()
        for language in self.project.languages:
            if not (texts := _texts(wanted, language)):
                continue
            keys = self.keys(language, texts)
            for place in np.flatnonzero(self._occur(language, keys)).tolist():
                present.add((language, texts[place]))
                if keys[place] not in excluded[language]:
                    found.setdefault(language, {}).setdefault(int(keys[place]), texts[place])
        return Examples(found, excluded), [seed for seed in seeds if seed not in present]

    def _occur(self, language: str, keys: Hashes) -> Bools:
        """Mark the terms that the corpus has. It is searched only for those that head no entry."""
        termbase, side = self.termbase, self.project.side(language)
        occur = np.isin(keys, termbase.keys) & (language == termbase.languages[0])
        if not occur.all():
            occur[~occur] = (
                count_keys(side, KeyIndex.of(keys[~occur]), np.ones(len(side.text), np.bool_), self.project.workers) > 0
            )
        return occur


def with_discovered(stored: Mapping[str, Terms], membership: Membership, judgements: Judgements) -> dict[str, Terms]:
    """Add the corpus's main classes to the stored ones, which keep their names and their members."""
    language = membership.graph.pivot
    taken = [term for terms in (*stored.values(), *judgements.members.values()) for term in terms]
    taken += judgements.terms(lambda concept: any(concept.classes.values()))
    rejected = judgements.terms(lambda concept: concept.marked is Status.REJECTED)
    keys = membership.graph.layers[language].links["key"]
    is_taken, is_rejected = (np.isin(keys, judgements.keys(language, _texts(t, language))) for t in (taken, rejected))
    names = set(map(spelling_key, stored))
    found = discover(membership, language, ~is_rejected, is_taken)
    if not found and not stored:
        raise LexiloomError(f"{judgements.project.path} has too few terms to find classes: give examples with --seeds")
    return {**stored, **tidy_seeds({name: found[name] for name in found if spelling_key(name) not in names}, language)}


def gather_examples(
    given: Mapping[str, Terms], judgements: Judgements
) -> tuple[dict[str, Examples], dict[str, list[str]]]:
    """Return each class's examples. Also return and report the seeds that the corpus lacks, with near matches."""
    classes, missing = {}, dict[str, list[str]]()
    for name, seeds in given.items():
        classes[name], absent = judgements.examples(name, seeds)
        near = {text: _near_matches(judgements.termbase, language, text) for language, text in absent[:_MOST_EXPLAINED]}
        missing |= {text: near.get(text, []) for _, text in absent}
        if not absent and not classes[name].seeds:
            raise LexiloomError(f"every seed of {name} was rejected or taken out of the class: give others")
        if not classes[name].seeds:
            hints = [f"{matches[0]} for {text}" for text, matches in near.items() if matches][:_NEAR_MATCHES]
            raise LexiloomError(
                f"the {absent[0][0]} text of {judgements.project.path} has no seed of {name}: give terms that it has"
                f"{' (' + ', '.join(hints) + '?)' if hints else ''}, or name their language with --seed-language"
            )
        for text, matches in near.items():
            hint = f" Near matches: {', '.join(matches)}" if matches else ""
            _log.warning(f'{name}: the corpus lacks the seed "{text}".{hint}')
        if len(absent) > _MOST_EXPLAINED:
            _log.warning(f"{name}: the corpus also lacks {', '.join(text for _, text in absent[_MOST_EXPLAINED:])}")
    return classes, missing


def _texts(terms: Iterable[tuple[str, str]], language: str) -> list[str]:
    return [text for other, text in terms if other == language]


def _near_matches(termbase: Termbase, language: str, seed: str) -> list[str]:
    """Return terms that are spelt much like a seed, or that end in its last word."""
    terms = termbase.translations[language].forms if language in termbase.translations else termbase.terms
    seed, slack = seed.lower(), len(seed) // 4 + 1
    by_case = {term.lower(): term for term in reversed(terms) if abs(len(term) - len(seed)) <= slack}
    alike = [by_case[term] for term in difflib.get_close_matches(seed, by_case, _NEAR_MATCHES, 0.8)]
    last = f" {seed.rpartition(' ')[2]}"
    return list(dict.fromkeys([*alike, *(term for term in terms if f" {term.lower()}".endswith(last))]))[:_NEAR_MATCHES]
