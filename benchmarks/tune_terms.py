"""Search for better constants for term translation, one constant at a time, and print each gain.

It sees every second gold term. Most users have little text, so each language also counts with a tenth of the corpus.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import arguments, read_table

from lexiloom.lang.folding import spelling_key
from lexiloom.project.building import build
from lexiloom.terms.extraction import query_of
from lexiloom.terms.translations import POOLING, Selection, translate_terms

FIXED = {"spans", "stretch", "doubt", "blank"}
SHARES = {
    "unlinked_share",
    "unlinked_noun",
    "shared",
    "shared_function",
    "uncovered",
    "unfinished",
    "left_truncated",
    "least_choice",
}


def read_gold(path, *, reverse=False):
    """Return every second gold term with its answers. Reversed, compounds become the terms."""
    gold = defaultdict(set)
    for source, targets, _ in read_table(path)[1::2]:
        for target in targets.split("|"):
            gold[target if reverse else source].add(spelling_key(source if reverse else target))
    return gold


class Task:
    def __init__(self, project, languages, gold):
        self.project, self.bitext, self.answers = project, project.bitext(*languages), list(gold.values())
        self.query, self.places = query_of(self.bitext.source, list(gold), self.bitext.usable, project.workers)

    def right(self, pooling):
        """Return the percentage of terms whose first answer is right."""
        found = translate_terms(self.bitext, self.query, Selection(1), self.project.workers, pooling=pooling)
        firsts = ({spelling_key(term.text) for term in found.terms(place)} for place in self.places)
        return 100 * sum(bool(a & b) for a, b in zip(firsts, self.answers, strict=True)) / len(self.answers)


def scaled(pooling, name, factor):
    group = pooling if name in pooling._fields else pooling.spans
    value = getattr(group, name)
    value = value * factor / (value * factor + 1 - value) if name in SHARES else value * factor
    group = group._replace(**{name: float(f"{value:.2g}")})
    return group if name in pooling._fields else pooling._replace(spans=group)


def tune(tasks, pooling, step):
    """Yield the constants after trying each one, larger and smaller."""
    best = sum(task.right(pooling) for task in tasks)
    for name in (name for name in pooling._fields + pooling.spans._fields if name not in FIXED):
        for factor in step, 1 / step:
            before = best
            while (total := sum(task.right(scaled(pooling, name, factor)) for task in tasks)) > best + 0.15:
                best, pooling = total, scaled(pooling, name, factor)
            if best > before:
                print(name, f"{best / len(tasks):.2f}", pooling, file=sys.stderr)
                break
        yield pooling


if __name__ == "__main__":
    data = arguments(__doc__).parse_args().data / "software"
    header, *table = read_table(data / "corpus.tsv.gz")
    segments = [dict(zip(header[1:], row[1:], strict=True)) for row in table]
    with tempfile.TemporaryDirectory() as scratch:
        projects = [build(segments[::n], Path(scratch, str(n)), ["en", "de", "fr"]) for n in (1, 10)]
        golds = {("en", language): read_gold(data / f"terms.en-{language}.tsv") for language in ("de", "fr")}
        golds["de", "en"] = read_gold(data / "terms.en-de.tsv", reverse=True)
        tasks = [Task(project, languages, gold) for project in projects for languages, gold in golds.items()]
        print(list(tune(tasks, POOLING, 1.7))[-1])
