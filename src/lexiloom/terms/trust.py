"""Which translations can be used without anyone having read them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from lexiloom.formats.entries import NO_DETAILS, Entry, Status, Term


class Standard(NamedTuple):
    """What a candidate translation must reach. `benchmarks/trust.py` chose the defaults."""

    confidence: float = 0.87
    occurrences: int = 2
    score: float = 0.04
    """The entry's. Below it are fragments and everyday words."""
    score_if_thin: float = 0.25
    """The same for what was seen only twice, and for verbs and adjectives, whose translations bend to the sentence."""
    score_if_loose: float = 0.12
    """The same for a word that has the translation in less than half of its uses, as "case" and "basis" do."""
    score_of_phrase: float = 0.15
    """The same for a phrase, which below it is often part of a longer one, as "Economic Area" is."""
    rival: float = 0.3
    """How often the next translation may occur for each time that it does. A word with two senses has more."""


TRUSTED = Standard()


def trusted_translation(entry: Entry, language: str, standard: Standard = TRUSTED) -> Term | None:
    """Return an entry's best translation, if nobody has judged it and it is very likely right and safe to enforce."""
    terms = entry.terms.get(language)
    if not terms or (best := terms[0]).confidence < standard.confidence or best.status is not Status.CANDIDATE:
        return None
    is_term = entry.head.status is Status.ACCEPTED or (
        entry.head.status is Status.CANDIDATE and entry.score >= _least_score(entry.head, best, standard)
    )
    rival = max((term.count for term in terms[1:] if term.status is Status.CANDIDATE), default=0)
    is_steady = best.count >= standard.occurrences and rival <= standard.rival * best.count
    is_whole = not best.text.endswith("-")  # the start of a compound cannot be enforced
    return best if is_term and is_steady and is_whole and language not in entry.no_term else None


def _least_score(head: Term, translation: Term, standard: Standard) -> float:
    if translation.count <= 2 or head.found.part_of_speech in ("verb", "adjective"):
        return standard.score_if_thin
    if " " in head.text:
        return standard.score_of_phrase
    return standard.score_if_loose if 2 * translation.count < head.count else standard.score


def enforceable(
    entry: Entry, languages: Sequence[str], standard: Standard = TRUSTED, *, keeps_remarks: bool = False
) -> Entry | None:
    """Return what a tool may enforce of an entry: what was decided, and its trusted translations. None is nothing.

    With `keeps_remarks`, a candidate stays if a person has defined, corrected or classed it.
    """
    source, *targets = languages
    terms = {source: entry.terms[source]}
    for language in targets:
        trusted = trusted_translation(entry, language, standard)
        if kept := [
            term for term in entry.terms.get(language, ()) if term is trusted or _is_decided(term, keeps_remarks)
        ]:
            terms[language] = kept
    has_remarks = keeps_remarks and (entry.classes or entry.former or entry.no_term)
    stands_alone = not targets and entry.score >= standard.score and entry.head.count >= standard.occurrences
    if len(terms) > 1 or has_remarks or stands_alone or any(_is_decided(term, keeps_remarks) for term in terms[source]):
        return replace(entry, terms=terms)
    return None


def _is_decided(term: Term, by_remarks: bool) -> bool:
    return term.status is not Status.CANDIDATE or (by_remarks and term.details != NO_DETAILS)
