"""Splitting paragraphs into sentences, and patent claims into clauses."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

import regex

from lexiloom.lang.registry import language_of
from lexiloom.text.full_stops import FullStops

BEFORE_COMMA, AFTER_COMMA = 25, 16
"""A comma with another mark within this many characters is taken for part of a list, or of "…, dass"."""
LONGEST_BRACKET = 120
"""A bracket that is still open after this many characters was never closed."""

_END = r"""
    # Most scripts' marks need no space and end no abbreviation.
    (?: [[\p{Sentence_Terminal}།]--[.!?．]] | [!?．] (?<=[\p{Han}\p{Hiragana}\p{Katakana}].) )
    [\p{Sentence_Terminal}\p{Pe}\p{Pf}]*+ (?!(?<=[」』])(?:と|って))  # Japanese goes on after a quotation
    | \. (?<=\p{Hangul}.) (?=\s)  # a syllable is a word here, not an initial
    | [.!?] (?:\s[»›]|[“‘«‹]) (?=\s\p{Lu})  # French and German closing quotation marks
    | [!?\u037e%s] (?=\s++(?![-–—]+\s\p{Ll}|[»›](?!\w)))
    | (?: (?P<stop>\.) | [!?…%s] ) ["'”’»)\]]*+ (?=\s++(?!(?:[-–—]+\s)?[\p{Ll}--\p{Georgian}]|[»›](?!\w)))
"""
_NUMBERING = regex.compile(r"\s*[(\[]?(?:\d+|[IVXLC]+|[A-Za-z])(?:\.\d+)*[.)\]]+")
_CLAUSE_MARK = regex.compile(r"[(\[（)\]）；：，、]|[;:,؛،](?=\s)")
_JOINT = regex.compile(r"(?<=[。．！？；：，、」』）])\n")


def split_sentences(paragraph: str, language: str, full_stops: FullStops | None = None) -> list[str]:
    """Return the sentences of a paragraph. A list's number, such as "3.1.", stays with the sentence it opens.

    `full_stops` has learnt from the documents that the paragraph is in. Without it, the paragraph is all the evidence.
    """
    full_stops = full_stops or FullStops([paragraph], language)
    ends = [0]
    for match in _ends(language_of(language).sentence_ends).finditer(paragraph):
        if not _NUMBERING.fullmatch(paragraph, ends[-1], match.end()) and (
            not match["stop"] or full_stops.ends_sentence(paragraph, match.start(), match.end())
        ):
            ends.append(match.end())
    return _cut(paragraph, ends[1:])


@cache
def _ends(own_marks: str) -> regex.Pattern[str]:
    return regex.compile(_END % (own_marks, own_marks), regex.VERBOSE | regex.V1)


def split_clauses(claim: str) -> list[str]:
    """Return the parts of a claim between its semicolons, colons and commas. What is in brackets stays together."""
    marks = [0, *_outside_brackets(claim), len(claim)]
    return _cut(claim, (end for n, end in enumerate(marks[1:-1]) if _ends_clause(claim, marks[n], end, marks[n + 2])))


def join_sentences(sentences: Sequence[str]) -> str:
    """Put sentences or clauses back together. Full-width marks bring their own space."""
    return sentences[0] if len(sentences) == 1 else _JOINT.sub("", "\n".join(sentences)).replace("\n", " ")


def _outside_brackets(claim: str) -> Iterator[int]:
    opened: list[int] = []
    for match in _CLAUSE_MARK.finditer(claim):
        if match[0] in "([（":
            opened.append(match.end())
        elif match[0] in ")]）":
            del opened[-1:]  # "a)" closes nothing
        elif not opened or match.end() - opened[-1] > LONGEST_BRACKET:
            yield match.end()


def _ends_clause(claim: str, previous: int, end: int, following: int) -> bool:
    mark = claim[end - 1]
    density = 3 if mark in "，、" else 1  # Chinese and Japanese say as much in a third of the characters
    return mark in ";؛；:：" or (
        (end - previous) * density >= BEFORE_COMMA and (following - end) * density >= AFTER_COMMA
    )


def _cut(text: str, ends: Iterable[int]) -> list[str]:
    return [part for start, end in pairwise([0, *ends, len(text)]) if (part := text[start:end].strip())]
