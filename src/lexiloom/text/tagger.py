"""The taggers that ship with Lexiloom."""

from functools import cache
from pathlib import Path

import numpy as np

from lexiloom.core.arrays import Floats
from lexiloom.text.perceptron import NO_LESSON, decode, describe
from lexiloom.text.tokeniser import Block

FOLDER = Path(__file__).parents[1] / "data" / "taggers"
TAGGED_LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt", "ru")


@cache
def load_tagger(language: str) -> Floats:
    with np.load(FOLDER / f"{language}.npz") as arrays:
        return arrays["weights"].astype(np.float32)


def tag(block: Block, weights: Floats) -> None:
    decode(describe(block.words), block.ids, block.offsets, block.tags, weights, NO_LESSON)
