"""Derive data/taxonomy/nouns.npz from WordNet 3.0: the senses of its nouns and their hypernyms, without glosses.

On Debian, the package wordnet-base puts the files in /usr/share/wordnet.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from lexiloom.lang.taxonomy import TABLE

HYPERNYMS = "@", "@i"
NOUN = "1"


def records(path):
    return [line.partition("|")[0].split() for line in path.read_text("utf-8").splitlines() if line[0] != " "]


def read_synsets(folder):
    """Return each synset's lexicographer file, words and hypernyms, by its offset."""
    synsets = {}
    for offset, file, _, size, *rest in records(folder / "data.noun"):
        end = 2 * int(size, 16)
        pointers = zip(rest[end + 1 :: 4], rest[end + 2 :: 4], strict=True)
        synsets[offset] = int(file), rest[:end:2], [target for kind, target in pointers if kind in HYPERNYMS]
    return synsets


def read_counts(folder):
    """Return how often each sense of a noun was tagged, and how often each word was tagged as something else."""
    senses, others = Counter(), Counter()
    for key, number, count in records(folder / "cntlist.rev"):
        word, _, place = key.partition("%")
        if place[0] == NOUN:
            senses[word, int(number)] += int(count)
        else:
            others[word] += int(count)
    return senses, others


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder that has data.noun")
    folder = parser.parse_args().wordnet
    synsets, (tagged, others) = read_synsets(folder), read_counts(folder)
    numbers = {offset: number for number, offset in enumerate(synsets)}
    index = {fields[0]: fields[-int(fields[2]) :] for fields in records(folder / "index.noun")}
    # In the order of their first senses, the words' numbers of synsets differ little, and compress well.
    words = sorted(index, key=lambda word: index[word][0])
    senses = [(word, rank, offset) for word in words for rank, offset in enumerate(index[word], 1)]
    places = {word: place for place, word in enumerate(words)}

    def steps(values):
        return np.diff(list(values), prepend=0).astype(np.int32)

    np.savez_compressed(
        TABLE,
        words=np.frombuffer("\n".join(words).replace("_", " ").encode(), np.uint8),
        other_counts=np.array([others[word] for word in words], np.uint16),
        sense_sizes=np.array([len(index[word]) for word in words], np.uint8),
        sense_steps=steps(numbers[offset] for _, _, offset in senses),
        sense_counts=np.array([tagged[word, rank] for word, rank, _ in senses], np.uint16),
        is_name=np.array([word not in synsets[offset][1] for word, _, offset in senses]),
        parent_sizes=np.array([len(parents) for _, _, parents in synsets.values()], np.uint8),
        parent_steps=steps(numbers[parent] for _, _, parents in synsets.values() for parent in parents),
        name_steps=steps(places[own[0].lower()] for _, own, _ in synsets.values()),
        fields=np.array([file for file, _, _ in synsets.values()], np.uint8),
    )
    print(f"{len(words):,} nouns, {len(synsets):,} synsets, {TABLE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
