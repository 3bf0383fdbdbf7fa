"""The inflection of a token, packed into 16 bits. Names and values follow Universal Dependencies."""

from enum import IntEnum
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Features = NDArray[np.uint16]
_Bits = TypeVar("_Bits", int, Features)

# In each feature, 0 means that the token does not have it, or that it is unknown.
Case = IntEnum("Case", "NONE NOM GEN ACC DAT LOC INS VOC PAR INE ILL ELA ADE ABL ALL ESS TRA COM ABE", start=0)
Number = IntEnum("Number", "NONE SING PLUR DUAL", start=0)
Gender = IntEnum("Gender", "NONE MASC FEM NEUT COM", start=0)
Definite = IntEnum("Definite", "NONE IND DEF CONS", start=0)
Possessor = IntEnum("Possessor", "NONE THIRD OTHER", start=0)
Animacy = IntEnum("Animacy", "NONE ANIM", start=0)
Degree = IntEnum("Degree", "NONE CMP", start=0)


class BitField(NamedTuple):
    """Where one feature lies among the bits."""

    values: type[IntEnum]
    shift: int
    width: int

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1 << self.shift

    def of(self, features: _Bits) -> _Bits:
        """Return the feature's value, for one token or for an array of them."""
        value: Any = (features & self.mask) >> self.shift  # NumPy's stubs take it for signed
        return cast(_Bits, value)


CASE = BitField(Case, 0, 5)
NUMBER = BitField(Number, 5, 2)
GENDER = BitField(Gender, 7, 3)
DEFINITE = BitField(Definite, 10, 2)
"""CONS is the construct state."""
POSSESSOR = BitField(Possessor, 12, 2)
"""The person of a possessive suffix. The head of a Turkish compound has THIRD."""
ANIMACY = BitField(Animacy, 14, 1)
"""Marked only on masculines, where it changes the endings."""
DEGREE = BitField(Degree, 15, 1)
"""CMP is the comparative or the superlative."""
FIELDS = (CASE, NUMBER, GENDER, DEFINITE, POSSESSOR, ANIMACY, DEGREE)

CONTINUES = CASE.mask
"""In place of any features: the token is a syllable that continues the word before it."""

_FIELD_OF = {field.values: field for field in FIELDS}
_SYNONYMS = {"Ptan": "Plur", "Coll": "Sing", "Hum": "Anim", "Sup": "Cmp", "Abs": "Cmp"}


def pack(*values: IntEnum) -> int:
    """Return the bits of some values, such as `pack(Case.NOM, Number.SING)`."""
    return sum(value << _FIELD_OF[type(value)].shift for value in values)


def unpack(features: int) -> list[IntEnum]:
    return (
        [] if features == CONTINUES else [field.values(value) for field in FIELDS if (value := field.of(int(features)))]
    )


def parse_features(column: str) -> int:
    """Return the bits for the FEATS column of a treebank, such as "Case=Gen|Number=Plur"."""
    given = dict(pair.split("=") for pair in column.split("|") if "=" in pair)
    if person := given.get("Person[psor]"):
        given["Possessor"] = "Third" if person == "3" else "Other"
    if given.get("Gender") != "Masc":
        given.pop("Animacy", None)
    values = []
    for field in FIELDS:
        name = given.get(field.values.__name__, "")
        if field is CASE:
            name = name.rpartition(",")[2]  # Romanian has one form for Acc,Nom and one for Dat,Gen
        values.append(field.values.__members__.get(_SYNONYMS.get(name, name).upper(), field.values(0)))
    return pack(*values)
