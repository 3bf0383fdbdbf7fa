"""The stages of a project that take more than one call to make."""

import logging
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lexiloom.align.links import Links, collect_links
from lexiloom.align.words.blocks import too_long
from lexiloom.align.words.grids import MAX_LENGTH
from lexiloom.align.words.pairs import distinct_translations
from lexiloom.align.words.parts import Parts, align_parts
from lexiloom.core.arrays import Bools, save_array
from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Workers
from lexiloom.corpus.memory import Memory
from lexiloom.corpus.text import Text
from lexiloom.lang.registry import language_of
from lexiloom.terms.extraction import extract_termbase
from lexiloom.terms.projection import project_tags
from lexiloom.terms.spans import Side
from lexiloom.terms.translations import Bitext
from lexiloom.text.encoder import Encode


def make_links(source: Text, target: Text, memory: Memory, workers: Workers, folder: Path) -> None:
    usable = usable_segments(source, target)
    if len(long := np.flatnonzero(usable & too_long(source, target))):
        file, line, _ = memory.origin(long[0])
        reason = f"Not aligned in {source.language}-{target.language}, over {MAX_LENGTH:,} tokens"
        logging.getLogger("lexiloom").warning("%s: %d (first at %s, line %d)", reason, len(long), file, line)
        usable[long] = False
    save_array(folder / "usable.npy", usable)
    with TemporaryDirectory(dir=folder) as scratch:
        left, right = (
            Parts.of(text, language_of(text.language).has_compounds, workers, Path(scratch, text.language))
            for text in (source, target)
        )
        collect_links(align_parts(left, right, workers, usable), folder)
        del left, right  # Windows removes no file that is mapped


def usable_segments(source: Text, target: Text) -> Bools:
    """Mark the segments that are evidence: with words in both languages, not copied, and the first of their kind."""
    left, right = source.fingerprints.view(np.int64), target.fingerprints.view(np.int64)
    usable: Bools = distinct_translations(left, right) & (left != 0) & (right != 0)
    return usable


def make_tags(text: Text, teacher: Text, links: Links, folder: Path) -> None:
    tags, features = project_tags(text, teacher, links)
    save_array(folder / "tags.npy", tags)
    save_array(folder / "features.npy", features)


def make_termbase(
    side: Side,
    bitexts: Sequence[Bitext],
    alone: Bools,
    min_count: int,
    workers: Workers,
    folder: Path,
    encode: Encode | None,
) -> None:
    """`alone` marks the segments that count although they have no translation."""
    source, targets = side.text.language, [bitext.target.text.language for bitext in bitexts]
    if targets and not any(bitext.usable.any() for bitext in bitexts):
        raise LexiloomError(
            f"no terms found: nothing is translated from {source} into {' or '.join(targets)}. "
            "The segments lack one side, or have the same words on both"
        )
    if not extract_termbase(side, bitexts, alone, min_count, workers, folder, encode):
        count = max(int(bitext.usable.sum()) for bitext in bitexts) if targets else int(alone.sum())
        where = f"with a translation in the {count:,} distinct translated" if targets else f"in the {count:,} distinct"
        often, remedy = (f" {min_count} times", ", or lower --min-count") if min_count > 1 else ("", "")
        raise LexiloomError(
            f"no terms found: no noun phrase occurs{often} {where} segment{'s' * (count != 1)}. Give more text{remedy}"
        )
