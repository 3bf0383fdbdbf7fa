"""What a project's corpus and extracted termbase know beyond the decisions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from lexiloom.core.arrays import Array, Offsets
from lexiloom.corpus.text import Text
from lexiloom.terms.checking.rules import Rule
from lexiloom.terms.termbase import Termbase
from lexiloom.text.languages import base_language
from lexiloom.text.tagger import TAGGED_LANGUAGES
from lexiloom.text.tags import Tag

USUAL_SHARE = 0.08
"""The share of verbs or adjectives that is assumed of a word before its uses are seen."""
_PRIOR_USES = 4
_STRAY = 0.05
"""A translation of less confidence is taken for a slip of the word links."""
_OFTEN, _OFTEN_IN_TOKENS = 10, 1 / 30_000
_CHUNK = 1 << 22


@dataclass(frozen=True)
class Knowledge:
    """Source words and terms are in lower case."""

    verbs: Mapping[str, float] = field(default_factory=dict)
    """The share of a word's uses that are verbs."""
    adjectives: Mapping[str, float] = field(default_factory=dict)
    phrases: Mapping[str, int] = field(default_factory=dict)
    """How often each extracted term of several words occurs, accepted or not."""
    senses: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """By language and accepted translation, the extracted terms that it is known to translate."""
    everyday: Mapping[str, Collection[str]] = field(default_factory=dict)
    """By language, the accepted translations that the corpus often uses for something other than its terms."""


def learn(corpus: Text, termbase: Termbase, rules: Sequence[Rule]) -> Knowledge:
    """Gather the knowledge for a source language. Terms are extracted in the termbase's first language only."""
    verbs, adjectives = _shares(corpus) if base_language(corpus.language) in TAGGED_LANGUAGES else ({}, {})
    if corpus.language != termbase.languages[0]:
        return Knowledge(verbs, adjectives)
    counted = zip(termbase.terms, termbase.counts.tolist(), strict=True)
    phrases = {term.lower(): count for term, count in counted if " " in term}
    senses, everyday = {}, {}
    for language in termbase.translations:
        if texts := {text for rule in rules for text in rule.accepted.get(language, ())}:
            senses[language], linked = _senses(termbase, language, texts)
            everyday[language] = _everyday(termbase.text(language), texts, linked)
    return Knowledge(verbs, adjectives, phrases, senses, everyday)


def _tally(corpus: Text, keys: Callable[[slice], Array], size: int) -> Offsets:
    """Count the keys of all tokens, a part at a time."""
    parts = (slice(start, start + _CHUNK) for start in range(0, len(corpus.ids), _CHUNK))
    return sum((np.bincount(keys(part), minlength=size) for part in parts), np.zeros(size, np.int64))


def _shares(corpus: Text) -> tuple[dict[str, float], dict[str, float]]:
    numbers = {word: number for number, word in enumerate(dict.fromkeys(map(str.lower, corpus.words)))}
    lowered = np.array([numbers[word.lower()] for word in corpus.words], np.int64)
    kinds = np.zeros(len(Tag), np.int64)
    kinds[[Tag.VERB, Tag.PARTICIPLE, Tag.ADJ]] = 1, 1, 2
    counts = _tally(corpus, lambda part: 3 * lowered[corpus.ids[part]] + kinds[corpus.tags[part]], 3 * len(numbers))
    counts = counts.reshape(-1, 3)
    _, verbs, adjectives = (counts.T + _PRIOR_USES * USUAL_SHARE) / (counts.sum(axis=1) + _PRIOR_USES)
    return dict(zip(numbers, verbs.tolist(), strict=True)), dict(zip(numbers, adjectives.tolist(), strict=True))


def _senses(termbase: Termbase, language: str, texts: Collection[str]) -> tuple[dict[str, list[str]], Counter[str]]:
    """Return the terms that each text translates, and how often it does."""
    found, senses, linked = termbase.translations[language], defaultdict(list), Counter[str]()
    chosen = [number for number, form in enumerate(found.forms) if form in texts]
    ranks, sizes = np.full(len(found.offsets), -1), found.evidence.sizes
    ranks[termbase.rows] = np.arange(len(termbase))
    for number, rank in zip(chosen, ranks[np.searchsorted(found.offsets, chosen, "right") - 1].tolist(), strict=True):
        if rank >= 0 and found.confidences[number] >= _STRAY:
            senses[found.forms[number]].append(termbase.terms[rank].lower())
            linked[found.forms[number]] += int(sizes[number])
    return dict(senses), linked


def _everyday(corpus: Text, texts: Collection[str], linked: Counter[str]) -> set[str]:
    uses = _tally(corpus, lambda part: corpus.ids[part], len(corpus.words))
    often = max(_OFTEN, _OFTEN_IN_TOKENS * len(corpus.ids))
    common = np.flatnonzero(uses > often)
    counted = zip((corpus.words[word] for word in common.tolist()), uses[common].tolist(), strict=True)
    return {word for word, count in counted if word in texts and count - linked[word] > often}
