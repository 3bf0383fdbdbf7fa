"""A verdict on each segment of two languages."""

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Bools
from lexiloom.core.index import MIXER, Index
from lexiloom.core.odds import sigmoid
from lexiloom.core.workers import Workers
from lexiloom.screening.languages import doubt_language, refuse_swapped
from lexiloom.screening.pairs import describe_pairs, misalignment
from lexiloom.screening.verdicts import Fault, Verdicts
from lexiloom.terms.spans import Side

LIKELY = 0.3
"""A wrong pair does more harm than a missing one."""
_FEWEST_PAIRS = 50
"""With fewer, the other segments confirm too little to judge one by."""
_LANGUAGE_MARGIN, _THIRD_LANGUAGE_MARGIN = 3.5, 4.5
"""The log-odds that a side's words must give against its language."""


def judge(first: Side, second: Side, links: Links, usable: Bools, workers: Workers) -> Verdicts:
    """`usable` marks the segments that have links. Their repeats get the same verdict."""
    refuse_swapped(first, second)
    left, right = (side.text.fingerprints.view(np.int64) for side in (first, second))
    doubts = np.zeros(len(usable))
    if usable.sum() >= _FEWEST_PAIRS:
        pairs, index = left * MIXER + right, Index()
        index.add(pairs[usable])
        doubts = np.append(misalignment(describe_pairs(first, second, links, usable, workers)), 0)[index.find(pairs)]
    faults = np.where(doubts >= LIKELY, Fault.MISALIGNED, Fault.NONE).astype(np.uint8)
    one, two = doubt_language(first, second), doubt_language(second, first)
    for fault, margins in (  # a later one says more
        (Fault.FOREIGN_FIRST, one.is_third - _THIRD_LANGUAGE_MARGIN),
        (Fault.FOREIGN, two.is_third - _THIRD_LANGUAGE_MARGIN),
        (Fault.UNTRANSLATED_FIRST, one.is_other - _LANGUAGE_MARGIN),
        (Fault.UNTRANSLATED, two.is_other - _LANGUAGE_MARGIN),
        (
            Fault.SWAPPED,
            np.minimum(one.is_other + two.is_other - _LANGUAGE_MARGIN, np.minimum(one.is_other, two.is_other)),
        ),
    ):
        found = (margins > 0) & (left != 0) & (right != 0)
        faults[found], doubts[found] = fault, sigmoid(margins[found])
    return Verdicts(faults, doubts.astype(np.float32))
