"""Gold terms: what translators wrote for a noun phrase that was a label on its own. Labels are in no corpus."""

import gzip
from collections import defaultdict

import packages
import regex

HEADER = ["source", "targets", "frequency"]
LEAST_SEGMENTS = 3
_LETTER = r"\p{L}\p{Devanagari}\p{Thai}"  # those scripts write vowels as marks
_LABEL = regex.compile(rf"\p{{L}}[{_LETTER}'’ -]*[{_LETTER}]")
_FUNCTION_WORDS = {
    *("a", "an", "the", "no", "not", "all", "this", "that", "to", "in", "on", "for", "with", "by", "as", "and", "or"),
    *("is", "be", "my", "your", "new"),
}


def fold(text):
    return text.casefold().replace("’", "'")


def words(text):
    return regex.findall(r"\w+", text)


def terms(messages, cache):
    """Return the translations of each English term, by language."""
    wordnet = {
        match[1]: {line.split()[0] for line in data.decode().splitlines() if line[0] != " "}
        for match, data in packages.files("wordnet-base", cache, r"/index\.(noun|verb|adj)$")
    }
    labels = defaultdict(lambda: defaultdict(set))
    for english, translations in messages.translations.items():
        if (label := _label(english)) and len(label.split()) <= 3:
            for language, texts in translations.items():
                labels[fold(label)][language].update(filter(None, map(_label, texts)))
    return {
        english: {"en": {english}} | {language: set(map(fold, texts)) for language, texts in sides.items()}
        for english, sides in labels.items()
        if 2 * sum(_is_noun_phrase(english, german, wordnet) for german in sides["de"]) > len(sides["de"])
    }


def _label(text):
    text = text.rstrip(":.… ")
    return text if _LABEL.fullmatch(text) else None


def _is_noun_phrase(english, german, wordnet):
    """German capitalises nouns and puts verbs last, which tells 'print range' from 'open file'."""
    parts, last = english.split(), german.split()[-1]
    if parts[-1] not in wordnet["noun"] or _FUNCTION_WORDS & set(parts) or len(english) < 4 or not last[0].isupper():
        return False
    if regex.search(r"[^s]s$", parts[-1]) and parts[-1][:-1] in wordnet["noun"]:
        return False
    if len(parts) == 1:
        return parts[0] not in wordnet["adj"] and not regex.search(r"(en|ern|eln)$", last)
    opens_with_verb = parts[0] in wordnet["verb"] and parts[0] not in wordnet["adj"]
    return not (opens_with_verb and regex.match(r"\w+(en|ern|eln|e) ", german))


def occurrences(rows, language, gold):
    """Return the numbers of the rows that have each term. Korean terms may carry particles and vary in spacing."""
    by_words, found = defaultdict(set), defaultdict(set)
    for term in (term for sides in gold.values() for term in sides.get(language, ())):
        by_words[("" if language == "ko" else " ").join(words(term))].add(term)
    for number, row in enumerate(rows):
        for span in _spans(words(fold(row.get(language, ""))), language):
            for term in by_words.get(span, ()):
                found[term].add(number)
    return found


def _spans(tokens, language):
    for start in range(len(tokens)):
        if language == "ko":
            text = "".join(tokens[start : start + 4])[:14]
            yield from (text[:length] for length in range(1, len(text) + 1))
        else:
            yield from (" ".join(tokens[start : start + length]) for length in range(1, 7))


def write_table(path, header, rows):
    lines = ["\t".join(map(str, row)) + "\n" for row in [header, *rows]]
    data = "".join(lines).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)
    print(f"  {path.parent.name}/{path.name}: {len(lines) - 1:,} rows", flush=True)
