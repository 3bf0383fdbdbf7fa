"""Parting a word from the conjunctions, prepositions and pronouns that are written onto it, as in Arabic and Hebrew.

A word is parted the same way wherever it stands, so that a glossary's terms meet those of a text.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import regex

from lexiloom.core.arrays import numbered, offsets_of
from lexiloom.lang.frequencies import word_list
from lexiloom.lang.language import Language
from lexiloom.lang.tags import Tag
from lexiloom.text.perceptron import MARKS, WORD, describe
from lexiloom.text.tagger import FOLDER, WordClasses
from lexiloom.text.tokeniser import TokenBlock

SHORTEST_HOST = 2
_CLITIC_SHARE = 0.05  # of a word's uses, with any one clitic
_UNKNOWN_SHARE = 1e-8
_LETTER = regex.compile(r"\P{M}\p{M}*")


class Cut(NamedTuple):
    """One way to part a word."""

    before: tuple[str, ...] = ()
    after: str = ""
    restores_start: bool = False
    restores_end: bool = False


def prefix_chains(language: Language) -> list[tuple[str, ...]]:
    slots = (["", *slot.split()] for slot in language.attached.before)
    return list(dict.fromkeys(tuple(filter(None, chain)) for chain in product(*slots)))


@cache
def cuts_of(language: Language) -> list[Cut]:
    """Return every cut. The first leaves a word whole."""
    suffixes = ["", *language.attached.after.split()]
    return [Cut(*cut) for cut in product(prefix_chains(language), suffixes, (False, True), (False, True))]


def parts_of(word: str, cut: Cut, language: Language) -> list[tuple[str, int]]:
    """Return each part as it is spelt alone, and how many of the word's characters it takes."""
    letters, parts = _LETTER.findall(word), []
    for prefix in cut.before:
        parts.append((prefix, len("".join(letters[: len(prefix)]))))
        del letters[: len(prefix)]
    host = "".join(letters[: len(letters) - len(cut.after)])
    size, ending = len(host), len("".join(letters)) - len(host)
    if cut.restores_start:
        host = language.attached.lost_start + host
    if cut.restores_end:
        bound, free = language.attached.changed_end
        host = free.join(host.rsplit(bound, 1))
    return [*parts, (host.removeprefix("-") or host, size), *([(cut.after, ending)] if cut.after else [])]


def options_of(word: str, language: Language, frequencies: Mapping[str, float]) -> list[tuple[Cut, str]]:
    """Return each cut that fits a word without vowel marks, with the commonest spelling that its host may have."""
    attached, article, options = language.attached, language.article_prefix, [(Cut(), word)]
    suffixes = ["", *(suffix for suffix in attached.after.split() if word.endswith(suffix))]
    for chain in _chains_by_letter(language).get(word[:1], [()]):
        before = "".join(chain)
        for after in suffixes if word.startswith(before) else ():
            host = word[len(before) : len(word) - len(after)]
            if not (before or after) or len(host) < SHORTEST_HOST or (after and host.startswith(article)):
                continue
            spellings = [(Cut(chain, after), host)]
            if attached.lost_start and before[-1:] == host[0] == article[-1] and not after:
                # The host's own first letter looks the same, but then it takes the whole article too.
                if frequencies.get(article + host, 0) <= frequencies.get(attached.lost_start + host, 0):
                    spellings = [(Cut(chain, restores_start=True), attached.lost_start + host)]
            elif after and attached.changed_end and host.endswith(attached.changed_end[0]):
                spellings.append((Cut(chain, after, restores_end=True), host[:-1] + attached.changed_end[1]))
            options.append(max(spellings, key=lambda option: frequencies.get(option[1], 0)))
    return options


@cache
def _chains_by_letter(language: Language) -> dict[str, list[tuple[str, ...]]]:
    chains: dict[str, list[tuple[str, ...]]] = {}
    for chain in filter(None, prefix_chains(language)):
        chains.setdefault(chain[0][0], [()]).append(chain)
    return chains


@lru_cache(1 << 17)
def guess(word: str, language: Language) -> Cut:
    """Part the prefixes from an article or a word in another script, and an unknown word's clitics from a known one."""
    if match := _plain_prefixes(language).match(word):
        return Cut(tuple(match.captures("part")), restores_start=match["lost"] is not None)
    frequencies = word_list(language.code)
    if word in frequencies:
        return Cut()

    def likelihood(option: tuple[Cut, str]) -> float:
        cut, host = option
        share = frequencies.get(host) or frequencies.get(language.article_prefix + host, 0)
        clitics = len(cut.before) + bool(cut.after)
        return share * _CLITIC_SHARE**clitics * (len(host) > SHORTEST_HOST) if clitics else max(share, _UNKNOWN_SHARE)

    return max(options_of(word, language, frequencies), key=likelihood)[0]


@dataclass(frozen=True)
class Splitter:
    language: Language
    lexicon: WordClasses
    """For the words on which `guess` errs: their place in `cuts_of`, plus 1."""

    def split(self, block: TokenBlock) -> TokenBlock:
        cuts, words = cuts_of(self.language), block.words
        listed = self.lexicon.look_up(describe(words)[: len(words)], WORD, WORD).tolist()
        is_word = np.zeros(len(words), np.bool_)
        is_word[block.ids[block.tags == Tag.WORD]] = True
        parts = [[(word, len(word))] for word in words]
        for number in np.flatnonzero(is_word).tolist():
            plain = MARKS.sub("", words[number])
            cut = cuts[listed[number] - 1] if listed[number] else guess(plain, self.language)
            if cut != cuts[0] and _fits(plain, cut):
                parts[number] = parts_of(words[number], cut, self.language)
        return _expand(block, parts)


def _fits(word: str, cut: Cut) -> bool:
    """The lexicon has only short hashes, so it may mistake a word."""
    before = "".join(cut.before)
    return word.startswith(before) and word.endswith(cut.after) and len(word) > len(before + cut.after)


@cache
def _plain_prefixes(language: Language) -> regex.Pattern[str]:
    slots = "".join(f"(?P<part>{'|'.join(slot.split())})?" for slot in language.attached.before)
    article = language.article_prefix
    rest = article.removeprefix(language.attached.lost_start)
    return regex.compile(rf"{slots}(?={article}\w{{3}}|-?[\p{{Latin}}\d]|(?<={rest})(?P<lost>{rest})\w{{3}})")


def _expand(block: TokenBlock, parts: list[list[tuple[str, int]]]) -> TokenBlock:
    """Replace each token with the parts of its word, which share out its span."""
    counts = np.array([len(word) for word in parts], np.int64)
    words, part_ids = numbered(text for word in parts for text, _ in word)
    sizes = offsets_of(np.array([size for word in parts for _, size in word], np.int64))
    places = offsets_of(counts[block.ids])
    owners = np.repeat(np.arange(len(block.ids)), counts[block.ids])
    firsts, ranks = offsets_of(counts)[block.ids[owners]], np.arange(len(owners)) - places[owners]
    starts = np.minimum(block.starts[owners] + sizes[firsts + ranks] - sizes[firsts], block.ends[owners])
    ends = np.where(np.roll(ranks, -1) == 0, block.ends[owners], np.roll(starts, -1))
    spans = starts.astype(np.uint16), ends.astype(np.uint16)
    return TokenBlock(words, part_ids[firsts + ranks], places[block.offsets], block.tags[owners], *spans)


@cache
def load_splitter(language: Language) -> Splitter:
    word_list(language.code)
    with np.load(FOLDER / f"{language.code}-clitics.npz") as arrays:
        return Splitter(language, WordClasses.unpack(arrays["lexicon"]))
