"""How time and memory grow with a glossary: `check` with many accepted terms, and entries that are lopsided."""

import argparse
import random
import tempfile
from importlib.resources import files
from pathlib import Path

import wordfreq
from harness import LEXILOOM, measure, print_table

EXAMPLE = files("lexiloom") / "data/example.tmx"
COMMONEST, DRAWN_FROM = 500, 30_000
LOPSIDED = {"One term with many translations": "valve\tWort {}", "Many terms with one translation": "word {}\tWort"}


def generated_pairs(count):
    """Return distinct phrases with compounds for translations, which have the most forms to remember."""
    seeded, pairs = random.Random(0), {}
    english, german = (
        [word for word in wordfreq.top_n_list(language, DRAWN_FROM)[COMMONEST:] if word.isalpha() and len(word) > 3]
        for language in ("en", "de")
    )
    while len(pairs) < count:
        pairs[" ".join(seeded.sample(english, seeded.choice((2, 2, 3))))] = "".join(seeded.sample(german, 2)).title()
    return list(map("\t".join, pairs.items()))


def project_and_glossary(folder, rows):
    folder.mkdir()
    measure(LEXILOOM, "build", EXAMPLE, "-l", "en,de", "-o", folder / "project")
    (folder / "glossary.tsv").write_text("\n".join(["en\tde", *rows]), "utf-8")
    return folder / "project", folder / "glossary.tsv"


def checking(folder, sizes):
    table = []
    for size in sizes:
        project, glossary = project_and_glossary(folder / str(size), ["wear ring\tSpaltring", *generated_pairs(size)])
        costs = (
            measure(LEXILOOM, "import", project, glossary),
            measure(LEXILOOM, "check", project, EXAMPLE, statuses=[1]),
        )
        table.append([f"{size:,}", *(figure for cost in costs for figure in (cost.seconds, round(cost.megabytes)))])
    print_table(["Accepted terms", "`import`, s", "MB", "`check` of the example, s", "MB"], table)


def lopsided(folder, sizes):
    table = []
    for name, row in LOPSIDED.items():
        for size in sizes:
            project, glossary = project_and_glossary(folder / f"{name} {size}", map(row.format, range(size)))
            commands = [("import", project, glossary)] * 2 + [("export", project, "-o", folder / "out.tbx")]
            table.append([name, f"{size:,}", *(measure(LEXILOOM, *command).seconds for command in commands)])
    print_table(["Glossary", "Rows", "`import`, s", "Again, s", "`export`, s"], table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--terms", type=int, nargs="*", default=[20_000, 200_000], help="for `check`")
    parser.add_argument("--rows", type=int, nargs="*", default=[5000, 50_000], help="of the lopsided glossaries")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        checking(Path(scratch), options.terms)
        lopsided(Path(scratch), options.rows)
