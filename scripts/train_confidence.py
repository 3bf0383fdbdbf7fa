"""Fit the models that turn a translation's evidence into the probability that it is right.

    python scripts/train_confidence.py DATA

Each set in DATA/languages has messages, and the terms that their translators gave as labels. Those terms are frequent
nouns, so `confidence_labels.tsv` adds random entries from prose, with verbs and adjectives. They are model-labelled.
The tables show the per cent of first answers that are right in each tenth of confidence, and how many there are.
Each set is judged by a model that saw nothing in its language. The models that are saved are fitted on all.
"""

import argparse
import gzip
import hashlib
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import lexiloom
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.roles import Role
from lexiloom.terms.choices import Selection, largest_of_term
from lexiloom.terms.confidence import NOUN_WEIGHTS, PREDICATE_WEIGHTS, describe_votes, predict
from lexiloom.terms.extraction import look_up_classed, query_of
from lexiloom.terms.translations import choose_translations

SMALL = dict.fromkeys(("ar", "cs", "es", "fi", "hu", "nl", "pt", "vi"), 2500) | dict.fromkeys(("el", "sv", "zh"), 6000)
"""These languages count again with so many of their segments."""
LARGE = "es", "fr"
"""These count again with all of DATA/software. Its German and Korean are left for testing."""
FOLDS = 4
LABELS = Path(__file__).with_name("confidence_labels.tsv")
HIDDEN, DECAY, RIVAL_WEIGHT, PROSE_WEIGHT = 10, 8.0, 0.3, 4.0


class Examples(NamedTuple):
    features: np.ndarray
    are_right: np.ndarray
    weights: np.ndarray
    terms: np.ndarray
    may_lead: np.ndarray


def read_rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\n").split("\t") for line in file]


@contextmanager
def built(corpus, language, size, min_count=20):
    header, *rows = read_rows(corpus)
    segments = (dict(zip(header, row, strict=True)) for row in rows[:: max(len(rows) // size, 1)])
    pairs = ({code: texts[code] for code in ("en", language)} for texts in segments)
    with tempfile.TemporaryDirectory() as folder:
        yield lexiloom.build(pairs, folder, ["en", language], min_count=min_count)


def nouns(project, terms):
    """Return the described translations of some terms, and the term of each."""
    bitext = project.bitext(*project.languages)
    query, places = query_of(bitext.source, terms, bitext.usable, project.workers)
    found = choose_translations(bitext, query, Selection(5, 1, 0.03), project.workers)
    found, names = found.described(query.are_plural, project.workers), dict(zip(places, terms, strict=True))
    return found, [names[term] for term in found.terms.tolist()]


def gold_examples(corpus, gold, language, size):
    answers = {row[0]: set(map(spelling_key, row[1].split("|"))) for row in read_rows(gold)[1:]}
    with built(corpus, language, size) as project:
        found, terms = nouns(project, list(answers))
    are_right = np.array([spelling_key(form) in answers[term] for term, form in zip(terms, found.forms, strict=True)])
    return Examples(found.features, are_right, np.where(found.may_lead, 1, RIVAL_WEIGHT), found.terms, found.may_lead)


def digest(kind, term, translation):
    """Name an entry without quoting its corpus."""
    return hashlib.sha256(f"{kind}\t{term}\t{translation}".encode()).hexdigest()[:10]


def labelled_examples(corpus, language, labels):
    """Return the examples of nouns, and those of verbs and adjectives. `labels` go by `digest`."""

    def chosen(kind, features, terms, forms):
        keys = [digest(kind, *pair) for pair in zip(terms, forms, strict=True)]
        places = np.flatnonzero([key in labels for key in keys])
        are_right = np.array([labels[keys[i]] for i in places], np.bool_)
        return Examples(features[places], are_right, np.full(len(places), PROSE_WEIGHT), places, places >= 0)

    with built(corpus, language, 100_000, min_count=2) as project:
        found, terms = nouns(project, project.extracted().terms)
        lexicon = project.lexicon("en")
        lemmas = set(compress(lexicon.lemmas, lexicon.role_counts[:, Role.ADJECTIVE : Role.ADVERB].any(1)))
        of_others = sorted({*project.extracted().terms, *lemmas, *(f"to {lemma}" for lemma in lemmas)})
        others, places, classed = look_up_classed(project.bitext("en", language), of_others, 5, project.workers)
    owners = np.repeat(np.arange(len(others.offsets) - 1), np.diff(others.offsets))
    features = np.column_stack(describe_votes(owners, others.shares, others.evidence.sizes))
    names = {places[i]: of_others[i] for i in classed}
    return (
        chosen("noun", found.features, terms, found.forms),
        chosen("predicate", features, map(names.get, owners.tolist()), others.forms),
    )


def gather(data):
    """Return the examples of nouns and those of verbs and adjectives, by language and source."""
    of_nouns, of_others, labels = {}, {}, defaultdict(dict)
    for folder in sorted((data / "languages").iterdir()):
        for size in filter(None, (20000, SMALL.get(language := folder.name))):
            of_nouns[language, size] = gold_examples(folder / "corpus.tsv.gz", folder / "terms.tsv", language, size)
    for language in LARGE:
        gold = data / f"software/terms.en-{language}.tsv"
        of_nouns[language, 150_000] = gold_examples(gold.with_name("corpus.tsv.gz"), gold, language, 150_000)
    for corpus, language, label, digests in read_rows(LABELS)[1:]:
        labels[language, corpus] |= dict.fromkeys(digests.split(), label == "right")
    for (language, corpus), own in labels.items():
        of_nouns[language, corpus], of_others[language, corpus] = labelled_examples(data / corpus, language, own)
    return of_nouns, of_others


def fit(sets, hidden_size):
    features, are_right, counts, *_ = (np.concatenate(arrays) for arrays in zip(*sets, strict=True))
    features, width = features.astype(np.float64), features.shape[1]

    def unpack(values):
        inner, bias, outer = np.split(values, [width * hidden_size, (width + 1) * hidden_size])
        return {"inner": inner.reshape(width, hidden_size), "bias": bias, "outer": outer}

    decay = DECAY if hidden_size else 1.0

    def loss(values):
        weights = unpack(values)
        hidden = np.tanh(features @ weights["inner"] + weights["bias"])
        logits = features @ weights["outer"][:width] + hidden @ weights["outer"][width:]
        errors = counts * (1 / (1 + np.exp(-logits)) - are_right)
        back = errors[:, None] * weights["outer"][width:] * (1 - hidden**2)
        slope = np.concatenate([(features.T @ back).ravel(), back.sum(axis=0), errors @ features, errors @ hidden])
        misfit = counts @ (np.logaddexp(0, logits) - are_right * logits)
        return misfit + decay * values @ values, slope + 2 * decay * values

    start = np.random.default_rng(0).normal(0, 0.2, (width + 2) * hidden_size + width)
    return unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 160}).x.round(4))


def first_answers(examples, weights):
    """Return the confidence of each term's first answer, and whether it is right."""
    chances = predict(examples.features, weights) * examples.may_lead
    firsts = np.flatnonzero(chances == largest_of_term(examples.terms, chances))
    firsts = firsts[np.diff(examples.terms[firsts], prepend=-1) > 0]
    return chances[firsts], examples.are_right[firsts]


def cross_validate(sets, hidden_size):
    languages, answers = sorted({language for language, _ in sets}), {}
    for fold in range(FOLDS):
        held_out = [name for name in sets if name[0] in languages[fold::FOLDS]]
        weights = fit([sets[name] for name in sets if name not in held_out], hidden_size)
        answers |= {name: first_answers(sets[name], weights) for name in held_out}
    return answers


def print_calibration(answers):
    groups = defaultdict(list)
    for (_, source), own in answers.items():
        groups["messages" if isinstance(source, int) else "prose"].append(own)
    for name, members in groups.items():
        chances, are_right = map(np.concatenate, zip(*members, strict=True))
        cells = [are_right[np.minimum(chances * 10, 9).astype(int) == tenth] for tenth in range(10)]
        print(f"| {name} |", " | ".join(f"{100 * c.mean():.0f} ({len(c)})" if len(c) else "" for c in cells), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    kinds = gather(parser.parse_args().data)
    for sets, path, size in zip(kinds, (NOUN_WEIGHTS, PREDICATE_WEIGHTS), (HIDDEN, 0), strict=True):
        print_calibration(cross_validate(sets, size))
        np.savez(path, **fit(sets.values(), size))
