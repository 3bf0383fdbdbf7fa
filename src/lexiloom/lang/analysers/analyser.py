"""What an analyser does."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from lexiloom.lang.tags import Tag

Morpheme = tuple[str, int, int, int]
"""A word, its tag, and its start and end in the piece of text."""


def tag_table(**names: str) -> dict[str, int]:
    return {name: int(Tag[tag]) for tag, listed in names.items() for name in listed.split()}


class Analyser(ABC):
    has_threads = False
    """Whether it uses several cores by itself. The others hold the interpreter lock."""
    piece = r"[^\n]{1,1000}(?=[ \n])|[^\n]{1,1000}"
    """What it is shown at once. Sudachi refuses long input, and the others slow down on it."""

    @abstractmethod
    def __init__(self, threads: int) -> None: ...

    @abstractmethod
    def analyse(self, pieces: list[str]) -> Iterator[Iterable[Morpheme]]: ...

    def stand_in(self, word: str, tag: int) -> str:
        """Return what the analyser sees of a token in another script. No word of its own may reach into that."""
        return " "
