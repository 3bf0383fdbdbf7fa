"""How many bad segments the audit finds, and how many good ones it flags, in corpora that are spoilt on purpose."""

import random
import tempfile
from pathlib import Path

import numpy as np
from harness import arguments, print_table, read_table, score
from scipy.optimize import minimize

import lexiloom
from lexiloom.screening.pairs import FEATURES, describe_pairs

ROWS = 5000
FITTED = [
    ("software/corpus.tsv.gz", "de", ROWS),
    ("languages/fi/corpus.tsv.gz", "fi", ROWS),
    ("corpora/ntrex.tsv.gz", "ru", ROWS),
    ("corpora/tico19.tsv.gz", "zh", ROWS),
    ("corpora/eurlex.en-de-fr-hu.tsv.gz", "hu", ROWS),
    ("corpora/tico19.tsv.gz", "es", 400),
    ("languages/nl/corpus.tsv.gz", "nl", 400),
    ("corpora/ntrex.tsv.gz", "ko", 200),
]
HELD_OUT = [
    ("languages/fr/corpus.tsv.gz", "fr", ROWS),
    ("languages/tr/corpus.tsv.gz", "tr", ROWS),
    ("corpora/jrc-acquis.en-cs.tsv.gz", "cs", ROWS),
    ("corpora/emea-de-en.tsv.gz", "de", ROWS),
]
WRONG_SHARE, STRETCH = 0.05, 150


def pairs_of(data, name, language, size):
    header, *rows = read_table(data / name)
    pairs = [(row[header.index("en")], row[header.index(language)]) for row in rows]
    return [pair for pair in pairs if all(pair)][:size]


def build(pairs, language, folder):
    return lexiloom.build([{"en": en, language: text} for en, text in pairs], folder, ["en", language])


def scattered(pairs):
    """Give some sources the translation of a line nearby or, as often, of any line."""
    chance, spoilt = random.Random(1), list(pairs)
    for row in chance.sample(range(len(pairs)), round(WRONG_SHARE * len(pairs))):
        other = chance.choice([row + chance.randint(3, 30), chance.randrange(len(pairs))]) % len(pairs)
        spoilt[row] = pairs[row][0], pairs[other][1]
    return spoilt


def shifted(pairs):
    """Move the translations of 30% of the lines by one, in stretches."""
    is_moved = [row % 500 >= 500 - STRETCH for row in range(len(pairs))]
    return [(en, pairs[row - is_moved[row]][1]) for row, (en, _) in enumerate(pairs)]


def found(pairs, spoilt, language, folder):
    """Return the per cent of the spoilt pairs, and of the others, that the audit lists."""
    listed = {suspect.line - 1 for suspect in lexiloom.audit(build(spoilt, language, folder))}
    bad = {row for row, (pair, other) in enumerate(zip(pairs, spoilt, strict=True)) if pair != other}
    return 100 * len(listed & bad) / len(bad), 100 * len(listed - bad) / (len(pairs) - len(bad))


def first_right(data, project, folder):
    gold = data / "languages/fr/terms.tsv"
    answers = lexiloom.translate(project, [row[0] for row in read_table(gold)[1:]], top=1)
    lines = ["source\ttarget", *(f"{term}\t{pair.target}" for term, pairs in answers.items() for pair in pairs)]
    (folder / "pairs.tsv").write_text("\n".join(lines) + "\n", "utf-8")
    return score(data, "terms", gold, folder / "pairs.tsv")


def examples(data, name, language, size, folder):
    pairs = pairs_of(data, name, language, size)
    project = build(spoilt := scattered(pairs), language, folder)
    links, usable = project.links("en", language)
    features = describe_pairs(project.side("en"), project.side(language), links, usable, project.workers)
    rows = project.memory.lines[usable] - 1
    return features, np.array([pairs[row] != spoilt[row] for row in rows])


def fit(sets):
    """Fit a logistic regression in which each corpus weighs by the root of its size."""
    features, labels = (np.concatenate(arrays) for arrays in zip(*sets, strict=True))
    weights = np.concatenate([np.full(len(own), len(own) ** -0.5) for _, own in sets])

    def loss(values):
        return weights @ np.logaddexp(0, np.where(labels, -1, 1) * (features @ values)) + 1e-3 * values @ values

    return minimize(loss, np.zeros(len(FEATURES))).x


def main():
    parser = arguments(__doc__)
    parser.add_argument("--fit", action="store_true", help="print new weights for lexiloom.screening.pairs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, data = Path(scratch), options.data
        if options.fit:
            print(fit([examples(data, *corpus, folder / "p") for corpus in FITTED]).round(2).tolist())
            return
        rows = []
        for name, language, size in HELD_OUT:
            pairs = pairs_of(data, name, language, size)
            figures = [found(pairs, spoil(pairs), language, folder / "p") for spoil in (shifted, scattered)]
            rows.append([name, *figures[0], *figures[1]])
        print_table(["Corpus", "Shifted, found", "Others listed", "Scattered, found", "Others listed"], rows)
        pairs = pairs_of(data, *HELD_OUT[0])
        spoilt = shifted(pairs)
        whole = [pair for pair, other in zip(pairs, spoilt, strict=True) if pair == other]
        for name, memory in ("With shifted lines", spoilt), ("Without those lines", whole), ("Unspoilt", pairs):
            print(name, first_right(data, build(memory, "fr", folder / "p"), folder))


if __name__ == "__main__":
    main()
