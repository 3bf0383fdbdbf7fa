"""Giving a term its dictionary form, from the ways that the corpus writes it."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Array, Bools, Floats, Hashes, Ids, Offsets, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.terms.flags import FITS, JOINED, TRANSLATION_FITS
from lexiloom.terms.lexicon import GENDERS, head_of
from lexiloom.terms.spans import Side
from lexiloom.terms.tables import Groups, enumerate_runs
from lexiloom.text.grammar import FUNCTION_ROLES, Role

SAMPLE = 32
"""How many of a term's occurrences are looked at."""
# The weights of occurrences that make poor models: in another number, with odd tags, or inside a longer term.
_OTHER_NUMBER = 0.05
_MISFIT = 0.1
_JOINED = 0.5
_PLURAL_SHARE = 0.85
_ALWAYS_PLURAL = 16  # occurrences, all plural, that make a plural the dictionary form: "human rights"
_NAME_SHARE = 0.75


class _Wordings(NamedTuple):
    """How each of some spans is written."""

    starts: Offsets
    lengths: Array
    surfaces: Hashes
    """Equal for the same words with the same spaces, in any case."""
    is_inflected: Bools
    is_inner: Bools
    """Whether the span follows another word, so that its case means something."""
    has_capital: Bools
    """Whether its last word has."""


def name_terms(side: Side, spans: Groups) -> tuple[list[str], Bools]:
    """Return the dictionary form of each group of `SPAN`s, and whether it is a plural. No group is empty."""
    names, are_plural = list[str](), np.zeros(len(spans.sizes), np.bool_)
    for part, sample in spans.batches(SAMPLE):
        more, are_plural[part] = _name_terms(side, sample)
        names += more
    return names, are_plural


def name_translations(source: Side, target: Side, evidence: Groups, of_plurals: Bools) -> list[str]:
    """Return the dictionary form of the target side of each group of `EVIDENCE`."""
    batches = evidence.batches(SAMPLE)
    return [name for part, sample in batches for name in _name_translations(source, target, sample, of_plurals[part])]


def _name_terms(side: Side, sample: Groups) -> tuple[list[str], Bools]:
    wordings = _read(side, sample.records["segment"], sample.records["start"], sample.records["length"])
    is_settled = (sample.sizes >= _ALWAYS_PLURAL) | _are_names(side, sample, wordings)
    are_plural = (sample.sums(wordings.is_inflected) == sample.sizes) & is_settled
    weights = np.where(wordings.is_inflected, _OTHER_NUMBER, 1) * np.where(sample.records["flags"] & FITS, 1, _MISFIT)
    return _name(side, sample, wordings, weights, are_plural), are_plural


def _name_translations(source: Side, target: Side, sample: Groups, of_plurals: Bools) -> list[str]:
    """A translation has the number that it takes when the term has its own: "data" gives "données"."""
    records = sample.records
    terms = _read(source, records["segment"], records["start"], records["length"])
    wordings = _read(target, records["segment"], records["target_start"], records["target_length"])
    # A modifier has no number of its own: "layer list" is "liste des calques".
    is_telling = (terms.is_inflected == of_plurals.repeat(sample.sizes)) & (records["flags"] & JOINED == 0)
    plurals, inflected = sample.sums(is_telling & wordings.is_inflected), sample.sums(wordings.is_inflected)
    are_plural = (inflected > _PLURAL_SHARE * sample.sizes) & (plurals >= np.minimum(sample.sizes, 2))
    are_plural &= plurals > _PLURAL_SHARE * sample.sums(is_telling)
    last_words = source.text.ids[terms.starts + terms.lengths - 1][sample.offsets[:-1]]
    for i in np.flatnonzero(are_plural).tolist():
        are_plural[i] = not source.lexicon.morphology.hides_number(source.lexicon.bases[last_words[i]])
    are_plural |= of_plurals & (2 * inflected >= sample.sizes)
    weights = np.where(wordings.is_inflected == are_plural.repeat(sample.sizes), 1, _OTHER_NUMBER)
    weights *= np.where(records["flags"] & (FITS | TRANSLATION_FITS) == FITS, _MISFIT, 1)
    weights *= np.where(records["flags"] & JOINED, _JOINED, 1)
    return _name(target, sample, wordings, weights, are_plural)


def most_common(groups: Groups, values: Hashes, weights: Floats) -> tuple[Offsets, Floats]:
    """For each group of a sample, return a record that has its weightiest value, and that value's weight."""
    records, totals = np.zeros(len(groups.sizes), np.int64), np.zeros(len(groups.sizes), np.float32)
    _most_common(groups.offsets, values, weights, records, totals)
    return records, totals


def _read(side: Side, segments: Ids, starts_in_segment: Array, lengths: Array) -> _Wordings:
    text, lexicon, starts = side.text, side.lexicon, side.positions(segments, starts_in_segment)
    surfaces = np.zeros(len(starts), np.uint64)
    is_inflected, has_capital, is_past_head = np.zeros((3, len(starts)), np.bool_)
    for step in range(lengths.max(initial=0)):
        rows = np.flatnonzero(lengths > step)
        tokens = starts[rows] + step
        ids = text.ids[tokens]
        roles = lexicon.roles_of(ids, text.tags[tokens])
        has_space = (text.starts[tokens] > text.ends[tokens - 1]) & (step > 0)
        surfaces[rows] = (surfaces[rows] + (lexicon.folded[ids] * 2 + has_space + 1).astype(np.uint64)) * HASH_FACTOR
        has_capital[rows] = lexicon.is_capitalised[ids]
        is_past_head[rows] |= (roles == Role.LINKER) | (roles == Role.PREPOSITION)
        may_be_head = ~is_past_head[rows] & ((roles == Role.NOUN) | (lengths[rows] == 1))
        is_inflected[rows[may_be_head]] = lexicon.is_inflected[ids[may_be_head]]
        is_past_head[rows] |= may_be_head & (not lexicon.grammar.head_is_last)
    before = np.maximum(starts - 1, 0)
    is_inner = (starts_in_segment > 0) & (lexicon.roles_of(text.ids[before], text.tags[before]) != Role.BARRIER)
    return _Wordings(starts, lengths, surfaces, is_inflected, is_inner, has_capital)


def _are_names(side: Side, sample: Groups, wordings: _Wordings) -> Bools:
    """Mark the terms that keep their capitals inside sentences: "European Union"."""
    capitals = sample.sums(wordings.is_inner & wordings.has_capital)
    are_names: Bools = capitals >= np.maximum(_NAME_SHARE * sample.sums(wordings.is_inner), 2)
    return are_names & (not side.lexicon.morphology.capitalises_nouns)


def _name(side: Side, sample: Groups, wordings: _Wordings, weights: Array, is_plural: Bools) -> list[str]:
    starts, lengths = wordings.starts, wordings.lengths
    is_name = _are_names(side, sample, wordings)
    is_model = is_name.repeat(sample.sizes) & wordings.is_inner & wordings.has_capital
    chosen, _ = most_common(sample, wordings.surfaces + is_model, (weights * (1 + 9 * is_model)).astype(np.float32))
    is_name &= lengths[chosen] > 1

    text, lexicon = side.text, side.lexicon
    group, step = enumerate_runs(lengths[chosen])
    tokens = starts[chosen][group] + step
    ids = text.ids[tokens]
    gaps = np.where(step > 0, text.starts[tokens].astype(np.int32) - text.ends[tokens - 1], 0)
    roles = lexicon.roles_of(ids, text.tags[tokens])
    # One word that stands for a noun is a noun, even if it is more often an adjective: "empreinte".
    is_noun = (sample.records["flags"][chosen] & FITS > 0) & (lengths[chosen] == 1)
    is_noun &= lexicon.morphology.adjectives_take_number
    roles[is_noun[group] & (roles == Role.ADJECTIVE)] = Role.NOUN
    if lexicon.morphology.capitalises_nouns:  # "Vertikaler Text" looks like two nouns
        precedes_noun = np.append((roles[1:] == Role.NOUN) & (step[1:] > 0), False)
        counts = lexicon.role_counts[ids]
        roles[precedes_noun & (roles == Role.NOUN) & (4 * counts[:, Role.ADJECTIVE] > counts[:, Role.NOUN])] = (
            Role.ADJECTIVE
        )
    spell = _Speller(side, ids, roles, gaps > 0, is_name[group])
    bounds = offsets_of(lengths[chosen]).tolist()
    forms = [spell(bounds[i], bounds[i + 1], plural) for i, plural in enumerate(is_plural.tolist())]
    may_fuse = (roles != Role.NOUN) & (lengths[chosen][group] > 1) & lexicon.grammar.has_morphemes
    for i in np.unique(group[may_fuse]).tolist():  # morphemes that share a syllable cannot be put together again
        first, last = tokens[bounds[i]], tokens[bounds[i + 1] - 1]
        forms[i] = text.segments[sample.records["segment"][chosen[i]]][text.starts[first] : text.ends[last]]
    return forms


class _Speller:
    """Writes out runs of tokens with the head uninflected and its adjectives in agreement."""

    def __init__(self, side: Side, ids: Array, roles: Array, have_space: Bools, are_names: Bools) -> None:
        self.lexicon, self.morphology = side.lexicon, side.lexicon.morphology
        self.ids, self.roles, self.have_space = ids.tolist(), roles.tobytes(), have_space.tolist()
        written, usual = side.text.words, side.lexicon.spellings
        self.words: list[str] = [
            (written if name else usual)[i] for i, name in zip(self.ids, are_names.tolist(), strict=True)
        ]
        if self.morphology.capitalises_nouns:  # a verb that is used as a noun is usually in lower case
            for t in np.flatnonzero((roles == Role.NOUN) & side.lexicon.is_capitalised[ids]).tolist():
                self.words[t] = self.words[t][0].upper() + self.words[t][1:]
        self.are_inflected = [
            is_inflected and not word.isupper()  # an acronym only looks like some word's plural
            for is_inflected, word in zip(side.lexicon.is_inflected[ids].tolist(), self.words, strict=True)
        ]

    def __call__(self, first: int, stop: int, is_plural: bool) -> str:
        words = self.words
        if stop - first == 1 and self.roles[first] != Role.NOUN:
            return self._other_than_noun(first)
        if stop - first == 1 and not self.are_inflected[first]:
            return words[first]
        self._inflect(first, stop, is_plural)
        return "".join([" " + words[t] if self.have_space[t] else words[t] for t in range(first, stop)])

    def _other_than_noun(self, t: int) -> str:
        word, role = self.words[t], self.roles[t]
        lemma: str = self.lexicon.lemmas[self.ids[t]]
        if role == Role.VERB:
            return lemma
        # The dictionary takes many adjectives to a verb: "predeterminado" to "predeterminar".
        is_own_lemma = not lemma.endswith(("r", "re")) and word.lower().startswith(lemma[:-2])
        return _in_case_of(word, lemma) if role == Role.ADJECTIVE and is_own_lemma and not word.isupper() else word

    def _inflect(self, first: int, stop: int, is_plural: bool) -> None:
        lexicon, morphology, roles, words = self.lexicon, self.morphology, self.roles, self.words
        head = head_of(roles[first:stop], lexicon.grammar) + first
        if head < first or roles[first] in (Role.LINKER, Role.PREPOSITION):  # a preposition governs its case
            return
        gender = GENDERS[lexicon.genders[self.ids[head]]]
        noun = words[head].lower()
        if morphology.is_plural_only(noun) or (
            self.are_inflected[head] and is_plural and not morphology.is_case_form(noun)
        ):
            gender = "p"
        elif self.are_inflected[head] or not (is_plural or noun.endswith(("s", "x"))):
            end = next((t for t in range(head, stop) if roles[t] >= FUNCTION_ROLES), stop)
            for t in range(first, end):
                agrees = t == head or (morphology.adjectives_take_number and words[t].islower())
                if agrees and self.are_inflected[t]:
                    words[t] = _in_case_of(words[t], lexicon.bases[self.ids[t]])
        for t in range(first, head):
            if roles[t] in (Role.ADJECTIVE, Role.PARTICIPLE):
                words[t] = _in_case_of(words[t], morphology.agree(words[t].lower(), gender))


def _in_case_of(word: str, lower_case_form: str) -> str:
    """Give another form of a word the word's capitals."""
    if word.islower():
        return lower_case_form
    if word[1:].islower():
        return lower_case_form[:1].upper() + lower_case_form[1:]
    pairs = zip(word.ljust(len(lower_case_form)), lower_case_form, strict=False)
    return "".join(letter.upper() if model.isupper() else letter for model, letter in pairs)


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
