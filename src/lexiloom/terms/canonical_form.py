"""Giving a term its dictionary form, from the ways that the corpus writes it."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Array, Bools, Bytes, Floats, Hashes, Ids, Offsets, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.core.ragged import Groups, enumerate_runs
from lexiloom.core.workers import Threads
from lexiloom.lang.features import CASE, DEFINITE, NUMBER, POSSESSOR, Case, Definite, Features, Number, Possessor, pack
from lexiloom.lang.inflection import morphology_of
from lexiloom.lang.roles import FUNCTION_ROLES, Role
from lexiloom.terms.flags import FITS, JOINED, TRANSLATION_FITS
from lexiloom.terms.lexicon import Lexicon, find_heads
from lexiloom.terms.spans import Side
from lexiloom.terms.written_form import MODEL, keeps_features, roles_in_terms, spell

SAMPLE = 32
"""How many of a term's occurrences are looked at."""
_LARGE_SAMPLE = 256
# The weights of occurrences that make poor models: in another number, with odd tags, or inside a longer term.
_OTHER_NUMBER = 0.05
_OTHER_CASE, _LOOKS_CITED = 0.1, 0.6
_WITH_ARTICLE, _WITH_OWN_ARTICLE, _WITH_PREFIX = 0.3, 12, 0.1
_COUNTED, _COUNTED_WITH_ARTICLE = 0.9, 0.06  # the first is the most singulars that such a noun has
_AGAINST_ENDING = 2.0
_MISFIT, _CUT_SHORT = 0.1, 0.03
_JOINED = 0.5
_PLURAL_SHARE, _RARE_NUMBER = 0.85, 0.03
_LEAST_TELLING = 5  # plurals for a singular that outweigh an occurrence of the singular
_PLURAL_PHRASE, _PLURAL_WORD = 8, 16  # occurrences, all plural, that make a plural the dictionary form: "human rights"
_LONGEST_ENDING = 4
_NAME_SHARE, _SURE_NAME_SHARE = 0.75, 0.9


class _Wordings(NamedTuple):
    """How each of some spans is written."""

    starts: Offsets
    lengths: Array
    surfaces: Hashes
    """Equal for the same words with the same spaces, in any case."""
    heads: Ids
    """The word, where there is a head."""
    is_plural: Bools
    nearness: Array
    is_inner: Bools
    """Whether the span follows another word, so that its case means something."""
    has_preposition: Bools
    """Whether it starts with one."""
    has_capital: Bools
    """Whether a word has one that does not need it."""
    ends_in_capital: Bools
    possession: Array
    """How much the span speaks for a possessive ending on the head, or if it is negative, against one."""


def name_terms(side: Side, spans: Groups) -> tuple[list[str], Bools]:
    """Return the dictionary form of each group of `SPAN`s, and whether it is a plural. No group is empty."""
    names, are_plural = list[str](), np.zeros(len(spans.sizes), np.bool_)
    for part, sample in spans.batches(SAMPLE):
        more, are_plural[part] = _name_terms(side, sample)
        names += more
    if len(common := np.flatnonzero(are_plural & (spans.sizes > SAMPLE))):  # a sample may have missed the singular
        more, are_plural[common] = _name_terms(side, spans.select(common, _LARGE_SAMPLE))
        for i, name in zip(common.tolist(), more, strict=True):
            names[i] = name
    return names, are_plural


def name_translations(
    source: Side, target: Side, evidence: Groups, of_plurals: Bools, threads: Threads
) -> tuple[list[str], Bytes]:
    """Return the dictionary form of the target side of each group of `EVIDENCE`, and its `Outcome`."""
    batches = ((sample, of_plurals[part]) for part, sample in evidence.batches(SAMPLE))
    names, outcomes = list[str](), [np.zeros(0, np.uint8)]
    for more, own in threads.map(_name_translations, (source, target), batches):
        names += more
        outcomes.append(own)
    return names, np.concatenate(outcomes)


def _name_terms(side: Side, sample: Groups) -> tuple[list[str], Bools]:
    wordings = _read(side, sample.records["segment"], sample.records["start"], sample.records["length"])
    are_names, is_phrase = _are_names(sample, wordings), wordings.lengths[sample.offsets[:-1]] > 1
    is_settled = (sample.sizes >= np.where(is_phrase, _PLURAL_PHRASE, _PLURAL_WORD)) | are_names
    are_plural = (sample.sums(wordings.is_plural) == sample.sizes) & is_settled
    weights = np.where(wordings.is_plural, _OTHER_NUMBER, 1) * np.where(sample.records["flags"] & FITS, 1, _MISFIT)
    return _name(side, sample, wordings, weights, are_names, are_plural, np.zeros_like(are_plural))[0], are_plural


def _name_translations(sides: tuple[Side, Side], batch: tuple[Groups, Bools]) -> tuple[list[str], Bytes]:
    """A translation has the number that it takes when the term has its own: "data" gives "données"."""
    (source, target), (sample, of_plurals) = sides, batch
    records = sample.records
    terms = _read(source, records["segment"], records["start"], records["length"])
    wordings = _read(target, records["segment"], records["target_start"], records["target_length"])
    # A modifier has no number of its own: "layer list" is "liste des calques".
    is_telling = (terms.is_plural == of_plurals.repeat(sample.sizes)) & (records["flags"] & JOINED == 0)
    plurals, inflected = sample.sums(is_telling & wordings.is_plural), sample.sums(wordings.is_plural)
    are_plural = (inflected > _PLURAL_SHARE * sample.sizes) & (plurals >= np.minimum(sample.sizes, 2))
    # Of nouns that have both numbers, a few plurals for a singular are the translator's whim.
    firsts = sample.offsets[:-1]
    is_countable = source.lexicon.uninflected_shares[terms.heads[firsts]] < 1 - _RARE_NUMBER
    is_countable &= target.lexicon.uninflected_shares[wordings.heads[firsts]] > _RARE_NUMBER
    are_plural &= ((inflected == sample.sizes) & ~is_countable) | (plurals >= _LEAST_TELLING)
    are_plural &= plurals > _PLURAL_SHARE * sample.sums(is_telling)
    last_words = source.text.ids[terms.starts + terms.lengths - 1][sample.offsets[:-1]]
    first_heads, morphology = wordings.heads[sample.offsets[:-1]], morphology_of(source.language)
    for i in np.flatnonzero(are_plural).tolist():
        are_plural[i] = not morphology.hides_number(source.lexicon.bases[last_words[i]])
        if target.lexicon.morphology.lists_forms:  # the tagger's word is not enough against the rules
            are_plural[i] &= target.lexicon.is_plural[first_heads[i]]
    are_plural |= of_plurals & (4 * inflected >= sample.sizes)
    weights = np.where(wordings.is_plural == are_plural.repeat(sample.sizes), 1, _OTHER_NUMBER)
    weights *= np.where(records["flags"] & (FITS | TRANSLATION_FITS) == FITS, _MISFIT, 1)
    weights *= np.where(records["flags"] & JOINED, _JOINED, 1)
    if target.lexicon.grammar.keeps_article:  # what can be counted is cited without it
        is_counted = source.lexicon.uninflected_shares[terms.heads] < _COUNTED
        weights[is_counted & target.lexicon.has_article[wordings.heads]] *= _COUNTED_WITH_ARTICLE
    # An ending may do the work of the term's preposition: "from clipboard" is "leikepöydältä".
    are_fixed = terms.has_preposition[sample.offsets[:-1]]
    follows = sample.sums(wordings.is_inner & wordings.has_capital) > sample.sums(wordings.is_inner) / 2
    are_names = _are_names(sample, wordings) | (_are_names(sample, terms) & follows)
    names, outcomes = _name(target, sample, wordings, weights, are_names, are_plural, are_fixed)
    language, usual = target.lexicon.grammar, source.lexicon.spellings
    keeps_capital = (are_names & (not language.is_tagged)) | language.capitalises_nouns
    for i in np.flatnonzero(~keeps_capital).tolist():
        if names[i].istitle() and names[i].isalpha() and usual[last_words[i]].islower():  # it comes from headings
            names[i] = language.lower(names[i])
    is_name = source.lexicon.is_capitalised_oov[last_words] & (terms.lengths + wordings.lengths == 2)[firsts]
    for i in np.flatnonzero(is_name).tolist():
        names[i] = _name_like(usual[last_words[i]], names[i], target, int(wordings.starts[firsts[i]]))
    return names, outcomes


def _name_like(name: str, form: str, side: Side, token: int) -> str:
    """Mend the translation of a name: "AKT" is not the noun "akt", and "Eurostatu" is "Eurostat" with an ending."""
    written, language = side.text.words[int(side.text.ids[token])], side.lexicon.grammar
    if name.isupper() and written.isupper():
        return written
    ending = form.removeprefix(name)
    has_ending = ending != form and len(ending) <= _LONGEST_ENDING and ending.isalpha() and ending.islower()
    if not (has_ending and language.has_learnt_cases) or side.lexicon.morphology.knows(form):
        return form
    return name if name.isupper() or CASE.of(int(side.text.features[token])) > Case.NOM else form


def most_common(groups: Groups, values: Hashes, weights: Floats) -> tuple[Offsets, Floats]:
    """For each group of a sample, return a record that has its weightiest value, and that value's weight."""
    records, totals = np.zeros(len(groups.sizes), np.int64), np.zeros(len(groups.sizes), np.float32)
    _most_common(groups.offsets, values, weights, records, totals)
    return records, totals


def _read(side: Side, segments: Ids, starts_in_segment: Array, lengths: Array) -> _Wordings:
    text, lexicon, starts = side.text, side.lexicon, side.positions(segments, starts_in_segment)
    span, step = enumerate_runs(lengths)
    tokens, offsets, language = starts[span] + step, offsets_of(lengths), lexicon.grammar
    ids, features, firsts = text.ids[tokens], text.features[tokens], offsets[:-1]
    roles = roles_in_terms(side, tokens, offsets, np.zeros(len(tokens), np.bool_))
    has_space = (text.starts[tokens] > text.ends[tokens - 1]) & (step > 0)
    factors = HASH_FACTOR ** np.arange(1, lengths.max(initial=0) + 2, dtype=np.uint64)
    heads = np.where(lengths == 1, firsts, find_heads(roles, offsets, language))
    are_raised = lexicon.is_capitalised[ids] & ~lexicon.is_capitalised_oov[ids] & (roles < FUNCTION_ROLES)
    are_raised &= (roles != Role.NOUN) | (not language.capitalises_nouns)
    ends_in_capital = lexicon.is_capitalised[ids[offsets[1:] - 1]] & (not language.capitalises_nouns)
    before = np.maximum(starts - 1, 0)
    nearness, possession = _nearness(lexicon, ids, features, roles, offsets, heads), np.zeros(len(starts))
    if language.head_keeps == "Possessor" and language.tagger:
        possession, is_modifier = _possession(side, starts, lengths)
        nearness[is_modifier] *= _OTHER_CASE
    return _Wordings(
        starts=starts,
        lengths=lengths,
        surfaces=np.add.reduceat((lexicon.folded[ids] * 2 + has_space + 1).astype(np.uint64) * factors[step], firsts),
        heads=ids[heads],
        is_plural=lexicon.are_plural(ids[heads], features[heads]) & (heads >= 0),
        nearness=nearness,
        is_inner=(starts_in_segment > 0) & (lexicon.roles_of(text.ids[before], text.tags[before]) != Role.BARRIER),
        has_preposition=np.isin(roles[firsts], (Role.LINKER, Role.PREPOSITION)),
        has_capital=np.logical_or.reduceat(are_raised, firsts) | ends_in_capital,
        ends_in_capital=ends_in_capital,
        possession=possession,
    )


def _possession(side: Side, starts: Offsets, lengths: Array) -> tuple[Array, Bools]:
    """Weigh the evidence that a compound needs its ending, as "ses girişi" does. Also mark those that modify a noun.

    Such a one drops its ending ("ses giriş aygıtı"), and a noun before it lends one to any phrase.
    """
    text, lasts = side.text, starts + lengths - 1
    before, after = (
        side.lexicon.roles_of(text.ids[tokens], text.tags[tokens]) == Role.NOUN
        for tokens in (np.maximum(starts - 1, 0), np.minimum(lasts + 1, len(text.ids) - 1))
    )
    is_inflected, features = side.lexicon.is_inflected[text.ids[lasts]], text.features[lasts]
    is_bare = ~is_inflected & (POSSESSOR.of(features) == Possessor.NONE)
    is_possessed = is_inflected & (features & (POSSESSOR.mask | NUMBER.mask) == pack(Possessor.THIRD, Number.SING))
    weights = (is_possessed & ~before) - _AGAINST_ENDING * (is_bare & ~after)
    return weights * (lengths > 1), is_bare & after & (lengths > 1)


def _nearness(lexicon: Lexicon, ids: Ids, features: Features, roles: Bytes, offsets: Offsets, heads: Offsets) -> Array:
    """Weigh spans by how little they differ from an entry of a dictionary, the number of the head apart."""
    language, are_inflected, firsts = lexicon.grammar, lexicon.is_inflected[ids], offsets[:-1]
    are_plural = lexicon.are_plural(ids, features) & (roles == Role.NOUN)
    may_differ = are_plural[heads] | keeps_features(roles, features, offsets, heads, language) & language.head_is_last
    is_nominative = CASE.of(features[heads]) * language.has_cases <= Case.NOM
    is_oblique = are_inflected[heads] & (heads >= 0) & ~(may_differ & is_nominative)
    weights = np.where(is_oblique, _OTHER_CASE, np.where(is_nominative, 1, _LOOKS_CITED))
    # A noun that does not inflect may be no head but a modifier, as in "PDF souboru". Then the next noun tells.
    after = np.minimum(heads + 1, offsets[1:] - 1)
    is_invariable = lexicon.is_capitalised_oov[ids[heads]]
    if language.has_learnt_cases:
        is_invariable |= lexicon.uninflected_shares[ids[heads]] == 1
    is_followed = (after > heads) & is_invariable & (roles[after] == Role.NOUN)
    weights[is_followed & are_inflected[after] & language.has_cases] *= _OTHER_CASE
    weights[np.logical_or.reduceat(roles == Role.ARTICLE, firsts)] *= _WITH_ARTICLE
    if language.keeps_article:
        weights[DEFINITE.of(features[offsets[1:] - 1]) == Definite.DEF] *= _WITH_OWN_ARTICLE
    elif language.article_prefix:
        weights[np.logical_or.reduceat(lexicon.has_article[ids], firsts)] *= _WITH_PREFIX
        lasts = offsets[1:] - 1  # a last word in the construct state has lost its noun
        weights[(DEFINITE.of(features[lasts]) == Definite.CONS) & are_inflected[lasts] & (lasts > firsts)] *= _CUT_SHORT
    return weights


def _are_names(sample: Groups, wordings: _Wordings) -> Bools:
    """Mark the terms that keep their capitals inside sentences: "European Union", "Evropská unie"."""
    inner = sample.sums(wordings.is_inner)
    last, some = (sample.sums(wordings.is_inner & marks) for marks in (wordings.ends_in_capital, wordings.has_capital))
    # A first capital alone may start an item of a list.
    are_names: Bools = (last >= np.maximum(_NAME_SHARE * inner, 2)) | (some >= np.maximum(_SURE_NAME_SHARE * inner, 4))
    return are_names


def _are_headings(side: Side, starts: Offsets, lengths: Array) -> Bools:
    """Mark the spans that have a word in capitals which the corpus mostly writes otherwise: "EUROPEAN UNION"."""
    span, step = enumerate_runs(lengths)
    words, places = np.unique(side.text.ids[starts[span] + step], return_inverse=True)
    written, usual = side.text.words, side.lexicon.spellings
    marks = [written[i].isupper() and len(written[i]) > 1 and not usual[i].isupper() for i in words.tolist()]
    return np.bincount(span, np.array(marks, np.bool_)[places], len(starts)) > 0


def _name(
    side: Side, sample: Groups, wordings: _Wordings, weights: Array, is_name: Bools, is_plural: Bools, is_fixed: Bools
) -> tuple[list[str], Bytes]:
    """Spell each group from an occurrence that has its weightiest wording."""
    is_model = is_name.repeat(sample.sizes) & wordings.is_inner & wordings.has_capital
    is_model[is_model] = ~_are_headings(side, wordings.starts[is_model], wordings.lengths[is_model])
    weights = weights * np.where(is_fixed.repeat(sample.sizes), 1, wordings.nearness) * (1 + 9 * is_model)
    chosen, _ = most_common(sample, wordings.surfaces + is_model, weights.astype(np.float32))
    models = np.empty(len(chosen), MODEL)
    models["segment"], models["flags"] = sample.records["segment"][chosen], sample.records["flags"][chosen]
    models["start"], models["length"] = wordings.starts[chosen], wordings.lengths[chosen]
    models["is_name"] = is_name & ~_are_headings(side, models["start"], models["length"] * is_name)
    models["is_plural"], models["is_fixed"] = is_plural, is_fixed
    models["possession"] = sample.sums(wordings.possession)
    return spell(side, models)


@kernel
def _most_common(offsets: Offsets, values: Hashes, weights: Floats, records: Offsets, totals: Floats) -> None:
    for group in range(len(records)):
        records[group] = offsets[group]
        for i in range(offsets[group], offsets[group + 1]):
            total = np.float32(0)
            for j in range(i, offsets[group + 1]):
                total += weights[j] * (values[j] == values[i])
            if total > totals[group]:
                records[group], totals[group] = i, total
