"""Universal Dependencies treebanks, in Lexiloom's tokens and tags."""

import gzip
from typing import NamedTuple

from lexiloom.lang.registry import language_of
from lexiloom.lang.tags import Tag
from lexiloom.text.words import find_words

HELD_OUT = 10
"""Where a language has no test file, one sentence in this many stands in for it."""
NOUNS = (Tag.NOUN, Tag.PROPN)
# Some of the parallel treebanks have the verb form only in their own tags.
_VERB_FORMS = {"VB": "|VerbForm=Inf", "VBG": "|VerbForm=Ger", "VBN": "|VerbForm=Part"}


class Token(NamedTuple):
    word: str
    tag: Tag
    features: str = ""
    fixed: bool = False
    """The tokeniser gives the tag, so the tagger has no say."""


def treebank_languages(data):
    return sorted(path.name.partition(".")[0] for path in (data / "ud").glob("*.train.conllu.gz"))


def read_part(data, language, part):
    """Return the sentences of the part "train" or "test", each as its text and its tokens."""
    if (data / "ud" / f"{language}.test.conllu.gz").exists():
        return _read(data / "ud" / f"{language}.{part}.conllu.gz", language)
    sentences = _read(data / "ud" / f"{language}.train.conllu.gz", language)
    return [sentence for i, sentence in enumerate(sentences) if (i % HELD_OUT == 0) == (part == "test")]


def _read(path, language):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        sentences = [_spell_out(lines, language) for lines in file.read().strip().split("\n\n")]
    block = find_words("".join(text + "\n" for text, _ in sentences), language_of(language))
    spans = list(zip(block.ids.tolist(), block.tags.tolist(), block.starts.tolist(), block.ends.tolist(), strict=True))
    return [
        (
            text,
            [
                _merge(block.words[word], owners[start], owners[end - 1])
                if tag == Tag.WORD
                else Token(block.words[word], Tag(tag), fixed=True)
                for word, tag, start, end in spans[block.offsets[i] : block.offsets[i + 1]]
            ],
        )
        for i, (text, owners) in enumerate(sentences)
    ]


def _spell_out(lines, language):
    """Return a sentence's text, and for each character the treebank's token."""
    rows = [line.split("\t") for line in lines.split("\n") if not line.startswith("#")]
    text, owners, covered, space = "", [], 0, ""
    for i, (number, form, _, tag, fine_tag, features, *_, notes) in enumerate(rows):
        if "-" in number:  # several words written as one
            covered = int(number.partition("-")[2])
            space = "" if "SpaceAfter=No" in notes else " "
            if language == "en":  # we split these too
                continue
            tag, fine_tag, features = rows[i + 1][3:6]
        elif "." in number or (int(number) <= covered and language != "en"):
            continue
        elif int(number) <= covered:
            notes = "" if int(number) == covered and space else "SpaceAfter=No"
        if "VerbForm" not in features:
            features += _VERB_FORMS.get(fine_tag, "")
        tag = _our_tag(form.lower(), tag, features, language)
        written = form if "SpaceAfter=No" in notes else form + " "
        text += written
        owners += [Token(form, Tag[tag], features)] * len(written)
    return text, owners


def _our_tag(form, tag, features, language):
    if language == "fr" and form in ("du", "des"):  # also where they are articles
        return "ADP"
    if tag != "VERB":
        return tag
    if "VerbForm=Vnoun" in features and not form.endswith(("mak", "mek")):  # but for the Turkish infinitive
        return "NOUN"
    if language in ("cs", "hr", "sk", "sl"):  # their past tense is a participle, and those that modify are ADJ
        return tag
    return "PARTICIPLE" if "VerbForm=Part" in features or "VerbForm=Ger" in features else tag


def _merge(word, first, last):
    """Tag one of our words, which may run from one of the treebank's tokens to another."""
    if first is last or last.tag in (*NOUNS, Tag.ADJ):
        source = last
    elif last.tag in (Tag.PARTICIPLE, Tag.ADP, Tag.ADV) and "-" in word:  # well-known, built-in
        source = Token(word, Tag.ADJ)
    else:
        source = first
    return Token(word, Tag.X if source.tag in (Tag.PUNCT, Tag.SYM) else source.tag, source.features)
