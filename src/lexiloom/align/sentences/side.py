"""One language of the documents that are being aligned."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from lexiloom.core.arrays import Array, Ids, Offsets, numbered, offsets_of
from lexiloom.core.workers import Workers
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.tokens import Tokens

STEM = 6
"""Words that start with the same letters, this many, count as one."""
READ = 3000
"""Only this many characters of a sentence are searched for translations."""

_MARKS = (".。．।۔։።…", "?？؟", "!！", ":：", ";；؛", ",，、،")
_ENDING = {mark: kind for kind, marks in enumerate(_MARKS, 1) for mark in marks}
_ALL_MARKS = "".join(_MARKS)
_CLOSERS = " \"'”“’‘»«›‹)]）」』"
MARKS = len(_MARKS) + 1
ENDINGS = 2 * MARKS
"""A sentence ends with one of the kinds of marks or with none (0). `MARKS` is added if its paragraph ends too."""

_ACCENTS = regex.compile(r"[\u0300-\u036f]+|(?<=\d)[.,'’](?=\d)")
_DOUBLED = regex.compile(r"([a-z])\1")
_LETTERS = "абвгдежзиклмнопрстуфхцчшщыэюяіαβγδεζηθικλμνξοπρσςτυφχωkzyw«»“”„"
_SOUNDS = (
    "a b v g d e j c i c l m n o p r s t u f h c ch sh sh i e u ia i a b g d e c e t i c l m n x o p r s s t i f ch o"
)
_SPELLING = str.maketrans(dict(zip(_LETTERS, [*_SOUNDS.split(), *'cciv"""""'], strict=True)) | {"ь": "", "ъ": ""})

Paragraphs = Sequence[Sequence[str]]
"""A document, as the sentences of each of its paragraphs. None is empty."""


class SentenceSide(NamedTuple):
    tokens: Tokens
    spellings: list[str]
    """Each word of `tokens`, spelt so that related words of different languages look alike."""
    stem_of: Ids
    """For each word."""
    stems: Ids
    """For each token."""
    counts: Array
    """For each stem."""
    lengths: Array
    """For each sentence, as are `endings` and `documents`."""
    endings: Ids
    documents: Ids
    starts: Offsets
    """The first sentence of each document, and the number of sentences."""


def read_side(documents: Sequence[Paragraphs], language: str, workers: Workers) -> SentenceSide:
    paragraphs = [paragraph for document in documents for paragraph in document]
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    # The last mark is judged as the ending. As a word it would be evidence for any two sentences.
    texts = Strings.of([sentence[:READ].rstrip(_ALL_MARKS) for sentence in sentences])
    tokens = encode(texts, language, workers, tagged=False)
    spellings = _spell(tokens.words)
    distinct_stems, stem_of = numbered(word[:STEM] for word in spellings)
    stems = stem_of[tokens.ids]
    endings = np.array([_ENDING.get(sentence.rstrip(_CLOSERS)[-1:], 0) for sentence in sentences], np.int32)
    endings[offsets_of(np.array([len(paragraph) for paragraph in paragraphs]))[1:] - 1] += MARKS
    sizes = np.array([sum(map(len, document)) for document in documents])
    return SentenceSide(
        Tokens(tokens.words, tokens.ids, tokens.offsets),
        spellings,
        stem_of,
        stems,
        np.bincount(stems, minlength=len(distinct_stems)),
        np.array([len(sentence) for sentence in sentences], np.float64),
        endings,
        np.repeat(np.arange(len(documents), dtype=np.int32), sizes),
        offsets_of(sizes),
    )


def _spell(words: list[str]) -> list[str]:
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", "\n".join([*words, ""]).casefold()))
    text = unicodedata.normalize("NFC", text).translate(_SPELLING).replace("ph", "f").replace("th", "t")
    return _DOUBLED.sub(r"\1", text).split("\n")[:-1]
