"""Joining acronyms to their long forms: by the brackets in a text, and by what the other languages say."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from lexiloom.core.arrays import Bools, Bytes
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.roles import Role
from lexiloom.terms.findings.abbreviating import abbreviates, is_acronym
from lexiloom.terms.findings.brackets import acronym_after, introductions, opening_words
from lexiloom.terms.findings.listed import Listed, Places
from lexiloom.terms.termbase import Termbase

Pairs = list[tuple[str, str]]
"""Long forms, each with its short form."""
_LIKELY = 0.3  # the share from which a translation is a witness
_BRACKETS_READ = 8  # for each long form


def find_acronyms(termbase: Termbase, listed: Mapping[str, Listed]) -> dict[str, Pairs]:
    """Return the pairs of each language. A long form need not be a term of the termbase."""
    source, *targets = termbase.languages
    pairs = {
        language: _introduced(terms, _roles(termbase, language) == Role.NOUN) for language, terms in listed.items()
    }
    introduced = {short: long.lower() for long, short in reversed(pairs[source])}  # a part of one is no long form
    for target in targets:
        witnessed = _witnessed(termbase, target, listed[source], pairs[target])
        pairs[source] += [(long, short) for long, short in witnessed if long.lower() not in introduced.get(short, "")]
    for target in targets:
        pairs[target] += _translated(termbase, target, listed[source], listed[target], pairs[source])
    return {language: _distinct(found) for language, found in pairs.items()}


def _roles(termbase: Termbase, language: str) -> Bytes:
    """Return the role of each head, or of each translation's head."""
    found = termbase.translations.get(language)
    return termbase.roles.repeat(np.diff(found.offsets)) if found else termbase.roles[termbase.rows]


def _introduced(listed: Listed, are_nouns: Bools) -> Pairs:
    """A long form that is a listed noun phrase is given in its dictionary form, and any other as it is written."""
    pairs: Counter[tuple[str, str]] = Counter()
    for segment, (short, start, end) in introductions(listed.text, listed.minor_words):
        written, terms = listed.text.segments[segment][start:end], listed.with_key(listed.key_at(segment, start, end))
        forms = Counter(listed.terms[term] for term in terms if are_nouns[term])
        long = forms.most_common(1)[0][0] if forms else written
        if long != written and short.endswith("s") and written.endswith("s") and short[:-1].isupper():
            short = short[:-1]  # the plural went with the long form's
        if spelling_key(long) != spelling_key(short):
            pairs[long, short] += 1
    return [pair for pair, _ in pairs.most_common()]


def _likely_translations(termbase: Termbase, language: str, rank: int) -> list[int]:
    found, row = termbase.translations[language], termbase.rows[rank]
    return [i for i in range(found.offsets[row], found.offsets[row + 1]) if found.shares[i] >= _LIKELY]


def _witnessed(termbase: Termbase, language: str, heads: Listed, known: Pairs) -> Iterator[tuple[str, str]]:
    """An acronym and a term that it can abbreviate are one if they are translated alike, or by such a pair."""
    found, long_forms = termbase.translations[language], dict[str, list[str]]()
    for long, short in known:
        long_forms.setdefault(short, []).append(long)
    shorts: dict[str, list[str]] = {}
    for rank, head in enumerate(heads.terms):
        for translation in _likely_translations(termbase, language, rank) if is_acronym(head) else ():
            for form in found.forms[translation], *long_forms.get(found.forms[translation], ()):
                shorts.setdefault(form, []).append(head)
    ranks = np.full(len(found.offsets) - 1, -1)
    ranks[termbase.rows] = np.arange(len(termbase))
    ranks, are_likely = ranks.repeat(np.diff(found.offsets)), found.shares >= _LIKELY
    for translation in np.flatnonzero(are_likely & (ranks >= 0)).tolist():
        for short in shorts.get(found.forms[translation], ()):
            if abbreviates(short, long := heads.terms[ranks[translation]], heads.minor_words):
                yield long, short


def _translated(
    termbase: Termbase, language: str, heads: Listed, listed: Listed, known: Pairs
) -> Iterator[tuple[str, str]]:
    """A long form's translation has the acronym that follows it in brackets, or that translates the short form."""
    text, evidence = listed.text, termbase.translations[language].evidence
    are_openings = opening_words(text)
    for long, short in known:
        if long not in heads.numbers or not is_acronym(short):
            continue
        own = _likely_translations(termbase, language, heads.numbers[short]) if short in heads.numbers else []
        own_shorts = [listed.terms[i] for i in own if is_acronym(listed.terms[i])]
        for translation in _likely_translations(termbase, language, heads.numbers[long]):
            if is_acronym(form := listed.terms[translation]):
                continue
            records = evidence.records[evidence.offsets[translation] : evidence.offsets[translation + 1]]
            places = Places.of_translations(records, text)
            places = places.where(are_openings[text.ids.take(places.stops, mode="clip")])
            ends = zip(places.segments[:_BRACKETS_READ].tolist(), text.ends[places.stops - 1].tolist(), strict=False)
            bracketed = [acronym_after(text.segments[s], end) for s, end in ends if short in heads.text.segments[s]]
            yield from ((form, acronym) for acronym in filter(None, bracketed))
            if not any(bracketed):
                yield from ((form, acronym) for acronym in own_shorts if abbreviates(acronym, form, listed.minor_words))


def _distinct(pairs: Pairs) -> Pairs:
    kept: dict[tuple[str, str], tuple[str, str]] = {}
    for long, short in pairs:
        kept.setdefault((spelling_key(long), short), (long, short))
    singulars = {(key + "s", short + "s") for key, short in kept}
    return [pair for key, pair in kept.items() if key not in singulars]
