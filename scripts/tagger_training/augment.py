"""Making treebank sentences look like technical text: terse, oddly capitalised and full of placeholders."""

import re
from collections import Counter
from itertools import accumulate
from pathlib import Path
from string import ascii_uppercase

from wordfreq import top_n_list

from lexiloom.lang.tags import Tag
from tagger_training.treebank import NOUNS, Token
from tagger_training.vocabulary import lower

GRAMMAR = Path(__file__).with_name("messages.txt")
PLACEHOLDER = Token("%s", Tag.CODE, fixed=True)
CONTENT = (*NOUNS, Tag.ADJ, Tag.VERB, Tag.PARTICIPLE, Tag.ADV)
HOMOGRAPH_BOOST = 3
MIN_TAG_SHARE = 0.15
"""A rarer use of a word may be a slip, which the grammar would multiply."""

_ACRONYM_FORMS = ("{}", "{}", "{}", "{}2", "3{}", "Open{}")
# Over one letter a token: Noun, Adjective, Preposition, Determiner.
_LETTERS = {Tag.NOUN: "N", Tag.ADJ: "A", Tag.ADP: "P", Tag.DET: "D"}
_NOUN_PHRASE = re.compile("A*N[AN]*(PD?A*N[AN]*)?")
_ADVERBIAL = re.compile("PD?A*N[AN]*")


def noun_phrases(sentences):
    return _matches(_NOUN_PHRASE, sentences)


def _matches(pattern, sentences):
    for sentence in sentences:
        for match in pattern.finditer("".join(_LETTERS.get(token.tag, "-") for token in sentence)):
            yield sentence[match.start() : match.end()]


def foreign_as_names(sentences):
    """Retag foreign words, which in technical text are mostly borrowed nouns."""
    return [[token._replace(tag=Tag.PROPN) if token.tag == Tag.X else token for token in s] for s in sentences]


def roughen(sentence, language, random):
    """Return a random variant of a sentence."""
    if random.random() < 0.3:
        sentence = [token for token in sentence if "PronType=Art" not in token.features or token.tag != Tag.DET]
    if random.random() < 0.5 and sentence and sentence[-1].word == ".":
        sentence = sentence[:-1]
    if random.random() < 0.3:
        sentence = [PLACEHOLDER if token.tag == Tag.PROPN and random.random() < 0.5 else token for token in sentence]
    style = random.random()
    if style < 0.04:
        return [token._replace(word=token.word.upper()) for token in sentence]
    if style < (0.2 if language == "en" else 0.08):
        return [capitalise(token) if token.tag in CONTENT else token for token in sentence]
    if style < 0.4 and sentence and (language != "de" or sentence[0].tag not in NOUNS):
        return [sentence[0]._replace(word=lower(sentence[0].word)), *sentence[1:]]
    return sentence


def capitalise(token):
    return token._replace(word=token.word[0].upper()[0] + token.word[1:])


class MessageWriter:
    """Writes nonsense in the syntax of interface messages and claims, by the grammar in `messages.txt`."""

    def __init__(self, language, sentences, random):
        self._random, self._language = random, language
        self._rules = {}
        for section in GRAMMAR.read_text(encoding="utf-8").replace("\n    ", " ").split("\n[")[1:]:
            languages, _, lines = section.partition("]\n")
            if {language, "all"} & set(languages.split()):
                for line in filter(None, lines.split("\n")):
                    name, _, choices = line.partition(" = ")
                    self._rules[name] = [choice.split() for choice in choices.split("|")]
        self._phrases = {"phrase": list(noun_phrases(sentences)), "adverbial": list(_matches(_ADVERBIAL, sentences))}
        self._counts = Counter(
            token if language == "de" and token.tag in NOUNS else token._replace(word=lower(token.word))
            for sentence in sentences
            for token in sentence
            if not token.fixed and len(token.word) > 2
        )
        self._rules.setdefault("body", [["phrase"], ["phrase"], ["phrase", "%s"]])  # for a language without a section
        self._rules.setdefault("np", [["phrase"]])
        self._pools = {}
        symbols = (symbol for choices in self._rules.values() for choice in choices for symbol in choice)
        listed = (symbol.rstrip("?").split("/") for symbol in symbols if "/" in symbol)
        self.listed_words = list(dict.fromkeys(Token(w, Tag[tag]) for words, tag in listed for w in words.split(",")))
        """The words that the grammar spells out."""
        self._borrowed = top_n_list("en", 8000)[500:]

    def write(self):
        first, *rest = self._expand("message")
        return [capitalise(first), *rest]

    def _expand(self, symbol):
        if symbol.endswith("?") and len(symbol) > 1:
            return self._expand(symbol[:-1]) if self._random.random() < 0.4 else []
        if symbol in self._rules:
            return [token for part in self._random.choice(self._rules[symbol]) for token in self._expand(part)]
        if symbol in self._phrases:
            return self._random.choice(self._phrases[symbol])
        if symbol == "acronym":
            letters = self._random.choices(ascii_uppercase, k=self._random.randint(1, 4))
            return [Token(self._random.choice(_ACRONYM_FORMS).format("".join(letters)), Tag.PROPN)]
        if symbol == "borrowed":
            return [Token(self._random.choice((str, str.title))(self._random.choice(self._borrowed)), Tag.PROPN)]
        if symbol == "%s":
            return [PLACEHOLDER]
        if not symbol[0].isalpha():
            return [Token(symbol, Tag.NUM if symbol.isdigit() else Tag.PUNCT, fixed=True)]
        if "/" in symbol:
            words, _, tag = symbol.partition("/")
            return [Token(self._random.choice(words.split(",")), Tag[tag])]
        if symbol not in self._pools:
            self._pools[symbol] = self._pool(symbol)
        tokens, weights = self._pools[symbol]
        return self._random.choices(tokens, cum_weights=weights)

    def _pool(self, symbol):
        """Return the treebank's words that fit TAG:Feature:Feature>TAG, favouring the rare and the ambiguous."""
        wanted, _, new_tag = symbol.partition(">")
        tag, *features = wanted.split(":")
        nouns, verbs = ({token.word for token in self._counts if token.tag == kind} for kind in (Tag.NOUN, Tag.VERB))
        fitting = [t for t in self._counts if t.tag == Tag[tag] and all(f in t.features for f in features)]
        uses, tagged_uses = Counter(), Counter()
        for token, count in self._counts.items():
            uses[token.word] += count
            tagged_uses[token.word] += count * (token.tag == Tag[tag])
        if tag != "NOUN":
            fitting = [token for token in fitting if tagged_uses[token.word] >= MIN_TAG_SHARE * uses[token.word]]
        if not fitting:
            raise ValueError(f"the {self._language} treebank has no {symbol}")
        weights = (
            self._counts[t] ** 0.4 * (HOMOGRAPH_BOOST if t.word in nouns and t.word in verbs else 1) for t in fitting
        )
        return [Token(token.word, Tag[new_tag or tag]) for token in fitting], list(accumulate(weights))
