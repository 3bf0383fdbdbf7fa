"""Text that has no translation, which still shows what the terms are."""

import logging
from collections.abc import Iterator

import numpy as np

from lexiloom.core.arrays import Bools, Offsets
from lexiloom.core.index import Index
from lexiloom.corpus.memory import Memory
from lexiloom.corpus.text import Text
from lexiloom.formats import report as reasons
from lexiloom.formats.limits import SEGMENT_CHARACTERS
from lexiloom.formats.report import Report
from lexiloom.formats.segments import Document, Segment
from lexiloom.lang.frequencies import word_list
from lexiloom.lang.roles import Role
from lexiloom.terms.lexicon import Lexicon
from lexiloom.text.full_stops import FullStops
from lexiloom.text.sentences import split_clauses, split_sentences

_COMMON = 1e-3  # the share of everyday text that each of about a hundred words has
_ENOUGH_EXPECTED, _SUSPECT = 100, 0.25


def split_documents(documents: list[Document], report: Report) -> Iterator[Segment]:
    """Yield the sentences of documents that each have one language."""
    full_stops = {
        language: FullStops((text for own in documents for text in own.paragraphs.get(language, ())), language)
        for language in {language for document in documents for language in document.paragraphs}
    }
    for document in documents:
        [(language, paragraphs)] = document.paragraphs.items()
        for number, text in enumerate(paragraphs):
            line, label = document.origin(number)
            parts = split_clauses(text) if document.is_claim else split_sentences(text, language, full_stops[language])
            for part in parts:
                if len(part) > SEGMENT_CHARACTERS:
                    size = f"{len(part):,} characters of {SEGMENT_CHARACTERS:,}"
                    report.add(reasons.TOO_LONG, document.file, line, size)
                else:
                    yield Segment({language: part}, document.file, line, label)


def check_language(lexicon: Lexicon) -> None:
    """Warn if a long text lacks its language's commonest words. A list of parts does too, so it is no error."""
    shares = word_list(lexicon.language).values()
    counts = lexicon.role_counts[:, : Role.BARRIER].sum(1) * lexicon.is_first
    expected = sum(share for share in shares if share > _COMMON) * counts.sum()
    if expected > _ENOUGH_EXPECTED and counts[lexicon.everyday > _COMMON].sum() < _SUSPECT * expected:
        name = lexicon.grammar.name or lexicon.language
        logging.getLogger("lexiloom").warning("The text does not look like %s: check the language after -l", name)


def untranslated_segments(text: Text, memory: Memory, others: list[str]) -> Bools:
    """Mark the segments with words that none of the `others` translates, there or elsewhere: the first of each kind."""
    is_translated = np.zeros(len(text), np.bool_)
    for language in others:
        is_translated |= memory.has(language)
    if is_translated.all():
        return ~is_translated
    marks: Bools = first_of_each_kind(text, np.argsort(~is_translated, kind="stable")) & ~is_translated
    return marks


def first_of_each_kind(text: Text, order: Offsets | None = None) -> Bools:
    """Mark the segments that have words, and repeat none that comes before them in `order`."""
    order, marks = np.arange(len(text)) if order is None else order, np.zeros(len(text), np.bool_)
    marks[order[Index().add_new(text.fingerprints[order].view(np.int64))[1]]] = True
    marks &= text.fingerprints != 0
    return marks
