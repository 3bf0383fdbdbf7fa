"""Train the network that decides on word links, on the dev parts of the word-alignment sets.

The aligner learns from each whole set, without its links. Only the links of the dev parts are read.
"""

import argparse
import gzip
import re
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import SURE
from lexiloom.align.words import classifier
from lexiloom.align.words.aligner import Linker, train
from lexiloom.align.words.bitext import tokens_of
from lexiloom.align.words.blocks import Blocks
from lexiloom.align.words.classifier import FEATURES, HIDDEN, LABEL_WORDS, Network
from lexiloom.core.workers import Threads

EPOCHS, BATCH, RATE, DECAY = 20, 512, 0.01, 0.15
THRESHOLD = 0.45
"""The error rate is lowest if links are made from this probability on. The network is shifted to put it at `SURE`."""
LARGE, LARGE_WEIGHT = 10_000, 3
"""Few gold links come from sets of this many pairs, so they count several times."""
PHRASE_STEP = 6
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


class Pair(NamedTuple):
    source: list[str]
    target: list[str]
    gold: dict[tuple[int, int], int]

    @classmethod
    def of(cls, row):
        links = re.findall(r"(\d+)([-?])(\d+)", row[2])
        gold = {(int(i), int(j)): RIGHT if mark == "-" else POSSIBLE for i, mark, j in links}
        return cls(row[0].split(), row[1].split(), gold)

    def turned(self):
        return Pair(self.target, self.source, {(j, i): label for (i, j), label in self.gold.items()})

    def phrases(self):
        """Yield short parts that translate each other. Memories are full of labels and headings; the sets have none."""
        for first, length in product(range(len(self.source)), range(1, LABEL_WORDS + 1)):
            inside = {(i, j): label for (i, j), label in self.gold.items() if first <= i < first + length}
            rows, columns = ({link[side] for link, label in inside.items() if label == RIGHT} for side in (0, 1))
            if {first, first + length - 1} <= rows and max(columns) - min(columns) < LABEL_WORDS:
                start, stop = min(columns), max(columns) + 1
                if inside.keys() == {(i, j) for i, j in self.gold if start <= j < stop}:
                    gold = {(i - first, j - start): label for (i, j), label in inside.items()}
                    yield Pair(self.source[first : first + length], self.target[start:stop], gold)


def describe(model, pairs):
    """Yield the features and the label of each candidate."""
    source, target = (tokens_of(pair[side] for pair in pairs) for side in (0, 1))
    linker, remaining = Linker.for_texts(model, source, target, Threads()), iter(pairs)
    for block in Blocks(source, target, None).every():
        left, right = block.sides(*linker.places)
        found = classifier.candidates(linker.scorer, linker.habits, left, right)
        cells = found.cells
        features = np.hstack([found.features, found.source[cells.source], found.target[cells.target]])
        for s, pair in enumerate(islice(remaining, len(block.wanted))):
            for k in range(cells.offsets[s], cells.offsets[s + 1]):
                link = cells.source[k] - left.offsets[s], cells.target[k] - right.offsets[s]
                yield features[k], pair.gold.get(link, WRONG)


def examples_of(folder):
    """Describe the sentences of the dev part and a sample of their phrases, with either language as the source."""
    dev = read_rows(folder, "dev")
    rows = dev + read_rows(folder, "test") + read_rows(folder, "train")
    source, target = (tokens_of(row[side] for row in rows) for side in (0, 1))
    forward, backward = train(source, target, Threads()), train(target, source, Threads())
    sentences = list(map(Pair.of, dev))
    phrases = [phrase for pair in sentences for phrase in pair.phrases()][::PHRASE_STEP]
    for pairs in (sentences, phrases):
        features, labels = zip(
            *describe(forward, pairs), *describe(backward, list(map(Pair.turned, pairs))), strict=True
        )
        needed = 2 * sum(label == RIGHT for pair in pairs for label in pair.gold.values())
        yield Examples(np.array(features), np.array(labels), needed, LARGE_WEIGHT if len(rows) > LARGE else 1)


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
    folders = sorted((parser.parse_args().data / "wordalign").iterdir())
    sets = {folder.name: list(examples_of(folder)) for folder in folders}
    network = fit([part for parts in sets.values() for part in parts])
    np.savez(Path(classifier.__file__).parents[2] / "data" / classifier.WEIGHTS_FILE, **network._asdict())
    print("Error rate on each dev part: as trained, and trained without that set")
    for name, (sentences, _) in sets.items():
        without = fit([part for other, parts in sets.items() if other != name for part in parts])
        print(f"{name:16} {error_rate(network, sentences):5.1f} {error_rate(without, sentences):5.1f}")


if __name__ == "__main__":
    main()
