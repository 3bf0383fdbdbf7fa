"""Other word aligners, run as their users run them: both directions, joined by grow-diag-final-and.

`eflomal` and `fast_align` each take a file of `source ||| target` lines and return the cost of aligning it both ways.
Given `links`, they also write the joined links there. Joining is not timed.
"""

import sys
import tempfile
from itertools import islice
from pathlib import Path

from harness import measure

NEIGHBOURS = [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]


def eflomal(bitext, links=None):
    with tempfile.TemporaryDirectory() as folder:
        forward, reverse = Path(folder, "forward"), Path(folder, "reverse")
        cost = measure(Path(sys.executable).with_name("eflomal-align"), "-i", bitext, "-f", forward, "-r", reverse)
        if links:
            with Path(links).open("w") as file:
                for directions in zip(read_links(forward), read_links(reverse), strict=True):
                    print(*(f"{i}-{j}" for i, j in sorted(grow_diag_final_and(*directions))), file=file)
        return cost


def fast_align(bitext, links=None):
    """systran-align wraps fast_align. It joins the directions itself, so only its training is timed."""
    with tempfile.TemporaryDirectory() as folder:
        tables = [str(Path(folder, name)) for name in ("forward", "reverse")]
        cost = measure(sys.executable, "-c", _TRAIN_FAST_ALIGN, bitext, *tables)
        if links:
            from systran_align import Aligner

            aligner = Aligner(*tables)
            with Path(bitext).open(encoding="utf-8", newline="\n") as lines, Path(links).open("w") as file:
                while pairs := [line.split(" ||| ") for line in islice(lines, 10_000)]:
                    sides = ([side.split() for side in column] for column in zip(*pairs, strict=True))
                    for result in aligner.align_batch(*sides):
                        print(*(f"{i}-{j}" for i, j in result["alignments"]), file=file)
        return cost


# The options are those of `fast_align -d -o -v`.
_TRAIN_FAST_ALIGN = """
import sys, systran_align
systran_align.generate_alignment_probabilities(
    *sys.argv[1:], favor_diagonal=True, optimize_tension=True, variational_bayes=True
)
"""


def read_links(path):
    """Yield a set of (source position, target position) for each line of `i-j` links."""
    with Path(path).open() as file:
        for line in file:
            yield {tuple(map(int, link.split("-"))) for link in line.split()}


def grow_diag_final_and(forward, reverse):
    """Grow the links that both directions share towards those that either has (Koehn et al. 2005)."""
    links, either = set(), forward | reverse
    sources, targets = set(), set()

    def add(i, j):
        links.add((i, j))
        sources.add(i)
        targets.add(j)

    for link in forward & reverse:
        add(*link)
    size = -1
    while size < len(links):
        size = len(links)
        for i, j in sorted(either - links):
            if (i not in sources or j not in targets) and any((i + di, j + dj) in links for di, dj in NEIGHBOURS):
                add(i, j)
    for i, j in (*sorted(forward), *sorted(reverse)):
        if i not in sources and j not in targets:
            add(i, j)
    return links
