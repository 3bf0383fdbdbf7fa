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


def read_spelt_out(data, language, part):
    """Return the sentences of the part "train" or "test", each as its text and the token of each character."""
    has_test = (data / "ud" / f"{language}.test.conllu.gz").exists()
    with gzip.open(
        data / "ud" / f"{language}.{part if has_test else 'train'}.conllu.gz", "rt", encoding="utf-8"
    ) as file:
        sentences = file.read().strip().split("\n\n")
    chosen = (lines for i, lines in enumerate(sentences) if has_test or (i % HELD_OUT == 0) == (part == "test"))
    return [_spell_out(lines, language) for lines in chosen]


def read_part(data, language, part):
    """Return the sentences of a part, each as its text and our tokens."""
    sentences = read_spelt_out(data, language, part)
    block = find_words("".join(text + "\n" for text, _ in sentences), language_of(language))
    spans = list(zip(block.ids.tolist(), block.tags.tolist(), block.starts.tolist(), block.ends.tolist(), strict=True))
    return [
        (
            text,
            [
                _merge(block.words[word], owners[start : max(end, start + 1)])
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
    original = lines.partition("# text =")[2].partition("\n")[0].strip()
    text, owners, covered, space = "", [], 0, ""
    for i, (number, form, _, tag, fine_tag, features, *_, notes) in enumerate(rows):
        if "-" in number:  # several words written as one
            covered = int(number.partition("-")[2])
            space = "" if "SpaceAfter=No" in notes else " "
            if language == "en":  # we split these too
                continue
            if language == "he":
                parts = _hebrew_parts(form, rows[i + 1 : i + 1 + covered - int(rows[i + 1][0]) + 1])
                owners += [token for token in parts for _ in token.word] + parts[-1:] * len(space)
                text += form + space
                continue
            tag, fine_tag, features = rows[i + 1][3:6]
        elif "." in number or (int(number) <= covered and language != "en"):
            continue
        elif int(number) <= covered:
            notes = "" if int(number) == covered and space else "SpaceAfter=No"
        if "VerbForm" not in features:
            features += _VERB_FORMS.get(fine_tag, "")
        tag = _our_tag(form.lower(), tag, features, language)
        if language in ("ar", "th"):  # only the text has their spaces
            place = original.find(form, len(text))
            notes = "" if place < 0 or original[place + len(form) :][:1] == " " else "SpaceAfter=No"
        if language == "ar" and tag == "NOUN" and not form.startswith(("ال", "ل")):
            features = features.replace("Definite=Def", "Definite=Cons")
        written = form if "SpaceAfter=No" in notes else form + " "
        text += written
        owners += [Token(form, Tag[tag], features)] * len(written)
    return text, owners


def _hebrew_parts(form, rows):
    """Share out a word's letters between its prefixes and its host, which keeps its article and its suffix."""
    parts, extra = [], ""
    for i, (_, word, _, tag, _, features, *_) in enumerate(rows):
        if word == "ה" and i + 1 < len(rows):
            extra = "|Definite=Def"
        elif word in ("ו", "ש", "כש", "ב", "כ", "ל", "מ") and i + 1 < len(rows) and form[:-1].startswith(word):
            parts.append(Token(word, Tag[tag]))
            form = form[len(word) :]
        else:
            if tag == "NOUN" and i + 1 < len(rows):
                extra = "|Person[psor]=3" if "Person=3" in rows[-1][5] else "|Person[psor]=1"
            return [*parts, Token(form, Tag[_our_tag(word, tag, features, "he")], features + extra)]
    raise ValueError(f"{form} has no host")


def _our_tag(form, tag, features, language):
    if tag not in Tag.__members__:  # a slip
        return "X"
    if language == "fr" and form in ("du", "des"):  # also where they are articles
        return "ADP"
    if tag != "VERB":
        return tag
    if "VerbForm=Vnoun" in features and not form.endswith(("mak", "mek")):  # but for the Turkish infinitive
        return "NOUN"
    if language in ("cs", "hr", "sk", "sl"):  # their past tense is a participle, and those that modify are ADJ
        return tag
    return "PARTICIPLE" if "VerbForm=Part" in features or "VerbForm=Ger" in features else tag


def _merge(word, owners):
    """Tag one of our words, which may run from one of the treebank's tokens to another."""
    first, last = owners[0], owners[-1]
    if len(first.word) == 1 < len(last.word) or (last.tag == Tag.PRON and "-" not in word):  # a clitic
        source = max(owners, key=lambda token: len(token.word))
    elif first is last or last.tag in (*NOUNS, Tag.ADJ):
        source = last
    elif last.tag in (Tag.PARTICIPLE, Tag.ADP, Tag.ADV) and "-" in word:  # well-known, built-in
        source = Token(word, Tag.ADJ)
    else:
        source = first
    return Token(word, Tag.X if source.tag in (Tag.PUNCT, Tag.SYM) else source.tag, source.features)
