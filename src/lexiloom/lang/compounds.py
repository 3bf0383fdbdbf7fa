"""The one compound splitter. Callers bring the words: a dictionary's, a corpus's, or those of a list of terms."""

from collections.abc import Callable, Iterator, Sequence

SHORTEST_MODIFIER, SHORTEST_HEAD = 3, 4
"""Letters. Shorter words turn up inside others by chance."""
LONGEST_COMPOUND = 80

IsWord = Callable[[str], object]
Joints = Sequence[tuple[str, str]]


def head_starts(
    word: str, is_head: IsWord, shortest_modifier: int = SHORTEST_MODIFIER, shortest_head: int = SHORTEST_HEAD
) -> Iterator[int]:
    """Yield each place, within a word's last hyphenated part, from which the rest is a head, longest first."""
    first = max(word.rfind("-") + 1 + shortest_modifier, len(word) - LONGEST_COMPOUND)
    return (start for start in range(first, len(word) - shortest_head + 1) if is_head(word[start:]))


def unjoined(modifier: str, joints: Joints | None = None) -> list[str]:
    """Return how the start of a compound may be spelt alone. Without `joints`, any two letters may be a joint."""
    if joints is None:
        return [modifier[: len(modifier) - joint] for joint in range(3) if len(modifier) - joint >= SHORTEST_MODIFIER]
    if len(modifier) < SHORTEST_HEAD:
        return [modifier]
    return [modifier, *(modifier.removesuffix(joint) + end for joint, end in joints if modifier.endswith(joint))]


def readings(word: str, is_word: IsWord, joints: Joints) -> Iterator[tuple[str, str]]:
    """Yield each way to read a word as a modifier, spelt as it is alone, and a head."""
    modifier, _, head = word.rpartition("-")
    if modifier and head:
        yield modifier, head
        return
    for start in head_starts(word, is_word, shortest_head=SHORTEST_MODIFIER):
        yield from ((alone, word[start:]) for alone in unjoined(word[:start], joints) if is_word(alone))


def is_chain(letters: str, is_part: IsWord) -> bool:
    """Tell whether the letters are one or more parts in a row."""
    ends = {len(letters)}
    while ends:
        rest = letters[: (end := max(ends))]
        if is_part(rest):
            return True
        ends = ends - {end} | set(head_starts(rest, is_part, SHORTEST_HEAD))
    return False
