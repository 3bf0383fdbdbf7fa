"""Working out a text's `Lexicon`. This is Python for each word, so it needs no Numba and can run in a helper."""

import operator
from collections.abc import Callable, Iterator
from itertools import compress

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Offsets, cut_blocks, numbered
from lexiloom.corpus.hashing import hash_strings
from lexiloom.corpus.text import Text
from lexiloom.lang.features import (
    ANIMACY,
    CASE,
    DEFINITE,
    GENDER,
    NUMBER,
    POSSESSOR,
    Case,
    Definite,
    Features,
    Gender,
    Number,
    pack,
)
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.frequencies import general_frequencies
from lexiloom.lang.inflection import Morphology, morphology_of
from lexiloom.lang.language import Language
from lexiloom.lang.registry import language_of
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.lexicon import (
    BY_TAG,
    TAG_ROLES,
    Lexicon,
    count_classes,
    key_text,
    mark_inflected,
    mark_plurals,
    roles_of,
)

_LOWER_CASE_BIAS = 4  # headings and labels capitalise ordinary words, while names are never in lower case
_LONGEST_UNIT, _UNIT_SHARE = 4, 0.6  # a short word that mostly follows a number is a unit of measure: "mg"
_AXES = ("X", "Y", "Z")  # "Y" is also a French pronoun and a Spanish conjunction
_FIRST_WORD, _LONGEST_ACRONYM = 0.01, 4
_DOMINANT, _MOSTLY = 0.85, 0.6
_MOSTLY_SINGULAR = 0.7
_PLURAL_VOTE = 0.3  # adjectives and articles show less of a plural's gender
_CUE = 3
_SURE_VOTES = 9  # a tagger repeats its mistakes, so more votes than these add nothing
_LEAST_PLURALS, _LEAST_WITHOUT_SINGULAR = 6, 10  # for a base that is itself a plural, and for one that never occurs
_CHUNK = 1 << 20


def load_word_lists(language: str) -> None:
    """Do ahead of `build_lexicon` the part that needs no text."""
    morphology_of(language, {}).lemma("")
    general_frequencies(language, [])


def build_lexicon(text: Text) -> Lexicon:
    """Words that differ in case alone are one kind, and are described together."""
    grammar = language_of(text.language)
    lower, first_of = grammar.lower if grammar.small_letters else str.lower, dict[str, int]()
    morphology = morphology_of(text.language)
    written = morphology.respelt([grammar.standardise(word) or word for word in text.words])
    folded = np.array([first_of.setdefault(lower(word), i) for i, word in enumerate(written)], np.int32)
    words, firsts = list(first_of), np.array(list(first_of.values()), np.int32)
    kind = np.searchsorted(firsts, folded)  # each word's index in `words`

    role_counts, after, before_nouns = _count_roles(text, kind, len(words))
    inner_counts = _count_inner(after)
    mended = _mend_roles(words, role_counts, before_nouns, morphology)
    morphology.nouns, morphology.adjectives = count_classes(words, role_counts, grammar)
    morphology.tagged = _pool_tags(text, kind, words, grammar) if grammar.inflection else {}
    is_capitalised = np.array([word[:1].isupper() for word in text.words], np.bool_)
    roles = _fixed_roles(words, role_counts, np.bincount(kind, after[:, Role.NUMBER], len(words)), grammar)
    roles = np.where((mended != BY_TAG) & (roles == BY_TAG), mended, roles)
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
    if grammar.has_learnt_cases and grammar.adjectives_agree:  # elsewhere endings pile up, and lemmas are roots
        _follow_bases(words, bases, are_nouns, morphology)
    elif not grammar.has_cases:  # then a singular is its own base: the Italian "file" is seldom the plural of "fila"
        for i in np.flatnonzero(_singular_shares(text, kind, len(words)) > _MOSTLY_SINGULAR).tolist():
            article = grammar.article_prefix * (not bases[i].startswith(grammar.article_prefix))
            bases[i] = words[i].removeprefix(article)
    lemmas = bases.copy()
    for verb in np.flatnonzero(role_counts[:, Role.VERB]).tolist():
        lemmas[verb] = morphology.lemma(words[verb])
    for adjective in np.flatnonzero(role_counts[:, Role.ADJECTIVE] > role_counts[:, Role.VERB]).tolist():
        lemmas[adjective] = morphology.adjective_lemma(words[adjective], bases[adjective])
    pieces = [key_text(word, base, grammar) for word, base in zip(words, bases, strict=True)]
    keys, powers = hash_strings(pieces)
    is_inflected = mark_inflected(words, bases, grammar)
    spellings = _usual_spellings(written, kind, after, are_nouns & inflects, bases, morphology)
    is_listed, kinds = morphology.dictionary.get, kind.tolist()
    is_capitalised_oov = np.array([word[0].isupper() and not is_listed(lower(word)) for word in spellings], np.bool_)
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
        base_roles=np.where(inflects, np.where(are_nouns, Role.NOUN, Role.ADJECTIVE), Role.OTHER).astype(np.uint8)[
            kind
        ],
        is_inflected=is_inflected[kind],
        is_plural=mark_plurals(words, is_inflected, morphology)[kind],
        is_capitalised=is_capitalised,
        is_capitalised_oov=is_capitalised_oov[kind],
        everyday=general_frequencies(text.language, spellings)[kind],
        roles=np.where([word in _AXES for word in text.words], Role.NOUN, roles[kind]).astype(np.uint8),
        inherent=_inherent_features(text, kind, words, bases, mended[kind], morphology)[kind],
        role_counts=role_counts[kind],
    )


def _count_roles(text: Text, kind: Offsets, kinds: int) -> tuple[Array, Array, Array]:
    """Count [kind, its role], [word, the role before it] and [kind] before a noun. A segment starts after a barrier."""
    before_nouns = np.zeros(kinds, np.int64)
    own, after = np.zeros((kinds, len(Role)), np.int32), np.zeros((len(kind), len(Role)), np.int32)
    for first, stop in cut_blocks(text.offsets, _CHUNK):
        tokens = slice(text.offsets[first], text.offsets[stop])
        ids, roles = text.ids[tokens].astype(np.int64), TAG_ROLES[text.tags[tokens]]
        before = np.insert(roles, 0, 0)
        before[text.offsets[first:stop] - tokens.start] = Role.BARRIER
        np.add.at(own.ravel(), kind[ids] * len(Role) + roles, np.int32(1))
        np.add.at(after.ravel(), ids * len(Role) + before[:-1], np.int32(1))
        before_nouns += np.bincount(kind[ids[:-1][roles[1:] == Role.NOUN]], minlength=kinds)
    return own, after, before_nouns


def _follow_bases(words: list[str], bases: list[str], are_nouns: Bools, morphology: Morphology) -> None:
    """A noun's base may itself be an inflected form of the corpus: "potravin" leads to "potraviny", and that on."""
    of_nouns = morphology.united(dict(compress(zip(words, bases, strict=True), are_nouns.tolist())))
    for i in np.flatnonzero(are_nouns).tolist():
        bases[i] = of_nouns[words[i]]
        if (further := of_nouns.get(bases[i], bases[i])) != bases[i] and further == morphology.lemma(words[i]):
            bases[i] = further


def _mend_roles(words: list[str], role_counts: Array, before_nouns: Array, morphology: Morphology) -> Bytes:
    """Overrule a tagger that learnt from little text by what the dictionary says. `role_counts` change with that."""
    mended, usual = np.full(len(words), BY_TAG, np.uint8), role_counts.argmax(1)
    is_attribute = before_nouns > _MOSTLY * role_counts.sum(1)
    is_split = (role_counts[:, Role.NOUN] > 0) & (role_counts[:, Role.ADJECTIVE] > 0)
    doubtful = np.flatnonzero(
        (np.isin(usual, (Role.PARTICIPLE, Role.VERB)) | is_split & ((usual == Role.NOUN) | ~is_attribute))
        & bool(morphology.language.inflection and morphology.language.tagger)
    )
    nouns = doubtful[[morphology.is_surely_noun(words[word]) for word in doubtful.tolist()]]
    doubtful = np.flatnonzero(((usual == Role.NOUN) | is_split) & is_attribute)
    adjectives = doubtful[[morphology.is_surely_adjective(words[word]) for word in doubtful.tolist()]]
    for role, places in (Role.NOUN, nouns), (Role.ADJECTIVE, adjectives):
        totals = role_counts[places].sum(1)
        mended[places], role_counts[places] = role, 0
        role_counts[places, role] = totals
    return mended


def _pool_tags(text: Text, kind: Offsets, words: list[str], language: Language) -> dict[str, tuple[float, int]]:
    """For each noun, weigh its indefinite nominative singulars against its other tokens, and find its usual gender."""
    counts, genders = np.zeros((len(words), 3), np.int32), np.zeros((len(words), len(Gender)), np.int32)
    for start in range(0, len(text.ids), _CHUNK):
        places = start + np.flatnonzero(TAG_ROLES[text.tags[start : start + _CHUNK]] == Role.NOUN)
        features, nouns = text.features[places], kind[text.ids[places]]
        is_plain = (DEFINITE.of(features) <= Definite.IND) & (NUMBER.of(features) == Number.SING)
        is_plain &= POSSESSOR.of(features) == 0
        # An accusative says nothing, as it often looks like the nominative. Nor do the cases that links have lent.
        cases = CASE.of(features) * language.has_cases
        says_nothing = (features == 0) | (is_plain & ((cases == Case.ACC) | (not language.tagger)))
        columns = np.where(says_nothing, 2, is_plain & (cases <= Case.NOM))
        np.add.at(counts.ravel(), 3 * nouns + columns, np.int32(1))
        np.add.at(genders.ravel(), len(Gender) * nouns + GENDER.of(features), np.int32(1))
    shares = (2 * counts[:, 1] - counts[:, 0]) / (counts[:, 1] + counts.sum(1) + 1)
    return dict(
        zip(words, zip(shares.tolist(), (genders.argmax(1) << GENDER.shift).tolist(), strict=True), strict=True)
    )


def _singular_shares(text: Text, kind: Offsets, kinds: int) -> Array:
    """Return the share of each kind's tokens with a number, and of one more, that are singular nouns."""
    counts = np.zeros((kinds, len(Number)))
    for start in range(0, len(text.ids), _CHUNK):
        places = start + np.flatnonzero(text.tags[start : start + _CHUNK] == Tag.NOUN)
        cells = len(Number) * kind[text.ids[places]] + NUMBER.of(text.features[places])
        counts += np.bincount(cells, minlength=counts.size).reshape(counts.shape)
    shares: Array = counts[:, Number.SING] / (counts[:, Number.SING :].sum(1) + 1)
    return shares


def _fixed_roles(words: list[str], role_counts: Array, after_numbers: Array, grammar: Language) -> Bytes:
    """Overrule the tagger for the grammar's own words, and where it nearly always says the same of a word."""
    fixed = dict.fromkeys(grammar.linkers, Role.LINKER) | dict.fromkeys(grammar.articles, Role.ARTICLE)
    fixed |= dict.fromkeys(grammar.negators, Role.ADJECTIVE) | dict.fromkeys(grammar.gerund_endings, Role.PARTICIPLE)
    roles = np.array(
        [fixed.get(word, Role.HALF if word[-1] == "-" and word[0].isalnum() else BY_TAG) for word in words], np.uint8
    )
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
    words: list[str], kind: Offsets, after: Array, are_nouns: Bools, bases: list[str], morphology: Morphology
) -> list[str]:
    """Choose the case that each word has inside sentences. The first word of one is capitalised whatever it is."""
    language, inner_counts = morphology.language, _count_inner(after)
    are_small, are_big = (np.array(list(map(test, words)), np.bool_) for test in (str.islower, str.isupper))
    weights = (inner_counts + _FIRST_WORD * after.sum(1)) * np.where(are_small, _LOWER_CASE_BIAS, 1)
    for i in np.flatnonzero(are_big).tolist():  # an acronym, or else a heading
        is_word = len(words[i]) > _LONGEST_ACRONYM or morphology.recognises(language.lower(words[i]))
        weights[i] *= 0.1 if len(words[i]) > _LONGEST_ACRONYM else 1 if is_word else 2 * _LOWER_CASE_BIAS
    order = np.lexsort((-weights, kind))
    best = order[np.flatnonzero(np.diff(kind[order], prepend=-1))]
    spellings = [words[i] for i in best.tolist()]
    small_bases = set(compress(bases, are_small[best].tolist()))
    for i in np.flatnonzero(inner_counts[best] == 0).tolist():
        word, small = spellings[i], language.lower(spellings[i])
        if are_nouns[i] and language.capitalises_nouns:
            spellings[i] = language.capitalise(word) if word.islower() else word
        elif word[1:].islower():
            is_common = bases[i] in small_bases or small in morphology.dictionary
            if is_common or (word not in morphology.dictionary and (not are_nouns[i] or morphology.recognises(small))):
                spellings[i] = small
    return spellings


def _count_inner(after: Array) -> Array:
    """Count each word's occurrences after another word, where its case means something."""
    counts: Array = after.sum(1) - after[:, Role.NUMBER] - after[:, Role.BARRIER]
    return counts


def _inherent_features(
    text: Text, kind: Offsets, forms: list[str], bases: list[str], mended: Bytes, morphology: Morphology
) -> Features:
    """Pool what the tagger says of each noun's forms, and weigh that against what the noun itself suggests."""
    nouns, noun_of = numbered(bases)
    genders = np.array([gender << GENDER.shift | animate for gender in Gender for animate in (0, ANIMACY.mask)])
    votes, numbers = np.zeros((len(nouns), len(genders)), np.float32), np.zeros((len(nouns), 2), np.float32)
    cues, cued = np.array([morphology.gender_cues.get(form, 0) for form in forms], np.int64), np.zeros_like(votes)
    is_modified = np.zeros(len(nouns), np.bool_)
    for start in range(0, len(text.ids) * morphology.has_genders, _CHUNK):
        roles = roles_of(mended, text.ids[start : start + _CHUNK], text.tags[start : start + _CHUNK])
        are_adjectives, places = (
            (roles == Role.ADJECTIVE) | (roles == Role.PARTICIPLE),
            np.flatnonzero(roles == Role.NOUN),
        )
        words, features = kind[text.ids[start + places]], text.features[start + places]
        is_modified[noun_of[words[(np.roll(are_adjectives, 1) | np.roll(are_adjectives, -1))[places]]]] = True
        are_plural = NUMBER.of(features) == Number.PLUR
        cells = noun_of[words] * np.int64(len(genders)) + 2 * GENDER.of(features) + ANIMACY.of(features)
        np.add.at(votes.ravel(), cells, np.where(are_plural, np.float32(_PLURAL_VOTE), np.float32(1)))
        np.add.at(numbers.ravel(), 2 * noun_of[words] + are_plural, np.float32(1))
        before = cues[kind[text.ids[np.maximum(start + places - 1 - are_adjectives[places - 1], 0)]]]
        is_cued = (before > 0) & (np.roll(roles, -1)[places] != Role.NOUN)  # not "het sleutel bestand"
        is_cued &= ~are_plural | (before != Gender.COM)  # any plural has the article of the common gender
        np.add.at(cued, (noun_of[words[is_cued]], 2 * before[is_cued]), np.float32(1))
        if morphology.ending_cues:
            places = places[(places > 1) & are_adjectives[places - 1] & (np.roll(roles, -1)[places] != Role.NOUN)]
            phrases = kind[text.ids[start + places[:, None] + (-2, -1, 0)]]
            for words, shown in _cued_by_endings(phrases, forms, bases, morphology):
                cued[:, 2 * shown] += np.bincount(noun_of[words], minlength=len(nouns))
    votes[:, :2] = 0  # no gender
    totals = np.maximum(votes.sum(1, keepdims=True), 1)
    votes *= np.sqrt(np.minimum(totals, _SURE_VOTES)) / totals
    votes += _CUE * np.sqrt(cued)
    columns = {gender: column for column, gender in enumerate(genders.tolist())}
    for noun in np.flatnonzero(is_modified).tolist():
        for gender, weight in morphology.likely_genders(nouns[noun]).items():
            votes[noun, columns[gender]] += weight
    if morphology.language.has_learnt_cases and morphology.language.adjectives_agree and morphology.has_genders:
        has_one_form = np.bincount(noun_of, list(map(operator.ne, forms, bases))) == 0
        rows = _shown_genders(text, kind, (has_one_form & (numbers.sum(1) > 1))[noun_of], forms, bases, morphology)
        np.add.at(votes, (noun_of[rows[:, 0]], 2 * rows[:, 1]), _CUE)
    by_gender = votes.reshape(len(nouns), len(Gender), 2)
    best = by_gender.sum(2).argmax(1)
    inherent = genders[2 * best + by_gender[np.arange(len(nouns)), best].argmax(1)]
    least = np.where([noun in morphology.nouns for noun in nouns], _LEAST_PLURALS, _LEAST_WITHOUT_SINGULAR)
    lacks_singular = numbers[:, 1] >= np.maximum(least, _DOMINANT * numbers.sum(1))
    lacks_singular &= not morphology.lists_forms  # rules know their own plural-only nouns
    for noun in np.flatnonzero(lacks_singular).tolist():
        if nouns[noun] in morphology.nouns:
            lacks_singular[noun] = morphology.language.has_cases and morphology.tagged.get(nouns[noun], (0, 0))[0] < 0
        else:
            lacks_singular[noun] = not morphology.recognises(nouns[noun])
    lacks_singular |= np.array(list(map(morphology.is_plural_only, nouns)), np.bool_)
    features_of_nouns: Features = (inherent | lacks_singular * pack(Number.PLUR)).astype(np.uint16)
    return features_of_nouns[noun_of]


def _cued_by_endings(
    phrases: Array, forms: list[str], bases: list[str], morphology: Morphology
) -> Iterator[tuple[Offsets, Gender]]:
    """Yield the nouns that each of the `ending_cues` speaks of. `phrases` are rows of three kinds, the noun last."""

    def where(rows: Array, column: int, test: Callable[[int], bool]) -> Array:
        kinds, places = np.unique(rows[:, column], return_inverse=True)
        return np.compress(np.array(list(map(test, kinds.tolist())), np.bool_)[places], rows, 0)

    phrases = where(phrases, 2, lambda i: forms[i] == bases[i] and not morphology.hides_number(forms[i]))
    for (article, ending), gender in morphology.ending_cues.items():
        own = where(phrases, 0, lambda i: forms[i] == article) if article else phrases  # noqa: B023
        yield where(own, 1, lambda i: forms[i].endswith(ending))[:, 2], gender  # noqa: B023


def _shown_genders(
    text: Text, kind: Offsets, are_asked: Bools, forms: list[str], bases: list[str], morphology: Morphology
) -> Array:
    """Return rows of a noun's kind and a gender, one for each adjective beside it that has that gender's ending.

    The ending of a noun that never inflects misleads the tagger and the model alike: "контекстное меню".
    """
    pairs = set[tuple[int, int]]()
    for start in range(0, len(text.ids), _CHUNK):
        kinds, roles = kind[text.ids[start : start + _CHUNK]], TAG_ROLES[text.tags[start : start + _CHUNK]]
        nouns = 1 + np.flatnonzero((are_asked[kinds] & (roles == Role.NOUN))[1:-2])
        before = nouns[(roles[nouns - 1] == Role.ADJECTIVE) & (roles[nouns + 1] != Role.NOUN)]
        after = nouns[(roles[nouns + 1] == Role.ADJECTIVE) & (roles[nouns + 2] != Role.NOUN)]
        after = after[roles[after - 1] != Role.NOUN]
        for places, step in (before, -1), (after, 1):
            pairs.update(zip(kinds[places].tolist(), kinds[places + step].tolist(), strict=True))
    genders = {}
    for i in {adjective for _, adjective in pairs}:
        cells = ((gender, pack(gender, Number.SING, Definite.IND)) for gender in list(Gender)[1:4])
        genders[i] = [
            gender for gender, cell in cells if morphology.cite_adjective(forms[i], bases[i], cell) == forms[i]
        ]
    return np.array([(noun, *genders[i]) for noun, i in pairs if len(genders[i]) == 1], np.int64).reshape(-1, 2)
