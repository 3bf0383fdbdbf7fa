"""From lines of text to the words of a language."""

import re
from threading import Lock

import numpy as np

from lexiloom.lang.en import LANGUAGE as ENGLISH
from lexiloom.lang.frequencies import general_frequencies
from lexiloom.lang.language import Language
from lexiloom.lang.tags import Tag
from lexiloom.text.analysers import load_analyser, split_runs
from lexiloom.text.boundaries import load_segmenter
from lexiloom.text.clitics import load_splitter
from lexiloom.text.token_rules import automaton_for
from lexiloom.text.tokeniser import TokenBlock, tokenise

_ONE_UNDERSCORE = re.compile(r"^[^\W\d_]+_[^\W\d_]+$", re.MULTILINE)
_SHORTEST_PART = 2
_COMMON = 5e-6  # the lists hold rarer scraps of words too

LOADING = Lock()
"""Held while a model loads, or each thread would load its own copy."""


def find_words(lines: str, language: Language, threads: int = 1) -> TokenBlock:
    """Cut segments that each end in a line feed. Words are tagged WORD, unless an analyser tags them."""
    with LOADING:
        analyser, automaton = load_analyser(language, threads), automaton_for(language)
        splitter = load_splitter(language) if language.attached.before else None
        segmenter = load_segmenter(language.code) if language.has_segmenter else None
    block = _mend_labels(tokenise(lines, automaton), language)
    if splitter:
        return splitter.split(block)
    if segmenter:
        return segmenter.join(block)
    return split_runs(block, analyser) if analyser else block


def _mend_labels(block: TokenBlock, language: Language) -> TokenBlock:
    """Tell "fo_lder", a word with an accelerator mark, from "file_name", an identifier made of two words."""
    doubtful = _ONE_UNDERSCORE.findall("\n".join(block.words))
    if not doubtful:
        return block
    with LOADING:
        wholes = general_frequencies(language.code, [word.replace("_", "") for word in doubtful])
    labels = {
        word
        for word, whole in zip(doubtful, wholes, strict=True)
        if word[1:].islower() and (whole or not word.isascii()) and not _are_words(word.split("_"), language)
    }
    is_label = np.array([word in labels for word in block.words])
    block.tags[is_label[block.ids]] = Tag.WORD
    return block._replace(words=[word.replace("_", "") if word in labels else word for word in block.words])


def _are_words(parts: list[str], language: Language) -> bool:
    shares = np.maximum(general_frequencies(language.code, parts), general_frequencies(ENGLISH.code, parts))
    return min(map(len, parts)) >= _SHORTEST_PART and bool(shares.min() > _COMMON)
