"""The words of some terms, and which of them a word of a text is a form of, or has as a part."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from lexiloom.lang.compound_boundaries import Fit
from lexiloom.lang.compounds import LONGEST_COMPOUND, SHORTEST_HEAD
from lexiloom.lang.inflection import morphology_of
from lexiloom.lang.registry import language_of

_OPAQUE = "_"
"""Makes code of a word, so that no part of it is a term."""
_CODE = re.compile(r"[_./\\%$=<>{}@]")
_OPTION_HYPHEN = re.compile(r"-(?=[^A-Z])|^-")  # but for the one in "--force-Option"
_HUMP = re.compile(r"(?<=[^\W\dA-Z]{3})(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])")
"""Where a space was lost with some markup: "PréférencesGreffons"."""
_LONGEST_PROCLITICS, _INFINITIVE_ENDING = 4, 3
_INFLECTED_KEPT = 50_000
_REMEMBERED = 300_000
"""How many words are kept from one block of text to the next."""


class TextWord(NamedTuple):
    """A word of a text."""

    folded: str
    keys: tuple[str, ...]
    """What it may add to the key of a term: its own letters, and then each word of a term that it is a form of."""


class TermVocabulary:
    """A word of a term goes by its `name`. A `lenient` vocabulary also finds the singular of a plural."""

    def __init__(self, language: str, lenient: bool, bases: Mapping[str, str]) -> None:
        """`bases` are the dictionary forms that a corpus gave its words."""
        self._bases = bases
        self.language, self.morphology, self._lenient = language_of(language), morphology_of(language), lenient
        self.names: set[str] = set()
        self.boundaries = self.language.boundaries(self.language, self.morphology, self.names, lenient)
        self._forms: dict[str, tuple[str, ...]] = {}
        self._stems: dict[str, tuple[str, ...]] = {}
        self._lemmas: dict[str, tuple[str, ...]] = {}
        self._verbs: dict[str, tuple[str, ...]] = {}
        self._nouns: set[str] = set()
        self.irregular: set[str] = set()
        """The names with forms that only the dictionary knows."""
        self._inflected: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}
        self._small_words = {self.name(word): "" for word in self.language.articles}
        self._small_words |= {self.name(word): self.name(plain) for word, plain in self.language.linkers.items()}
        self._words: dict[str, TextWord] = {}
        self._fits: dict[tuple[str, int, int], tuple[Fit, Fit]] = {}

    def name(self, word: str) -> str:
        return self.language.fold(word).replace("-", "") or word

    def key(self, word: str) -> str:
        """Return what a word adds to a key as it stands. An article adds nothing, and a linker its plain form."""
        name = self.name(word)
        return self._small_words.get(name, name)

    def add(self, word: str, *, before: str = "", is_verb: bool = False, is_noun: bool = False) -> None:
        """Learn the forms of a word of a term, or of the compound that it makes with the letters `before` it."""
        name, small = before + self.name(word), self.language.lower(word)
        morphology = self.morphology
        if is_noun:
            self._nouns.add(name)
        if not before and (is_verb or morphology.needs_lemmas):
            self.irregular.add(name)
            lemmas = morphology.lemma(small), small if is_verb else morphology.singular(small)
            _enter(self._lemmas, map(self.name, (*lemmas, self._bases.get(small, small))), name)
        if name not in self.names:
            self.names.add(name)
            forms, stems = self._citation(small) if morphology.needs_lemmas else self.inflect(small)
            if len(self._inflected) > _INFLECTED_KEPT:  # a large glossary has most of its compounds only once
                self._inflected.clear()
            _enter(self._forms, (before + form.replace("-", "") for form in forms), name)
            if word.isascii() and word.lower() != small:  # a Turkish text may have "dpi" for DPI
                _enter(self._forms, [before + word.lower()], name)
            _enter(self._stems, (before + stem.replace("-", "") for stem in stems), name)
        if is_verb and self._lenient and not before:
            root, prefix = self._root(name), self.language.verbs.participle_prefix
            _enter(self._verbs, {root, prefix + root, *self.boundaries.fused_roots(name)}, name)
        if is_verb and (verb := self.without_particle(small)):
            self.add(verb, is_verb=True)

    def inflect(self, word: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return the forms of a word in lower case, and its stems, which never end a word. Both are folded."""
        if word not in self._inflected:
            morphology, fold = self.morphology, self.language.fold
            bases = {word, morphology.singular(word)} if self._lenient and word[-1].isalpha() else {word}
            forms = {fold(form) for base in bases for form in (base, *morphology.forms(base))}
            stems = {fold(stem) for base in bases for stem in morphology.stems(base)}
            self._inflected[word] = tuple(sorted(forms)), tuple(sorted(stems - forms))
        return self._inflected[word]

    def without_particle(self, verb: str) -> str:
        particle = max(filter(verb.startswith, self.language.verb_particles), key=len, default="")
        return verb[len(particle) :] if particle and len(verb) - len(particle) >= SHORTEST_HEAD else ""

    def read(self, words: Iterable[str]) -> list[TextWord]:
        if len(self._words) > _REMEMBERED:
            self._words, self._fits = {}, {}
        known = self._words
        return [known.get(word) or known.setdefault(word, self._read(word)) for word in words]

    def parts(self, folded: str, wanted: Collection[str]) -> Iterator[tuple[str, int, int]]:
        """Yield the `wanted` names that stand inside a word, each with its start and end."""
        least = Fit.FIXED if self._lenient else Fit.FREE
        if (self.language.has_parts or "-" in folded) and len(folded) <= LONGEST_COMPOUND:
            yield from self._inside(folded, range(len(folded)), wanted.__contains__, least)

    def fits(self, folded: str, start: int, end: int) -> tuple[Fit, Fit]:
        """Judge both ends of some letters in a word. A hyphen is a joint in any language."""
        if (known := self._fits.get((folded, start, end))) is None:
            first, stop = folded.rfind("-", 0, start) + 1, (folded + "-").index("-", end)
            before, after = self.boundaries.fits(folded[first:stop], start - first, end - first)
            if _CODE.search(folded[first:start] + folded[end:stop]):
                before = Fit.NONE
            joint = Fit.FREE if self.language.has_parts else Fit.FIXED
            known = min(before, joint) if first else before, min(after, joint) if stop < len(folded) else after
            self._fits[folded, start, end] = known
        return known

    def _read(self, word: str) -> TextWord:
        if word[0] == "-" and len(word) > 1:
            word = _OPTION_HYPHEN.sub(_OPAQUE, word)
        if self._lenient and not word[1:].islower() and "-" not in word:
            word = _HUMP.sub("-", word)
        folded = self.language.fold(word) or word
        key = folded.replace("-", "") or folded
        if key in self._small_words:
            return TextWord(folded, (self._small_words[key],))
        small, names = self.language.lower(word), [*self._forms.get(key, ())]
        if self._lemmas:
            for lemma in dict.fromkeys((self.morphology.lemma(small), self._bases.get(small, small))):
                names += self._lemmas.get(self.name(lemma), ())
        if self._verbs:
            names += (
                name for end in range(min(len(key), LONGEST_COMPOUND)) for name in self._verbs.get(key[: end + 1], ())
            )
        if not self.morphology.lists_forms and len(key) <= LONGEST_COMPOUND:
            starts = range(1 + _LONGEST_PROCLITICS * self.boundaries.has_proclitics)
            names += (name for name, *_ in self._inside(key, starts, bool, Fit.WHOLE))
        if word == small and not self._nouns.isdisjoint(names) and self.morphology.is_infinitive(small):
            folded, names = _OPAQUE, [name for name in names if name not in self._nouns]  # speichern, not Speicher
        return TextWord(folded, tuple(dict.fromkeys((key, *names))) if names else (key,))

    def _inside(
        self, folded: str, starts: range, is_wanted: Callable[[str], bool], least: Fit
    ) -> Iterator[tuple[str, int, int]]:
        forms, stems, size = self._forms, self._stems, len(folded)
        for start in starts:
            for end in range(start + 1, size + bool(start)):
                letters = folded[start:end]
                if letters in forms or (letters in stems and end < size):
                    names = list(filter(is_wanted, forms.get(letters, ()) + stems.get(letters, ()) * (end < size)))
                    if names and min(self.fits(folded, start, end)) >= least:
                        yield from ((name, start, end) for name in names)

    def _root(self, verb: str) -> str:
        """Return the letters that a verb's forms start with. Dictionaries list its participles as other words."""
        if self.language.boundaries.joins_words:  # in syllables
            return verb[: max(len(verb) - 2, min(len(verb) - 1, 2), 1)]
        return verb[: max(len(verb) - _INFINITIVE_ENDING, SHORTEST_HEAD - self.morphology.needs_lemmas)]

    def _citation(self, word: str) -> tuple[Collection[str], Collection[str]]:
        """Return what `inflect` does, but only what endings are added to. All forms would be dozens for each word."""
        fold = self.language.fold
        return [fold(word)], set(map(fold, self.morphology.stems(word)))


def _enter(table: dict[str, tuple[str, ...]], forms: Iterable[str], name: str) -> None:
    alone = (name,)  # shared, which saves a third of the memory
    for form in forms:
        if name not in (names := table.get(form, ())):
            table[form] = names + alone if names else alone
