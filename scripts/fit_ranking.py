"""Fit the weights in terms/modifiers.py and the `FITTED` ones in terms/ranking.py, and print them.

Generic modifiers are learnt from patents, EU law and software messages, with the model-written examples below as
labels. The ranking is fitted to the term list of ATE-IT (Cirillo, Di Nunzio and Vezzani; CC BY 4.0) alone.
"""

import argparse
import csv
import gzip
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import special

from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.formats.inputs import ReadOptions
from lexiloom.lang.folding import spelling_key
from lexiloom.project.converting import read_segments
from lexiloom.project.untranslated import first_of_each_kind
from lexiloom.terms import modifiers, ranking
from lexiloom.terms.candidates import find_candidates
from lexiloom.terms.features import profile_candidates
from lexiloom.terms.spans import Side
from lexiloom.terms.termbase import written_forms
from lexiloom.terms.vocabulary import build_lexicon
from lexiloom.terms.word_features import describe_words

CORPORA = {
    "patents/claims.tsv.gz": ["en", "de", "fr"],
    "corpora/jrc-acquis.en-de.tsv.gz": ["en", "de"],
    "corpora/eurlex.en-de-fr-hu.tsv.gz": ["fr"],
    "languages/ru/corpus.tsv.gz": ["en", "ru"],
    "languages/es/corpus.tsv.gz": ["es"],
}
GENERIC_STEMS = {
    "en": "aforementioned above preceding previous following next last other same such respective corresponding "
    "further several various certain own first second third fourth fifth sixth relevant specific particular necessary "
    "appropriate possible different given subsequent desired",
    "de": "besagt genannt obig vorhergehend vorangehend vorig vorherig folgend nächst letzt ander gleich solch "
    "jeweilig entsprechend weiter mehrer verschieden bestimmt eigen erst zweit dritt viert fünft betreffend "
    "vorliegend notwendig erforderlich geeignet möglich vorangegangen nachfolgend erwähnt gewünscht",
    "fr": "susdit précédent suivant prochain dernier dernière autre même tel telle respectif respective correspondant "
    "divers certain premier première second deuxième troisième quatrième présent concerné relatif relative spécifique "
    "nécessaire approprié possible différent ultérieur souhaité",
    "es": "dich anterior siguiente próxim últim otr mism respectiv correspondiente vari ciert primer segund tercer "
    "presente relativ específic necesari adecuad posible diferente",
    "ru": "указанн упомянут данн предыдущ следующ последн друг так соответствующ перв втор трет",
}
SEGMENTS, CANDIDATES = 12_000, 3000


def logistic_regression(features, labels, penalty):
    weights = np.zeros(features.shape[1])
    for _ in range(12):
        chances = special.expit(features @ weights)
        curvature = (features.T * chances * (1 - chances)) @ features + penalty * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (labels - chances) - penalty * weights)
    return weights


def side_of(segments, language):
    text = encode(Strings.of(segments), language, Threads(1))
    return Side(text, build_lexicon(text))


def fit_modifiers(data):
    rows, labels = [], []
    for name, languages in CORPORA.items():
        with gzip.open(data / name, "rt", encoding="utf-8", newline="") as file:
            table = list(islice(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), SEGMENTS))
        for language in languages:
            side, generic = side_of([row[language] for row in table], language), set(GENERIC_STEMS[language].split())
            words = describe_words(side)
            features, uses = modifiers.modifier_features(side, words)
            is_generic = np.zeros(len(uses))
            is_generic[words.stems] = [bool(generic & {b, b[:-1], b[:-2]}) for b in side.lexicon.bases]
            rows.append(np.column_stack([features[name] for name in modifiers.WEIGHTS])[uses >= modifiers.LEAST_USES])
            labels.append(is_generic[uses >= modifiers.LEAST_USES])
    return dict(zip(modifiers.WEIGHTS, logistic_regression(np.vstack(rows), np.concatenate(labels), 1), strict=True))


def fit_ranking(folder):
    """The other features enter as their sum, which sets the scale. The list's taste for phrases is left out."""
    segments = read_segments([folder / "documents"], ReadOptions(["it"], keeps_untranslated=True))
    side = side_of([segment.texts["it"] for segment in segments], "it")
    candidates = find_candidates(side, first_of_each_kind(side.text), 1, Threads(1), any_class=True)
    features = profile_candidates(side, candidates, by_topic=True).features
    total = sum(ranking.WEIGHTS[name] * values for name, values in features.items() if name not in ranking.FITTED)
    best = np.argsort(-total)[:CANDIDATES]
    gold = {spelling_key(line.split("\t")[0]) for line in (folder / "terms.tsv").read_text("utf-8").splitlines()}
    forms = (written_forms(candidates.spans.select(best[[i]]).records, side.text) for i in range(len(best)))
    labels = np.array([not gold.isdisjoint(map(spelling_key, own)) for own in forms], float)
    columns = [total, features["phrase"], np.full(len(total), 10), *(features[name] for name in ranking.FITTED)]
    weights = logistic_regression(np.column_stack(columns)[best], labels, 10)
    return dict(zip(ranking.FITTED, weights[3:] / weights[0], strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora and gold standards")
    parser.add_argument("--only", choices=["modifiers", "ranking"])
    options = parser.parse_args()
    if options.only != "ranking":
        modifiers.WEIGHTS.update(fit_modifiers(options.data))
        print({name: round(float(weight), 2) for name, weight in modifiers.WEIGHTS.items()})
    if options.only != "modifiers":
        fitted = fit_ranking(options.data / "monolingual/waste-it")
        print({name: round(float(weight), 2) for name, weight in fitted.items()})
