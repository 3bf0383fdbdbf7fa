"""Working out a text's `Lexicon`. This is Python for each word, so it needs no Numba and can run in a helper."""

from collections import Counter

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Ids, Offsets, cut_blocks
from lexiloom.corpus.hashing import hash_strings
from lexiloom.corpus.text import Text
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.inflection import Morphology, morphology_of
from lexiloom.terms.lexicon import BY_TAG, GENDERS, TAG_ROLES, Lexicon, key_text, noun_counts
from lexiloom.text.frequencies import general_frequencies
from lexiloom.text.grammar import Grammar, Role, grammar_of

_LOWER_CASE_BIAS = 4  # headings and labels capitalise ordinary words, while names are never in lower case
_LONGEST_UNIT, _UNIT_SHARE = 4, 0.6  # a short word that mostly follows a number is a unit of measure: "mg"
_AXES = ("X", "Y", "Z")  # "Y" is also a French pronoun and a Spanish conjunction
_DOMINANT = 0.85
_CHUNK = 1 << 20


def load_word_lists(language: str) -> None:
    """Do ahead of `build_lexicon` the part that needs no text."""
    morphology_of(language, {}).lemma("")
    general_frequencies(language, [])


def build_lexicon(text: Text) -> Lexicon:
    """Words that differ in case alone are one kind, and are described together."""
    grammar = grammar_of(text.language)
    first_of: dict[str, int] = {}
    folded = np.array([first_of.setdefault(word.lower(), i) for i, word in enumerate(text.words)], np.int32)
    words, firsts = list(first_of), np.array(list(first_of.values()), np.int32)
    kind = np.searchsorted(firsts, folded)  # each word's index in `words`

    role_counts, after = _count_roles(text, kind, len(words))
    inner_counts = after.sum(1) - after[:, Role.NUMBER] - after[:, Role.BARRIER]
    morphology = morphology_of(text.language, noun_counts(words, role_counts))
    is_capitalised = np.array([word[:1].isupper() for word in text.words], np.bool_)
    roles = _fixed_roles(words, role_counts, np.bincount(kind, after[:, Role.NUMBER], len(words)), grammar)
    are_nouns = role_counts[:, Role.NOUN] >= role_counts[:, Role.ADJECTIVE] + role_counts[:, Role.PARTICIPLE]
    if morphology.capitalises_nouns:
        # Inside a sentence, a word's case says more than a tagger can.
        capitals, all_cases = (np.bincount(kind, inner_counts * which, len(words)) for which in (is_capitalised, 1))
        is_open = role_counts[:, : Role.NUMBER].sum(1) == role_counts.sum(1)
        roles[is_open & (capitals > _DOMINANT * all_cases) & (roles == BY_TAG)] = Role.NOUN
        are_nouns |= roles == Role.NOUN
    inflects = role_counts[:, : Role.ADVERB].sum(1) * 2 > role_counts.sum(1)
    bases = [
        morphology.base(word, is_noun) if is_open else word
        for word, is_noun, is_open in zip(words, are_nouns.tolist(), inflects.tolist(), strict=True)
    ]
    lemmas = bases.copy()
    for verb in np.flatnonzero(role_counts[:, Role.VERB] + role_counts[:, Role.ADJECTIVE]).tolist():
        lemmas[verb] = morphology.lemma(words[verb])
    pieces = [key_text(word, base, grammar) for word, base in zip(words, bases, strict=True)]
    keys, powers = hash_strings(pieces)
    is_inflected = np.array([word != base for word, base in zip(words, bases, strict=True)], np.bool_)
    spellings = _usual_spellings(text.words, kind, inner_counts, are_nouns & inflects, morphology)
    is_listed, kinds = morphology.dictionary.get, kind.tolist()
    return Lexicon(
        language=text.language,
        spellings=[spellings[i] for i in kinds],
        bases=[bases[i] for i in kinds],
        lemmas=[lemmas[i] for i in kinds],
        keys=keys[kind],
        powers=powers[kind],
        lemma_keys=hash_strings([spelling_key(lemma) for lemma in lemmas])[0][kind],
        letters=np.array(list(map(len, pieces)), np.int32)[kind],
        folded=folded,
        is_inflected=is_inflected[kind],
        is_capitalised=is_capitalised,
        is_strange=np.array([word[0].isupper() and not is_listed(word.lower()) for word in spellings], np.bool_)[kind],
        everyday=general_frequencies(text.language, spellings)[kind],
        roles=np.where([word in _AXES for word in text.words], Role.NOUN, roles[kind]).astype(np.uint8),
        genders=_genders(text, kind, words, bases, are_nouns, morphology)[kind],
        role_counts=role_counts[kind],
    )


def _count_roles(text: Text, kind: Offsets, kinds: int) -> tuple[Array, Array]:
    """Count [kind, its role] and [word, the role before it]. A segment starts after a barrier."""
    own, after = np.zeros((kinds, len(Role)), np.int32), np.zeros((len(kind), len(Role)), np.int32)
    for first, stop in cut_blocks(text.offsets, _CHUNK):
        tokens = slice(text.offsets[first], text.offsets[stop])
        ids, roles = text.ids[tokens].astype(np.int64), TAG_ROLES[text.tags[tokens]]
        before = np.insert(roles, 0, 0)
        before[text.offsets[first:stop] - tokens.start] = Role.BARRIER
        np.add.at(own.ravel(), kind[ids] * len(Role) + roles, np.int32(1))
        np.add.at(after.ravel(), ids * len(Role) + before[:-1], np.int32(1))
    return own, after


def _fixed_roles(words: list[str], role_counts: Array, after_numbers: Array, grammar: Grammar) -> Bytes:
    """Overrule the tagger for the grammar's own words, and where it nearly always says the same of a word."""
    fixed = dict.fromkeys(grammar.linkers, Role.LINKER) | dict.fromkeys(grammar.articles, Role.ARTICLE)
    fixed |= dict.fromkeys(grammar.negators, Role.ADJECTIVE) | dict.fromkeys(grammar.gerund_endings, Role.PARTICIPLE)
    # A word that ends in a hyphen is half of one: "Ein- und Ausgabe".
    roles = np.array([fixed.get(word, Role.OTHER if word[-1] == "-" else BY_TAG) for word in words], np.uint8)
    usual = role_counts.argmax(1)
    is_settled = (role_counts.max(1) >= _DOMINANT * role_counts.sum(1)) & (usual != Role.NOUN) & (roles == BY_TAG)
    is_settled &= not grammar.has_morphemes
    roles[is_settled] = usual[is_settled]
    are_short = np.array(
        [len(word) <= _LONGEST_UNIT and word.isalpha() and word[-1] < "\u0500" for word in words], np.bool_
    )
    are_units = are_short & (after_numbers > np.maximum(_UNIT_SHARE * role_counts.sum(1), 1)) & (usual == Role.NOUN)
    roles[are_units] = Role.NUMBER
    return roles


def _usual_spellings(
    words: list[str], kind: Offsets, inner_counts: Ids, are_nouns: Bools, morphology: Morphology
) -> list[str]:
    """Choose the case that each word has inside sentences. The first word of one is capitalised whatever it is."""
    weights = inner_counts * np.where([word.islower() for word in words], _LOWER_CASE_BIAS, 1) + 0.5
    weights *= np.where([len(word) > 4 and word.isupper() for word in words], 0.1, 1)
    order = np.lexsort((-weights, kind))
    best = order[np.flatnonzero(np.diff(kind[order], prepend=-1))]
    spellings = [words[i] for i in best.tolist()]
    for i in np.flatnonzero(inner_counts[best] == 0).tolist():
        word = spellings[i]
        if are_nouns[i] and morphology.capitalises_nouns:
            spellings[i] = word[0].upper() + word[1:]
        elif word[1:].islower() and (
            word.lower() in morphology.dictionary or not (are_nouns[i] or word in morphology.dictionary)
        ):
            spellings[i] = word.lower()
    return spellings


def _genders(
    text: Text, kind: Offsets, words: list[str], bases: list[str], are_nouns: Bools, morphology: Morphology
) -> Bytes:
    """Vote on each noun's gender by the articles before it, and before the head of the compound that it is."""
    genders = np.zeros(len(words), np.uint8)
    if type(morphology).agree is Morphology.agree:
        return genders
    cues = [morphology.cued_genders(word, not is_noun) for word, is_noun in zip(words, are_nouns.tolist(), strict=True)]
    is_cue = np.array(list(map(bool, cues)), np.bool_)
    cued: Counter[int] = Counter()
    modified = np.zeros(len(words), np.bool_)
    for start in range(0, len(text.ids), _CHUNK):
        ids, roles = kind[text.ids[start : start + _CHUNK]], TAG_ROLES[text.tags[start : start + _CHUNK]]
        nouns = np.flatnonzero(roles[2:] == Role.NOUN) + 2
        has_adjective = np.isin(roles[nouns - 1], (Role.ADJECTIVE, Role.PARTICIPLE))
        modified[ids[nouns[has_adjective]]] = True
        before = ids[nouns - 1 - (has_adjective & ~is_cue[ids[nouns - 1]])]
        pairs, counts = np.unique((ids[nouns] * len(words) + before)[is_cue[before]], return_counts=True)
        cued.update(dict(zip(pairs.tolist(), counts.tolist(), strict=True)))
    votes: Counter[tuple[str, str]] = Counter()
    for pair, count in cued.items():
        noun, cue = divmod(pair, len(words))
        # Where the plural looks like the singular, "der Mittel" may be a genitive plural.
        is_unclear = len(cues[cue]) > 1 and "f" in cues[cue] and morphology.hides_number(words[noun])
        for gender in "" if is_unclear else cues[cue]:
            votes[words[noun], gender] += count
    for noun in np.flatnonzero(modified).tolist():
        head = morphology.head(bases[noun])
        priors = zip(GENDERS, morphology.likely_genders(head), strict=True)
        scores = [prior + votes[bases[noun], gender] + votes[head, gender] ** 0.5 for gender, prior in priors]
        genders[noun] = scores.index(max(scores))
    return genders
