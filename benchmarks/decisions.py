"""The cost of deciding, exporting and importing: the tables of docs/decisions.md and docs/exports.md."""

import statistics
import tempfile
import time
from pathlib import Path

from harness import print_table

from lexiloom.curation.decisions import Decisions
from lexiloom.curation.editing import Editor
from lexiloom.formats.entries import Entry, Term
from lexiloom.formats.writers.registry import FORMATS, write_entries
from lexiloom.project.importing import import_into


class Generated:
    """A termbase of any size, in which every second entry has a variant."""

    languages = ("en", "de")

    def __init__(self, size):
        self.size, self.terms = size, [f"term {index}" for index in range(size)]

    def entry(self, index, examples=0):
        german = [Term(f"Begriff {index}", 9, 0.8), Term(f"Größe {index}", 2, 0.1)]
        return Entry({"en": [Term(f"term {index}", 12)], "de": german[: 1 + index % 2]}, 3.3)

    def entries(self, ranks=slice(None)):
        return map(self.entry, range(self.size)[ranks])

    def find(self, text):
        return int(text.split()[1])


def seconds(action, *values):
    start = time.perf_counter()
    action(*values)
    return time.perf_counter() - start


def deciding(folder):
    termbase = Generated(100_000)
    with Decisions(folder) as decisions:
        rows = [("Accept 30,000 entries at once", seconds(Editor(termbase, decisions).accept, termbase.terms[:30_000]))]
    with Decisions(folder) as decisions:
        start, editor = time.perf_counter(), Editor(termbase, decisions)
        editor.summaries()
        terms = termbase.terms[30_000::2000]
        rows += [
            ("Open, with the statuses of all entries", time.perf_counter() - start),
            ("Accept an entry, on disk", statistics.median(seconds(editor.accept, term) for term in terms)),
            ("Undo", statistics.median(seconds(decisions.undo) for _ in terms)),
            ("The statuses again after a decision", editor.reject("term 7") and seconds(editor.summaries)),
        ]
    print_table(["100,000 entries, 30,000 of them decided", "ms"], [(name, 1000 * time) for name, time in rows])


def lopsided(folder):
    termbase, rows = Generated(10), []
    for name, row in (
        ("One term, 5,000 translations", "term 1,Wort {}"),
        ("5,000 terms, one translation", "word {},Wort"),
    ):
        (project := folder / str(len(rows))).mkdir()
        (path := project / "glossary.csv").write_text("\n".join(["en,de", *map(row.format, range(5000))]))
        with Decisions(project) as decisions:
            times = [seconds(import_into, termbase, decisions, path) for _ in range(2)]
            entries = Editor(termbase, decisions).entries()
            times.append(seconds(write_entries, entries, project / "out.tbx", termbase.languages))
        rows.append([name, *(f"{time:.2f}" for time in times)])
    print_table(["Glossary", "Importing, s", "Importing again, s", "Exporting, s"], rows)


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
    for table in deciding, lopsided, files:
        with tempfile.TemporaryDirectory() as folder:
            table(Path(folder))
