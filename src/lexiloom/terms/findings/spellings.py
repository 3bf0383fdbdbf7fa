"""Terms that are one word spelt in two ways."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np

from lexiloom.core.ragged import Groups
from lexiloom.lang.folding import spelling_key
from lexiloom.terms.findings.listed import Listed, Places
from lexiloom.terms.flags import FITS, INSIDE, JOINED
from lexiloom.terms.termbase import Termbase

_SAMPLE = 32
_SURE = 0.5  # the confidence from which two terms that share no translation are two words


def find_spellings(termbase: Termbase, listed: Mapping[str, Listed]) -> dict[str, list[tuple[str, str]]]:
    """Return each language's pairs, the commoner spelling first."""
    source, *targets = termbase.languages
    heads = listed[source]
    by_rule = (sorted(pair, key=lambda rank: -termbase.counts[rank]) for pair in _alike(heads))
    pairs = [(heads.terms[a], heads.terms[b]) for a, b in by_rule if not _are_told_apart(termbase, a, b)]
    found = {source: [*pairs, *_respaced(heads, termbase.spans.select(termbase.rows, _SAMPLE))]}
    for target in targets:
        rows, terms = termbase.translations[target].offsets.searchsorted, listed[target].terms
        of_one_head = (pair for pair in _alike(listed[target]) if len(set(rows(pair, "right"))) == 1)
        found[target] = list({frozenset(pair): pair for a, b in of_one_head if (pair := (terms[a], terms[b]))}.values())
    return found


def _alike(listed: Listed) -> Iterator[tuple[int, int]]:
    """Yield the terms that the language's rules for spelling make the same."""
    if not (rules := listed.lexicon.grammar.spelling_rules):
        return
    written = plain = "\n".join(listed.terms).lower()
    for old, new in rules.items():
        plain = re.sub(old, new, plain)
    spellings = plain.split("\n")
    changed = {new for old, new in zip(written.split("\n"), spellings, strict=True) if old != new}
    groups: dict[str, list[int]] = {}
    for number, spelling in enumerate(spellings):
        if spelling in changed:
            groups.setdefault(spelling, []).append(number)
    for group in groups.values():
        yield from ((a, b) for a, b in combinations(group, 2) if listed.terms[a].lower() != listed.terms[b].lower())


def _are_told_apart(termbase: Termbase, one: int, other: int) -> bool:
    """A "meter" is no "metre" where each has a translation of its own."""
    verdicts = []
    for found in termbase.translations.values():
        first, second = (found.terms(termbase.rows[rank]) for rank in (one, other))
        if first and second and min(first[0].confidence, second[0].confidence) >= _SURE:
            verdicts.append({term.text for term in first}.isdisjoint(term.text for term in second))
    return bool(verdicts) and all(verdicts)


def _respaced(heads: Listed, sample: Groups) -> Iterator[tuple[str, str]]:
    """Yield the spellings that a head does not show, since "email" and "e-mail" are one entry from the start."""
    text, places = heads.text, Places.of_heads(sample.records, heads.text)
    starts, ends = text.starts[places.firsts], text.ends[places.stops - 1]
    ranks = np.arange(len(heads.terms)).repeat(sample.sizes)
    shapes = places.hashes(text, np.array([1 + word.count("-") for word in text.words], np.uint64))
    varies = sample.sums(shapes != shapes[sample.offsets[ranks]]) > 0
    # A modifier takes a hyphen by the rules of grammar: "third-country national".
    chosen = np.flatnonzero(varies[ranks] & (sample.records["flags"] & (FITS | INSIDE | JOINED) == FITS))
    wordings = places.where(chosen).hashes(text, heads.lexicon.folded.astype(np.uint64) + np.uint64(1))
    for i in chosen[np.sort(np.unique(wordings, return_index=True)[1])].tolist():
        head, written = heads.terms[ranks[i]], text.segments[places.segments[i]][starts[i] : ends[i]]
        if spelling_key(written) == spelling_key(head) and _shape(written) != _shape(head):
            yield head, written.lower() if head.islower() else written


def _shape(text: str) -> str:
    return re.sub(r"\s+", " ", text.lower().replace("’", "'"))
