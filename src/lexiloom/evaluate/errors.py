"""The error analysis of Seo and Kim (2014): wrong answers by the source's frequency and by kind."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import regex

from lexiloom.evaluate.accuracy import Accuracy, Outcome, measure
from lexiloom.evaluate.lists import GoldTerm, Ranking
from lexiloom.lang.folding import spelling_key
from lexiloom.pivot import BY_WORDS

BANDS = {"up to 10": range(11), "11 to 50": range(11, 51), "51 to 100": range(51, 101), "over 100": range(101, 1 << 62)}
"""The paper's bands of frequency."""
_WORD = regex.compile(r"[\p{Han}]|[[\w]--[\p{Han}]]+", regex.VERSION1)
_LONGEST_FUNCTION_WORD, _LONGEST_ENDING, _SHORTEST_STEM = 3, 2, 4


class ErrorKind(StrEnum):
    """How a wrong answer relates to the gold translations."""

    SYNONYM = "Synonym (I)"
    TOPIC = "Same topic (II)"
    COMPONENT = "Component only (III)"
    PIVOT = "Same pivot term"
    WORDING = "Other wording"
    UNRELATED = "Unrelated"
    UNANSWERED = "No answer"


DETECTION = {
    ErrorKind.UNANSWERED: "The lexicon does not list the source.",
    ErrorKind.WORDING: "The answer has the words of a gold translation in the same order, but other endings or "
    "function words.",
    ErrorKind.COMPONENT: "The answer is a part of a gold translation, or the gold list or the lexicon gives it for one "
    "word of the source.",
    ErrorKind.SYNONYM: "The gold list has the answer beside one of this term's translations, under another source.",
    ErrorKind.PIVOT: "The lexicon found the answer through a whole pivot term. That is no evidence that it is right: "
    "it may be another sense of the pivot term, a wrong link, or a synonym that the gold list lacks.",
    ErrorKind.TOPIC: "The answer shares a word with a gold translation, or pivot words with the source.",
    ErrorKind.UNRELATED: "None of the other tests holds.",
}
"""The tests that a source's first answer goes through, in order. The first that holds gives the kind."""


class Diagnosis:
    """Tells the kind of a wrong first answer. It knows no language, only the two lists."""

    def __init__(self, gold: Sequence[GoldTerm], ranking: Ranking) -> None:
        self._terms, self._ranking = gold, ranking

    @cached_property
    def _gold(self) -> dict[str, set[str]]:
        return {spelling_key(term.source): set(map(spelling_key, term.targets)) for term in self._terms}

    @cached_property
    def _synonyms(self) -> dict[str, set[str]]:
        synonyms: dict[str, set[str]] = {}
        for targets in self._gold.values():
            for target in targets:
                synonyms.setdefault(target, set()).update(targets)
        return synonyms

    @cached_property
    def _function_words(self) -> set[str]:
        texts = [target for term in self._terms for target in term.targets]
        texts += [answer.target for source in self._gold for answer in self._ranking.get(source, ())[:1]]
        return _function_words([_words(text) for text in texts])

    def kind(self, outcome: Outcome) -> ErrorKind:
        if not outcome.answers:
            return ErrorKind.UNANSWERED
        term, answer = outcome.term, outcome.answers[0]
        key, words = spelling_key(answer.target), self._content(answer.target)
        expected = [self._content(target) for target in term.targets]
        if any(len(words) == len(right) and all(map(_same_stem, words, right)) for right in expected):
            return ErrorKind.WORDING
        if any(_is_part(words, right) for right in expected) or key in self._component_translations(term.source):
            return ErrorKind.COMPONENT
        if any(key in self._synonyms[spelling_key(target)] for target in term.targets):
            return ErrorKind.SYNONYM
        if answer.via and not answer.via.startswith(BY_WORDS):
            return ErrorKind.PIVOT
        shares_word = any(_same_stem(word, other) for right in expected for other in right for word in words)
        return ErrorKind.TOPIC if shares_word or answer.via else ErrorKind.UNRELATED

    def _content(self, text: str) -> list[str]:
        return [word for word in _words(text) if word not in self._function_words] or [text]

    def _component_translations(self, source: str) -> set[str]:
        words = source.split()
        keys = [spelling_key(word) for word in words] if len(words) > 1 else []
        found = {spelling_key(answer.target) for key in keys for answer in self._ranking.get(key, ())[:1]}
        return found.union(*(self._gold.get(key, ()) for key in keys))


class Evaluation(NamedTuple):
    accuracy: Accuracy
    diagnosis: Diagnosis

    @classmethod
    def of(cls, gold: Sequence[GoldTerm], ranking: Ranking) -> "Evaluation":
        return cls(measure(gold, ranking), Diagnosis(gold, ranking))

    def errors(self, rank: int) -> dict[ErrorKind, list[Outcome]]:
        """Return by kind the terms that have no right answer among the first `rank`."""
        errors: dict[ErrorKind, list[Outcome]] = {kind: [] for kind in ErrorKind}
        for outcome in self.accuracy.wrong_at(rank):
            errors[self.diagnosis.kind(outcome)].append(outcome)
        return errors


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _function_words(terms: Sequence[list[str]]) -> set[str]:
    """Return the short words of a script with capitals that stand inside terms and hardly ever end one."""
    inner, last = Counter(word for words in terms for word in words[1:-1]), Counter(w[-1] for w in terms if w)
    short = [word for word in inner if len(word) <= _LONGEST_FUNCTION_WORD and word.islower()]
    return {word for word in short if inner[word] > 5 * last[word]}


def _same_stem(one: str, other: str) -> bool:
    stem = max(max(len(one), len(other)) - _LONGEST_ENDING, _SHORTEST_STEM)
    return one[:stem] == other[:stem]


def _is_part(words: list[str], whole: list[str]) -> bool:
    """A part is some of the words of the whole or, as in a compound, some of its letters."""
    part, joined = "".join(words), "".join(whole)
    by_word = len(words) < len(whole) and all(any(_same_stem(word, other) for other in whole) for word in words)
    return by_word or (part in joined and part != joined)
