"""Fit data/reranking/weights.json, and test it with each domain left out.

The labels are the term list of ATE-IT, and term_labels.tsv: model-labelled candidates of eight texts, drawn from all
over the first 4,000 of each. It needs the extra `neural`, and downloads the encoder.
"""

import argparse
import csv
import gzip
import json
import tempfile
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fit_ranking import logistic_regression, side_of

from lexiloom.core.workers import Threads
from lexiloom.formats.inputs import ReadOptions
from lexiloom.lang.folding import spelling_key
from lexiloom.project.converting import read_segments
from lexiloom.project.untranslated import first_of_each_kind
from lexiloom.terms import ranking, reranking
from lexiloom.terms.candidates import find_candidates
from lexiloom.terms.canonical_form import name_terms
from lexiloom.terms.features import profile_candidates
from lexiloom.terms.termbase import written_forms
from lexiloom.text.encoder import KeptVectors, prepare_encoder

ENCODER = "Xenova/all-MiniLM-L6-v2"
CORPORA = {
    "covid": ("corpora/tico19.tsv.gz", None),
    "eurlex": ("corpora/eurlex.en-de-fr-hu.tsv.gz", None),
    "patents": ("patents/claims.tsv.gz", None),
    "gnucash": ("software/corpus.tsv.gz", "gnucash-common"),
    "handbook": ("software/corpus.tsv.gz", "debian-handbook"),
}
"""Each domain's file, and the package that is taken from it."""
SEGMENTS = 3000
SAMPLED = np.r_[:200, 200:1000:3, 1000:4000:15]
"""The ranks of ATE-IT's candidates that are used, as dense as the labelled ones of the other texts."""
PENALTY, DIMENSION_SCALE, FREE = 20, 1.5, 10


class LabelledText(NamedTuple):
    domain: str
    odds: np.ndarray
    text: dict
    encoder: dict
    directions: np.ndarray
    labels: np.ndarray


def labelled_text(name, segments, judge, encode):
    """`judge` is given a candidate's rank, name and spellings, and returns whether it is a term, or None."""
    domain, language = name.split("-")
    side = side_of(segments, language)
    candidates = find_candidates(side, first_of_each_kind(side.text), 1, Threads(1), any_class=True)
    features, names = (
        profile_candidates(side, candidates, by_topic=True).features,
        name_terms(side, candidates.spans)[0],
    )
    best = reranking.best_candidates(scores := ranking.score(features))
    terms, odds = [names[row] for row in best], reranking.log_odds(scores[best])
    forms = (written_forms(candidates.spans.select(best[[rank]]).records, side.text) for rank in range(len(best)))
    labels = list(map(judge, range(len(best)), terms, forms))
    rows, vectors = [row for row, label in enumerate(labels) if label is not None], encode(terms)
    text = reranking.text_evidence(terms, odds, language)
    encoder = reranking.encoder_evidence(vectors, odds, features["everyday_word"][best])
    text, encoder = ({name: values[rows] for name, values in found.items()} for found in (text, encoder))
    labels = np.array([labels[row] for row in rows], float)
    return LabelledText(domain, odds[rows], text, encoder, reranking.directions(vectors)[rows], labels)


def read_texts(data, encode):
    with Path(__file__).with_name("term_labels.tsv").open(encoding="utf-8", newline="") as file:
        labelled = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in labelled:
        domain, language = row["text"].split("-")
        corpus, package = CORPORA[domain]
        with gzip.open(data / corpus, "rt", encoding="utf-8", newline="") as file:
            lines = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            segments = (line[language] for line in lines if line[language] and line.get("domain") == package)
            segments = list(islice(segments, SEGMENTS))
        labels = dict.fromkeys(row["terms"].split("|"), True) | dict.fromkeys(row["others"].split("|"), False)
        yield labelled_text(row["text"], segments, lambda _, term, __, labels=labels: labels.get(term), encode)
    folder = data / "monolingual/waste-it"
    segments = read_segments([folder / "documents"], ReadOptions(["it"], keeps_untranslated=True))
    gold = {spelling_key(line.split("\t")[0]) for line in (folder / "terms.tsv").read_text("utf-8").splitlines()}

    def judge(rank, _, forms):
        return not gold.isdisjoint(map(spelling_key, forms)) if rank in SAMPLED else None

    yield labelled_text("waste-it", [segment.texts["it"] for segment in segments], judge, encode)


def matrix(text, names, has_dimensions):
    found, none = text.text | text.encoder, np.zeros(len(text.labels))
    columns = [found.get(name, none) for name in names]
    return np.column_stack([*columns, *[text.directions * DIMENSION_SCALE] * has_dimensions])


def fit(texts, *choice):
    """The first ranking's odds and a constant are fitted freely, and then left out: those odds count in full."""
    rows = [np.column_stack([FREE * t.odds, np.full(len(t.odds), FREE), matrix(t, *choice)]) for t in texts]
    return logistic_regression(np.vstack(rows), np.concatenate([text.labels for text in texts]), PENALTY)[2:]


def average_precision(scores, labels):
    labels = labels[np.argsort(-scores)]
    return 100 * (labels.cumsum() / np.arange(1, len(labels) + 1)) @ labels / labels.sum()


def held_out(texts, text, *choice):
    weights = fit([other for other in texts if other.domain != text.domain], *choice)
    return average_precision(text.odds + matrix(text, *choice) @ weights, text.labels)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora and gold standards")
    parser.add_argument("--vectors", type=Path, help="a folder that keeps the encoder's vectors between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        encode = KeptVectors(prepare_encoder(ENCODER), options.vectors or Path(scratch))
        texts, probe = list(read_texts(options.data, encode)), encode([reranking.PROBE])[0]
    print("Mean average precision, each domain left out")
    print(f"first ranking: {np.mean([average_precision(text.odds, text.labels) for text in texts]):.1f}")
    plain = list(dict.fromkeys(name for text in texts for name in text.text))
    both, model = [*plain, *texts[0].encoder], {}
    for key, choice in {"text": (plain, False), "any encoder": (both, False), "known encoder": (both, True)}.items():
        print(f"{key}: {np.mean([held_out(texts, text, *choice) for text in texts]):.1f}")
        weights = fit(texts, *choice)
        model[key] = dict(zip(choice[0], weights.round(3).tolist(), strict=False))
    model["dimensions"] = (weights[len(both) :] * DIMENSION_SCALE).round(3).tolist()
    model["probe"] = probe.astype(float).round(3).tolist()
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in model.items())
    reranking.WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
