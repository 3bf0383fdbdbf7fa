"""The termbase as a network: entries, their terms in each language, and the heads of those terms.

None of it depends on seeds, so a project keeps it.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.bootstrap.contexts import count_contexts
from lexiloom.bootstrap.features import Features, describe_heads
from lexiloom.bootstrap.heads import Heads, head_tokens
from lexiloom.core.arrays import Array, Bools, Ids, Offsets, load_array, save_array
from lexiloom.core.workers import Workers
from lexiloom.corpus.strings import Strings
from lexiloom.terms.naming import most_common
from lexiloom.terms.spans import FITS, TRANSLATION_FITS, Side
from lexiloom.terms.tables import Groups, enumerate_runs
from lexiloom.terms.termbase import Termbase
from lexiloom.text.grammar import Grammar, Role

LINK = np.dtype(
    [
        ("key", "u8"),
        ("entry", "i4"),
        ("head", "i4"),
        ("count", "i4"),
        ("confidence", "f4"),
        ("wholeness", "f4"),
        ("length", "u1"),
    ],
    align=True,
)
"""A term of an entry. `wholeness` is the share of its occurrences that are a noun phrase, and not a piece of one."""
_SAMPLE = 16


class Layer(NamedTuple):
    """One language of the network."""

    links: Array
    """`LINK`s by entry, each entry's best first. In the termbase's first language, every entry has one."""
    forms: list[str]
    """[link]"""
    heads: list[str]
    features: Features

    @classmethod
    def load(cls, folder: Path) -> "Layer":
        forms, heads = (Strings.load(folder / name).to_list() for name in ("forms", "heads"))
        return cls(load_array(folder / "links.npy"), forms, heads, Features.load(folder))

    def save(self, folder: Path) -> None:
        folder.mkdir()
        save_array(folder / "links.npy", self.links)
        Strings.of(self.forms, folder / "forms")
        Strings.of(self.heads, folder / "heads")
        self.features.save(folder)


class Network(NamedTuple):
    layers: dict[str, Layer]
    """The termbase's first language comes first."""
    termhood: Array
    """[entry] its score in the termbase."""


def weave(termbase: Termbase, sides: Mapping[str, Side], usable: Bools, workers: Workers, folder: Path) -> None:
    """Save a `Layer` for each language in a folder of that name."""
    first, *others = termbase.languages
    terms = {language: _translations(termbase, language, sides[language]) for language in others}
    terms[first] = _entry_terms(termbase, sides[first])
    reference = None
    for language in sorted(termbase.languages, key=lambda language: sides[language].lexicon.grammar == Grammar()):
        side, (links, forms, starts) = sides[language], terms[language]
        heads, grammar = Heads.of(side.lexicon), side.lexicon.grammar
        is_unknown = grammar == Grammar() and reference is not None
        options = {
            is_last: heads.of_word[side.text.ids[head_tokens(side, starts, links["length"], is_last)]]
            for is_last in ((False, True) if is_unknown else (grammar.head_is_last,))
        }
        if reference is None:
            reference = np.full(len(termbase), -1)
            reference[links["entry"][::-1]] = options[grammar.head_is_last][::-1]
        _, head_is_last = max((_agreement(reference[links["entry"]], found), end) for end, found in options.items())
        used, links["head"] = np.unique(options[head_is_last], return_inverse=True)
        names = [heads.names[head] for head in used.tolist()]
        contexts = count_contexts(side, heads, head_is_last, usable, workers)[used]
        Layer(links, forms, names, describe_heads(names, contexts, side.lexicon)).save(folder / language)


def _translations(termbase: Termbase, language: str, side: Side) -> tuple[Array, list[str], Offsets]:
    """Return the `LINK`s to a language, their forms, and the first token of a typical occurrence of each."""
    found = termbase.translations[language]
    entries, rank = enumerate_runs(np.diff(found.offsets)[termbase.rows])
    places = found.offsets[termbase.rows][entries] + rank
    sample = found.evidence.select(places, _SAMPLE)
    segments, lengths = sample.records["segment"], sample.records["target_length"]
    starts, fits = side.positions(segments, sample.records["target_start"]), sample.records["flags"] & TRANSLATION_FITS
    is_whole = (fits > 0) & ~_is_noun(side, segments, starts - 1) & ~_is_noun(side, segments, starts + lengths)
    typical = _typical(sample, lengths, fits > 0)
    links = np.zeros(len(entries), LINK)
    links["key"], links["entry"], links["count"] = found.keys[places], entries, found.evidence.sizes[places]
    links["confidence"], links["wholeness"] = found.confidences[places], sample.sums(is_whole) / sample.sizes
    links["length"] = lengths[typical]
    return links, [found.forms[place] for place in places.tolist()], starts[typical]


def _entry_terms(termbase: Termbase, side: Side) -> tuple[Array, list[str], Offsets]:
    """Return the same for the termbase's first language, whose occurrences stand in the evidence of the others."""
    links, starts = np.zeros(len(termbase), LINK), np.zeros(len(termbase), np.int64)
    links["key"], links["entry"], links["count"] = termbase.keys, np.arange(len(termbase)), termbase.counts
    links["confidence"] = links["wholeness"] = 1
    for found in termbase.translations.values():
        entries = np.flatnonzero((np.diff(found.offsets)[termbase.rows] > 0) & (links["length"] == 0))
        sample = found.evidence.select(found.offsets[termbase.rows[entries]], _SAMPLE)
        typical = sample.records[_typical(sample, sample.records["length"], sample.records["flags"] & FITS > 0)]
        starts[entries], links["length"][entries] = (
            side.positions(typical["segment"], typical["start"]),
            typical["length"],
        )
    return links, termbase.terms, starts


def _typical(sample: Groups, lengths: Array, fits: Bools) -> Offsets:
    """Choose an occurrence of each group that has the usual length and, if there is one, the tags of a term."""
    return most_common(sample, (lengths * 2 + fits).astype(np.uint64), fits + np.float32(0.01))[0]


def _is_noun(side: Side, segments: Ids, tokens: Offsets) -> Bools:
    text = side.text
    marks: Bools = (tokens >= text.offsets[segments]) & (tokens < text.offsets[segments + 1])
    marks[marks] = side.lexicon.roles_of(text.ids[tokens[marks]], text.tags[tokens[marks]]) == Role.NOUN
    return marks


def _agreement(reference: Offsets, heads: Ids) -> float:
    """Measure how much terms that share a head in another language share one here.

    This tells which end of a phrase is its head in a language whose grammar is unknown.
    """
    counts = np.unique((reference << 32 | heads)[reference >= 0], return_counts=True)[1]
    return float(counts @ np.log(counts))
