"""The ways in which the words of a term can stand in a text."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from lexiloom.checker.inflection import COMPOUNDING, Inflection
from lexiloom.text.forms import SHORTEST_PART
from lexiloom.text.grammar import grammar_of

GAP = 3
"""Words that may come between two words of a translation: nom [complet] du [nouveau] fichier."""
CLAUSE = 20
"""The same for a verb and its particle."""
ANY_LINKER = "\x02"
"""Stands for each word that joins the halves of a compound written out as a phrase."""

_MORE_LINKERS = {"en": "for", "de": "dieser dieses aller jeder jedes ihrer ihres im in mit", "nl": "in met"}
_SEPARABLE = re.compile("(ab|an|auf|aus|bei|ein|fest|fort|her|hinzu|mit|nach|um|vor|zurück|zu|aan|op|toe|uit)(.{4,})")
_FIRST_HALF = re.compile(r"(?<!\w)(\w+)-(?=((?:[ ,/)]+[\w.-]+){1,4}))")
_SECOND_HALF = re.compile(r"(?<!\w)(?=([\w-]+)(?:,| [\w.]+| ?/) ?-(\w+))")
_LONGEST_COMPOUND = 60


class Wording(NamedTuple):
    words: Sequence[tuple[str, ...]]
    """Each word is given by its pieces, of which the last inflects."""
    gap: int = 0
    is_reworded: bool = False


def _row(*words: str) -> list[tuple[str, ...]]:
    return [(word,) for word in words]


class Wordings:
    def __init__(self, inflection: Inflection, vocabulary: Collection[str]) -> None:
        """`vocabulary` has the words of all the terms."""
        self.inflection, self.vocabulary = inflection, vocabulary
        self.language, self.grammar = inflection.language, grammar_of(inflection.language)

    def plain(self, words: Sequence[str], gap: int) -> Iterator[Wording]:
        """Yield a term written as one word, and as its words without their articles."""
        yield Wording([tuple(words)])
        if later := [word for word in words[1:] if word not in self.grammar.articles]:
            yield Wording(_row(words[0], *later), 0 if self.language == "ko" else gap)

    def reworded(self, words: Sequence[str], is_verb: bool) -> Iterator[Wording]:
        """Yield a compound as a phrase, and a phrase as a compound."""
        linkers = [place for place, word in enumerate(words[1:-1], 1) if word in self.grammar.linkers]
        if is_verb:
            if self.language in COMPOUNDING and (parts := _SEPARABLE.fullmatch(words[-1])):
                yield Wording(_row(parts[2], parts[1]), CLAUSE, True)
        elif self.language not in COMPOUNDING and self.language != "en":
            yield from self._uncompounded(words)
        elif linkers == [1]:  # Name der Datei, Dateiname
            for form in sorted({*self.inflection.forms(words[-1]), *self.inflection.stems(words[-1])}):
                yield Wording([(form, words[0])], 0, True)
        elif len(words) == 1:
            for modifier, head in self._splits(words[0]):
                yield Wording(_row(head, ANY_LINKER, modifier), GAP, True)
                yield Wording(_row(modifier, head), 0, True)  # Ganzzahl, ganze Zahl
                links = ("n",) if modifier.endswith("e") else ("s", "en")
                for form in (
                    modifier,
                    *(modifier + link for link in links),
                    *sorted(self.inflection.stems(modifier))[:1],
                ):
                    yield Wording([(form, head)], 0, True)  # Zellbereich, Zellenbereich
        elif self.language == "en":
            for cut in [] if linkers else range(1, len(words)):
                yield Wording([tuple(words[cut:]), (ANY_LINKER,), tuple(words[:cut])], GAP, True)
        elif len(words) == 2:  # ganze Zahl, Ganzzahl
            yield Wording([(self.inflection.lemma(words[0]), words[1])], 0, True)

    def _uncompounded(self, words: Sequence[str]) -> Iterator[Wording]:
        if self.language == "ko":  # a word put between two nouns makes another term, unless it is coordinated
            for conjunction in ("및", "또는") if len(words) > 1 else ():
                yield Wording(_row(*words[:-1], conjunction, words[-1]), 1, True)
        elif self.grammar.head_is_last and not self.grammar.linkers.keys().isdisjoint(words[1:-1]):
            yield Wording(_row(words[0], *(word for word in words[1:] if word not in self.grammar.linkers)), GAP, True)
        elif len(words) == 2 and self.inflection.morphology.adjectives_take_number:  # hautes-lumières
            yield from (Wording([(form, words[1])]) for form in sorted(self.inflection.forms(words[0])))
            if words[1].endswith(("e", "a")):  # an adjective of two nouns is masculine: pistes et bus actifs
                yield Wording(_row(words[0], self.inflection.masculine(words[1])), GAP, True)

    def linkers(self, word: str) -> list[str]:
        """Return the forms of a linker, or none for another word."""
        linkers = self.grammar.linkers
        if word == ANY_LINKER:
            return [*linkers, *_MORE_LINKERS.get(self.language, "").split()]
        return [other for other in linkers if linkers[other] == linkers[word]] if word in linkers else []

    def is_elided(self, word: str, segment: str) -> bool:
        """Tell whether a compound stands in two halves, as Eingabedatei does in "Ein- und Ausgabedatei"."""
        if self.language not in COMPOUNDING or not any(
            mark in segment for mark in ("- ", "-,", "-/", "-)", " -", "/-")
        ):
            return False
        segment, word = segment.casefold(), word.replace("-", "")[:_LONGEST_COMPOUND]
        cuts, forms = range(2, len(word) - 2), self.inflection.forms
        return any(
            half.endswith(word[:cut]) and any(form in later for form in forms(word[cut:]))
            for half, later in _FIRST_HALF.findall(segment)
            for cut in cuts
        ) or any(
            word[:cut] in earlier and half.startswith(tuple(forms(word[cut:])))
            for earlier, half in _SECOND_HALF.findall(segment)
            for cut in (0, *cuts)
        )

    def _splits(self, word: str) -> Iterator[tuple[str, str]]:
        """Yield each way to read a word as a modifier and a head."""
        modifier, hyphen, head = word.rpartition("-")
        if hyphen and modifier and head:
            yield modifier, head
        elif 2 * SHORTEST_PART - 1 <= len(word) <= _LONGEST_COMPOUND:
            for cut in range(3, len(word) - 2):
                modifier, head = word[:cut], word[cut:]
                if self._is_word(head):
                    plain = dict.fromkeys((modifier, modifier.removesuffix("s"), modifier + "e"))
                    yield from ((known, head) for known in plain if self._is_word(known))

    def _is_word(self, word: str) -> bool:
        return word in self.vocabulary or self.inflection.knows(word)
