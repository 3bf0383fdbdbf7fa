"""Telling a glossary from an export that has lost its statuses."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.curated import Extracted
from lexiloom.formats.entries import Entry
from lexiloom.formats.glossaries.fields import Item

_FEWEST = 10
"""So few rows may follow the ranking by chance, and are soon checked."""
_MOST = 0.8
_SAMPLE = 2000


def refuse_own_candidates(path: Path, items: Sequence[Item], termbase: Extracted) -> None:
    """Stop if a glossary without statuses is mostly the candidates: in the order of an export, or all of them.

    Nobody's own glossary is either, and importing it would accept what may never have been read.
    """
    entries = [item.entry for item in items if item.presumed]
    sample = entries[:_SAMPLE]
    ranks = [rank for entry in sample if (rank := _rank(entry, termbase)) is not None]
    if len({*ranks}) < _FEWEST or len(ranks) < _MOST * len(sample):
        return
    in_order = sum(rank <= following for rank, following in pairwise(ranks)) >= _MOST * (len(ranks) - 1)
    if in_order or len(entries) >= _MOST * max(ranks):
        raise LexiloomError(
            f"{path} looks like an export of this project's candidates without its `status` column, and would accept "
            f"all {len(entries):,} rows: add that column with `accepted` where you mean it, or add --accept-all"
        )


def _rank(entry: Entry, termbase: Extracted) -> int | None:
    """Return the rank of the extracted entry that has all of an entry's terms, to the letter."""
    if (rank := termbase.find(entry.head.text)) is None:
        return None
    found = termbase.entry(rank).terms
    has_all = all(
        terms[0].text in (term.text for term in found[language])
        for language, terms in entry.terms.items()
        if terms and language in found
    )
    return rank if has_all else None
