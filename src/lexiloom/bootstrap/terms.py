"""The terms of one language of a termbase, each judged for how fit it is to be listed."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Ids, Offsets
from lexiloom.core.ragged import Groups, enumerate_runs
from lexiloom.lang.roles import Role
from lexiloom.terms.canonical_form import most_common
from lexiloom.terms.flags import FITS, JOINED, TRANSLATION_FITS
from lexiloom.terms.modifiers import genericness
from lexiloom.terms.spans import Side
from lexiloom.terms.termbase import Termbase
from lexiloom.terms.word_features import describe_words

LINK = np.dtype(
    [
        ("key", "u8"),
        ("entry", "i4"),
        ("head", "i4"),
        ("count", "i4"),
        ("confidence", "f4"),
        ("wholeness", "f4"),
        ("looseness", "f4"),
        ("joined", "f4"),
        ("length", "u2"),
    ],
    align=True,
)
"""A term of an entry.

`wholeness` is the share of its occurrences that are a noun phrase and not a piece of one. `looseness` is the largest
share of all heads that one of its adjectives goes with: "invalid" and "selected" go with anything. `joined` is
the share in which it translates a single word that has another noun beside it.
"""
_SAMPLE = 16
_COMPOUND_DOUBT = 0.92
_LOOSE_PARTICIPLE = 0.008  # even a rare one is often no part of the term: "treating COVID-19"
_GENERIC = 0.5
_BOUND = 0.75  # a term that has the same word beside it this often is a fragment: "(Hong) Kong", "(red) eye removal"


class LinkedTerms(NamedTuple):
    links: Array
    """`LINK`s by entry, each entry's best first."""
    forms: list[str]
    starts: Offsets
    """The first token of a typical occurrence."""


def entry_terms(termbase: Termbase, side: Side) -> LinkedTerms:
    """Return a link for each entry in the termbase's first language."""
    links, starts = np.zeros(len(termbase), LINK), np.zeros(len(termbase), np.int64)
    for found in termbase.translations.values():
        entries = np.flatnonzero((np.diff(found.offsets)[termbase.rows] > 0) & (links["length"] == 0))
        sample = found.evidence.select(found.offsets[termbase.rows[entries]], _SAMPLE)
        links[entries], starts[entries] = _judge(side, sample, "", FITS)
    if len(entries := np.flatnonzero(links["length"] == 0)):
        links[entries], starts[entries] = _judge(side, termbase.spans.select(termbase.rows[entries], _SAMPLE), "", FITS)
    links["key"], links["entry"], links["count"] = termbase.keys, np.arange(len(termbase)), termbase.counts
    links["confidence"] = 1
    return LinkedTerms(links, list(termbase.terms), starts)


def translation_terms(termbase: Termbase, side: Side) -> LinkedTerms:
    found = termbase.translations[side.language]
    entries, rank = enumerate_runs(np.diff(found.offsets)[termbase.rows])
    places = found.offsets[termbase.rows][entries] + rank
    sample = found.evidence.select(places, _SAMPLE)
    links, starts = _judge(side, sample, "target_", TRANSLATION_FITS)
    links["key"], links["entry"], links["count"] = found.keys[places], entries, found.evidence.sizes[places]
    links["confidence"] = found.shares[places]
    links["joined"] = (
        sample.sums((sample.records["flags"] & JOINED > 0) & (sample.records["length"] == 1)) / sample.sizes
    )
    return LinkedTerms(links, [found.forms[place] for place in places.tolist()], starts)


def doubt_compounds(links: Array, is_compound: Bools) -> None:
    """A compound seen for a word in a run of nouns translates the whole run: "aluminium (foil)", "Aluminiumfolie"."""
    lost = links["confidence"] * links["joined"] * is_compound * _COMPOUND_DOUBT
    links["confidence"] -= lost
    links["confidence"] /= 1 - np.bincount(links["entry"], lost)[links["entry"]] * _COMPOUND_DOUBT


def looseness(terms: LinkedTerms, side: Side, head_tokens: Offsets) -> Array:
    """Return the `looseness` of links whose heads are known."""
    links, lexicon = terms.links, side.lexicon
    link, place = enumerate_runs(links["length"])
    tokens = terms.starts[link] + place
    ids = side.text.ids[tokens]
    roles = lexicon.roles_of(ids, side.text.tags[tokens])
    modifies = (roles == Role.ADJECTIVE) | (roles == Role.PARTICIPLE)
    # Where no tagger tells adjectives from nouns, any word may be one.
    modifies = (modifies if modifies.any() else roles == Role.NOUN) & (tokens != head_tokens[link])
    link, ids, roles, heads = link[modifies], ids[modifies], roles[modifies], int(links["head"].max(initial=0)) + 1
    _, firsts, words = np.unique(lexicon.keys[ids], return_index=True, return_inverse=True)
    shares = np.bincount(np.unique(words * heads + links["head"][link]) // heads) / heads
    described = describe_words(side)
    shares[genericness(side, described)[described.stems[ids[firsts]]] > _GENERIC] = 1
    largest = np.zeros(len(links))
    np.maximum.at(largest, link, np.maximum(shares[words], _LOOSE_PARTICIPLE * (roles == Role.PARTICIPLE)))
    return largest


def _judge(side: Side, sample: Groups, prefix: str, fit_flag: int) -> tuple[Array, Offsets]:
    """Return links with a length and a wholeness, and a typical start, from `SPAN`s or one side of `EVIDENCE`."""
    records = sample.records
    segments, lengths, fits = records["segment"], records[f"{prefix}length"], records["flags"] & fit_flag > 0
    starts = side.positions(segments, records[f"{prefix}start"])
    typical, _ = most_common(sample, lengths.astype(np.uint64) * 2 + fits, fits + np.float32(0.01))
    is_whole, is_bound = fits.copy(), np.zeros(len(typical), np.bool_)
    is_single = np.repeat(sample.sizes == 1, sample.sizes)
    for neighbours in starts - 1, starts + lengths:
        words, roles = _words_at(side, segments, neighbours)
        # A single noun is a term even if it is mostly seen in compounds, unless it was taken for a translation there.
        is_whole &= (roles != Role.NOUN) | ((lengths == 1) & (not prefix))
        binds: Bools = np.where(is_single, roles == Role.NOUN, roles <= Role.PARTICIPLE)
        is_bound |= most_common(sample, side.lexicon.keys[words], binds.astype(np.float32))[1] >= _BOUND * sample.sizes
    is_whole &= (roles != Role.NUMBER) | (lengths < 3)  # "system of claim (1)"
    links = np.zeros(len(typical), LINK)
    links["length"], links["wholeness"] = lengths[typical], sample.sums(is_whole) / sample.sizes * ~is_bound
    return links, starts[typical]


def _words_at(side: Side, segments: Ids, tokens: Offsets) -> tuple[Ids, Array]:
    """Return the words and roles of tokens. Outside its segment, a token is a barrier."""
    text = side.text
    is_inside = (tokens >= text.offsets[segments]) & (tokens < text.offsets[segments + 1])
    ids = text.ids.take(tokens, mode="clip")
    return ids, np.where(is_inside, side.lexicon.roles_of(ids, text.tags.take(tokens, mode="clip")), Role.BARRIER)
