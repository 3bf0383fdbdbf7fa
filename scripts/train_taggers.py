"""Train the taggers in src/lexiloom/data/taggers from the treebanks in DATA/ud."""

import argparse
from pathlib import Path
from random import Random

from tagger_training.augment import MessageWriter, foreign_as_names
from tagger_training.boundaries import list_pairs, train_segmenter
from tagger_training.clitics import train_splitter
from tagger_training.inflections import train_inflections
from tagger_training.tags import train_tags
from tagger_training.treebank import read_part, treebank_languages
from tagger_training.vocabulary import Vocabulary, lower

from lexiloom.lang.registry import language_of
from lexiloom.text.tagger import Tagger


def train(language, sentences):
    writer = MessageWriter(language, sentences, Random(0))
    words = (lower(token.word) for tokens in [*sentences, writer.listed_words] for token in tokens if not token.fixed)
    vocabulary = Vocabulary(language, list(dict.fromkeys(words)))
    return Tagger(
        *train_tags(language, sentences, vocabulary, writer), train_inflections(language, sentences, vocabulary)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("languages", nargs="*", help="by default, all that have a treebank")
    arguments = parser.parse_args()
    for language in arguments.languages or treebank_languages(arguments.data):
        if language_of(language).attached.before:
            train_splitter(arguments.data, language)
        if language_of(language).has_segmenter:
            train_segmenter(arguments.data, language)
        if language_of(language).spaces_syllables:
            list_pairs(arguments.data, language)
        sentences = foreign_as_names(tokens for _, tokens in read_part(arguments.data, language, "train"))
        train(language, sentences).save(language)
        print(f"{language}: {len(sentences)} sentences", flush=True)


if __name__ == "__main__":
    main()
