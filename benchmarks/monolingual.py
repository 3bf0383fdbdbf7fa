"""How well projects in one language rank the terms of human term lists, and how many of them are candidates."""

import tempfile
from pathlib import Path
from statistics import mean

from harness import arguments, print_table, read_table, score
from score import key

import lexiloom

ACTER = [f"{domain}-{language}" for domain in ("corp", "equi", "wind") for language in ("en", "fr", "nl")]
OTHERS = ["blockchain-en", "linguistics-en", "materials-en", "waste-it"]
"""Nothing was fitted to ACTER, but it was watched during design. The weights were fitted to the last of the others, and
the first three are held out."""


def evaluate(data, name, folder, encoder):
    source, terms = data / "monolingual" / name, folder / f"{name}.tsv"
    project = lexiloom.build(source / "documents", folder / name, [name[-2:]], min_count=1, encoder=encoder)
    lexiloom.export(project, terms, "terms")
    header, *rows = read_table(terms)
    forms = {key(form) for row in rows for form in row[header.index("forms")].split("|")}
    gold = {key(row[0]) for row in read_table(source / "terms.tsv")} - {""}
    result = score(data, "ranked", source / "terms.tsv", terms)
    return [result["p200"], result["f1"], 100 * len(gold & forms) / len(gold)]


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--sets", default=",".join(ACTER + OTHERS))
    parser.add_argument("--encoder", help="such as Xenova/all-MiniLM-L6-v2")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        results = {
            name: evaluate(options.data, name, Path(scratch), options.encoder) for name in options.sets.split(",")
        }
    table = [[name, *figures] for name, figures in results.items()]
    for label, names in ("ACTER", ACTER), ("ACTER, English", ACTER[::3]), ("Held out", OTHERS[:3]):
        if set(names) <= set(results):
            table.append([label, *map(mean, zip(*map(results.get, names), strict=True))])
    print_table(["Per cent", "Terms among the first 200", "F1", "Gold terms that are candidates"], table)
