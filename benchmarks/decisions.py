"""The cost of deciding, exporting and importing: the tables of docs/decisions.md and docs/exports.md."""

import statistics
import tempfile
import time
from pathlib import Path

from harness import print_table

from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.curation.fields import Decision, Field
from lexiloom.formats.entries import Entry, Term
from lexiloom.formats.writers.registry import FORMATS, write_entries
from lexiloom.project.importing import import_into


class Generated:
    """A termbase of any size, in which every second entry has a variant."""

    languages = ("en", "de")

    def __init__(self, size):
        self.size = size

    def entry(self, index, examples=0):
        german = [Term(f"Begriff {index}", 9, 0.8), Term(f"Größe {index}", 2, 0.1)]
        return Entry({"en": [Term(f"term {index}", 12)], "de": german[: 1 + index % 2]}, 3.3)

    def entries(self):
        return map(self.entry, range(self.size))

    def find(self, text):
        return int(text.split()[1])


def seconds(action, *values):
    start = time.perf_counter()
    action(*values)
    return time.perf_counter() - start


def deciding(folder):
    termbase = Generated(400_000)
    with Decisions(folder) as decisions:
        for field, *other in (Field.STATUS, "", ""), (Field.TRANSLATION, "de", "Begriff {}"):
            decisions.record(
                "Accept",
                (Decision("en", f"term {n}", field, "accepted", other[0], other[1].format(n)) for n in range(25_000)),
            )
    with Decisions(folder) as decisions:
        editor = Editor(termbase, decisions)
        terms = [f"term {n}" for n in range(100, 400_000, 10_000)]
        rows = [
            ("Open, and read one entry", seconds(editor.entry, "term 5")),
            ("Accept an entry, on disk", statistics.median(seconds(editor.accept, term) for term in terms)),
            ("Undo", statistics.median(seconds(decisions.undo) for _ in terms)),
            ("Statuses of all entries, first time", seconds(editor.summaries)),
            ("The same after a decision", editor.reject("term 7") and seconds(editor.summaries)),
        ]
    print_table(["400,000 entries, 50,000 decisions", "ms"], [(name, 1000 * time) for name, time in rows])


def files(folder):
    termbase = Generated(40_000)
    entries, rows = list(termbase.entries()), []
    for format in FORMATS:
        path = folder / f"out.{format.removesuffix('3')}"
        row = [format, f"{seconds(write_entries, entries, path, termbase.languages, format):.2f}", ""]
        if format in ("tbx", "tbx3", "xlsx", "csv", "tsv"):
            row[2] = f"{seconds(import_into, termbase, Decisions(folder), path):.2f}"
        rows.append(row)
    print_table(["40,000 entries in two languages", "Writing, s", "Importing, s"], rows)


if __name__ == "__main__":
    for table in deciding, files:
        with tempfile.TemporaryDirectory() as folder:
            table(Path(folder))
