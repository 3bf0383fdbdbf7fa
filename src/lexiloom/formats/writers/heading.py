"""What a column of a table is called, and what it holds."""

from collections.abc import Sequence
from typing import NamedTuple

Cell = str | int | float


class Heading(NamedTuple):
    name: str
    numeric: bool = False
    """Text in this column is a number that has been formatted."""
    choices: Sequence[str] = ()
    """What a workbook offers in a list."""
    hidden: bool = False
