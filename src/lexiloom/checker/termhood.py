"""How likely it is, by the source alone, that the words of a term are used as that term."""

import re
from collections.abc import Sequence

import numpy as np

from lexiloom.checker.context import USE_OF_TAG, Use, has_tagger, predict
from lexiloom.checker.lexical_table import Knowledge, bigram_slots
from lexiloom.checker.rules import Rule
from lexiloom.core.arrays import Array, Bools, Floats
from lexiloom.corpus.text import Text
from lexiloom.lang.registry import language_of
from lexiloom.lang.tags import Tag

_FITS = {"noun": (1, 0, 0.4), "verb": (0.8, 1, 1), "adjective": (1, 0, 1), "": (1, 0, 1)}
"""By a term's part of speech, how well each `Use` fits it. A noun may become an adjective, and a verb a noun."""
_ALL_FIT = 1, 1, 1
_NOUNS = Tag.NOUN, Tag.PROPN
_CLOSER = 2
_SUREST = 0.97
_MISTAGGED = 0.025
"""The chance that a term is meant where the tagger sees something else."""
_LEAST = 0.005
_PHRASE = 1.0
"""What it adds to the log-odds that several words stand as they do in a term."""
_MISBRACKETED = -4.0
"""What it adds to the log-odds that a word of a term seems to belong with a word outside it."""


class Termhood:
    """Judges the hits of rules."""

    def __init__(self, rules: Sequence[Rule], language: str) -> None:
        self._head = "last" if language_of(language).head_is_last else "first"
        self._is_tagged = has_tagger(language)
        fits = _FITS if self._is_tagged else {}
        rows = [_ALL_FIT if rule.is_name else fits.get(rule.part_of_speech, _ALL_FIT) for rule in rules]
        self._fits = np.array(rows, np.float32).reshape(-1, len(Use))
        kinds = np.array([rule.part_of_speech for rule in rules], np.str_)
        self.are_nouns: Bools = (self._fits[:, Use.VERB] == 0) & (kinds != "adjective")
        """By rule."""
        self._are_verbs, self._participle = kinds == "verb", re.compile(f"({language_of(language).verbs.participles})$")
        self._are_one_word = np.array([rule.term.isalpha() for rule in rules], np.bool_)

    def are_apart(self, text: Text, hits: Array) -> Bools:
        """Mark the hits that are several words by chance. "Data base" is a database, but "new line" is no newline."""
        firsts, lasts = hits["first"], hits["last"]
        are_nouns = (USE_OF_TAG[text.tags[firsts]] == Use.NOUN) & (USE_OF_TAG[text.tags[lasts]] == Use.NOUN)
        marks: Bools = self._are_one_word[hits["item"]] & (firsts < lasts) & ~are_nouns
        return marks

    def odds(self, knowledge: Knowledge, text: Text, hits: Array) -> Floats:
        """Return the log-odds of each hit."""
        if not self._is_tagged:
            return _log_odds(np.ones(len(hits), np.float32))
        rules, firsts, lasts, heads = hits["item"], hits["first"], hits["last"], hits[self._head]
        are_modified = self.are_nouns[rules] & (firsts < heads)
        uses = predict(knowledge.weights, text, np.append(heads, firsts[are_modified]))
        chances = (uses[: len(hits)] * self._fits[rules]).sum(axis=1)
        # Some languages have nouns for verbs and adjectives, so the translations cannot overrule the tagger's doubt.
        chances[self._fits[rules, USE_OF_TAG[text.tags[heads]]] < 1] *= _MISTAGGED
        for hit in np.flatnonzero(self._are_verbs[rules] & (text.tags[heads] == Tag.ADJ)).tolist():
            if not self._participle.search(text.words[text.ids[heads[hit]]].lower()):  # "empty string", "closest"
                chances[hit] *= _MISTAGGED
        chances[are_modified] *= 1 - uses[len(hits) :, Use.VERB]  # "Open database" has no open database
        odds: Floats = _log_odds(chances) + _PHRASE * (firsts < lasts)
        odds += _MISBRACKETED * self._are_misbracketed(knowledge, text, hits)
        return odds

    def _are_misbracketed(self, knowledge: Knowledge, text: Text, hits: Array) -> Bools:
        firsts, lasts, tags = hits["first"], hits["last"], text.tags
        befores = np.maximum(firsts - 1, text.offsets[hits["segment"]])
        afters = np.minimum(lasts + 1, text.offsets[hits["segment"] + 1] - 1)
        follows = (befores < firsts) & np.isin(tags[befores], (*_NOUNS, Tag.ADJ))
        precedes = (afters > lasts) & np.isin(tags[afters], _NOUNS)
        # An adjective goes with the whole of the phrase after it: "manual page break" has no manual page.
        marks = precedes & (lasts == hits[self._head]) & np.isin(tags[firsts], (Tag.ADJ, Tag.PARTICIPLE))
        # A word goes with the neighbour that it stands beside more often: "lower case letters" has no case letters.
        stems = knowledge.stems_in(text)
        for has_outer, outer, inner in (follows, befores, firsts), (precedes, lasts, np.maximum(lasts - 1, 0)):
            outside, inside = (knowledge.bigrams[bigram_slots(stems, tokens)] for tokens in (outer, inner))
            marks |= has_outer & (firsts < lasts) & (outside > _CLOSER * inside + _CLOSER)
        are_misbracketed: Bools = marks & self.are_nouns[hits["item"]]
        return are_misbracketed


def _log_odds(chances: Floats) -> Floats:
    chances = np.clip(chances, _LEAST, _SUREST)
    odds: Floats = np.log(chances / (1 - chances))
    return odds
