"""Splitting paragraphs into sentences, and patent claims into clauses."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
import simplemma

SHORTEST_CLAUSE = 25
"""A comma ends a clause only this many characters after the last comma, which keeps lists and "…, dass" together."""

# simplemma knows full stops that a space follows. Most other scripts' marks need no space and end no abbreviation.
_OTHER_END = regex.compile(
    r"""(?V1)
    (?: [\p{Sentence_Terminal}།--[.!?．]] | (?<=[\p{Han}\p{Hiragana}\p{Katakana}])[!?．] )
    [\p{Sentence_Terminal}\p{Pe}\p{Pf}]*+ (?!と|って)  # Japanese goes on after a quotation: 「…。」と言った
    | (?<=\p{Hangul}\.)(?=\s)  # a syllable is a word here, not an initial
    | (?<=[.!?]\s[»›]|[.!?][“‘«‹])(?=\s\p{Lu})  # French and German closing quotation marks
    """,
    regex.VERBOSE,
)
_CLOSING = regex.compile(r"[»›]\W*$|[»›]\s")
_NUMBERING = regex.compile(r"\W*(?:\d+|[IVXLC]+|\p{L})?(?:\.\d+)*\W*")
_JOINT = regex.compile(r"(?<=[。．！？；：，、」』）])\n")
_CLAUSE_MARK = regex.compile(r"[(\[（]|[)\]）]|[;:,؛،](?=\s)|[；：，、]")


def split_sentences(paragraph: str, language: str) -> list[str]:
    """Return the sentences of a paragraph. A list's number, such as "3.1.", stays with the sentence it opens."""
    code = language.partition("-")[0]
    ends, start = [], 0
    for stop in (*(match.end() for match in _OTHER_END.finditer(paragraph)), len(paragraph)):
        for sentence in simplemma.split_sentences(paragraph[start:stop], code):
            start = paragraph.index(sentence, start)
            if ends and _CLOSING.match(sentence):
                ends.pop()
            start += len(sentence)
            if not _NUMBERING.fullmatch(sentence) or sentence[0] in "»›" or not sentence[0].isascii():
                ends.append(start)
    return _cut(paragraph, ends)


def split_clauses(claim: str) -> list[str]:
    """Return the parts of a claim between its semicolons, colons and commas. What is in brackets stays together."""
    return _cut(claim, list(_clause_ends(claim)))


def join_sentences(sentences: Sequence[str]) -> str:
    """Put sentences or clauses back together. Full-width marks bring their own space."""
    return sentences[0] if len(sentences) == 1 else _JOINT.sub("", "\n".join(sentences)).replace("\n", " ")


def _clause_ends(claim: str) -> Iterator[int]:
    depth = last = 0
    for match in _CLAUSE_MARK.finditer(claim):
        mark, end = match[0], match.end()
        if mark in "([（":
            depth += 1
        elif mark in ")]）":
            depth = max(depth - 1, 0)  # "a)" closes nothing
        elif mark in ";؛；":
            if not depth or end - last >= 4 * SHORTEST_CLAUSE:  # that far on, the bracket was left open
                depth, last = 0, end
                yield end
        elif not depth:
            if end - last >= (SHORTEST_CLAUSE if mark.isascii() else SHORTEST_CLAUSE // 3):
                yield end
            last = end


def _cut(text: str, ends: list[int]) -> list[str]:
    return [part for start, end in pairwise([0, *ends, len(text)]) if (part := text[start:end].strip())]
