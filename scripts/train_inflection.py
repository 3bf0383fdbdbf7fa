"""Learn each language's inflection from its treebank in DATA/ud, or without one from simplemma's dictionary."""

import argparse
import gzip
import re
import zlib
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize
from simplemma.strategies import DefaultDictionaryFactory

from lexiloom.lang.features import (
    ANIMACY,
    CASE,
    DEFINITE,
    DEGREE,
    GENDER,
    NUMBER,
    POSSESSOR,
    Case,
    Definite,
    Gender,
    Number,
    Possessor,
    pack,
    parse_features,
)
from lexiloom.lang.frequencies import word_list
from lexiloom.lang.inflection.dictionary import load_dictionary
from lexiloom.lang.inflection.endings import LONGEST_ENDING, UNCHANGED, Endings, edit_between
from lexiloom.lang.inflection.learnt import ADJECTIVE, FOLDER, NOUN, VERB, InflectionModel, Learnt, WordClass, cells_of
from lexiloom.lang.registry import known_codes, language_of

FOLDS = 3
PENALTY, PULL = 1.0, 4.0
"""How hard the shared weights are drawn to 0, and a language's own to the shared ones."""
LEAST_IN_CELL = 4
GROUPS = [(kind, is_listed) for kind in (NOUN, ADJECTIVE) for is_listed in (False, True)]
"""Each has weights of its own, since the dictionary settles most of the words that it has."""
SPARSE = 61
"""Where wordfreq lacks a language, one of this many forms in the dictionary is read."""
VERBS = {
    "bg": lambda lemma, dictionary: any(dictionary.get(lemma[:-1] + end) == lemma for end in ("ш", "иш", "еш")),
    "et": lambda lemma, dictionary: (
        lemma.endswith("ma") and dictionary.get(lemma + "s") == lemma != dictionary.get(lemma + "le")
    ),
    "hu": lambda lemma, dictionary: any(
        dictionary.get(lemma.removesuffix("ik") + end) == lemma for end in ("ni", "ani", "eni")
    ),
}
"""How to tell a verb in the dictionary of a language that has no treebank."""
ADJECTIVES = {"bg": {Gender.MASC: "", Gender.FEM: "а", Gender.NEUT: "о"}}
"""The endings of such a language's adjectives, if they agree in gender."""
NOUN_GENDERS = {
    "bg": {"а": Gender.FEM, "я": Gender.FEM, "ост": Gender.FEM, "о": Gender.NEUT, "е": Gender.NEUT, "ю": Gender.NEUT}
}
POSSESSIVES = {"hu": ">j?[ae]|a>ája|e>éje|[eoöa](.)>\\1[ae]|[áé](.)>[ae]\\2[ae]"}
"""The edits that give such a language's nouns a possessor."""
INFLECTIONS = {"tr": "'?(l[ae]r)?(s?[ıiuü])?([yn]?[aeıiuü]|n?[dt][ae](n|ki)?|n?[ıiuü]n|y?l[ae])?([dt][ıiuü]r)?"}
"""The endings of nouns, where a treebank's lemmas are roots: "parlak" (bright) for "parlaklık" (brightness)."""


class Word(NamedTuple):
    form: str
    """Without an article."""
    base: str
    """Empty where the treebank does not say."""
    kind: str
    features: int = 0
    written: str = ""


def read_rows(path, article):
    """Yield a treebank's rows, with an article joined to its word as our tokens have it."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        prefix = ""
        for row in (line.split("\t") for line in file):
            if row[0].isdigit():
                yield prefix + row[1], *row[2:4], row[5]
                prefix = row[1] if row[1] == article and row[3] == "DET" else ""


def is_cited(features, kind):
    """Tell whether a word is as a dictionary has it, going by features that the treebank does mark."""
    is_plain = CASE.of(features) <= Case.NOM and DEFINITE.of(features) <= Definite.IND and not POSSESSOR.of(features)
    has_gender = kind == NOUN or GENDER.of(features) in (Gender.NONE, Gender.MASC, Gender.COM)
    return is_plain and has_gender and NUMBER.of(features) == Number.SING


def stem_of(form, root, inflections, features):
    """Return the shortest start of a noun that holds its root and is followed by inflection alone, or ""."""
    if POSSESSOR.of(features) == Possessor.OTHER:
        return root if len(form) - len(root) < len("ımızda") else ""
    size = next((size for size in range(len(root) - 1, len(form)) if re.fullmatch(inflections, form[size:])), 0)
    return re.sub("ğ$", "k", form[:size]) if size > len(root) or not size else root


def read_words(paths, language):
    """Return the nouns, adjectives and verbs. A participle or a verbal noun is a word of its own, not a verb's form."""
    rows, cited, article = [], defaultdict(Counter), language.article_prefix
    for written, lemma, tag, column in (row for path in paths for row in read_rows(path, article)):
        written, lemma = (language.standardise(language.lower(word)).replace("#", "") for word in (written, lemma))
        features, marks = parse_features(column), set(column.split("|"))
        is_derived = any(mark.startswith("VerbForm") for mark in marks) or DEGREE.of(features)
        kind = {"NOUN": NOUN, "ADJ": ADJECTIVE, "VERB": VERB}.get(tag)
        if kind == VERB:
            rows.append((written, lemma, VERB, 0, None, written))
            is_inflected = CASE.of(features) and not marks & {"VerbForm=Inf", "VerbForm=Fin"}
            kind = (NOUN if "VerbForm=Vnoun" in marks else ADJECTIVE) if is_inflected else None
        if not kind or not written.replace("-", "").replace("\u200c", "").isprintable() or written[-1] in ".0123456789":
            continue
        if marks & {"Abbr=Yes", "Typo=Yes", "Foreign=Yes", "Variant=Short"} or lemma == "_":
            continue
        form = (
            written.removeprefix(article)
            if not lemma.startswith(article) or written.startswith(2 * article)
            else written
        )
        if "Polarity=Neg" in marks and form[2:5] == lemma[:3]:
            lemma = form[:2] + lemma
        derivation = sorted(m for m in marks if m.startswith(("Tense", "Voice", "PartForm", "Polarity", "Degree")))
        lexeme = (lemma, kind, *derivation, form[:2]) if is_derived else None
        if lexeme and is_cited(features, kind):
            cited[lexeme][form] += 1
        rows.append((form, lemma, kind, features, lexeme, written))
    verbs = Endings.fit({(lemma, kind) for _, lemma, kind, _, lexeme, _ in rows if not lexeme})
    words = []
    for form, root, kind, features, lexeme, written in rows:
        lemma = root
        if lexeme and (DEGREE.of(features) or next(iter(verbs.scores(lemma))) != kind):
            lemma = max(cited[lexeme], key=cited[lexeme].get, default="")
        if kind == NOUN and language.code in INFLECTIONS:
            lemma = form if is_cited(features, kind) else stem_of(form, root, INFLECTIONS[language.code], features)
        words.append(Word(form, lemma if lemma[:1] == form[:1] else "", kind, features, written))
    return words


def listed_words(language, kinds):
    """Return the everyday words whose lemma in the dictionary has a kind in `kinds`."""
    dictionary, forms = load_dictionary(language.simplemma_code or language.code), word_list(language.code)
    forms = forms or islice(DefaultDictionaryFactory().get_dictionary(language.code), 0, None, SPARSE)
    forms = (re.sub("σ$", "ς", form) for form in forms)  # wordfreq folds case
    pairs = ((form, dictionary.get(form)) for form in forms)
    return [Word(form, lemma, kind) for form, lemma in pairs if lemma and lemma[0] == form[0] for kind in kinds(lemma)]


def words_without_treebank(language):
    dictionary, genders = load_dictionary(language.code), ADJECTIVES.get(language.code)

    def adjective_stem(adjective):
        stems = adjective, adjective[:-2] + adjective[-1:], adjective[:-1]
        ends = ("ия", "ият", "ото") if adjective[-1] not in "аеоя" else ()  # with articles that no such noun has
        return next((s for s in stems if any(dictionary.get(s + end) == adjective for end in ends)), "")

    def kinds(lemma):
        if VERBS[language.code](lemma, dictionary):
            return [VERB]
        return ([ADJECTIVE] if adjective_stem(lemma) else [NOUN]) if genders else [NOUN, ADJECTIVE]

    words = listed_words(language, kinds)
    if language.code in POSSESSIVES:
        possessed = pack(Number.SING, Possessor.THIRD)
        is_possessed = re.compile(POSSESSIVES[language.code]).fullmatch
        words += [
            w._replace(features=possessed)
            for w in words
            if w.kind == NOUN and is_possessed(edit_between(w.base, w.form))
        ]
    for lemma, kind in sorted({(word.base, word.kind) for word in words}):
        if kind == ADJECTIVE and genders:
            forms = {pack(g, Number.SING): adjective_stem(lemma) + end if end else lemma for g, end in genders.items()}
            words += [
                Word(form, lemma, kind, bits)
                for bits, form in (forms | {pack(Number.PLUR): adjective_stem(lemma) + "и"}).items()
            ]
        elif kind == ADJECTIVE:
            words.append(Word(lemma, lemma, kind, pack(Number.SING)))
        elif kind == NOUN and genders:
            gender = next((g for end, g in NOUN_GENDERS[language.code].items() if lemma.endswith(end)), Gender.MASC)
            words.append(Word(lemma, lemma, kind, pack(gender, Number.SING)))
    return words


def with_listed_forms(words, language):
    """Add the other everyday forms of the treebank's words."""
    if language.code in INFLECTIONS:  # the dictionary has roots too
        return words
    kinds = defaultdict(set)
    for word in words:
        kinds[word.base].add(word.kind)
    seen = {word.form for word in words}
    listed = listed_words(language, lambda lemma: kinds[lemma] if len(kinds.get(lemma, ())) == 1 else ())
    edits = {(word.kind, edit_between(word.form, word.base)[-4:]) for word in words if word.base}
    return words + [w for w in listed if w.form not in seen and (w.kind, edit_between(w.form, w.base)[-4:]) in edits]


def fit_class(words, kind, weights):
    words = [word for word in words if word.kind == kind and word.base]
    examples = sorted(
        {(word.form, edit_between(word.form, word.base)) for word in words} | {(w.base, UNCHANGED) for w in words}
    )
    examples = [(form, edit) for form, edit in examples if edit.index(">") < LONGEST_ENDING]
    cells = defaultdict(set)
    for word in words if weights else ():
        if NUMBER.of(word.features) and CASE.of(word.features) <= Case.NOM:
            for cell in cells_of(word.features, kind == NOUN):
                cells[cell].add((word.base, edit_between(word.base, word.form)))
    tables = {cell: Endings.fit(sorted(found)) for cell, found in sorted(cells.items()) if len(found) >= LEAST_IN_CELL}
    edits = frozenset(edit for edit, count in Counter(edit for _, edit in examples).items() if count > 1)
    return WordClass(Endings.fit(examples), edits | {UNCHANGED}, tables, weights)


def fit_model(words, weights=None):
    """Without `weights`, only what `Learnt.candidates` needs."""
    parts = (fit_class(words, kind, weights and weights[kind]) for kind in (NOUN, ADJECTIVE))
    classes = Endings.fit(sorted({(word.base, word.kind) for word in words if word.base}))
    genders = {
        (w.base, str(w.features & (GENDER.mask | ANIMACY.mask)))
        for w in words
        if w.kind == NOUN and w.base and GENDER.of(w.features)
    }
    return InflectionModel(*parts, classes, Endings.fit(sorted(genders) if weights else ()))


def morphology_with(model, language, text):
    counts = (Counter(word.written for word in text if word.kind == kind) for kind in (NOUN, ADJECTIVE))
    morphology = Learnt(language, *counts)
    morphology.model = model
    return morphology


def usual_bases(text, kind):
    counts = defaultdict(Counter)
    for word in text:
        if word.kind == kind and word.base and word.written:
            counts[word.written][word.base] += 1
    return {form: bases.most_common(1)[0][0] for form, bases in counts.items()}


def fold_of(base):
    return zlib.crc32(base.encode()) % FOLDS


def choices(words, language):
    """Describe each word's candidates, the right one first, by a model that has not seen its lemma."""
    found = {group: [] for group in GROUPS}
    bases = {kind: usual_bases(words, kind) for kind in (NOUN, ADJECTIVE) if kind == NOUN or language.adjectives_agree}
    for fold in range(FOLDS):
        morphology = morphology_with(fit_model([w for w in words if fold_of(w.base) != fold]), language, words)
        for kind, form, base in ((kind, *pair) for kind, pairs in bases.items() for pair in pairs.items()):
            if fold_of(base) == fold and base in (candidates := morphology.candidates(form, kind == NOUN)):
                found[kind, morphology.is_listed(form)].append([candidates.pop(base), *candidates.values()])
    return found


def fit_weights(rows, prior=None):
    """Maximise the likelihood of each row's first candidate."""
    values, sizes = np.array([values for row in rows for values in row], float), np.array(list(map(len, rows)))
    starts, centre = np.cumsum(sizes) - sizes, np.zeros(values.shape[1]) if prior is None else prior
    strength, right = PENALTY if prior is None else PULL, values[starts].sum(0)

    def loss_and_slope(weights):
        scores = values @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        slope = np.exp(scores - totals.repeat(sizes)) @ values - right + strength * (weights - centre)
        return totals.sum() - right @ weights + strength / 2 * ((weights - centre) ** 2).sum(), slope

    return optimize.minimize(loss_and_slope, centre, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x


def count_right(rows, weights):
    return sum(np.argmax(np.array(row, float) @ weights) == 0 for row in rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("languages", nargs="*", help="by default, all whose module names learnt inflection")
    options = parser.parse_args()
    codes = options.languages or [code for code in known_codes() if language_of(code).inflection == code]
    words, rows = {}, {}
    for language in map(language_of, codes):
        if paths := sorted((options.data / "ud").glob(f"{language.code}.*.conllu.gz")):
            words[language.code] = with_listed_forms(read_words(paths, language), language)
            rows[language.code] = choices(words[language.code], language)
        else:
            words[language.code] = words_without_treebank(language)
    shared = {group: fit_weights([row for found in rows.values() for row in found[group][::2]]) for group in GROUPS}
    print("Per cent of distinct forms with the right base, each by endings learnt without its lemma")
    for code in codes:
        own = rows.get(code, {})
        weights = {
            group: fit_weights(own[group], prior) if own.get(group) else prior for group, prior in shared.items()
        }
        by_kind = {kind: [weights[kind, known].round(2).tolist() for known in (False, True)] for kind, _ in GROUPS}
        fit_model(words[code], by_kind).save(FOLDER / f"{code}.npz")
        for kind in (kind for kind in by_kind if own.get((kind, True))):
            right = sum(count_right(own[kind, known], weights[kind, known]) for known in (False, True))
            size = len(usual_bases(words[code], kind))
            print(code, kind, f"{100 * right / size:.1f} of {size:,}", flush=True)
