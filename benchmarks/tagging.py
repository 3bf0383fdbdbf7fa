"""Tagging accuracy on treebanks and on interface text, beside NLTK's perceptron, and the speed of `encode`."""

import random
import re
import sys
import time
from itertools import groupby
from pathlib import Path

import numpy as np
from harness import arguments, print_table, read_table
from nltk.tag.perceptron import PerceptronTagger

from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.lang.features import CONTINUES, FIELDS, parse_features
from lexiloom.lang.tags import Tag

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from tagger_training.treebank import NOUNS, read_part, read_spelt_out, treebank_languages

SAMPLE = 20_000
MODIFIERS = (*NOUNS, Tag.ADJ, Tag.PARTICIPLE)
FRENCH_INFINITIVE = re.compile(r"(?!Fichier|Dossier|Dernier|Premier)[A-ZÉ][a-zéè]+(er|ir) (le|la|les|une?) ")
FRENCH_NOUN = re.compile(r"[A-ZÉ][a-zéè]+(tion|eur|ment|age|té|ure) (de|du|des) ")


def lexiloom_tagger(language):
    def tag(segments):
        text = encode(Strings.of(segments), language, Threads())
        tokens = list(zip([text.words[word] for word in text.ids], text.tags.tolist(), strict=True))
        return [tokens[text.offsets[s] : text.offsets[s + 1]] for s in range(len(text))]

    return tag


def nltk_tagger(language, data):
    """Train NLTK's tagger on the same treebank. It gets our tokens, and our tags for numbers, codes and punctuation."""
    random.seed(0)
    tagger = PerceptronTagger(load=False)
    tagger.train([[(token.word, token.tag.name) for token in s] for _, s in read_part(data, language, "train") if s])

    def tag(segments):
        for tokens in lexiloom_tagger(language)(segments):
            theirs = tagger.tag([word for word, _ in tokens])
            yield [
                (word, ours if ours in (Tag.NUM, Tag.PUNCT, Tag.SYM, Tag.CODE) else Tag[name])
                for (word, ours), (_, name) in zip(tokens, theirs, strict=True)
            ]

    return tag


def on_treebank(tag, sentences):
    """Return the accuracy on words, without numbers and punctuation, and the F1 of nouns and names together."""
    tagged = zip(sentences, tag([text for text, _ in sentences]), strict=True)
    pairs = [(g.tag, t) for (_, s), ts in tagged for g, (_, t) in zip(s, ts, strict=True) if not g.fixed]
    gold, found = np.array(pairs).T
    is_noun, called_noun = np.isin(gold, NOUNS), np.isin(found, NOUNS)
    return 100 * np.mean(gold == found), 200 * np.sum(is_noun & called_noun) / (is_noun.sum() + called_noun.sum())


def on_terms(tag, segments, terms, language):
    """Return the share of occurrences of known terms of two or three words that are tagged as noun phrases."""
    outcomes = []
    for tokens in tag(segments):
        words, tags = [word.lower() for word, _ in tokens], [tag for _, tag in tokens]
        for size in (2, 3):
            for i in range(len(words) - size + 1):
                if " ".join(words[i : i + size]) in terms:
                    span = tags[i : i + size]
                    head = span[-1] if language in ("de", "en") else span[span[0] == Tag.ADJ]
                    if span[0] not in (Tag.ADP, Tag.DET):  # labels such as "par défaut" are no noun phrases
                        outcomes.append(head in NOUNS and set(span) <= {*MODIFIERS, Tag.ADP, Tag.DET})
    return 100 * np.mean(outcomes)


def on_first_words(tag, english, french, opening, tags):
    """Return how often an English message starts with one of `tags`, where the French one's opening calls for that."""
    messages = [en for en, fr in zip(english, french, strict=True) if opening.match(fr) and len(en) < 60]
    return 100 * np.mean([tokens[0][1] in tags for tokens in tag(messages) if tokens])


def accuracy(data, languages, corpus, with_peer):
    rows = []
    for language in languages:
        taggers = {"Lexiloom": lexiloom_tagger(language)} | ({"NLTK": nltk_tagger(language, data)} if with_peer else {})
        for name, tag in taggers.items():
            row = [language, name, *on_treebank(tag, read_part(data, language, "test")), "", "", ""]
            if language in corpus:
                table = read_table(data / "software" / f"terms.en-{'de' if language == 'en' else language}.tsv")
                terms = {term.lower() for row in table for term in row[language != "en"].split("|")}
                row[4] = on_terms(tag, random.Random(0).sample(corpus[language], SAMPLE), terms, language)
            if language == "en":
                row[5] = on_first_words(tag, corpus["en"], corpus["fr"], FRENCH_INFINITIVE, [Tag.VERB, Tag.ADV])
                row[6] = on_first_words(tag, corpus["en"], corpus["fr"], FRENCH_NOUN, MODIFIERS)
            rows.append(row)
    print_table(["Language", "Tagger", "Accuracy", "Noun F1", "Terms", "Commands", "Labels"], rows)


def treebanks(data, languages):
    """Print what each language's tagger gives its nouns, and how well it does on held-out sentences."""
    rows = []
    for language in languages:
        sentences = read_part(data, language, "test")
        text = encode(Strings.of([sentence for sentence, _ in sentences]), language, Threads())
        gold = [token for _, tokens in sentences for token in tokens]
        features = np.array([parse_features(token.features) for token in gold], np.uint16)
        nouns = np.array([token.tag == Tag.NOUN for token in gold]) & (features > 0)
        found = text.features[(text.tags == Tag.NOUN) & (text.features != CONTINUES)]
        given = [field for field in FIELDS if np.mean(field.of(found) > 0) > 0.02]
        shared = [field for field in given if field.of(features[nouns]).any()]
        wrong = [(field.of(features) > 0) & (field.of(features) != field.of(text.features)) for field in shared]
        right = 100 * np.mean(~np.any(wrong, axis=0)[nouns]) if shared else ""
        names = ", ".join(field.values.__name__.lower() for field in given)
        rows.append([language, names, *on_treebank(lexiloom_tagger(language), sentences), right])
    print_table(["Language", "Features", "Accuracy", "Noun F1", "Noun features"], rows)


def words(data, languages):
    """Print how well the words agree with the treebank's, where spaces do not show them."""
    rows = []
    for language in languages:
        sentences = read_spelt_out(data, language, "test")
        text = encode(Strings.of([sentence for sentence, _ in sentences]), language, Threads())
        gold, found = set(), set()
        for number, (sentence, owners) in enumerate(sentences):
            starts = (next(run) for _, run in groupby(range(len(sentence)), lambda i, owners=owners: id(owners[i])))
            gold |= {(number, i, i + len(owners[i].word)) for i in starts if sentence[i].isalpha()}
            for token in reversed(range(text.offsets[number], text.offsets[number + 1])):
                if token + 1 == len(text.ids) or text.features[token + 1] != CONTINUES:
                    end = text.ends[token]
                if text.features[token] != CONTINUES and sentence[text.starts[token]].isalpha():
                    found.add((number, text.starts[token], end))
        rows.append([language, 200 * len(gold & found) / (len(gold) + len(found))])
    print_table(["Language", "Word F1"], rows)


def speed(languages, corpus):
    def milliseconds(segments, language, threads, tagged=True):
        times = []
        for _ in range(1 if language == "ko" and len(segments) > 400 else 3):
            start = time.perf_counter()
            encode(segments, language, Threads(threads), tagged=tagged)
            times.append(time.perf_counter() - start)
        return round(1000 * min(times))

    rows = []
    for language in filter(corpus.get, languages):
        segments = Strings.of(corpus[language])
        few = milliseconds(segments.block(0, 400), language, 2)
        one, two = (milliseconds(segments, language, threads) for threads in (1, 2))
        untagged = "" if language == "ko" else milliseconds(segments, language, 2, tagged=False)
        rows.append([language, one, two, f"{one / two:.2f}", untagged, few])
    header = ["Language", "1 thread, ms", "2 threads, ms", "Gain", "Untagged, ms"]
    print_table([*header, "400 segments, ms"], rows)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--languages", help="by default, all")
    parser.add_argument("--only", choices=["treebanks", "words", "messages", "speed"])
    parser.add_argument("--no-peer", action="store_true", help="skip NLTK, which takes minutes to train")
    options = parser.parse_args()
    header, *rows = read_table(options.data / "software" / "corpus.tsv.gz")
    corpus = {language: [row[column] for row in rows] for column, language in enumerate(header)}
    known = treebank_languages(options.data)
    languages = options.languages.split(",") if options.languages else [*known, "ko"]
    tagged = [code for code in languages if code in known]
    if options.only in (None, "treebanks"):
        treebanks(options.data, tagged)
    if options.only in (None, "words"):
        words(options.data, [code for code in tagged if code in ("ar", "he", "th", "vi")])
    if options.only in (None, "messages"):
        accuracy(options.data, [code for code in tagged if code in corpus], corpus, not options.no_peer)
    if options.only in (None, "speed"):
        speed(languages, corpus)


if __name__ == "__main__":
    main()
