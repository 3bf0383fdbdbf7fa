"""Train the network that decides on word links, on the dev parts of the word-alignment sets.

The aligner learns from each whole set, without its links. Only the links of the dev parts are read.
"""

import argparse
import gzip
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import SURE
from lexiloom.align.words import classifier
from lexiloom.align.words.aligner import Linker, train
from lexiloom.align.words.blocks import Blocks
from lexiloom.align.words.classifier import FEATURES, HIDDEN, Network
from lexiloom.align.words.pairs import tokens_of
from lexiloom.core.workers import Threads

EPOCHS, BATCH, RATE, DECAY = 20, 512, 0.01, 0.15
THRESHOLD = 0.45
"""The error rate is lowest if links are made from this probability on. The network is shifted to put it at `SURE`."""
LARGE, LARGE_WEIGHT = 10_000, 3
"""Few gold links come from sets of this many pairs, so they count several times."""
WRONG, POSSIBLE, RIGHT = range(3)


class Examples(NamedTuple):
    features: np.ndarray
    labels: np.ndarray
    needed: int
    weight: int


def read_rows(folder, part):
    path = next(folder.glob(f"{part}.tsv*"))
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\n").split("\t") for line in file]


def examples_of(folder):
    """Describe the candidates of the dev part, with either language as the source."""
    dev = read_rows(folder, "dev")
    rows = dev + read_rows(folder, "test") + read_rows(folder, "train")
    gold = [row[2].split() for row in dev]
    features, labels, workers = [], [], Threads()
    for order in (1, -1):
        source, target = [tokens_of(row[side] for row in rows) for side in (0, 1)][::order]
        linker = Linker.of(train(source, target, workers), source, target, workers)
        (block,) = Blocks(source, target, np.arange(len(rows)) < len(dev)).every()
        cells, own, left, right = classifier.candidates(linker.scorer, linker.habits, *block.sides(*linker.places))
        features.append(np.hstack([own, left[cells.source], right[cells.target]]))
        segments = np.arange(len(dev)).repeat(np.diff(cells.offsets))
        places = [cells.source - source.offsets[segments], cells.target - target.offsets[segments]][::order]
        for segment, i, j in zip(segments, *places, strict=True):
            labels.append(RIGHT if f"{i}-{j}" in gold[segment] else POSSIBLE if f"{i}?{j}" in gold[segment] else WRONG)
    needed = 2 * sum("-" in link for links in gold for link in links)
    return Examples(np.vstack(features), np.array(labels), needed, LARGE_WEIGHT if len(rows) > LARGE else 1)


def fit(sets, seed=0):
    """Minimise the cross-entropy with AdamW. Links that are merely possible count neither way."""
    features = np.vstack([s.features[s.labels != POSSIBLE] for s in sets for _ in range(s.weight)])
    right = np.concatenate([s.labels[s.labels != POSSIBLE] == RIGHT for s in sets for _ in range(s.weight)])
    mean, spread = features.mean(0), features.std(0) + 0.05
    inputs = np.hstack([(features - mean) / spread, np.ones((len(features), 1))])
    random = np.random.default_rng(seed)
    hidden, output = parameters = random.normal(0, 0.1, (FEATURES + 1, HIDDEN)), random.normal(0, 0.1, HIDDEN + 1)
    moments = [np.zeros((2, *parameter.shape)) for parameter in parameters]
    for rate in np.linspace(RATE, 0, EPOCHS * len(inputs) // BATCH):
        batch = random.integers(len(inputs), size=BATCH)
        active = np.maximum(inputs[batch] @ hidden, 0)
        error = (1 / (1 + np.exp(-active @ output[:-1] - output[-1])) - right[batch]) / BATCH
        gradients = (
            inputs[batch].T @ (np.outer(error, output[:-1]) * (active > 0)),
            np.append(error @ active, error.sum()),
        )
        for parameter, gradient, (first, second) in zip(parameters, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            parameter -= rate * (first / (np.sqrt(second) + 1e-6) + DECAY * parameter)
    hidden[:-1] /= spread[:, None]
    hidden[-1] -= mean @ hidden[:-1]
    output[-1] += np.log(SURE / (1 - SURE)) - np.log(THRESHOLD / (1 - THRESHOLD))
    return Network(hidden.astype(np.float32), output.astype(np.float32))


def error_rate(network, examples):
    active = np.maximum(examples.features @ network.hidden[:-1] + network.hidden[-1], 0)
    made = examples.labels[active @ network.output[:-1] + network.output[-1] >= np.log(SURE / (1 - SURE))]
    return 100 - 100 * ((made == RIGHT).sum() + (made != WRONG).sum()) / (len(made) + examples.needed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds `wordalign`")
    sets = {folder.name: examples_of(folder) for folder in sorted((parser.parse_args().data / "wordalign").iterdir())}
    network = fit(list(sets.values()))
    np.savez(Path(classifier.__file__).parents[2] / "data" / classifier.WEIGHTS_FILE, **network._asdict())
    print("Error rate on each dev part: as trained, and trained without that set")
    for name, examples in sets.items():
        without = fit([other for other in sets.values() if other is not examples])
        print(f"{name:16} {error_rate(network, examples):5.1f} {error_rate(without, examples):5.1f}")


if __name__ == "__main__":
    main()
