"""Fit data/classes/weights.json, which joins the evidence for a class, and test it with each domain left out.

The labels in class_labels.tsv are model-labelled: for each class, the words that any source of evidence ranked high in
EU law, software messages or news. It needs the extra `neural`, and downloads the encoder.
"""

import argparse
import csv
import gzip
import json
import tempfile
from copy import copy
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fit_ranking import logistic_regression
from scipy import special

from lexiloom.bootstrap.classes import Examples
from lexiloom.bootstrap.listing import presentable
from lexiloom.bootstrap.membership import WEIGHTS, fitted_weights
from lexiloom.project.building import build
from lexiloom.project.growing_evidence import membership_of, with_rare_terms

LAW, SOFTWARE = "corpora/jrc-acquis.en-de.tsv.gz", "software/corpus.tsv.gz"
CORPORA = {
    "law": (LAW, ["en", "de"], 1),
    "law-monolingual": (LAW, ["en"], 2),
    "software": (SOFTWARE, ["en", "de", "fr"], 1),
    "software-small": (SOFTWARE, ["en", "de"], 20),
    "news": ("corpora/ntrex.tsv.gz", ["en", "de", "fr"], 1),
}
"""Each is named for its domain, and has a file, languages, and the step between the lines that it takes."""
ENCODER = "Xenova/all-MiniLM-L6-v2"
FIRST = "corpus", "corpus+taxonomy"
SECOND = [f"{first}+members{encoder}" for first in FIRST for encoder in ("", "+encoder")]
FEWEST_SEEDS, FEWEST_MEMBERS = 3, 5
SEEDS = slice(None), slice(3), slice(-4, None)
UNJUDGED = 300  # words outside the pool that count as no members, if most of the pool is none
PENALTY = 1.0


class Trial(NamedTuple):
    """One class, grown from some of its seeds."""

    domain: str
    sources: str
    evidence: dict
    """By name, a value for each word."""
    labels: np.ndarray

    @property
    def matrix(self):
        return np.column_stack(list(self.evidence.values()))


def read_labels():
    with Path(__file__).with_name("class_labels.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def trials(domain, membership, choices):
    layer, nothing = membership.graph.layers["en"], dict.fromkeys(membership.graph.layers, np.zeros(0, np.uint64))
    links = {form: link for link, form in reversed(list(enumerate(layer.forms)))}
    words = np.flatnonzero(presentable(membership.graph, "en") & (layer.links["length"] == 1))
    for row in (row for row in read_labels() if row["domain"] == domain):
        seeds, members, others = (
            [links[word] for word in row[column].split() if word in links] for column in ("seeds", "members", "others")
        )
        if len(seeds) < FEWEST_SEEDS or len(members) < FEWEST_MEMBERS:
            continue
        if len(members) < len(others):
            unjudged = words[~np.isin(layer.links["head"][words], layer.links["head"][seeds + members + others])]
            others += np.random.default_rng(0).permutation(unjudged)[:UNJUDGED].tolist()
        judged = np.array(members + others)
        for some in SEEDS:
            given = {int(layer.links["key"][link]): layer.forms[link] for link in seeds[some]}
            for sources in choices:
                limited = copy(membership)
                limited.senses = membership.senses if "taxonomy" in sources else None
                limited.likeness = membership.likeness if "encoder" in sources else None
                gather = limited.gather if "members" in sources else limited.first_look
                found = gather(Examples({"en": given}, nothing))
                parts = limited.votes("en", found.class_scores), *found.by_source.values()
                evidence = {name: values[judged] for part in parts for name, values in part.items()}
                yield Trial(domain, sources, evidence, np.arange(len(judged)) < len(members))


def fit(chosen):
    features = np.vstack([trial.matrix for trial in chosen])
    return logistic_regression(features, np.concatenate([trial.labels for trial in chosen]), PENALTY)


def held_out(everything, domain):
    """Return the mean precision at as many words as a class has, and the precision and recall from a chance of 0.5."""
    weights, figures = fit([trial for trial in everything if trial.domain != domain]), []
    for trial in (trial for trial in everything if trial.domain == domain):
        chances, labels = special.expit(trial.matrix @ weights), trial.labels
        listed = labels[chances >= 0.5]
        figures.append([labels[np.argsort(-chances)[: labels.sum()]].mean(), listed.sum(), len(listed), labels.sum()])
    precision, right, listed, wanted = np.mean(figures, axis=0)
    return f"{domain} {100 * precision:.0f} ({100 * right / listed:.0f} / {100 * right / wanted:.0f})"


def fit_all(memberships):
    """The second look draws on the first chances, so those weights are fitted and saved first."""
    weights = {}
    for stage in FIRST, SECOND:
        everything = [trial for domain, found in memberships for trial in trials(domain, found, stage)]
        for sources in stage:
            chosen = [trial for trial in everything if trial.sources == sources]
            print(f"{sources}:", ", ".join(held_out(chosen, domain) for domain in dict(memberships)))
            weights[sources] = dict(zip(chosen[0].evidence, fit(chosen).round(3).tolist(), strict=True))
        WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")
        fitted_weights.cache_clear()


def read_segments(path, languages, step):
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        lines = islice(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), 0, None, step)
        return [{code: line[code] for code in languages} for line in lines if all(map(line.get, languages))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--projects", type=Path, help="a folder that keeps the projects between runs")
    options, memberships = parser.parse_args(), []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, (file, languages, step) in CORPORA.items():
            path, folder = options.data / file, Path(options.projects or scratch, name)
            inputs = read_segments(path, languages, step) if step > 1 else [path]
            project = build(inputs, folder, languages, replace=True, encoder=ENCODER)
            memberships.append((name.partition("-")[0], membership_of(with_rare_terms(project))))
        fit_all(memberships)


if __name__ == "__main__":
    main()
