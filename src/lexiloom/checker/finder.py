"""Finding a list of terms in text of their language, in any form."""

import contextvars
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from lexiloom.checker.edges import Fit, edges_of
from lexiloom.checker.hits import LOOSE, OPEN_AFTER, OPEN_BEFORE, STEM, Lists
from lexiloom.checker.inflection import inflection_of
from lexiloom.checker.scanning import Letters, Patterns, Reach, Tokens, Trie, Wanted, find_forms, find_patterns
from lexiloom.checker.wordings import CLAUSE, GAP, Wordings
from lexiloom.core.arrays import Array, Bools, Bytes, Ids, Offsets, offsets_of
from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.lang.codes import base_language
from lexiloom.lang.tags import Tag

_STOPS = frozenset(".;!?。；！？")
_NO_LETTER = "\x01"
"""Is in no term, so a word that starts with it is found only as code."""
_CODE_HYPHEN = re.compile("-(?![A-ZÄÖÜ][a-zäöü])|(?<=-)-")  # but for the one in "pg_hba-Datei"
_NUMBERED = re.compile(r"[0-9](?<=[^\W\d]{3}.)[0-9]*\n")  # Zahl1
_PERCENT = re.compile("(%[0-9]?)-(?=[A-Z][a-zäöü])")  # in "50 %-Marke", %-M is no placeholder
_IS_WORD = np.array([tag not in (Tag.PUNCT, Tag.SYM, Tag.CODE) for tag in Tag])
_REMEMBERED = 500_000
"""How many judgements of edges are kept from one block to the next."""


class Sought(NamedTuple):
    text: str
    is_verb: bool = False


class Prepared(NamedTuple):
    """A text that is ready to be searched."""

    words: list[str]
    tokens: Tokens
    strict: Offsets
    lenient: Offsets
    """As `find_patterns` takes them."""


class _Row(NamedTuple):
    """A `Wording` of a term, with its words numbered."""

    words: list[int]
    gap: int
    is_reworded: bool
    term: int


def read(segments: Sequence[str], language: str, *, tagged: bool = False) -> Text:
    """Tokenise segments for a `Finder`, with no progress shown. Korean is left as it is spaced."""
    code = "und" if base_language(language) == "ko" else language
    segments = [_PERCENT.sub(r"\1 ", text) if "%" in text else text for text in segments]
    return contextvars.Context().run(encode, Strings.of(segments), code, Threads(1), tagged=tagged)


class Finder:
    """Finds terms by their words. A `lenient` one also takes them reworded, and as parts of any compound."""

    def __init__(self, language: str, terms: Sequence[Sought], lenient: bool) -> None:
        self.inflection, self._lenient = inflection_of(language), lenient
        text = read([term.text.removeprefix("to ") if term.is_verb else term.text for term in terms], language)
        spelt, ids = _spell(text), text.ids.tolist()
        self._words = [[spelt[word] for word in ids[a:b]] for a, b in pairwise(text.offsets.tolist())]
        self._vocabulary = set(spelt)
        self._wordings = Wordings(self.inflection, self._vocabulary)
        self._edges = edges_of(self.inflection, self._vocabulary)
        self._fits: dict[tuple[str, int, int, int], Fit] = {}

        numbers: dict[tuple[str, ...], int] = defaultdict(count().__next__)
        rows, by_lemma = [], set(self._vocabulary if self.inflection.needs_lemmas else ())
        for number, (term, words) in enumerate(zip(terms, self._words, strict=True)):
            wordings = [*self._wordings.plain(words, GAP * lenient)] if words else []
            wordings += self._wordings.reworded(words, term.is_verb) if words and lenient else ()
            rows += [_Row([numbers[word] for word in row], gap, loose, number) for row, gap, loose in wordings]
            if term.is_verb or self.inflection.is_infinitive(term.text):
                by_lemma.update(word[-1] for wording in wordings for word in wording.words)
        rows.sort()
        term_words: list[set[int]] = [set() for _ in terms]
        for row in rows:
            term_words[row.term].update(row.words)
        self._term_words = Lists.of(term_words)
        self._terms = np.array([row.term for row in rows], np.int32)
        self._patterns = Patterns(
            np.searchsorted([row.words[0] for row in rows], np.arange(len(numbers) + 1)),
            *Lists.of([row.words for row in rows]),
            np.array([row.gap for row in rows], np.int32),
            np.array([row.is_reworded for row in rows], np.bool_),
        )
        self._lemmas = {self.inflection.lemma(word): word for word in sorted(by_lemma)}
        self._index(list(numbers))

    def prepare(self, text: Text) -> Prepared:
        words = self._respell(text)
        counts = ~np.fromiter(map(self._wordings.grammar.articles.__contains__, words), np.bool_, len(words))[text.ids]
        lenient = strict = offsets_of(counts)
        if self._lenient:
            are_stops = np.fromiter(map(_STOPS.__contains__, words), np.bool_, len(words))
            lenient = offsets_of(np.where(are_stops[text.ids], CLAUSE + 1, counts & _IS_WORD[text.tags]))
        return Prepared(words, Tokens(Letters.of(words), text.ids, text.offsets), strict, lenient)

    def find_all(self, text: Prepared, segments: Bools, *, whole: bool = False) -> Array:
        """Return a `HIT` for each occurrence of a term in the marked segments, in text order.

        It is much quicker to ask only for those that are `whole` words, in a row.
        """
        reach, nowhere = self._edges.reach, Lists(np.zeros(len(segments) + 1, np.int64), np.empty(0, np.int32))
        wanted = Wanted(np.ones(len(self._patterns.firsts) - 1, np.bool_), segments, nowhere)
        if not whole:
            return self._find(text, wanted, reach)
        hits = self._find(text, wanted, Reach(False, self._edges.has_endings, reach.shortest))
        wholes: Array = hits[hits["flags"] & (LOOSE | OPEN_BEFORE | OPEN_AFTER) == 0]
        return wholes

    def find_some(self, text: Prepared, by_segment: Lists, everywhere: Sequence[int]) -> Array:
        """Return the hits of at least the terms that matter in each segment, and of those that matter everywhere."""
        words, marks = self._term_words, np.zeros(len(self._patterns.firsts) - 1, np.bool_)
        marks[words.items[words.expand(np.array(everywhere, np.int64))[1]]] = True
        owners, places = words.expand(by_segment.items)
        own = Lists(np.searchsorted(owners, by_segment.starts), words.items[places])
        return self._find(text, Wanted(marks, np.full(len(own.sizes), marks.any()), own), self._edges.reach)

    def is_elided(self, term: int, segment: str) -> bool:
        return len(self._words[term]) == 1 and self._wordings.is_elided(self._words[term][0], segment)

    def _find(self, text: Prepared, wanted: Wanted, reach: Reach) -> Array:
        words = self._fitting(find_forms(self._trie, text.tokens, wanted, reach), text.words, text.tokens.ids)
        hits = find_patterns(self._patterns, words, text.strict, text.lenient)
        hits["item"] = self._terms[hits["item"]]
        return hits

    def _index(self, words: Sequence[tuple[str, ...]]) -> None:
        """Put the forms of the words in a trie, and note whose form each is."""
        owners: dict[str, list[int]] = defaultdict(list)
        inflected: dict[str, dict[str, bool]] = {}
        for number, (*pieces, last) in enumerate(words):
            if last not in inflected:
                inflected[last] = self._inflect(last)
            before = _joined("".join(pieces))
            for form, is_stem in inflected[last].items():
                owners[before + form].append(2 * number + is_stem)
        owners.pop("", None)
        self._forms, self._trie = frozenset(owners), Trie.of(owners)

    def _inflect(self, word: str) -> dict[str, bool]:
        """Return a word's forms as the trie spells them, and whether each is a mere stem."""
        if word.startswith(_NO_LETTER) and word[1:].isalnum():  # OpenStreetMap is code, OpenStreetMap-Karte a word
            return {word: False, word[1:]: False}
        if linkers := self._wordings.linkers(word):
            return dict.fromkeys(map(_joined, linkers), False)
        bases = sorted({word, self.inflection.singular(word) if self._lenient else word})
        stems = {_joined(stem): True for base in bases for stem in sorted(self.inflection.stems(base))}
        return stems | {_joined(form): False for base in bases for form in sorted(self.inflection.forms(base))}

    def _respell(self, text: Text) -> list[str]:
        """Spell a text's vocabulary so that the trie finds the forms that only the dictionary knows."""
        words, forms, inflection = _spell(text), self._forms, self.inflection
        if self._lemmas:
            words = [word if word in forms else self._lemmas.get(inflection.lemma(word), word) for word in words]
        if inflection.morphology.capitalises_nouns:  # "speichern" is no form of "Speicher"
            for number, word in enumerate(text.words):
                if word in forms and word not in self._vocabulary and inflection.is_infinitive(word):
                    is_adjective = inflection.knows(word[:-1] + "m")  # leeren, leerem
                    words[number] = word if is_adjective else _NO_LETTER
        return words

    def _fitting(self, hits: Array, words: list[str], ids: Ids) -> Array:
        """Keep the hits whose edges are those of a word. One that only has an ending is no longer open."""
        hits = np.compress(hits["flags"] & (STEM | OPEN_AFTER) != STEM, hits)
        for side in OPEN_BEFORE, OPEN_AFTER:
            are_open = hits["flags"] & side > 0
            fits = np.full(len(hits), Fit.WHOLE, np.uint8)
            fits[are_open] = self._fits_of(hits[are_open], words, ids, side)
            hits["flags"][are_open & (fits == Fit.WHOLE)] -= side
            hits = hits[fits >= (Fit.FIXED if self._lenient else Fit.FREE)]
        return hits

    def _fits_of(self, hits: Array, words: list[str], ids: Ids, side: int) -> Bytes:
        """Judge one side of the hits, once for each place in each word."""
        are_spread = hits["first"] != hits["last"]
        if side == OPEN_BEFORE:
            judge, tokens, starts, ends = self._edges.before, hits["first"], hits["start"], hits["end"] * ~are_spread
        else:
            judge, tokens, starts, ends = self._edges.after, hits["last"], hits["start"] * ~are_spread, hits["end"]
        keys, kinds = np.unique((ids[tokens].astype(np.int64) << 20 | starts) << 20 | ends, return_inverse=True)
        if len(self._fits) > _REMEMBERED:
            self._fits = {}
        fits = []
        for key in keys.tolist():
            case = word, start, end, _ = words[key >> 40], key >> 20 & 0xFFFFF, key & 0xFFFFF, side
            if (fit := self._fits.get(case)) is None:
                is_code = word[0] == _NO_LETTER and (word[end:][:1] != "-" if start == 0 else "-" not in word[:start])
                fit = self._fits[case] = Fit.NONE if is_code else judge(word, start, end or len(word))
            fits.append(fit)
        return np.array(fits, np.uint8)[kinds]


def _joined(form: str) -> str:
    return form.replace("-", "").replace("'", "")


def _spell(text: Text) -> list[str]:
    """Return a text's vocabulary as it is searched: case-folded, and with code marked, so that it is no word."""
    words = text.words.copy()
    for code in np.flatnonzero(np.bincount(text.ids[text.tags == Tag.CODE], minlength=1)).tolist():
        words[code] = _NO_LETTER + _CODE_HYPHEN.sub(_NO_LETTER, words[code])
    lines = "\n".join(["", *words, ""]).replace("İ", "i").casefold().replace("ё", "е")
    lines = _NUMBERED.sub(r"-\g<0>", lines)
    return re.sub("\n[-']+(?=\n)", f"\n{_NO_LETTER}", lines).split("\n")[1:-1]
