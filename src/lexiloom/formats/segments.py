"""What is read: segments, and documents that are yet to be aligned."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Segment(NamedTuple):
    """One text in several languages, and where it came from."""

    texts: Mapping[str, str]
    """Language code to text: NFC, on one line, not empty."""
    file: str = ""
    line: int = 0
    label: str = ""
    """What else the file says of the origin, such as a table's other columns or a claim's number."""


class Document(NamedTuple):
    """Texts that translate each other as wholes. They become segments once their sentences are aligned."""

    paragraphs: Mapping[str, Sequence[str]]
    """Language code to paragraphs, each NFC and on one line. A sentence never runs on into the next paragraph."""
    file: str = ""
    line: int = 0
    label: str = ""
    is_claim: bool = False
    """A patent claim is one long sentence, so it is split at clauses."""
