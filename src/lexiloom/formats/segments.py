"""What is read: segments, and documents that are yet to be aligned."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Paragraph = tuple[int, str]
"""The line, page or the like where it starts, and its clean text."""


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
    places: Sequence[int] = ()
    """Where each paragraph of the first language starts."""
    unit: str = "line"
    """What `places` count: lines, or pages, slides or paragraphs."""

    def origin(self, paragraph: int) -> tuple[int, str]:
        """Return the line and the label of a segment that starts in this paragraph of the first language."""
        if not self.places:
            return self.line, self.label
        place = self.places[paragraph]
        return (place, self.label) if self.unit == "line" else (0, f"{self.unit} {place}")
