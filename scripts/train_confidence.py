"""Fit the model that turns a translation's evidence into the probability that it is right.

    python scripts/train_confidence.py DATA [--cache FOLDER]

Each set in DATA/languages has messages, and the terms that their translators gave as labels. The sizes vary.
The table shows how well the model is calibrated on the sets that it was not fitted on.
"""

import argparse
import gzip
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import lexiloom
from lexiloom.core.ragged import enumerate_runs
from lexiloom.lang.folding import spelling_key
from lexiloom.terms.confidence import WEIGHTS, predict
from lexiloom.terms.extraction import VARIANTS, query_of
from lexiloom.terms.translations import choose_translations

FITTED = {"ar": 6000, "cs": 20000, "da": 2000, "el": 6000, "es": 20000, "fi": 6000, "id": 2000, "it": 2000}
FITTED |= {"nl": 20000, "ru": 6000, "sv": 6000, "uk": 2000, "zh": 6000}
HELD_OUT = {"fr": 20000, "pl": 20000, "tr": 20000, "hu": 3000, "pt": 3000}
HIDDEN, DECAY, RIVAL_WEIGHT = 6, 2.0, 0.3


def read_rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\n").split("\t") for line in file]


def examples(corpus, gold, language, size):
    """Return the features of each translation of the gold terms, whether it is right, and whether it is the first."""
    header, *rows = read_rows(corpus)
    segments = [dict(zip(header, row, strict=True)) for row in rows[:: max(len(rows) // size, 1)]]
    answers = {row[0]: set(map(spelling_key, row[1].split("|"))) for row in read_rows(gold)[1:]}
    with tempfile.TemporaryDirectory() as folder:
        pairs = ({code: texts[code] for code in ("en", language)} for texts in segments)
        project = lexiloom.build(pairs, folder, ["en", language], min_count=20, workers=lexiloom.Threads(1))
        bitext = project.bitext("en", language)
        query, places = query_of(bitext.source, list(answers), bitext.usable, project.workers)
        choices = choose_translations(bitext, query, VARIANTS, project.workers)
        found, features = choices.described(bitext, query.are_plural, project.workers)
    right = dict(zip(places, answers.values(), strict=True))
    terms, ranks = enumerate_runs(np.diff(found.offsets))
    labels = [spelling_key(form) in right[term] for term, form in zip(terms.tolist(), found.forms, strict=True)]
    return features, np.array(labels), ranks == 0


def cached(cache, name, *arguments):
    if not (path := cache / f"{name}.npz").exists():
        np.savez(path, *examples(*arguments))
    with np.load(path) as arrays:
        return tuple(arrays.values())


def fit(sets):
    features, labels, are_first = (np.concatenate(arrays) for arrays in zip(*sets, strict=True))
    counts, width = np.where(are_first, 1, RIVAL_WEIGHT), features.shape[1]

    def unpack(values):
        inner, bias, outer = np.split(values, [width * HIDDEN, (width + 1) * HIDDEN])
        return {"inner": inner.reshape(width, HIDDEN), "bias": bias, "outer": outer}

    def loss(values):
        weights = unpack(values)
        hidden = np.tanh(features @ weights["inner"] + weights["bias"])
        both = np.hstack([features, hidden])
        odds = both @ weights["outer"]
        errors = counts * (1 / (1 + np.exp(-odds)) - labels)
        back = errors[:, None] * weights["outer"][width:] * (1 - hidden**2)
        slope = np.concatenate([(features.T @ back).ravel(), back.sum(axis=0), both.T @ errors])
        return counts @ (np.logaddexp(0, odds) - labels * odds) + DECAY * values @ values, slope + 2 * DECAY * values

    start = np.random.default_rng(0).normal(0, 0.2, (width + 2) * HIDDEN + width)
    return unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x.round(4))


def print_calibration(name, chances, labels):
    """For each tenth of stated confidence, print the per cent that is right, and of how many."""
    tenths = np.minimum((chances * 10).astype(int), 9)
    cells = [labels[tenths == tenth] for tenth in range(10)]
    print(f"| {name} | " + " | ".join(f"{100 * c.mean():.0f} ({len(c)})" if len(c) else "" for c in cells) + " |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the features")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cache, sets = options.cache or Path(scratch), {}
        for language, size in (FITTED | HELD_OUT).items():
            folder = options.data / "languages" / language
            sets[language] = cached(cache, language, folder / "corpus.tsv.gz", folder / "terms.tsv", language, size)
        folder = options.data / "corpora" / "automotive"
        for language in "de", "lt":
            gold = folder / f"terms.en-{language}.tsv"
            sets[f"automotive {language}"] = cached(cache, language, folder / "corpus.tsv", gold, language, 1000)
    weights = fit([sets.pop(language) for language in FITTED])
    np.savez(WEIGHTS, **weights)
    sets["all"] = [np.concatenate(arrays) for arrays in zip(*sets.values(), strict=True)]
    for name, (features, labels, are_first) in sets.items():
        print_calibration(name, predict(features, weights)[are_first], labels[are_first])


if __name__ == "__main__":
    main()
