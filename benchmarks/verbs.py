"""Draw verbs and adjectives from a corpus, and print what `translate` gives for them, to be labelled."""

import argparse
import tempfile
import zlib
from pathlib import Path

import numpy as np

import lexiloom
from lexiloom.terms.predicates.reader import find_predicates
from lexiloom.terms.predicates.sources import PredicateTerms

LEAST_COUNT = 5
PARTS = 3


def draw(project, language, part, size):
    """A hash of each word gives its part and its order, so that a change to the code leaves the sample as it was."""
    side = project.side(language)
    terms, marker = PredicateTerms(find_predicates(side)), side.lexicon.grammar.infinitive_marker
    drawn = []
    for predicate in np.flatnonzero(terms.are_listed & (terms.sure_counts >= LEAST_COUNT)):
        name, is_verb = terms.predicates.name(predicate), terms.predicates.table["is_verb"][predicate]
        if (number := zlib.crc32(name.encode())) % PARTS == part:
            drawn.append((number, marker + name if is_verb else name))
    return [name for _, name in sorted(drawn, reverse=True)[:size]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("languages", help="a source and a target: en,de")
    parser.add_argument("--part", type=int, default=0, choices=range(PARTS), help="0 took no part in tuning")
    parser.add_argument("--size", type=int, default=100)
    options = parser.parse_args()
    languages = options.languages.split(",")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        lexiloom.build([options.corpus], Path(scratch, "project"), languages)
        project = lexiloom.Project(Path(scratch, "project"))
        for term, pairs in lexiloom.translate(project, draw(project, languages[0], options.part, options.size)).items():
            print(term, *(f"{pair.target}\t{pair.score:.2f}" for pair in pairs[:1]), sep="\t")
