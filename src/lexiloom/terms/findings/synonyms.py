"""Terms of the first language that the other languages take for one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, compress

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.core.ragged import Groups, enumerate_runs
from lexiloom.lang.folding import spelling_key
from lexiloom.terms.findings.abbreviating import is_acronym
from lexiloom.terms.findings.listed import Listed, Places
from lexiloom.terms.flags import FITS, INSIDE, JOINED, TRANSLATION_FITS
from lexiloom.terms.termbase import Termbase, Translations
from lexiloom.text.encoder import Encode

_LEAST_SHARE = 0.5
_LEAST_SCORE = 0.08  # below it are everyday words, which have several senses
_EVERYDAY = 4e-5  # the share of general text from which the same holds of a translation: "Art", "Seite"
_HINTING_SHARE, _ALIKE = 0.2, 0.65  # the second is a cosine. A low one proves nothing: "offer", "tender"
_LEAST_ALONE = 2  # occurrences that are not part of a longer term
_LEAST_AGREEMENT = 0.6  # the share of the languages with a say that translate both alike
_MOST_TOGETHER = 0.3  # the share of the rarer one's segments that have the other too
_MOST_SHARING = 8  # a translation of more terms than this is too vague to count
_SAMPLE = 256


def find_synonyms(
    termbase: Termbase, listed: Mapping[str, Listed], are_eligible: Bools, encode: Encode | None
) -> list[tuple[int, int]]:
    """Return pairs of ranks, the commoner term first. To an encoder, a lesser translation is hint enough."""
    votes, has_say, roles = Counter[tuple[int, int]](), [], termbase.roles[termbase.rows]
    heads, hinted = listed[termbase.languages[0]], set[tuple[int, int]]()
    eligible = np.flatnonzero(are_eligible & (termbase.scores >= _LEAST_SCORE))
    for language, found in termbase.translations.items():
        owners, steps = enumerate_runs(np.diff(found.offsets)[termbase.rows[eligible]])
        ranks = eligible[owners]
        places = found.offsets[termbase.rows[ranks]] + steps
        is_sure = (
            (steps == 0) & (found.shares[places] >= _LEAST_SHARE) & ~_are_everyday(found, places, listed[language])
        )
        has_say.append(set(ranks[is_sure].tolist()))
        votes.update(_translated_alike(found, ranks[is_sure], places[is_sure]))
        if encode:
            is_likely = found.shares[places] >= _HINTING_SHARE
            hinted.update(_translated_alike(found, ranks[is_likely], places[is_likely]))
    pairs = {
        (a, b)
        for (a, b), count in votes.items()
        if count >= _LEAST_AGREEMENT * sum(a in ranks and b in ranks for ranks in has_say)
    }

    def may_be_synonyms(pair: tuple[int, int]) -> bool:
        a, b = pair
        return bool(roles[a] == roles[b]) and not _is_narrower(heads.terms[a], heads.terms[b], heads)

    if encode and (doubtful := sorted(filter(may_be_synonyms, hinted - pairs))):
        vectors = encode([heads.terms[rank] for pair in doubtful for rank in pair])
        pairs.update(compress(doubtful, (vectors[::2] * vectors[1::2]).sum(1) >= _ALIKE))
    counts = termbase.counts
    return [(a, b) if counts[a] >= counts[b] else (b, a) for a, b in sorted(filter(may_be_synonyms, pairs))]


def _are_everyday(found: Translations, places: Offsets, target: Listed) -> Bools:
    first = Places.of_translations(found.evidence.records[found.evidence.offsets[places]], target.text)
    marks: Bools = (first.lengths == 1) & (target.lexicon.everyday[target.text.ids[first.firsts]] > _EVERYDAY)
    return marks


def _translated_alike(found: Translations, ranks: Offsets, places: Offsets) -> Iterator[tuple[int, int]]:
    """Yield the pairs of ranks whose translations at `places` are the same."""
    sample = found.evidence.select(places, _SAMPLE)
    stands = np.flatnonzero(sample.sums(_stand_alone(sample.records["flags"])) >= _LEAST_ALONE)
    for one, other in _sharing(found.keys[places], stands):
        if not _are_one_phrase(sample, one, other):
            yield int(ranks[one]), int(ranks[other])


def _stand_alone(flags: Array) -> Bools:
    marks: Bools = flags & (FITS | INSIDE | JOINED | TRANSLATION_FITS) == FITS | TRANSLATION_FITS
    return marks


def _sharing(keys: Array, among: Offsets) -> Iterator[tuple[int, int]]:
    groups: dict[int, list[int]] = {}
    for number, key in zip(among.tolist(), keys[among].tolist(), strict=True):
        groups.setdefault(key, []).append(number)
    for group in groups.values():
        yield from combinations(group, 2) if len(group) <= _MOST_SHARING else ()


def _are_one_phrase(evidence: Groups, one: int, other: int) -> bool:
    """Two parts of a phrase share its translation, but also its segments."""
    first, second = (
        set(evidence.records["segment"][evidence.offsets[i] : evidence.offsets[i + 1]].tolist()) for i in (one, other)
    )
    return len(first & second) > _MOST_TOGETHER * min(len(first), len(second))


def _is_narrower(one: str, other: str, heads: Listed) -> bool:
    """A translator may leave out a modifier, which does not make "source file" a synonym of "file"."""
    short, long = sorted((one, other), key=len)
    if is_acronym(short) or spelling_key(short) in spelling_key(long):
        return True
    words = [set(text.lower().split()) - heads.minor_words for text in (short, long)]
    return words[0] < words[1]
