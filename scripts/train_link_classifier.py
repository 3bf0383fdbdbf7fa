"""Train the network that decides on word links, on human links whose licence allows commercial use.

The aligner learns from each set's text alone. Every set is then scored by a network that never saw its links.
XL-WA is not read here: `benchmarks/alignment.py` tests on it.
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

SHARES = {"czenali.en-cs": 2, "ges.en-sv": 2, "kftt-full.ja-en": 1}
"""The sets to train on, and how much each counts. `data/link_classifier/LICENSE.md` credits them."""
SURE_ONLY = {"czenali.en-cs"}
"""These leave a word without a counterpart unlinked. The others link it along with its phrase, as Lexiloom does."""
HANSARDS = "hansards-en-fr"
STEPS, BATCH, RATE, DECAY = 4000, 512, 0.01, 0.3
THRESHOLD = 0.42
"""The left-out sets' error rate is lowest from this probability on. The network is shifted to put it at `SURE`."""
PHRASE_STEP, PHRASE_SHARE = 6, 0.2
WRONG, POSSIBLE, RIGHT = range(3)


class Examples(NamedTuple):
    features: np.ndarray
    labels: np.ndarray
    needed: int


def read_rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\n").split("\t") for line in file]


def read_sets(folder):
    """Yield each set's name, its rows with links, and more rows for the aligner to learn from."""
    for path in sorted((folder / "human").glob("*.tsv")):
        yield path.stem, read_rows(path)[1:], []
    test, dev, rest = (read_rows(folder / HANSARDS / name) for name in ("test.tsv", "dev.tsv", "train.tsv.gz"))
    yield HANSARDS, test, dev + rest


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
    linker, remaining = Linker.for_texts(model, source, target, Threads(1)), iter(pairs)
    for block in Blocks(source, target, None).every():
        left, right = block.sides(*linker.places)
        found = classifier.candidates(linker.scorer, linker.habits, left, right)
        cells = found.cells
        features = np.hstack([found.features, found.source[cells.source], found.target[cells.target]])
        for s, pair in enumerate(islice(remaining, len(block.wanted))):
            for k in range(cells.offsets[s], cells.offsets[s + 1]):
                link = cells.source[k] - left.offsets[s], cells.target[k] - right.offsets[s]
                yield features[k], pair.gold.get(link, WRONG)


def examples_of(linked, others):
    """Describe the sentences that have links and a sample of their phrases, with either language as the source."""
    source, target = (tokens_of(row[side] for row in linked + others) for side in (0, 1))
    forward, backward = train(source, target, Threads(1)), train(target, source, Threads(1))
    sentences = list(map(Pair.of, linked))
    phrases = [phrase for pair in sentences for phrase in pair.phrases()][::PHRASE_STEP]
    for pairs in (sentences, phrases):
        features, labels = zip(
            *describe(forward, pairs), *describe(backward, list(map(Pair.turned, pairs))), strict=True
        )
        needed = 2 * sum(label == RIGHT for pair in pairs for label in pair.gold.values())
        yield Examples(np.array(features), np.array(labels), needed)


def draw(sets, random):
    """Return features and truths, drawn from each set by its share. Links that are merely possible count neither way.

    The sets differ in what they call a link, so a last feature for each tells the network where an example is from.
    """
    features, right, total = [], [], sum(map(SHARES.get, sets))
    for mark, (name, parts) in zip(np.eye(len(sets), dtype=np.float32), sets.items(), strict=True):
        for part, share in zip(parts, (1 - PHRASE_SHARE, PHRASE_SHARE), strict=True):
            chosen = random.choice(np.flatnonzero(part.labels != POSSIBLE), int(400_000 * share * SHARES[name] / total))
            features.append(np.hstack([part.features[chosen], np.tile(mark, (len(chosen), 1))]))
            right.append(part.labels[chosen] == RIGHT)
    return np.vstack(features), np.concatenate(right)


def minimise_cross_entropy(inputs, right, random):
    """Return the two layers that AdamW finds."""
    hidden, output = parameters = random.normal(0, 0.1, (inputs.shape[1], HIDDEN)), random.normal(0, 0.1, HIDDEN + 1)
    moments = [np.zeros((2, *parameter.shape)) for parameter in parameters]
    for rate in np.linspace(RATE, 0, STEPS):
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
    return hidden, output


def fit(sets):
    """Fit a network, and fix the sets' marks at the convention to follow, which makes them part of its biases."""
    random = np.random.default_rng(0)
    features, right = draw(sets, random)
    mean, spread = features.mean(0, dtype=float), features.std(0, dtype=float) + 0.05
    spread[FEATURES:] = 1
    inputs = np.hstack([(features - mean) / spread, np.ones((len(features), 1))])
    hidden, output = minimise_cross_entropy(inputs, right, random)
    weights, followed = hidden[:-1] / spread[:, None], np.array([name not in SURE_ONLY for name in sets])
    biases = hidden[-1] - mean @ weights + weights[FEATURES:][followed].mean(0)
    output[-1] += np.log(SURE / (1 - SURE)) - np.log(THRESHOLD / (1 - THRESHOLD))
    return Network(np.vstack([weights[:FEATURES], biases], dtype=np.float32), output.astype(np.float32))


def error_rate(network, examples):
    active = np.maximum(examples.features @ network.hidden[:-1] + network.hidden[-1], 0)
    made = examples.labels[active @ network.output[:-1] + network.output[-1] >= np.log(SURE / (1 - SURE))]
    return 100 - 100 * ((made == RIGHT).sum() + (made != WRONG).sum()) / (len(made) + examples.needed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds `wordalign`")
    sets = {name: list(examples_of(*rows)) for name, *rows in read_sets(parser.parse_args().data / "wordalign")}
    network = fit({name: sets[name] for name in SHARES})
    np.savez(Path(classifier.__file__).parents[2] / "data" / classifier.WEIGHTS_FILE, **network._asdict())
    print("Error rate on each set, by a network that was trained without it")
    for name, (sentences, _) in sets.items():
        without = fit({other: sets[other] for other in SHARES if other != name}) if name in SHARES else network
        print(f"{name:16} {error_rate(without, sentences):5.1f}")


if __name__ == "__main__":
    main()
