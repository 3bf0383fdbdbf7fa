"""Links that are known before training, in the file format of `eflomal-makepriors`."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Floats
from lexiloom.core.errors import LexiloomError
from lexiloom.formats import decoding

_FIELDS = {"LEX": 4, "FERF": 4, "FERR": 4, "HMMF": 3, "HMMR": 3}
_NO_WORD = "<NULL>"
_MOST_LINKS = 1e12


class Priors(NamedTuple):
    """How often each source word was linked to the target word beside it. Every pass adds these to what it counts."""

    source: list[str]
    target: list[str]
    counts: Floats

    @classmethod
    def of(cls, rows: Sequence[tuple[str, str, float]]) -> "Priors":
        return cls([row[0] for row in rows], [row[1] for row in rows], np.array([row[2] for row in rows], np.float32))

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> "Priors":
        """Take the lexical priors. Word order is learnt from the text, and there is no model of fertility."""
        return cls.of([row for row in _lexical_rows(path, encoding) if row[2] and _NO_WORD not in row])


def _lexical_rows(path: Path, encoding: str | None) -> Iterator[tuple[str, str, float]]:
    for number, line in enumerate(decoding.read_lines(path, encoding), 1):
        if not line.strip():
            continue
        fields = line.split("\t")
        try:
            count = float(fields[-1])
        except ValueError:
            count = math.nan
        if _FIELDS.get(fields[0]) != len(fields) or not 0 <= count <= _MOST_LINKS:
            raise LexiloomError(
                f"{path}, line {number}: this is no prior: give LEX, a source word, a target word and a count, "
                "with tabs between them"
            )
        if fields[0] == "LEX":
            yield fields[1], fields[2], count
