"""Grow the classes process and quality on the software corpus by every method, and time the phrase table."""

import shutil
import tempfile
from pathlib import Path

from harness import LEXILOOM, arguments, measure, print_table, score

from lexiloom.evaluate.ratings import z_test

CLASSES, JUDGED = ("process", "quality"), ("en", "de")
CELLS = [(name, language) for name in CLASSES for language in JUDGED]
ALONE = "Basilisk, each language alone"
ENCODED, ENCODER = "encoded", "Xenova/all-MiniLM-L6-v2"
RUNS = {
    ALONE: ("en,de,fr", "basilisk"),
    "Consensus of two": ("en,de", "consensus"),
    "Consensus of three": ("en,de,fr", "consensus"),
    "Vote of two": ("en,de", "vote"),
    "Vote of three (default)": ("en,de,fr", "vote"),
    "With the encoder": (ENCODED, "vote"),
}
"""The project, which is named for its languages, and the method. The encoder needs the extra `neural`."""


def grow(data, project, method, folder):
    """Grow in a copy of a freshly built project, so that nothing is left from an earlier run."""
    copy, output = shutil.copytree(project, folder / "copy"), folder / "classes.tsv"
    seeds = [part for name in CLASSES for part in ("--seeds", f"{name}={data}/classes/seeds.{name}.txt")]
    command = LEXILOOM, "grow", copy, *seeds, "--size", 1000, "--method", method, "-o", output
    costs = measure(*command), measure(*command)
    shutil.rmtree(copy)
    return {cell: score(data, "classes", *cell, output) for cell in CELLS}, *costs


def hits(figures, first):
    """The scorer counts missing terms as wrong. Here a shorter list is judged on the terms that it has."""
    return round(figures[f"p{first}"] * first / 100), max(min(first, figures["size"]), 1)


def describe(figures, alone, first):
    right, size = hits(figures, first)
    z, p = z_test(right, size, *hits(alone, first))
    mark = "" if p >= 0.05 else " ↑" if z > 0 else " ↓"
    return f"{100 * right / size:.0f}{mark} ({figures[f'heads{first}']}){f' of {size}' * (size < first)}"


def main():
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=("basilisk", "consensus", "vote", "phrases"), help="run one part")
    options = parser.parse_args()
    data = options.data.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for languages in "en,de", "en,de,fr":
            measure(LEXILOOM, "build", data / "software/corpus.tsv.gz", "-l", languages, "-o", folder / languages)
        if options.only in (None, "vote"):
            shutil.copytree(folder / "en,de,fr", folder / ENCODED)
            measure(LEXILOOM, "build", "-o", folder / ENCODED, "--encoder", ENCODER)
        results = {
            label: grow(data, folder / languages, method, folder)
            for label, (languages, method) in RUNS.items()
            if options.only in (None, method) or (label == ALONE and options.only != "phrases")
        }
        for first in (100, 500) if results else ():
            rows = [
                [label, *(describe(figures[cell], results[ALONE][0][cell], first) for cell in CELLS)]
                for label, (figures, *_) in results.items()
            ]
            print_table([f"First {first}", *map(" ".join, CELLS)], rows)
        costs = [
            [label, first.seconds, again.seconds, round(first.megabytes)]
            for label, (_, first, again) in results.items()
        ]
        if costs:
            print_table(["Two classes", "first run, s", "again, s", "MB"], costs)
        if options.only in (None, "phrases"):
            cost = measure(LEXILOOM, "phrases", folder / "en,de", "-l", "de,en", "-o", folder / "phrases")
            with (folder / "phrases").open("rb") as table:
                row = [f"{sum(1 for _ in table):,}", cost.seconds, round(cost.megabytes)]
            print_table(["Phrase pairs", "s", "MB"], [row])


if __name__ == "__main__":
    main()
