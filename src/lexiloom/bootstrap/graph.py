"""The termbase as a graph: entries, their terms in each language, and the heads of those terms.

None of it depends on seeds, so a project keeps it.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.bootstrap.contexts import count_contexts
from lexiloom.bootstrap.features import HeadFeatures, describe_heads
from lexiloom.bootstrap.heads import WordHeads, head_tokens
from lexiloom.bootstrap.terms import LinkedTerms, doubt_compounds, entry_terms, looseness, translation_terms
from lexiloom.core.arrays import Array, Bools, Hashes, Ids, Offsets, load_array, save_array
from lexiloom.core.matrices import Matrix, matrix_of
from lexiloom.core.workers import Workers
from lexiloom.corpus.strings import Strings
from lexiloom.lang.codes import base_language
from lexiloom.lang.language import Language
from lexiloom.lang.roles import Role
from lexiloom.lang.taxonomy import LANGUAGE
from lexiloom.terms.spans import Side
from lexiloom.terms.termbase import Termbase


class Layer(NamedTuple):
    """One language of the graph."""

    links: Array
    """`LINK`s by entry, each entry's best first. In the termbase's first language, every entry has one."""
    forms: list[str]
    """[link]"""
    heads: list[str]
    features: HeadFeatures

    @classmethod
    def load(cls, folder: Path) -> "Layer":
        forms, heads = (Strings.load(folder / name).to_list() for name in ("forms", "heads"))
        return cls(load_array(folder / "links.npy"), forms, heads, HeadFeatures.load(folder))

    def save(self, folder: Path) -> None:
        folder.mkdir()
        save_array(folder / "links.npy", self.links)
        Strings.of(self.forms, folder / "forms")
        Strings.of(self.heads, folder / "heads")
        self.features.save(folder)

    def find(self, wanted: Hashes) -> Offsets:
        """Return the link that each term most often stands for, leaving out the terms that have none."""
        found = np.flatnonzero(np.isin(self.links["key"], wanted))
        found = found[np.argsort(self.links["count"][found], kind="stable")]
        best = dict(zip(self.links["key"][found].tolist(), found.tolist(), strict=True))
        return np.array([best[key] for key in wanted.tolist() if key in best], np.int64)

    def link_shares(self, entries: int) -> Matrix:
        """Return [entry, link]. A doubtful translation counts little, and so does a language that has only such."""
        links = self.links
        weights = links["confidence"] ** 2 * (0.1 + links["wholeness"])
        weights /= np.bincount(links["entry"], weights)[links["entry"]] + 0.02
        return matrix_of(weights, links["entry"], np.arange(len(links)), (entries, len(links)))

    def head_shares(self, entries: int) -> Matrix:
        """Return [entry, head]."""
        weights = self.link_shares(entries).data
        return matrix_of(weights, self.links["entry"], self.links["head"], (entries, len(self.heads)))


class TermGraph(NamedTuple):
    layers: dict[str, Layer]
    """The termbase's first language comes first."""
    termhood: Array
    """[entry] its score in the termbase."""

    @property
    def english(self) -> str | None:
        """The language that the taxonomy has, as the project names it."""
        return next((language for language in self.layers if base_language(language) == LANGUAGE), None)

    @property
    def pivot(self) -> str:
        """The language through which knowledge from beyond the corpus reaches the others."""
        return self.english or next(iter(self.layers))

    def cut(self, language: str, terms: Hashes, translations: Hashes) -> None:
        """Take all confidence from the links between terms of the first language and wrong translations of them."""
        links, wrong = self.layers[language].links, set(zip(terms.tolist(), translations.tolist(), strict=True))
        sources = next(iter(self.layers.values())).links["key"][links["entry"]]
        for link in np.flatnonzero(np.isin(sources, terms)).tolist():
            if (sources[link], links["key"][link]) in wrong:
                links["confidence"][link] = 0


def build_graph(termbase: Termbase, sides: Mapping[str, Side], usable: Bools, workers: Workers, folder: Path) -> None:
    """Save a `Layer` for each language in a folder of that name."""
    reference = None
    for language in sorted(termbase.languages, key=lambda language: not sides[language].lexicon.grammar.name):
        links = _save_layer(termbase, sides[language], reference, usable, workers, folder / language)
        if reference is None:
            reference = np.full(len(termbase), -1)
            reference[links["entry"][::-1]] = links["head"][::-1]


def _save_layer(
    termbase: Termbase, side: Side, reference: Offsets | None, usable: Bools, workers: Workers, folder: Path
) -> Array:
    """Return the layer's links. `reference` has each entry's head in a language whose grammar is known."""
    terms = (entry_terms if side.language == termbase.languages[0] else translation_terms)(termbase, side)
    links, heads = terms.links, WordHeads.of(side.lexicon)
    language = _with_head_direction(terms, heads, side, reference)
    tokens = head_tokens(side, terms.starts, links["length"], language)
    used, links["head"] = np.unique(heads.of_word[side.text.ids[tokens]], return_inverse=True)
    doubt_compounds(links, (heads.modifier_of_word[side.text.ids[tokens]] >= 0) | (links["length"] > 1))
    links["wholeness"] *= termbase.roles[termbase.rows[links["entry"]]] != Role.VERB
    links["looseness"] = looseness(terms, side, tokens)
    if language.capitalises_nouns:
        _capitalise(terms, side, tokens)
    heads = heads.only(used)
    contexts = count_contexts(side, heads, language.head_is_last, usable, workers)
    Layer(links, terms.forms, heads.names, describe_heads(heads.names, contexts, side.lexicon, workers)).save(folder)
    return links


def _with_head_direction(terms: LinkedTerms, heads: WordHeads, side: Side, reference: Offsets | None) -> Language:
    """Where the grammar is unknown, the head is at the end of a phrase that best mirrors another language's heads."""
    if side.lexicon.grammar.name or reference is None:
        return side.lexicon.grammar
    theirs = reference[terms.links["entry"]]

    def agreement(language: Language) -> float:
        ours: Ids = heads.of_word[side.text.ids[head_tokens(side, terms.starts, terms.links["length"], language)]]
        counts = np.unique((theirs << 32 | ours)[theirs >= 0], return_counts=True)[1]
        return float(counts @ np.log(counts))

    return max((replace(side.lexicon.grammar, head_is_last=is_last) for is_last in (False, True)), key=agreement)


def _capitalise(terms: LinkedTerms, side: Side, head_tokens: Offsets) -> None:
    """Where nouns have capitals, a head without one is no noun. One that has it keeps it: "Löschen von Zeilen"."""
    has_capital = side.lexicon.is_capitalised[side.text.ids[head_tokens]]
    terms.links["wholeness"] *= has_capital
    for link in np.flatnonzero(has_capital).tolist():
        words, place = terms.forms[link].split(" "), head_tokens[link] - terms.starts[link]
        if len(words) == terms.links["length"][link] and words[place].islower():
            words[place] = words[place][0].upper() + words[place][1:]
            terms.forms[link] = " ".join(words)
