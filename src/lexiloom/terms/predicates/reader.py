"""Finding the readings of a text's verbs and adjectives, by their tags and places, without a parser."""

import re
from collections.abc import Callable, Collection
from functools import cache
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Array, ArrayWriter, Bools, Bytes, Ids, Offsets, cut_blocks
from lexiloom.lang.inflection.predicates import infinitive, is_verb, plain_adjective, respelt
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.predicates.readings import COMPLEMENT_WORDS, PREDICATE, READING, Predicates
from lexiloom.terms.predicates.syllables import join_syllables
from lexiloom.terms.spans import Side

_CHUNK = 1 << 19
_REACH = 60  # tokens from a verb to the end of its clause
_NEAR = 8  # the same where a complement follows its verb closely
_VERBS_PASSED = 3  # a particle may stand beyond the verbs of a relative clause
_CLAUSE_MARKS = frozenset(",;:.!?")
_CHANCE = 1.5  # meetings of a verb and a complement that show nothing


class _Tokens(NamedTuple):
    """Some whole segments. Words that differ in case alone are one."""

    words: Ids
    tags: Bytes
    roles: Bytes
    segments: Ids
    clauses: Ids
    ends_phrase: Bools
    """Whether punctuation, a conjunction or the end of the segment comes next."""


def find_predicates(side: Side, least_count: int = 1) -> Predicates:
    """Words that occur less than `least_count` times are passed over. They would take most of the time."""
    reader, offsets = _Reader(side, least_count), side.text.offsets
    writers = ArrayWriter(None, READING), ArrayWriter(None, PREDICATE)
    for first, stop in cut_blocks(offsets, _CHUNK):
        for writer, part in zip(writers, reader.read(first, stop), strict=True):
            writer.append(part)
    readings, meanings = (writer.finish() for writer in writers)
    # Most readings have no complement, and are numbered by their lemma without a sort.
    numbers, phrases = 2 * meanings["lemma"] + meanings["is_verb"], np.flatnonzero(readings["complement"])
    hashes = np.zeros(len(phrases), np.uint64)
    for name in COMPLEMENT_WORDS:
        hashes = hashes * HASH_FACTOR + meanings[name][phrases].astype(np.uint64)
    complements = np.unique(hashes, return_inverse=True)[1]
    codes = numbers[phrases].astype(np.int64) << 32 | complements
    numbers[phrases] = 2 * len(reader.lemmas) + np.unique(codes, return_inverse=True)[1]
    readings["predicate"] = (np.cumsum(np.bincount(numbers) > 0) - 1)[numbers]
    table = np.zeros(readings["predicate"].max(initial=-1) + 1, PREDICATE)
    table[readings["predicate"]] = meanings
    as_verbs = np.bincount(meanings["lemma"], meanings["is_verb"] & (readings["complement"] == 0))
    readings["bond"][phrases] = _bonds(readings[phrases], meanings[phrases], complements, as_verbs, side)
    return Predicates(side, list(reader.lemmas), table, readings)


def _bonds(readings: Array, meanings: Array, complements: Offsets, as_verbs: Array, side: Side) -> Array:
    """A noun is bound to the verb that it mostly comes with, and a verb to the preposition that mostly follows it."""
    meetings, counts = np.bincount(readings["predicate"])[readings["predicate"]], side.lexicon.role_counts
    places = np.unique(readings["head"] + readings["complement"], return_index=True)[1]
    as_complement = np.bincount(complements[places], minlength=complements.max(initial=0) + 1)[complements]
    words = meanings["complement"]
    is_preposition = _marks(side, side.lexicon.grammar.verbs.prepositions)[words]
    as_word = np.maximum(as_complement, np.sqrt(as_complement * counts.sum(1)[words]))
    totals = np.where(is_preposition, as_verbs[meanings["lemma"]], as_word)
    # So is a prepositional phrase that its verb mostly has, though nouns have it too: "entry into force".
    totals = np.where(meanings["preposition"] >= 0, np.clip(as_verbs[meanings["lemma"]], totals / 2, totals), totals)
    is_free = ~meanings["is_verb"] | ((counts.argmax(1)[words] == Role.ADVERB) & ~is_preposition)
    return np.where(is_free, 0, np.clip((meetings - _CHANCE) / np.maximum(totals, 1), 0, 1))


def _marks(side: Side, wanted: Collection[str]) -> Bools:
    spellings = side.lexicon.spellings
    return np.fromiter(map(wanted.__contains__, spellings), np.bool_, len(spellings))


class _Reader:
    def __init__(self, side: Side, least_count: int) -> None:
        self.side, self.lexicon, self.language = side, side.lexicon, side.lexicon.grammar
        self.morphology, self.verbs = side.lexicon.morphology, self.language.verbs
        self.lemmas: dict[str, int] = {}
        counts = self.lexicon.role_counts
        self.is_read = self.lexicon.is_first & (counts.sum(1) >= least_count)
        morphology, self.bases = self.morphology, self._adjective_bases()
        bases = self.bases
        self.is_participle, looks_so = (
            np.zeros(len(counts), np.bool_),
            re.compile(f"..({self.verbs.participles})$").search,
        )
        open_words = np.flatnonzero(counts[:, Role.ADJECTIVE : Role.ADVERB].any(1) & self.is_read)
        self.is_participle[open_words] = [bool(looks_so(bases[word])) for word in open_words.tolist()]
        is_verbal = (counts[:, Role.VERB] + counts[:, Role.PARTICIPLE] > 0) | self.is_participle
        is_adjectival = (counts[:, Role.ADJECTIVE] + counts[:, Role.PARTICIPLE] > 0) | self.is_participle
        is_conjugated = (2 * counts[:, Role.VERB] > counts[:, : Role.ADVERB].sum(1)) & ~self.is_participle
        classes = np.select([is_conjugated, is_verbal], [Role.VERB, Role.PARTICIPLE], Role.ADJECTIVE).tolist()
        self.as_verb = self._lemmas(
            is_verbal | is_adjectival, lambda i, word, base: infinitive(word, base, morphology, classes[i])
        )
        self.as_adjective = self._lemmas(is_adjectival, self._adjective)
        self.is_mark, self.is_reflexive, self.is_particle, self.is_preposition, self.is_prefix = (
            _marks(side, words)
            for words in (
                _CLAUSE_MARKS,
                self.verbs.reflexives,
                self.verbs.particles,
                self.verbs.prepositions,
                self.language.verb_particles,
            )
        )
        self.is_stop, self.is_negator = _marks(side, {"."}), _marks(side, self.language.negators)
        self.is_small = np.array([word[:1] == word[:1].lower() for word in self.lexicon.spellings], np.bool_)
        self.is_light = _marks(side, set(filter(re.compile(self.verbs.light_verb[0]).fullmatch, side.text.words)))
        self._is_verb = cache(lambda word: is_verb(word, morphology))

    def read(self, first: int, stop: int) -> tuple[Array, Array]:
        """Return the `READING`s of some segments, and the `PREDICATE` of each."""
        tokens = self._tokens(first, stop)
        words, roles = tokens.words, tokens.roles
        heads, lemmas, particles = self._verbs(tokens)
        is_attribute = self._attributes(tokens)
        is_main = (roles[heads] != Role.ADJECTIVE) & ~is_attribute[heads]
        reflexives = self._reflexives(tokens, heads[is_main], heads)
        verb, complements, leads = self._complements(tokens, heads, is_main, particles)
        adjectives = np.flatnonzero((roles >= Role.ADJECTIVE) & (roles <= Role.ADVERB) & (roles != Role.VERB))
        adjectives = adjectives[
            (self.as_adjective[words[adjectives]] >= 0) & ~np.isin(adjectives, heads[particles != 0])
        ]

        is_adverb = (roles == Role.ADVERB) | (tokens.tags == Tag.PART) | self.is_negator[words]
        is_adverb &= not self.language.has_light_verbs
        modified = adjectives[
            is_adverb[adjectives - 1] & (tokens.clauses[adjectives - 1] == tokens.clauses[adjectives])
        ]
        parts = [
            self._records(tokens, heads, lemmas, particles),
            self._records(tokens, heads[verb], lemmas[verb], particles[verb], complements, leads),
            self._records(tokens, adjectives, self.as_adjective[words[adjectives]]),
            self._records(tokens, modified, self.as_adjective[words[modified]], complements=modified - 1),
        ]
        readings, meanings = map(np.concatenate, zip(*parts, strict=True))
        meanings["is_verb"][: len(heads) + len(verb)], places = True, readings["head"]
        readings["is_reflexive"], readings["is_attribute"] = reflexives[places], is_attribute[places]
        readings["head"] += self.side.text.offsets[first]
        if self.language.spaces_syllables:
            readings, meanings = join_syllables(readings, meanings, self.side, self._number)
        order = np.argsort(readings["head"], kind="stable")
        return readings.take(order), meanings.take(order)

    def _records(
        self,
        tokens: _Tokens,
        heads: Offsets,
        lemmas: Ids,
        particles: Offsets | int = 0,
        complements: Offsets | None = None,
        leads: Offsets | int = 0,
    ) -> tuple[Array, Array]:
        readings, meanings = np.zeros(len(heads), READING), np.zeros(len(heads), PREDICATE)
        readings["head"], readings["particle"], readings["role"] = heads, particles, tokens.roles[heads]
        meanings["lemma"], meanings[COMPLEMENT_WORDS] = lemmas, (-1, -1, -1)
        if complements is not None:
            readings["complement"], meanings["complement"] = complements - heads, tokens.words[complements]
            meanings["preposition"] = np.where(leads > 0, tokens.words[complements - leads], -1)
            meanings["article"] = np.where(leads > 1, tokens.words[complements - 1], -1)
        return readings, meanings

    def _adjective_bases(self) -> list[str]:
        """A word that is mostly a verb or a noun has a noun's base in the lexicon. A learnt base takes time."""
        lexicon, bases = self.lexicon, self.lexicon.bases.copy()
        last_role = Role.PARTICIPLE if self.language.inflection else Role.VERB
        may_agree = lexicon.role_counts[:, Role.ADJECTIVE : last_role + 1].any(1) & self.is_read
        for i in np.flatnonzero(may_agree & (lexicon.base_roles != Role.ADJECTIVE)).tolist():
            bases[i] = self.morphology.base(self.language.lower(lexicon.spellings[i]), is_noun=False)
        return bases

    def _lemmas(self, wanted: Bools, lemma_of: Callable[[int, str, str], str]) -> Ids:
        lemmas, spellings = np.full(len(wanted), -1, np.int32), self.lexicon.spellings
        for i in np.flatnonzero(wanted & self.is_read).tolist():
            word = self.language.lower(spellings[i])
            if word[0].isalpha() and word[-1] != "-" and word not in self.language.negators:
                lemmas[i] = self._number(
                    lemma_of(i, *(respelt(form, self.morphology) for form in (word, self.bases[i])))
                )
        return lemmas

    def _adjective(self, i: int, word: str, base: str) -> str:
        lexicon, morphology, spelling = self.lexicon, self.morphology, self.lexicon.spellings[i]
        form = plain_adjective(word, base, morphology)
        if spelling.islower() or (self.language.capitalises_nouns and "-" not in word):
            return form
        is_proper = lexicon.is_capitalised_oov[i] or morphology.dictionary.get(spelling, "").istitle()  # "Swiss"
        return spelling[: len(form)] if is_proper and word.startswith(form) else form

    def _number(self, lemma: str) -> int:
        return self.lemmas.setdefault(lemma, len(self.lemmas)) if lemma else -1

    def _tokens(self, first: int, stop: int) -> _Tokens:
        text = self.side.text
        part, sizes = slice(text.offsets[first], text.offsets[stop]), np.diff(text.offsets[first : stop + 1])
        ids, tags = text.ids[part], text.tags[part]
        words, segments = self.lexicon.folded[ids], np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        roles, is_first = self.lexicon.roles_of(ids, tags), np.diff(segments, prepend=-1) > 0
        # Where nouns have capitals, the lexicon takes the adjective of a name for one: "Europäische Union".
        roles[(tags == Tag.ADJ) & (roles == Role.NOUN) & self.language.capitalises_nouns] = Role.ADJECTIVE
        before = np.roll(tags, 1)
        is_inside = np.isin(before, (Tag.DET, Tag.ADJ)) | ((before == Tag.ADP) & self.verbs.comes_last)
        roles[(roles == Role.VERB) & self.is_participle[words] & (is_inside | is_first)] = Role.PARTICIPLE
        is_mark = self.is_mark[words] & ((before != Tag.NUM) | ~self.is_stop[words])  # "am 1. Juli"
        clauses = np.cumsum(is_first | is_mark, dtype=np.int32)
        is_end = is_first | (roles == Role.BARRIER) | (tags == Tag.CCONJ) | (tags == Tag.SCONJ)
        return _Tokens(words, tags, roles, segments, clauses, np.roll(is_end, -1))

    def _attributes(self, tokens: _Tokens) -> Bools:
        """Mark the words that stand before a noun as its modifier: "die geänderte Fassung"."""
        roles, tags = tokens.roles, tokens.tags
        is_modifier = (roles == Role.ADJECTIVE) | (roles == Role.PARTICIPLE)
        marks: Bools = is_modifier & (np.roll(roles, -1) <= Role.ADJECTIVE) & ~tokens.ends_phrase
        marks &= np.roll(tags, 1) != Tag.AUX
        return marks

    def _verbs(self, tokens: _Tokens) -> tuple[Offsets, Ids, Offsets]:
        """Return the tokens that may be verbs, their lemmas, and how far from each its particle is."""
        words, roles = tokens.words, tokens.roles
        lemmas = np.where((roles >= Role.ADJECTIVE) & (roles <= Role.VERB), self.as_verb[words], -1)
        particles, spellings = np.zeros(len(words), np.int64), self.lexicon.spellings
        nouns = np.flatnonzero((roles == Role.NOUN) & np.roll(self.is_light[words], -1) & ~tokens.ends_phrase)
        distinct, places = np.unique(words[nouns], return_inverse=True)
        made = [self._number(spellings[word] + self.verbs.light_verb[1]) for word in distinct.tolist()]
        lemmas[nouns], lemmas[nouns + 1], roles[nouns] = np.array(made, np.int32)[places], -1, Role.VERB
        heads = np.flatnonzero((lemmas >= 0) & (roles != Role.ADJECTIVE))
        if len(heads) and self.language.verb_particles:
            self._attach_prefixes(tokens, heads, lemmas, particles)
        for distance in (1, 2) if self.verbs.particles else ():  # "switch it off"
            verbs = heads[(heads + distance < len(words)) & (particles[heads] == 0)]
            fits = self.is_particle[words[verbs + distance]] & (
                tokens.clauses[verbs + distance] == tokens.clauses[verbs]
            )
            verbs = verbs[fits & ((distance == 1) | (tokens.tags[verbs + 1] == Tag.PRON))]
            self._join(verbs, verbs + distance, tokens, lemmas, particles, lambda verb, word: f"{verb} {word}")
        lemmas[np.flatnonzero(particles) + particles[particles != 0]] = -1
        heads = np.flatnonzero(lemmas >= 0)
        return heads, lemmas[heads], particles[heads]

    def _attach_prefixes(self, tokens: _Tokens, heads: Offsets, lemmas: Ids, particles: Offsets) -> None:
        """A word that ends a clause is a verb's prefix if the dictionary has the two as one: "teilt ... mit"."""

        def prefixed(verb: str, word: str) -> str:
            return word + verb if self._is_verb(word + verb) else ""

        words, roles, tags = tokens.words, tokens.roles, tokens.tags
        is_listed, following = self.is_prefix[words] | (tags == Tag.ADP), np.roll(tags, -1)
        is_linking = (following == Tag.AUX) | (following == Tag.PART) | (following == Tag.ADP)
        before = np.flatnonzero((is_listed & is_linking & (np.roll(lemmas, -2) >= 0))[:-2])  # "op te slaan"
        self._join(before + 2, before, tokens, lemmas, particles, prefixed)
        is_last = tokens.ends_phrase | (is_listed & (following == Tag.ADP))
        is_last[np.flatnonzero(particles) + particles[particles != 0]] = False
        ends = np.flatnonzero(is_last & self.is_small[words] & (roles != Role.BARRIER) & (roles != Role.NUMBER))
        ends = ends[is_listed[ends] | (roles[ends] != Role.VERB)]
        finite = heads[(roles[heads] == Role.VERB) | (np.roll(tokens.ends_phrase, 1)[heads])]
        for passed in range(1, _VERBS_PASSED + 1) if len(finite) else ():
            verbs = finite[np.maximum(np.searchsorted(finite, ends) - passed, 0)]
            fits = (verbs < ends) & (ends - verbs < _REACH) & (tokens.segments[verbs] == tokens.segments[ends])
            fits &= (particles[verbs] == 0) & (~tokens.ends_phrase[verbs] | (passed == 1))
            fits[fits] = self._join(verbs[fits], ends[fits], tokens, lemmas, particles, prefixed)
            ends = ends[~fits & is_listed[ends]]

    def _join(
        self,
        verbs: Offsets,
        others: Offsets,
        tokens: _Tokens,
        lemmas: Ids,
        particles: Offsets,
        join: Callable[..., str],
    ) -> Bools:
        """Give each verb the lemma that it makes with its first fitting particle. Mark the pairs that make one."""
        codes, places = np.unique(lemmas[verbs].astype(np.int64) << 32 | tokens.words[others], return_inverse=True)
        names, spellings = list(self.lemmas), self.lexicon.spellings
        made = [self._number(join(names[code >> 32], spellings[code & 0xFFFFFFFF].lower())) for code in codes.tolist()]
        joined = np.array(made, np.int32)[places]
        kept = np.flatnonzero(joined >= 0)[::-1]
        lemmas[verbs[kept]], particles[verbs[kept]] = joined[kept], (others - verbs)[kept]
        marks: Bools = joined >= 0
        return marks

    def _reflexives(self, tokens: _Tokens, verbs: Offsets, with_attributes: Offsets) -> Bools:
        """Mark the verb of each reflexive pronoun: the nearest in its clause, or a finite one before it."""
        marks, pronouns = np.zeros(len(tokens.words), np.bool_), np.flatnonzero(self.is_reflexive[tokens.words])
        before, after = _neighbours(tokens.clauses, verbs, pronouns)
        is_before = (after < 0) | (pronouns - before < after - pronouns)
        is_before |= self.verbs.comes_last & (tokens.roles[before] == Role.VERB) & ~tokens.ends_phrase[before]
        chosen = np.where(is_before & (before >= 0), before, after)
        _, attributes = _neighbours(tokens.clauses, with_attributes, pronouns)  # "die sich daraus ergebende Frist"
        follows_article = tokens.tags[pronouns - 1] == Tag.DET
        chosen = np.where((chosen < 0) | follows_article, attributes, chosen)
        marks[chosen[chosen >= 0]] = True
        return marks

    def _complements(
        self, tokens: _Tokens, heads: Offsets, is_main: Bools, particles: Offsets
    ) -> tuple[Offsets, Offsets, Offsets]:
        """Pair verbs with what may complete them: "into force", "on the market", "bekannt", "with".

        Return for each pair the verb's place in `heads`, the word, and how far before it its preposition is, or 0.
        """
        words, roles, tags = tokens.words, tokens.roles, tokens.tags
        previous, is_inner = np.roll(roles, 1), np.roll(tokens.clauses, 1) == tokens.clauses
        follows_preposition = (np.roll(tags, 1) == Tag.ADP) & is_inner
        follows_article = (np.roll(tags, 1) == Tag.DET) & np.roll(follows_preposition, 1) & is_inner
        is_open = (np.roll(tags, 1) != Tag.DET) & (previous != Role.ADJECTIVE) & (previous != Role.ARTICLE)
        is_closed = tokens.ends_phrase | ((np.roll(roles, -1) != Role.NUMBER) & (np.roll(roles, -1) != Role.NOUN))
        # A word that mostly ends its phrase does so before a number too: "into force 20 days after".
        ends, uses = (np.bincount(words, follows_preposition & marks)[words] for marks in (is_closed, True))
        is_closed |= follows_preposition & (2 * ends > uses)
        is_noun = (roles == Role.NOUN) & (self.is_small[words] | self.language.capitalises_nouns)
        is_quality = ((roles == Role.ADJECTIVE) | (roles == Role.PARTICIPLE)) & (self.as_adjective[words] >= 0)
        if self.verbs.comes_last:
            is_open = (is_open & ~np.roll(self._attributes(tokens), 1)) | is_quality
            is_closed &= tokens.ends_phrase | np.isin(np.roll(tags, -1), (Tag.VERB, Tag.PARTICIPLE, Tag.AUX, Tag.PART))
            is_closed |= is_noun & (np.roll(roles, -1) != Role.NUMBER)
        else:
            is_open &= previous != Role.NOUN
            is_quality &= (roles == Role.ADJECTIVE) & ~follows_preposition
        is_complement = (is_noun | is_quality) & (is_open | follows_preposition) & is_closed
        is_complement |= is_noun & follows_article & is_closed
        is_complement |= (roles == Role.ADVERB) & ~self.is_negator[words] & ~self.is_preposition[words]  # "neu laden"
        leads = np.where(follows_article, 2, follows_preposition) * (is_noun & (not self.language.has_postpositions))
        is_complement &= not self.language.has_light_verbs  # these have joined their nouns already
        is_complement[(heads + particles)[particles != 0]] = False
        complements, verbs = np.flatnonzero(is_complement), heads[is_main]
        before, after = _neighbours(tokens.clauses, verbs, complements)
        if self.verbs.comes_last:
            # The end of a clause without a verb belongs to one before an insertion: "tritt, wenn ..., in Kraft".
            finite, is_stranded = (
                verbs[roles[verbs] == Role.VERB],
                (before < 0) & (after < 0) & tokens.ends_phrase[complements],
            )
            before[is_stranded] = _neighbours(
                tokens.segments, finite[~tokens.ends_phrase[finite]], complements[is_stranded]
            )[0]
            pairs = [(before, (complements - before < _REACH)), (after, after - complements <= _NEAR)]
        else:
            pairs = [(before, complements - before <= np.where(leads[complements], _NEAR, 3))]
        is_leading = np.roll(self.is_preposition[words] & (tags != Tag.PART), -1)  # "lead to", but not "wish to"
        leading = verbs[is_leading[verbs] & ~tokens.ends_phrase[verbs]]
        owners = np.concatenate([*(verb[fits & (verb >= 0)] for verb, fits in pairs), leading])
        others = np.concatenate([*(complements[fits & (verb >= 0)] for verb, fits in pairs), leading + 1])
        places = np.searchsorted(heads, owners)
        return places, others, leads[others] * (others - leads[others] != owners + particles[places])


def _neighbours(clauses: Ids, verbs: Offsets, tokens: Offsets) -> tuple[Offsets, Offsets]:
    """Return the last verb before each token and the first one after it, in its clause, or -1."""
    padded = np.append(verbs, -1)
    before, after = padded[np.searchsorted(verbs, tokens) - 1], padded[np.searchsorted(verbs, tokens, "right")]
    return np.where(clauses[before] == clauses[tokens], before, -1), np.where(
        clauses[after] == clauses[tokens], after, -1
    )
