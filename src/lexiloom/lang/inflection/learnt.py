"""A morphology that `scripts/train_inflection.py` learns from a treebank and a dictionary.

A word's ending suggests a few dictionary forms, and a log-linear model chooses among them by what the dictionary, the
corpus and everyday language have (after Müller et al. 2015). Nouns and adjectives have endings of their own, so neither
gets the lemma of a verb that is spelt alike.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from math import exp, log, log1p
from operator import mul
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from lexiloom.lang.compounds import head_starts
from lexiloom.lang.features import ANIMACY, DEFINITE, DEGREE, GENDER, NUMBER, POSSESSOR, Definite, Number
from lexiloom.lang.frequencies import word_list
from lexiloom.lang.inflection.endings import UNCHANGED, Endings, edit_between, edited
from lexiloom.lang.inflection.morphology import Morphology

FOLDER = Path(__file__).parents[2] / "data" / "inflection"
NOUN, ADJECTIVE, VERB = "noun", "adjective", "verb"
_UNSEEN = -7.0  # the score of a label that an ending does not list
_SHORTEST_FORM, _SHORTEST_TAIL = 2, 5
_LONGEST_PREFIX, _TELLING_START = 5, 3  # letters
_SURE = 0.6  # the probability from which a form is shown although nothing vouches for it
_TAGGED_AS_CITED, _SAME_GENDER, _NEVER_SEEN = 1.5, 0.5, 1.5
_UNLIKE_A_BASE = 0.7
_GENDER_WEIGHT = 3.5
_PLAIN_ENDING, _FAR_FETCHED = -0.1, -3.0
_FEW = 3  # occurrences of a form, up to which it is no wonder if its base has none
_LOPSIDED = 20  # occurrences of a form for each one of its base
_SURE_CLASS = -0.15
_SURE_ENDING, _VOUCHED_FOR = -0.25, 2.5


class WordClass(NamedTuple):
    """What is known of a language's nouns, or of its adjectives."""

    to_base: Endings
    edits: frozenset[str]
    """All that lead from a form to its base."""
    cells: Mapping[int, Endings]
    """Edits from a base to its nominative with some features."""
    weights: list[list[float]]
    """For `Learnt.candidates`: of a word that the dictionary lacks, and of one that it has."""


class InflectionModel(NamedTuple):
    nouns: WordClass
    adjectives: WordClass
    classes: Endings
    """Whether a lemma is a noun, an adjective or a verb."""
    genders: Endings

    def save(self, path: Path) -> None:
        parts = [part._replace(edits=sorted(part.edits)) for part in self[:2]]  # type: ignore[arg-type]
        text = json.dumps([*parts, *self[2:]], ensure_ascii=False, separators=(",", ":"))
        np.savez_compressed(path, json=np.frombuffer(text.encode(), np.uint8))


@cache
def load_model(name: str) -> InflectionModel:
    with np.load(FOLDER / f"{name}.npz") as arrays:
        *parts, classes, genders = json.loads(arrays["json"].tobytes())
    nouns, adjectives = (
        WordClass(Endings(to_base), frozenset(edits), {int(k): Endings(v) for k, v in cells.items()}, weights)
        for to_base, edits, cells, weights in parts
    )
    return InflectionModel(nouns, adjectives, Endings(classes), Endings(genders))


def cells_of(features: int, is_noun: bool) -> list[int]:
    """Return the features that decide a nominative's ending, and then ever fewer of them."""
    if is_noun:
        return [features & (NUMBER.mask | POSSESSOR.mask | DEFINITE.mask), features & (NUMBER.mask | POSSESSOR.mask)]
    all_masks = NUMBER.mask | GENDER.mask | ANIMACY.mask | DEFINITE.mask
    dropped = 0, ANIMACY.mask, ANIMACY.mask | DEFINITE.mask, ANIMACY.mask | GENDER.mask, all_masks - NUMBER.mask
    return list(dict.fromkeys(features & all_masks - mask for mask in dropped))


def _without_marks(word: str) -> str:
    return "".join(filter(str.isalpha, normalize("NFD", word)))


class Learnt(Morphology):
    has_genders = True

    @cached_property
    def model(self) -> InflectionModel:
        return load_model(self.language.inflection)

    def base(self, word: str, is_noun: bool) -> str:
        if not (is_noun or self.language.adjectives_agree):
            return word
        word = self.language.standardise(word) or word
        if self.is_plural_only(word) or word[-1:].isdigit():
            return word
        if (mark := self.language.ending_mark) and mark in word[1:]:
            return word.rpartition(mark)[0]
        if is_noun and word in self.language.fixed_bases:
            return self.language.fixed_bases[word]
        for plural, singular in self.language.regular_plurals.items() if is_noun else ():
            bare = word[len(self.language.article_prefix) :] if self._may_have_article(word) else word
            if bare.endswith(plural) and (form := bare.removesuffix(plural) + singular) in self.nouns:
                return form
        for ending, plain in self.language.sure_edits.items() if is_noun else ():
            if (form := re.sub(ending, plain, word)) != word:
                return form
        base = self._plain_base(word, is_noun) or self._likeliest_base(word, is_noun)
        return word if is_noun and base != word and self._only_looks_inflected(word, base) else base

    def united(self, bases: Mapping[str, str]) -> Mapping[str, str]:
        """The forms of an unknown word may have led to two bases, "placeba" and "placebo". One explains them all."""
        forms, part = defaultdict[str, list[str]](list), self.model.nouns
        for word, base in bases.items():
            forms[base].append(word)
        counts = {base: sum(self.nouns.get(word, 0) for word in own) for base, own in forms.items()}
        moved = {}
        for base, own in forms.items():
            if len(base) < _SHORTEST_TAIL or any(map(self.recognises, own)):
                continue
            for other in (edited(base, edit) for edit in part.to_base.scores(base)):
                is_commoner = other in self.nouns and counts.get(other, 0) > counts[base]
                if is_commoner and all(edit_between(word, other) in part.edits for word in own):
                    moved[base] = other
                    break
        return {word: moved.get(base, base) for word, base in bases.items()}

    def _only_looks_inflected(self, noun: str, base: str) -> bool:
        """A loan may end like a case form or a verb: the Russian "меню" is no form of "меня"."""
        count, lemma = self.nouns.get(base, 0), self._listed_lemma(noun)[0]
        if self._may_have_article(noun):  # no word takes two articles, so then its first letter only looks like one
            return self.nouns.get(self.language.article_prefix + noun, 0) > _FEW and not self.language.keeps_article
        if lemma in ("", noun) and self.nouns.get(noun, 0) > _LOPSIDED * (count + (not count or not lemma)):
            return True
        if lemma == noun:
            return not (count or self.recognises(base))
        is_verb = self.model.classes.scores(base).get(VERB, _UNSEEN) > _SURE_CLASS
        return is_verb and not count and edit_between(noun, base) not in self.model.nouns.edits

    def _plain_base(self, word: str, is_noun: bool) -> str:
        """Most words need no weighing: a likely ending leads to the dictionary's lemma, and the corpus has it."""
        part, counts = (self.model.nouns, self.nouns) if is_noun else (self.model.adjectives, self.adjectives)
        edits = part.to_base.scores(word)
        if not edits or self._may_have_article(word):
            return ""
        edit = next(iter(edits))
        form, is_sure = edited(word, edit), edits[edit] >= _PLAIN_ENDING
        if is_sure and form != word and form in counts:
            return form
        lemma = self._listed_lemma(word)[0]
        if form == lemma:
            return form if not is_noun or form in counts or counts.get(word, 0) <= _FEW else ""
        is_likely = lemma != word and lemma in counts and edits.get(edit_between(word, lemma), _UNSEEN) > _UNSEEN / 3
        return lemma if is_likely and form not in counts else ""

    def _likeliest_base(self, word: str, is_noun: bool) -> str:
        weights = (self.model.nouns if is_noun else self.model.adjectives).weights[self.is_listed(word)]
        scores = {form: sum(map(mul, weights, values)) for form, values in self.candidates(word, is_noun).items()}
        if is_noun and word in scores and not self.may_be_base(word):
            scores[word] -= _UNLIKE_A_BASE
        if len(scores) == 1:
            return next(iter(scores))
        if is_noun and word in self.tagged:
            scores = {form: score + self._fit_to_tags(word, form) for form, score in scores.items()}
        best = max(scores, key=scores.__getitem__)
        if best == word or self._is_attested(best):
            return best
        lemma = self._listed_lemma(word)[0]
        if _without_marks(lemma) == _without_marks(best):  # endings know nothing of accents that move
            return lemma
        rivals = (form for form in scores if not self.recognises(best) or (form != word and self.recognises(form)))
        return best if sum(exp(scores[form] - scores[best]) for form in rivals) * _SURE < 1 else word

    def _fit_to_tags(self, word: str, base: str) -> float:
        """Score a noun's base by evidence that a treebank is too small, or too well tagged, to teach."""
        cited, gender = self.tagged[word]
        genders = self.model.genders.scores(base)
        log_p = max(genders.get(str(gender), _UNSEEN), genders.get(str(gender | ANIMACY.mask), _UNSEEN), _UNSEEN / 2)
        score = _SAME_GENDER * log_p * bool(gender)
        if base == word:
            return score + _TAGGED_AS_CITED * cited
        return score if base in self.nouns else score - _NEVER_SEEN * log(max(self.nouns.get(word, 0) / _FEW, 1))

    def singular(self, word: str) -> str:
        return self.base(word, is_noun=True)

    def candidates(self, word: str, is_noun: bool) -> dict[str, tuple[float, ...]]:
        """Return the bases that a word may have, each with the evidence for it."""
        part, counts = (self.model.nouns, self.nouns) if is_noun else (self.model.adjectives, self.adjectives)
        support, everyday, found = self._support[is_noun], self._everyday, dict[str, tuple[float, ...]]()
        is_common = log1p(counts.get(word, 0))
        for bare in (word, word[len(self.language.article_prefix) :])[: 1 + self._may_have_article(word)]:
            lemma, is_listed = self._listed_lemma(bare)
            edits = part.to_base.scores(bare)
            forms = {bare: UNCHANGED} | {edited(bare, edit): edit for edit in edits}
            if lemma and lemma not in forms and lemma[0] == bare[0]:
                forms[lemma] = edit_between(bare, lemma)
            for form, edit in forms.items():
                is_same = form == bare
                if (
                    not is_same
                    and (len(form) < _SHORTEST_FORM or edit not in part.edits)
                    and not (is_listed and is_noun)
                ):
                    continue
                if not is_same and form != lemma and edits[edit] < _FAR_FETCHED and form not in counts:
                    continue
                own, own_is_listed = (lemma, is_listed) if is_same else self._listed_lemma(form)
                log_p, classes = edits.get(edit, _UNSEEN), self.model.classes.scores(form)
                others = support.get(form, 0) - exp(log_p) * (edit in edits and word in counts)
                count = 0 if form == word else counts.get(form, 0)
                found[form] = (
                    log_p,
                    is_same,
                    is_same * is_common,
                    edit not in part.edits,
                    log_p if is_same else part.to_base.scores(form).get(UNCHANGED, _UNSEEN),
                    classes.get(NOUN if is_noun else ADJECTIVE, _UNSEEN),
                    form == lemma and is_listed,
                    form == lemma and not is_listed,
                    form == lemma and exp(classes.get(VERB, _UNSEEN)),
                    is_same and form == lemma,
                    form == own and own_is_listed,
                    form == own and not own_is_listed,
                    not is_same and bool(own) and form != own == lemma,
                    not is_same and bool(own) and form != own != lemma,
                    count > 0,
                    (form != word and not count) * is_common,
                    log1p(count),
                    log1p(3 * max(others, 0)),
                    is_same * log1p(3 * max(others, 0)),
                    0 if form == word else log1p(everyday.get(form.casefold(), 0) * 1e6),
                    0 if form != word else log1p(everyday.get(form.casefold(), 0) * 1e6),
                    bare != word,
                    bare != word and (form in counts or form in everyday),
                )
        return found

    def may_be_base(self, noun: str) -> bool:
        log_p = self.model.nouns.to_base.scores(noun).get(UNCHANGED, _UNSEEN)
        return log_p > _UNSEEN / 3 or self._listed_lemma(noun)[0] == noun

    def is_listed(self, word: str) -> bool:
        return self._listed_lemma(word)[1]

    def recognises(self, word: str) -> bool:
        return bool(self._listed_lemma(word)[0])

    def is_surely_noun(self, word: str) -> bool:
        lemma, _ = self._listed_lemma(word)
        return bool(lemma) and self.model.classes.scores(lemma).get(NOUN, _UNSEEN) > _SURE_CLASS

    def is_surely_adjective(self, word: str) -> bool:
        lemma, _ = self._listed_lemma(word)
        classes = self.model.classes.scores(lemma) if lemma and self.language.adjectives_agree else {}
        if self.language.tagger:
            return classes.get(ADJECTIVE, _UNSEEN) > _SURE_CLASS
        # Links call it a noun where it translates one, as in "master password".
        if re.search(f"({self.language.adjective_endings})$", word):
            return True
        is_noun = (lemma == word and classes.get(NOUN, _UNSEEN) > log(0.5)) or word.isascii()
        return bool(self.model.genders) and not is_noun

    def adjective_lemma(self, word: str, base: str) -> str:
        return base

    def cite_noun(self, word: str, base: str, features: int) -> str | None:
        if POSSESSOR.of(features) and NUMBER.of(features) != Number.PLUR:  # case endings come after a possessive one
            letters = normalize("NFD", word)
            forms = (form for form in self._cell_forms(base, True, features) if form != base)
            if form := next((form for form in forms if letters.startswith(normalize("NFD", form))), ""):
                return form
        if NUMBER.of(features) == Number.PLUR or POSSESSOR.of(features) or DEFINITE.of(features) > Definite.IND:
            return self.inflect(base, True, features)
        return base

    def cite_adjective(self, word: str, base: str, features: int) -> str | None:
        if not self.language.adjectives_agree:
            return word
        if self.model.genders and not GENDER.of(features) and NUMBER.of(features) != Number.PLUR:
            return None
        if word == base != (lemma := self._listed_lemma(word)[0]) and self.is_surely_adjective(word):
            form = self.inflect(lemma, False, features)  # `base` left it alone, but it does inflect
            return form if form and not DEGREE.of(features) and self._is_form_of(form, lemma) else None
        form = self.inflect(base, False, features)
        is_invariable = word == base and not (form and self._is_form_of(form, base))  # "standard"
        if is_invariable and self.model.adjectives.to_base.scores(word).get(UNCHANGED, _UNSEEN) < _FAR_FETCHED:
            return word if self.recognises(word) else None  # `base` left it alone out of doubt
        return word if is_invariable else form

    def inflect(self, base: str, is_noun: bool, features: int) -> str | None:
        forms = self._cell_forms(base, is_noun, features)
        if POSSESSOR.of(features):
            forms.pop(base, None)
        scores = {form: log_p + _VOUCHED_FOR * self._is_form_of(form, base) for form, log_p in forms.items()}
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] >= _SURE_ENDING else None

    def _cell_forms(self, base: str, is_noun: bool, features: int) -> dict[str, float]:
        cells = (self.model.nouns if is_noun else self.model.adjectives).cells
        table = next((cells[cell] for cell in cells_of(features, is_noun) if cell in cells), None)
        return {edited(base, edit): log_p for edit, log_p in table.scores(base).items()} if table else {}

    def likely_genders(self, noun: str) -> Mapping[int, float]:
        return {int(gender): _GENDER_WEIGHT * exp(log_p) for gender, log_p in self.model.genders.scores(noun).items()}

    def forms(self, word: str) -> Iterable[str]:
        """Undo each edit that could have led to the word's base, and keep the forms that do lead there."""
        forms = {word}
        for is_noun, part in (True, self.model.nouns), (False, self.model.adjectives):
            base = self.base(word, is_noun)
            if not is_noun and self.model.classes.scores(base).get(ADJECTIVE, _UNSEEN) < _UNSEEN / 4:
                break
            for size in range(len(base) - 1):
                for edit in self._edits_by_result[is_noun].get(base[len(base) - size :], ()):
                    form = base[: len(base) - size] + edit.partition(">")[0]
                    lemma = self._listed_lemma(form)[0]
                    if lemma == base or (lemma != form and edit in part.to_base.scores(form)):
                        forms.add(form)
        return forms

    def _may_have_article(self, word: str) -> bool:
        article = self.language.article_prefix
        return bool(article) and word.startswith(article) and len(word) >= len(article) + _SHORTEST_FORM

    def _is_attested(self, form: str) -> bool:
        return form in self.nouns or form in self.adjectives

    def _is_form_of(self, form: str, base: str) -> bool:
        lemma = self._listed_lemma(form)[0]
        return self._is_attested(form) or (bool(lemma) and lemma in (base, self._listed_lemma(base)[0]))

    def _listed_lemma(self, word: str) -> tuple[str, bool]:
        """Return a word's lemma, or "", and whether the dictionary has the whole word and not just its end."""
        if word not in self._listed:
            get = self.dictionary.get
            lemma = get(word) or get(self.language.capitalise(word))
            found = self._with_prefix(word, self.language.lower(lemma)) if lemma else self._lemma_by_tail(word)
            self._listed[word] = found, bool(lemma)
        return self._listed[word]

    def _with_prefix(self, word: str, lemma: str) -> str:
        """Dictionaries list "nežádoucí", undesirable, under "žádoucí". Only an article may be dropped."""
        start = word.find(lemma[:_TELLING_START], 0, _LONGEST_PREFIX + _TELLING_START)
        return word[:start] + lemma if start > 0 and not self.language.article_prefix else lemma

    def _lemma_by_tail(self, word: str) -> str:
        hyphen, get = word.rfind("-") + 1, self.dictionary.get
        starts = head_starts(word, get, shortest_head=_SHORTEST_TAIL) if self.language.has_compounds else iter(())
        if start := hyphen if hyphen and get(word[hyphen:]) else next(starts, 0):
            return word[:start] + self.language.lower(self.dictionary[word[start:]])
        return ""

    @cached_property
    def _listed(self) -> dict[str, tuple[str, bool]]:
        return {}

    @cached_property
    def _everyday(self) -> Mapping[str, float]:
        return word_list(self.language.code)

    @cached_property
    def _support(self) -> dict[bool, dict[str, float]]:
        """For adjectives and for nouns, the number of the corpus's forms that each base is expected to have."""
        support: dict[bool, dict[str, float]] = {False: defaultdict(float), True: defaultdict(float)}
        for is_noun, part, words in (
            (True, self.model.nouns, self.nouns),
            (False, self.model.adjectives, self.adjectives),
        ):
            for word in words:
                for edit, log_p in part.to_base.scores(word).items():
                    support[is_noun][edited(word, edit)] += exp(log_p)
        return support

    @cached_property
    def _edits_by_result(self) -> dict[bool, dict[str, list[str]]]:
        edits: dict[bool, dict[str, list[str]]] = {False: defaultdict(list), True: defaultdict(list)}
        for is_noun, part in (True, self.model.nouns), (False, self.model.adjectives):
            for edit in sorted(part.edits):
                edits[is_noun][edit.partition(">")[2]].append(edit)
        return edits
