"""Which verbs and adjectives of a text are terms, and which of them a person means by a phrase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.core.ragged import enumerate_runs
from lexiloom.lang.inflection.predicates import infinitive
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.predicates.readings import Occurrences, Predicates

_FIXED = 0.4
"""The bond from which a verb and its complement are one expression, which says nothing of the verb alone."""
_LOOSE = 0.1
"""The bond from which they are taken for one when a person asks for them."""
_GOVERNED = 0.7
_NOUN_BIAS = 2
_BARE_VERB = 2.5  # a list that means the verb mostly says "to print"
"""How many times commoner than the noun a verb must be to be meant. A verb has more forms, and lists are of nouns."""


@dataclass(frozen=True)
class PredicateTerms:
    """The predicates of a source language, as terms."""

    predicates: Predicates

    @cached_property
    def counted(self) -> Bools:
        """Marks the readings that are occurrences of their predicate."""
        readings, table = self.predicates.readings, self.predicates.table
        in_expression = np.isin(readings["head"], readings["head"][self._are_expressions[readings["predicate"]]])
        is_verb, roles = table["is_verb"][readings["predicate"]], readings["role"]
        marks: Bools = np.where(is_verb, roles != Role.ADJECTIVE, roles != Role.ADVERB)
        marks &= ~in_expression | (readings["complement"] != 0)
        return marks

    @cached_property
    def counts(self) -> Offsets:
        return self._count(self.counted)

    @cached_property
    def sure_counts(self) -> Offsets:
        """The same without the participles that may be of the other class."""
        readings = self.predicates.readings
        is_verb = self.predicates.table["is_verb"][readings["predicate"]]
        return self._count(
            self.counted & np.where(is_verb, ~readings["is_attribute"], readings["role"] == Role.ADJECTIVE)
        )

    @cached_property
    def are_listed(self) -> Bools:
        """Marks those to list. A verb that nearly always has one preposition, also in the active, is listed with it."""
        table, lexicon = self.predicates.table, self.predicates.side.lexicon
        is_alone, is_active = table["complement"] < 0, self.predicates.readings["role"] == Role.VERB
        governs = ~is_alone & (lexicon.role_counts.argmax(1)[table["complement"]] > Role.PARTICIPLE)
        governs &= (self._bonds >= _GOVERNED) & (self._count(is_active) > 1)
        is_replaced = table["is_verb"] & np.isin(table["lemma"], table["lemma"][governs])
        is_conjugated = self._count(is_active | self._are_passive(self.predicates.readings)) > 0
        marks: Bools = (is_alone & ~is_replaced) | governs | self._are_expressions
        marks &= is_conjugated | ~table["is_verb"]
        return marks

    def bare_verbs(self, wanted: Array) -> Offsets:
        """Return the verb of each predicate that is a fixed expression, and else -1."""
        table, bare = self.predicates.table, np.full(len(self.predicates.lemmas), -1)
        verbs = np.flatnonzero(table["is_verb"] & (table["complement"] < 0))
        bare[table["lemma"][verbs]] = verbs
        return np.where(self._are_expressions[wanted], bare[table["lemma"][wanted]], -1)

    def occurrences(self, wanted: Array) -> Occurrences:
        """Return where some predicates stand. One may be wanted more than once."""
        readings, order = self.predicates.readings, np.argsort(wanted, kind="stable")
        readings = readings.compress(self.counted & np.isin(readings["predicate"], wanted))
        lows, highs = (np.searchsorted(wanted[order], readings["predicate"] + i) for i in (0, 1))
        reading, step = enumerate_runs(highs - lows)
        terms, readings = order[lows[reading] + step].astype(np.int32), readings[reading]
        are_verbs = self.predicates.table["is_verb"][wanted]
        return Occurrences(terms, self.predicates.tokens(readings), self._are_passive(readings), are_verbs)

    def meant_by(self, phrase: str, as_noun: int) -> int | None:
        """Return the predicate that a phrase names, unless it more likely names the noun that occurs so often."""
        language, is_verb = self.predicates.side.lexicon.grammar, self.predicates.table["is_verb"]
        text = " ".join(language.lower(phrase).replace("’", "'").split())
        bare = text.removeprefix(language.infinitive_marker)
        found, least = self._by_name.get(bare) or self._without_preposition(bare), _NOUN_BIAS * as_noun
        if bare != text:
            found, least = [one for one in found if is_verb[one]], 0
        elif language.capitalises_nouns and " " not in bare and as_noun:
            least = 0 if phrase.islower() else len(self.predicates.readings)
        elif language.gerund_suffix and bare.endswith(language.gerund_suffix):
            least = max(least, 1)  # "printing" names an action, unless the tags say that it is an adjective
        if not found:
            found, least = (
                [one for one in self._by_name.get(self._uninflected(bare), ()) if is_verb[one]],
                least * _NOUN_BIAS,
            )
        best = max(found, key=self.sure_counts.__getitem__, default=None)
        if best is None:
            return None
        return best if self.sure_counts[best] >= least * (_BARE_VERB if is_verb[best] and least > 1 else 1) else None

    def _without_preposition(self, phrase: str) -> list[int]:
        """Find an expression that was given with the preposition that follows it: "give rise to"."""
        shorter, _, last = phrase.rpartition(" ")
        is_governed = " " in shorter and last in self.predicates.side.lexicon.grammar.verbs.prepositions
        return list(self._by_name.get(shorter, ())) if is_governed else []

    def _uninflected(self, phrase: str) -> str:
        """Put the verb that starts a phrase in its dictionary form: "tritt in Kraft", "teilt mit"."""
        (first, *rest), morphology = phrase.split(), self.predicates.side.lexicon.morphology
        verb, comes_last = infinitive(first, first, morphology), morphology.language.verbs.comes_last
        if comes_last and len(rest) == 1 and rest[0] + verb in self._by_name:
            return rest[0] + verb
        return " ".join([*rest, verb] if comes_last else [verb, *rest])

    def _are_passive(self, readings: Array) -> Bools:
        tags, heads = self.predicates.side.text.tags, readings["head"]
        has_auxiliary = (tags[heads - 1] == Tag.AUX) | (tags[np.maximum(heads - 2, 0)] == Tag.AUX)
        has_auxiliary |= self.predicates.side.lexicon.grammar.verbs.comes_last & ~readings["is_attribute"]
        marks: Bools = (readings["role"] == Role.PARTICIPLE) & has_auxiliary
        return marks

    def _count(self, marks: Bools) -> Offsets:
        return np.bincount(self.predicates.readings["predicate"][marks], minlength=len(self.predicates.table))

    @cached_property
    def _bonds(self) -> Array:
        bonds = np.zeros(len(self.predicates.table))
        bonds[self.predicates.readings["predicate"]] = self.predicates.readings["bond"]
        return bonds

    @cached_property
    def _are_expressions(self) -> Bools:
        usual_roles = self.predicates.side.lexicon.role_counts.argmax(1)[self.predicates.table["complement"]]
        marks: Bools = (self._bonds >= _FIXED) & (usual_roles <= Role.PARTICIPLE)
        return marks

    @cached_property
    def _by_name(self) -> Mapping[str, Sequence[int]]:
        """A noun that is merely a verb's object, as in "save file", is left to the translation of spans."""
        table, lexicon, found = self.predicates.table, self.predicates.side.lexicon, dict[str, list[int]]()
        has_preposition = (table["preposition"] >= 0) | (
            lexicon.role_counts.argmax(1)[table["complement"]] > Role.ADVERB
        )
        has_preposition &= table["is_verb"]
        reflexives = self._count(self.predicates.readings["is_reflexive"])
        for predicate in np.flatnonzero(
            ((table["complement"] < 0) | (self._bonds >= _LOOSE) | has_preposition) & (self.counts > 0)
        ).tolist():
            for is_reflexive in (False, True)[: 1 + bool(reflexives[predicate])]:
                found.setdefault(lexicon.grammar.lower(self.predicates.name(predicate, is_reflexive)), []).append(
                    predicate
                )
        return found
