"""Grow 24 classes, each alone, and judge the start of each list and the whole of it.

Eight are those of `classes/fresh`. class_members.tsv has the seeds of the others, and model-labelled terms for all.
No class here was trained on, but sixteen were watched during design. The last eight were chosen and labelled after the
model was fixed. Unlabelled terms count as wrong.
"""

import csv
import logging
import tempfile
import zlib
from pathlib import Path
from statistics import mean

from harness import arguments, print_table
from score import key, read_columns

import lexiloom

CORPORA = {
    "emea": ("corpora/emea-de-en.tsv.gz", ["en", "de"]),
    "patents": ("patents/claims.tsv.gz", ["en", "de", "fr"]),
    "covid": ("corpora/tico19.tsv.gz", ["en", "fr"]),
    "cars": ("corpora/automotive/corpus.tsv", ["en", "de"]),
    "eurlex": ("corpora/eurlex.en-de-fr-hu.tsv.gz", ["en", "de", "fr"]),
    "riding": ("monolingual/equi-en/documents", ["en"]),
    "corruption": ("monolingual/corp-en/documents", ["en"]),
}
FIRST, SAMPLED = 50, 30


def read_classes(data):
    """Yield each class's row, its seeds and its labels."""
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        labels = {key(term): column == "members" for column in ("members", "others") for term in row[column].split("|")}
        seeds, stem = row["seeds"].split("|"), f"{data}/classes/fresh/{row['corpus']}.{row['class']}"
        if not row["seeds"]:
            seeds = Path(f"{stem}.seeds.txt").read_text("utf-8").splitlines()
            labels |= {
                key(term): is_in == "yes" for term, is_in in read_columns(f"{stem}.labels.tsv", "term", "member")
            }
        yield row, seeds, labels | dict.fromkeys(map(key, seeds), True)


def with_new_heads(members):
    """An English head is the last word before "of", as in the scorer. Any other is the one that `grow` names."""
    seen = set()
    for member in members:
        if member.language == "en":
            head = member.term.lower().split(" of ")[0].split()[-1]
        else:
            head = dict(member.reasons).get("head", "(of a seed)")
        if member.round and head not in seen and not head.endswith("(of a seed)"):
            yield member.term
        seen.add(head)


def judge(project, row, seeds, labels):
    """Return the precision of the start and of a sample of the whole, the list's length, and the unlabelled terms."""
    members = lexiloom.grow(project, {row["class"]: seeds}, [row["language"]], store=False).members
    learned = [member.term for member in members if member.round]
    first = list(with_new_heads(members))[:FIRST]
    sample = sorted(learned, key=lambda term: zlib.crc32(key(term).encode()))[:SAMPLED]
    start, whole = (100 * sum(labels.get(key(term), False) for term in terms) for terms in (first, sample))
    figures = [start / FIRST, start / max(len(first), 1), whole / max(len(sample), 1), len(learned)]
    return figures, sorted({term for term in first + sample if key(term) not in labels})


def main():
    parser = arguments(__doc__)
    parser.add_argument("--encoder", default="none", help="such as Xenova/all-MiniLM-L6-v2")
    parser.add_argument("--seeds", type=int, default=8, help="how many of each class's seeds to use")
    parser.add_argument("--without-english", action="store_true", help="only the German and French text and classes")
    parser.add_argument("--projects", type=Path, help="a folder that keeps the projects between runs")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    left_out, tables = "en" if options.without_english else None, {}
    classes = [each for each in read_classes(options.data) if each[0]["language"] != left_out]
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.projects or Path(scratch)
        for name in dict.fromkeys(row["corpus"] for row, *_ in classes):
            corpus, languages = CORPORA[name]
            languages = [language for language in languages if language != left_out]
            lexiloom.build([options.data / corpus], folder / name, languages, encoder=options.encoder)
        for row, seeds, labels in classes:
            figures, unlabelled = judge(folder / row["corpus"], row, seeds[: options.seeds], labels)
            label = f"{row['corpus']} {row['language']} {row['class']}"
            tables.setdefault(row["set"], []).append([label, *figures, len(unlabelled)])
            if unlabelled:
                print(f"Unlabelled, {row['class']}: {'|'.join(unlabelled)}")
    header = [f"First {FIRST} heads", "Of those listed", "Whole list", "Terms", "Unlabelled"]
    for name, rows in tables.items():
        means = [float(mean(column)) for column in list(zip(*rows, strict=True))[1:]]
        print_table([f"Per cent right, {name}", *header], [*rows, ["Mean", *means]])


if __name__ == "__main__":
    main()
