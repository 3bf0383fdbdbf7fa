"""How a language words a definition."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DefiningCues:
    """Each field but the last lists phrases, with commas between them. A language with none still has `"term": ...`."""

    verbs: str = ""
    """What stands between a term and its definition: "means"."""
    openers: str = ""
    """What stands before a term in quotes, which its definition then follows: "on entend par"."""
    copulas: str = ""
    """What defines the term that starts a sentence, if a kind and one of the `qualifiers` follow: "is"."""
    articles: str = ""
    """What may stand before such a term, and must stand before the kind."""
    qualifiers: str = ""
    """What goes on from the kind to what sets the term apart: "that", "used"."""
    clauses: str = "(?!)"
    """A regular expression for the start of a consequence, which is no definition: "means that"."""


def phrases(listed: str) -> list[str]:
    """Read a field of `DefiningCues`, the longest phrase first."""
    return sorted(filter(None, map(str.strip, listed.split(","))), key=len, reverse=True)
