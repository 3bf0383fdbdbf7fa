"""What is wrong with the segments of two languages. It needs NumPy alone."""

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.arrays import Bytes, Floats, load_array, save_array


class Fault(IntEnum):
    NONE = 0
    MISALIGNED = 1
    SWAPPED = 2
    UNTRANSLATED = 3
    """The second side is in the language of the first."""
    UNTRANSLATED_FIRST = 4
    FOREIGN = 5
    """The second side is in a third language."""
    FOREIGN_FIRST = 6

    @property
    def kind(self) -> str:
        return self.name.removesuffix("_FIRST").lower().replace("foreign", "wrong-language")

    @property
    def is_of_first(self) -> bool:
        return self.name.endswith("_FIRST")


class Verdicts(NamedTuple):
    """An item for each segment."""

    faults: Bytes
    doubts: Floats
    """How likely it is to have its fault or, without one, to be misaligned."""

    @classmethod
    def load(cls, folder: Path) -> "Verdicts":
        return cls(*(load_array(folder / f"{name}.npy") for name in cls._fields))

    def save(self, folder: Path) -> None:
        for name in self._fields:
            save_array(folder / f"{name}.npy", getattr(self, name))
