"""Train the taggers on Universal Dependencies treebanks: python scripts/train_taggers.py DATA"""

import gzip
import random
import sys
from pathlib import Path

import numpy as np

from lexiloom.text.perceptron import CHOICES, ROW_BITS, Lesson, decode, describe
from lexiloom.text.tagger import FOLDER, TAGGED_LANGUAGES
from lexiloom.text.tags import Tag
from lexiloom.text.token_rules import automaton_for
from lexiloom.text.tokeniser import tokenise

for language in TAGGED_LANGUAGES:
    sentences = []
    for chunk in gzip.open(Path(sys.argv[1]) / f"ud/{language}.train.conllu.gz", "rt").read().strip().split("\n\n"):
        text, marks, skip = "", [], 0
        rows = [r.split("\t") for r in chunk.split("\n") if r[0] != "#"]
        for i, r in enumerate(rows):
            if "." in r[0] or ("-" not in r[0] and int(r[0]) <= skip):
                continue
            source = r
            if "-" in r[0]:
                skip, source = int(r[0].split("-")[1]), rows[i + 1]
            name = "PARTICIPLE" if source[3] == "VERB" and ("=Part" in source[5] or "=Ger" in source[5]) else source[3]
            form = r[1] + ("" if "SpaceAfter=No" in r[9] else " ")
            text += form
            marks += [CHOICES.index(Tag[name]) if Tag[name] in CHOICES else 255] * len(form)
        sentences.append((text, marks))
    weights, totals, clock = np.zeros((1 << ROW_BITS, 16), np.float32), np.zeros((1 << ROW_BITS, 16)), 0
    for _ in range(5):
        random.shuffle(sentences)
        b = tokenise("".join(t + "\n" for t, _ in sentences), automaton_for(language, False))
        segment = np.repeat(np.arange(len(sentences)), np.diff(b.offsets))
        answers = np.array([sentences[s][1][e - 1] for s, e in zip(segment.tolist(), b.ends.tolist())], np.uint8)
        decode(describe(b.words), b.ids, b.offsets, b.tags, weights, Lesson(answers, totals, clock))
        clock += len(answers)
    mean = weights - totals / clock
    np.savez_compressed(FOLDER / f"{language}.npz", weights=np.round(mean * 127 / abs(mean).max()).astype(np.int8))
