"""Reading gold lists, and the ranked lexicons that are scored against them."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from lexiloom.bootstrap.sheets import whole_number
from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.glossaries.rows import split
from lexiloom.formats.tables import heading_language, read_tables
from lexiloom.formats.writers.guard import unguard
from lexiloom.formats.writers.sheet import ORIGINAL
from lexiloom.lang.folding import spelling_key

_HEADINGS = {
    "source": ("source", "sources", "source term", "term"),
    "target": ("target", "targets", "target term", "translation", "translations"),
    "frequency": ("frequency", "freq", "count"),
    "pivot": ("pivot",),
    "export": (ORIGINAL,),
}
_TITLE_ROWS = 5


class GoldTerm(NamedTuple):
    source: str
    targets: list[str]
    """Synonyms. Any of them is right."""
    frequency: int | None = None


class Answer(NamedTuple):
    target: str
    via: str = ""
    """The `pivot` column, if the lexicon has one."""


Ranking = dict[str, list[Answer]]
"""The answers for the spelling key of each source, best first."""


def read_gold(path: Path, encoding: str | None = None) -> list[GoldTerm]:
    """Read a table of sources and targets. Synonyms stand in one cell with | between them, or in several rows."""
    terms: dict[str, GoldTerm] = {}
    for line, row in _rows(path, encoding):
        cell = row.get("frequency")
        frequency = whole_number(cell, "frequency", f"{path}, line {line}") if cell else None
        if targets := split(row["target"]):
            term = terms.setdefault(spelling_key(row["source"]), GoldTerm(row["source"], [], frequency))
            term.targets.extend(target for target in targets if target not in term.targets)
    if not terms:
        raise LexiloomError(f"{path} has no term with a translation: give a source and a target column")
    return list(terms.values())


def read_ranking(path: Path, encoding: str | None = None) -> Ranking:
    """Read a `pairs` file, or any table that has each source's targets best first."""
    ranking: Ranking = {}
    for _, row in _rows(path, encoding):
        answers = (Answer(target, row.get("pivot", "")) for target in split(row["target"]))
        ranking.setdefault(spelling_key(row["source"]), []).extend(answers)
    return ranking


def _rows(path: Path, encoding: str | None) -> Iterator[tuple[int, dict[str, str]]]:
    rows = (row for table in read_tables(path, encoding) for row in table.rows)
    top, has_targets = list(islice(rows, _TITLE_ROWS)), False
    start, columns = _find_header([list(map(clean, cells)) for _, cells in top], path)
    for line, cells in chain(top[start:], rows):
        has_targets |= len(cells) > 1
        row = {name: unguard(clean(cells[at])) if at < len(cells) else "" for name, at in columns.items()}
        if "export" in row:
            row = _from_export(row)
        if row["source"]:
            yield line, row
    if top[start:] and not has_targets:
        raise LexiloomError(f"{path} has one column: give a source and a target column, in TSV, CSV or XLSX")


def _find_header(rows: list[list[str]], path: Path) -> tuple[int, dict[str, int]]:
    """Return the first row of terms and the place of each known column. Without a header, the first two count."""
    for number, cells in enumerate(rows):
        headings = [cell.lower() for cell in cells]
        columns = {
            name: i for name, known in _HEADINGS.items() for i in reversed(range(len(cells))) if headings[i] in known
        }
        languages = [i for i, cell in enumerate(cells) if heading_language(cell)]
        if "source" in columns and "target" in columns:
            return number + 1, columns
        if number == 0 and columns.get("frequency") == 1 and 0 in (columns.get("source"), columns.get("target")):
            raise LexiloomError(f"{path} has the columns {', '.join(cells)}: give a source and a target column")
        if len(languages) > 1 and all(sum(map(bool, above)) < 2 for above in rows[:number]):
            variants = f"{headings[languages[1]]} variants"
            columns |= {"variants": headings.index(variants)} if variants in headings else {}
            return number + 1, columns | {"source": languages[0], "target": languages[1]}
    return 0, {"source": 0, "target": 1}


def _from_export(row: dict[str, str]) -> dict[str, str]:
    """An exported sheet has the best translation in one column, and its rivals with their counts in another."""
    rivals = [cell.rpartition(" (") for cell in split(row.get("variants", ""))]
    targets = [row["target"], *(text or rest for text, _, rest in rivals if "forbidden" not in rest)]
    return row | {"target": "|".join(t.replace("|", "\\|") for t in targets)}
