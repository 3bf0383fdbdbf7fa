"""Fit the guesser of German genders to the nouns of the treebanks in DATA/ud."""

import argparse
import gzip
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from lexiloom.lang.inflection import morphology_of
from lexiloom.lang.inflection.genders import ROWS, STEP, WEIGHTS_FILE, rows_of

GENDERS = ["Gender=Masc", "Gender=Fem", "Gender=Neut"]
PENALTY = 0.5


def read_nouns(path):
    """Return each noun's lemma, in lower case, with the place in `GENDERS` of its usual gender."""
    counts = defaultdict(Counter)
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for row in (line.split("\t") for line in file):
            if row[3:4] == ["NOUN"]:
                for feature in set(row[5].split("|")) & set(GENDERS):
                    counts[row[2].lower()][GENDERS.index(feature)] += 1
    return {noun: genders.most_common(1)[0][0] for noun, genders in counts.items()}


def describe(nouns):
    german = morphology_of("de")
    rows = [rows_of(german.gender_features(noun)) for noun in nouns]
    columns, offsets = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns)), columns, offsets), (len(rows), ROWS))


def fit(nouns):
    features, answers = describe(nouns), np.eye(len(GENDERS))[list(nouns.values())]

    def loss_and_slope(flat):
        weights = flat.reshape(ROWS, -1)
        logs = special.log_softmax(features @ weights, axis=1)
        slope = features.T @ (np.exp(logs) - answers) + PENALTY * weights
        return PENALTY / 2 * flat @ flat - (logs * answers).sum(), slope.ravel()

    return optimize.minimize(loss_and_slope, np.zeros(ROWS * len(GENDERS)), jac=True, method="L-BFGS-B").x.reshape(
        ROWS, -1
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    folder = parser.parse_args().data / "ud"
    train, test = (read_nouns(folder / f"de.{part}.conllu.gz") for part in ("train", "test"))
    unseen = {noun: gender for noun, gender in test.items() if noun not in train}
    right = (describe(unseen) @ fit(train)).argmax(1) == list(unseen.values())
    print(f"Without the second treebank: {100 * right.mean():.1f}% right of its {len(unseen):,} new nouns")
    np.savez_compressed(WEIGHTS_FILE, weights=np.clip(np.round(fit(train | test) / STEP), -127, 127).astype(np.int8))
