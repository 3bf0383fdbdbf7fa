"""How well acronyms are joined to their long forms, against pairs that people marked in MEDLINE abstracts."""

import re
import tempfile
from pathlib import Path

from harness import arguments, print_table, read_table, score

import lexiloom


def halves(abstracts):
    """Return what tells the half of a short form: that of the first abstract that has it as a word."""
    first = {}
    for number, abstract in enumerate(abstracts):
        for word in re.findall(r"\w+", abstract):
            first.setdefault(word.removesuffix("s"), number)
    return lambda short: max((first.get(w.removesuffix("s"), 0) for w in re.findall(r"\w+", short)), default=0) % 2


def write(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return path


if __name__ == "__main__":
    data = arguments(__doc__).parse_args().data
    text = data / "acronyms" / "abstracts.en.txt"
    half_of, table = halves(text.read_text("utf-8").split("\n")), []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        lexiloom.export(lexiloom.build(text, folder / "project", ["en"], min_count=1), folder / "all.tsv", "variants")
        (header, *found), (names, *gold) = read_table(folder / "all.tsv"), read_table(data / "acronyms" / "pairs.tsv")
        for label, kept in ("Tuned on", {0}), ("Held out", {1}), ("All", {0, 1}):
            marked = write(folder / "gold.tsv", [names, *(row for row in gold if half_of(row[0]) in kept)])
            made = write(folder / "made.tsv", [header, *(row for row in found if half_of(row[1]) in kept)])
            result = score(data, "acronyms", marked, made)
            table.append([label, result["precision"], result["f1"]])
    print_table(["Per cent", "Precision", "F1"], table)
