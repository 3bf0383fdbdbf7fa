"""Names, and the terms that translators copy as they are."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np
import regex

from lexiloom.core.arrays import Array, Bools, Bytes
from lexiloom.core.ragged import Groups, runs_of
from lexiloom.corpus.hashing import hash_strings
from lexiloom.corpus.text import Text
from lexiloom.lang.registry import language_of
from lexiloom.lang.roles import FUNCTION_ROLES
from lexiloom.lang.tags import Tag
from lexiloom.terms.findings.listed import Listed, Places
from lexiloom.terms.termbase import Translations

_SAMPLE = 8
_MOSTLY = 0.6
_LATIN, _OTHER_SCRIPT = regex.compile(r"\p{Latin}"), regex.compile(r"[^\p{Latin}\P{L}]")
_ODDS_KEPT = np.array([1, 0.2, 0.05])  # for each `NameKind`
_SCRIPT_SAMPLE = 2000  # tokens


class NameKind(IntEnum):
    NONE = 0
    NAME = 1
    """Of a person, a place or a product. It may have a translation: "Germany"."""
    COPY = 2
    """Every language leaves it as it is: "dpkg"."""


def classify_names(heads: Listed, spans: Groups, targets: Iterable[tuple[Text, Translations]]) -> Bytes:
    """Return the `NameKind` of each term, given its `SPAN`s and its translations."""
    count, words = len(heads.terms), hash_strings(heads.text.words)[0]
    witnesses, copiers, is_foreign = np.zeros(count), np.zeros(count), np.zeros(count, np.bool_)
    for text, found in targets:
        rows = np.flatnonzero(np.diff(found.offsets))
        sample = found.evidence.select(found.offsets[rows], _SAMPLE)
        source = Places.of_heads(sample.records, heads.text).hashes(heads.text, words)
        target = Places.of_translations(sample.records, text).hashes(text, hash_strings(text.words)[0])
        copied = rows[sample.sums(source == target) > _MOSTLY * sample.sizes]
        copied = copied[[heads.terms[row].lower() == found.forms[found.offsets[row]].lower() for row in copied]]
        witnesses[rows] += 1
        copiers[copied] += 1
        is_foreign[copied] |= _stand_out([heads.terms[row] for row in copied.tolist()], text)
    kinds = np.where(_are_proper(heads, spans.sample(_SAMPLE)), NameKind.NAME, NameKind.NONE).astype(np.uint8)
    for row in np.flatnonzero((copiers > 0) & (copiers == witnesses)).tolist():
        if is_foreign[row] or kinds[row] or not _is_ordinary(heads.terms[row], heads):
            kinds[row] = NameKind.COPY
    return kinds


def demote_names(scores: Array, kinds: Bytes) -> Array:
    """Lower the odds of names, which have a list of their own."""
    kept = scores * _ODDS_KEPT[kinds]
    demoted: Array = np.where(kinds == NameKind.NONE, scores, kept / (kept + 1 - scores))
    return demoted


def _stand_out(terms: Sequence[str], text: Text) -> Bools:
    """Mark what cannot be a word of a language: it has the wrong script, or is a noun without its capital."""
    sample = "".join(text.words[word] for word in text.ids[:: len(text.ids) // _SCRIPT_SAMPLE + 1].tolist())
    if len(_OTHER_SCRIPT.findall(sample)) > len(_LATIN.findall(sample)) / 4:
        return np.array([not _OTHER_SCRIPT.search(term) for term in terms], np.bool_)
    return np.array([language_of(text.language).capitalises_nouns and term.islower() for term in terms], np.bool_)


def _is_ordinary(term: str, heads: Listed) -> bool:
    """Two languages may just have the same word: "interface"."""
    language, morphology = heads.lexicon.grammar, heads.lexicon.morphology
    if language.capitalises_nouns:
        return all(word in morphology.dictionary and not word.isupper() for word in term.split())
    return term == term.lower() and all(map(morphology.recognises, regex.split(r"[ -]", term)))


def _are_proper(heads: Listed, sample: Groups) -> Bools:
    """Mark the terms that are tagged as names, and whose words mean nothing else."""
    text, lexicon, places = heads.text, heads.lexicon, Places.of_heads(sample.records, heads.text)
    tokens, _ = places.tokens()
    ids, total = text.ids[tokens], runs_of(places.lengths).sums
    has_no_case, is_acronym = np.array([(w.lower() == w.upper(), w[1:] != w[1:].lower()) for w in text.words]).T
    is_proper = (text.tags[tokens] == Tag.PROPN) & (lexicon.is_capitalised_oov & ~is_acronym | has_no_case)[ids]
    are_names = total(is_proper) == np.maximum(total(heads.roles(tokens) < FUNCTION_ROLES), 1)
    marks: Bools = sample.sums(are_names) > _MOSTLY * sample.sizes
    return marks
