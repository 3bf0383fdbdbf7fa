"""How likely it is, by the source alone, that the words of a term are used as that term."""

from collections.abc import Sequence

import numpy as np

from lexiloom.checker.context import USE_OF_TAG, Use, has_tagger, predict
from lexiloom.checker.rules import Rule
from lexiloom.core.arrays import Array, Bools, Floats
from lexiloom.corpus.text import Text
from lexiloom.lang.registry import language_of
from lexiloom.lang.tags import Tag

_FITS = {"noun": (1, 0, 0.4), "verb": (0.8, 1, 1), "": (1, 0, 1)}
"""By a term's part of speech, how well each `Use` fits it. A noun may become an adjective, and a verb a noun."""
_ALL_FIT = 1, 1, 1
_SUREST, _MISTAGGED = 0.995, 0.3
_PHRASE = 1.0
"""What it adds to the log-odds that several words stand as they do in a term."""
_MISBRACKETED = -5.0
"""What it adds to the log-odds that a term's adjective seems to belong with a later noun."""


class Termhood:
    """Judges the hits of rules."""

    def __init__(self, rules: Sequence[Rule], language: str) -> None:
        self._head = "last" if language_of(language).head_is_last else "first"
        self._is_tagged = has_tagger(language)
        fits = _FITS if self._is_tagged else {}
        rows = [_ALL_FIT if rule.is_name else fits.get(rule.part_of_speech, _ALL_FIT) for rule in rules]
        self._fits = np.array(rows, np.float32).reshape(-1, len(Use))
        self.are_nouns: Bools = self._fits[:, Use.VERB] == 0
        """By rule."""
        self._are_one_word = np.array([rule.term.isalpha() for rule in rules], np.bool_)

    def are_apart(self, text: Text, hits: Array) -> Bools:
        """Mark the hits that are several words by chance. "Data base" is a database, but "new line" is no newline."""
        firsts, lasts = hits["first"], hits["last"]
        are_nouns = (USE_OF_TAG[text.tags[firsts]] == Use.NOUN) & (USE_OF_TAG[text.tags[lasts]] == Use.NOUN)
        marks: Bools = self._are_one_word[hits["item"]] & (firsts < lasts) & ~are_nouns
        return marks

    def odds(self, weights: Floats, text: Text, hits: Array) -> Floats:
        """Return the log-odds of each hit, given the weights of a context model."""
        if not self._is_tagged:
            return _log_odds(np.ones(len(hits), np.float32))
        rules, firsts, lasts, heads = hits["item"], hits["first"], hits["last"], hits[self._head]
        are_modified = self.are_nouns[rules] & (firsts < heads)
        uses = predict(weights, text, np.append(heads, firsts[are_modified]))
        chances = (uses[: len(hits)] * self._fits[rules]).sum(axis=1)
        # Some languages have nouns for verbs and adjectives, so the translations cannot overrule the tagger's doubt.
        chances[self._fits[rules, USE_OF_TAG[text.tags[heads]]] < 1] *= _MISTAGGED
        chances[are_modified] *= 1 - uses[len(hits) :, Use.VERB]  # "Open database" has no open database
        # An adjective goes with the whole of the phrase after it: "manual page break" has no manual page.
        has_next = lasts + 1 < text.offsets[hits["segment"] + 1]
        precedes_noun = has_next & np.isin(text.tags[lasts + has_next], (Tag.NOUN, Tag.PROPN))
        has_adjective = self.are_nouns[rules] & (lasts == heads) & np.isin(text.tags[firsts], (Tag.ADJ, Tag.PARTICIPLE))
        odds: Floats = _log_odds(chances) + _PHRASE * (firsts < lasts)
        odds += _MISBRACKETED * (has_adjective & precedes_noun)
        return odds


def _log_odds(chances: Floats) -> Floats:
    chances = np.clip(chances, 1 - _SUREST, _SUREST)
    odds: Floats = np.log(chances / (1 - chances))
    return odds
