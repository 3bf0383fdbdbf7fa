"""Which concept each term of one language names, and which extracted entries it stands for."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from lexiloom.curation.concepts import ACCEPTED, FORBIDDEN, NOTHING, REJECTED, Concept
from lexiloom.curation.ledger import EVERYWHERE, Ledger
from lexiloom.curation.spellings import exact_ids, is_id, loose_id, spelling_keys, uncapitalised
from lexiloom.formats.entries import Status
from lexiloom.lang.folding import spelling_key


class Subject(NamedTuple):
    """An entry as it is seen from one language. Its concept is blank if nothing is decided yet."""

    concept: Concept
    head: str
    ranks: Sequence[int]
    """The extracted entries that it stands for, best first."""


class Heads:
    """The heads of the extracted entries, by spelling key."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts, self.keys = texts, spelling_keys(texts)
        self._first = dict(zip(reversed(self.keys), reversed(range(len(texts))), strict=True))
        self._twins: dict[str, list[int]] = {}
        if len(self._first) < len(texts):
            for rank, key in enumerate(self.keys):
                if (first := self._first[key]) != rank:
                    self._twins.setdefault(key, [first]).append(rank)

    def with_key(self, key: str) -> Sequence[int]:
        return () if (rank := self._first.get(key)) is None else self._twins.get(key) or (rank,)


class NameIndex:
    """A concept that was decided from another language is headed by its preferred term in this one, if it has any."""

    def __init__(self, ledger: Ledger, language: str, extracted: Sequence[str]) -> None:
        self.ledger, self.language, self._extracted = ledger, language, extracted
        self.names: dict[str, Sequence[str]] = {}
        """By id, the head and then the synonyms and former spellings."""
        self.against: dict[str, dict[str, Status]] = {}
        """By term and id, the verdicts against a term in the concepts of other languages."""
        self._claims: dict[str, dict[str, list[str]]] = {}
        """By spelling key and text, the ids of the concepts with that name."""
        self._keys: dict[str, str] = {}
        self._opposed: dict[str, list[str]] = {}
        self._accepted: dict[str, Mapping[str, Collection[str]]] = {}
        self._headed: dict[str, bool] = {}
        self._touched: list[int] | None = None
        self._read = 0

    @classmethod
    def of(cls, ledger: Ledger, language: str) -> Self:
        """Index the decided entries alone, as they are now."""
        index = cls(ledger, language, ())
        index.catch_up()
        return index

    @cached_property
    def heads(self) -> Heads:
        return Heads(self._extracted)

    def is_behind(self, ledger: Ledger) -> bool:
        return self._read < len(ledger.changes)

    def catch_up(self) -> dict[str, None]:
        """Follow the ledger. Return the ids whose entries may have changed, and `EVERYWHERE` if undecided ones may."""
        changed = dict.fromkeys(itertools.chain.from_iterable(self.ledger.changes[self._read :]))
        is_first, self._read = not self._read, len(self.ledger.changes)
        self._accepted, self._headed = {}, {}
        concepts, old = self.ledger.concepts, {id: self.names.pop(id) for id in changed if id in self.names}
        new = {id: names for id in changed if id in concepts and (names := self._names(concepts[id]))}
        texts = [text for names in new.values() for text in names]
        self._keys.update(zip(texts, spelling_keys(texts), strict=True))
        self._drop_claims(old)
        claims, keys = self._claims, self._keys
        for id, names in new.items():
            for text in names:
                if (key := keys[text]) in claims:
                    claims[key].setdefault(text, []).append(id)
                else:
                    claims[key] = {text: [id]}
        self.names |= new
        foreign = [
            id for id in changed if id in self._opposed or (id in concepts and concepts[id].language != self.language)
        ]
        if [id for id in foreign if self._oppose(id)]:
            changed[EVERYWHERE] = None
        if EVERYWHERE in changed:
            self._touched = None
        if not is_first:
            shared = {keys[text] for names in (*old.values(), *new.values()) for text in names}
            changed |= {id: None for key in shared for ids in claims.get(key, NOTHING).values() for id in ids}
        return changed

    def subject(self, id: str) -> Subject:
        names = self.names[id]
        if len(names) == 1:
            return Subject(self.ledger.concepts[id], names[0], self._ranks(id, names[0]))
        ranks = tuple(sorted({rank for text in names for rank in self._ranks(id, text)}))
        return Subject(self.ledger.concepts[id], names[0], ranks)

    def undecided(self, rank: int) -> Subject:
        text = self.heads.texts[rank]
        return Subject(Concept.undecided(self.id_of(rank), self.language, text), text, (rank,))

    def named(self, text: str) -> list[Subject]:
        """Return the entries with exactly this name: the senses that it heads, or else those that have it at all."""
        key = spelling_key(text)
        if ids := self._claims.get(key, NOTHING).get(text):
            ids = [id for id in ids if self.names[id][0] == text] or ids
            return [self.subject(id) for id in sorted(ids, key=self.ledger.first_place)]
        for rank in self.heads.with_key(key):
            if self.heads.texts[rank] == text and not self.is_claimed(rank):
                return [self.undecided(rank)]
        return []

    def has_name(self, text: str) -> bool:
        """Tell whether any entry, decided or not, has exactly this name."""
        return text in self.spellings(text)

    def is_ambiguous(self, text: str) -> bool:
        return len(self._claims.get(spelling_key(text), NOTHING).get(text, ())) > 1

    def spellings(self, text: str) -> list[str]:
        """Return the names of entries, decided or not, that have the spelling key of a text."""
        key = spelling_key(text)
        free = (self.heads.texts[rank] for rank in self.heads.with_key(key) if not self.is_claimed(rank))
        return list(dict.fromkeys([*self._claims.get(key, ()), *free]))

    def find(self, term: str) -> list[Subject]:
        """Return the entry with an id, or the entries that a text names: exactly, or else loosely if only one fits."""
        if is_id(term) and (found := self._with_id(term)):
            return [found]
        if exact := self.named(term):
            return exact
        fitting = [self.named(text) for text in self.spellings(term)]
        is_plain = len({subjects[0].concept.id for subjects in fitting}) == 1
        return fitting[0] if is_plain else []

    def is_claimed(self, rank: int) -> bool:
        """Tell whether a concept stands for an extracted entry."""
        key = self.heads.keys[rank]
        return key in self._claims and (self.heads.texts[rank] in self._claims[key] or self._fits_loosely(key))

    def id_of(self, rank: int) -> str:
        """Return the id of an extracted entry that is not claimed. It keeps that id when it is decided on."""
        key, text = self.heads.keys[rank], self.heads.texts[rank]
        twins = self.heads.with_key(key)
        if len(twins) == 1 and (id := loose_id(self.language, key)) not in self.ledger.origins:
            return id
        same = [twin for twin in twins if self.heads.texts[twin] == text]
        is_plainest = text == max(self.heads.texts[twin] for twin in twins)  # not by rank, which a rebuild changes
        ids = self._free_ids(text, key if is_plainest else None, any_spelling=len(twins) == 1)
        return next(itertools.islice(ids, same.index(rank), None))

    def new_ids(self, text: str, is_sense: bool) -> Iterator[str]:
        """Yield ids for entries that the corpus does not give."""
        key = spelling_key(text)
        ranks = self.heads.with_key(key)
        used = {self.id_of(rank) for rank in ranks if not self.is_claimed(rank)}
        for id in self._free_ids(text, None if is_sense or ranks else key, any_spelling=False):
            if id not in used and not (is_sense and id in self.ledger.origins):
                yield id

    def accepted_by_senses(self, head: str) -> Mapping[str, Collection[str]]:
        """Return by language the spelling keys of what any sense of a head accepts, if it has several."""
        ids = self._claims.get(self._keys.get(head, ""), NOTHING).get(head, ())
        if len(ids) > 1 and head not in self._accepted:
            accepted: dict[str, set[str]] = {}
            for concept in (self.ledger.concepts[id] for id in ids if self.names[id][0] == head):
                for language in {concept.language, *concept.verdicts} if concept.marked is not REJECTED else ():
                    texts = (text for text, status in concept.terms(language).items() if status is ACCEPTED)
                    accepted.setdefault(language, set()).update(map(spelling_key, texts))
            self._accepted[head] = accepted
        return self._accepted.get(head, NOTHING)

    def touched_from_elsewhere(self) -> list[int]:
        """Return the unclaimed entries whose head was grown into a class, described, or judged as a translation."""
        if self._touched is None:
            ledger, language = self.ledger, self.language
            texts = [text for text, verdicts in self.against.items() if verdicts]
            texts += [text for (other, text), fields in ledger.details.items() if other == language]
            keys = [key for (other, key), places in ledger.grown.items() if other == language and any(places.values())]
            self._touched = sorted({rank for key in keys + spelling_keys(texts) for rank in self.heads.with_key(key)})
        return [rank for rank in self._touched if not self.is_claimed(rank)]

    def judged_everywhere(self, languages: Iterable[str]) -> list[tuple[str, set[str]]]:
        """Return for some languages the terms, uncapitalised, with decisions that show in every entry that has them."""
        terms = [*self.ledger.details, *self.ledger.ruled_out_terms()]
        judged = [(language, {text for other, text in terms if other == language}) for language in languages]
        return [(language, texts) for language, texts in judged if texts]

    def details(self, concept: Concept, language: str, text: str) -> dict[str, str]:
        """Return the fields that a person set or cleared. What an entry says goes before what is said everywhere."""
        everywhere = self.ledger.details.get((language, uncapitalised(text)), NOTHING)
        return {**everywhere, **concept.details.get((language, text), NOTHING)}

    def claimants(self, text: str) -> list[Concept]:
        return [self.ledger.concepts[id] for id in self._claims.get(spelling_key(text), NOTHING).get(text, ())]

    def _names(self, concept: Concept) -> Sequence[str]:
        if concept.language != self.language:
            terms = NOTHING if concept.marked is REJECTED else concept.terms(self.language)
            return [text for text, status in terms.items() if status is ACCEPTED]
        if self.language not in concept.verdicts and not concept.former:
            return (concept.head,) if concept.status is ACCEPTED or self.ledger.is_in_use(concept.id) else ()
        verdicts = concept.verdicts.get(self.language, NOTHING)
        synonyms = [text for text, status in verdicts.items() if status in (ACCEPTED, FORBIDDEN)]
        names = dict.fromkeys([concept.head, *synonyms, *concept.former])
        return list(names) if self.ledger.is_in_use(concept.id) else ()

    def _drop_claims(self, names: Mapping[str, Sequence[str]]) -> None:
        for text in {text for texts in names.values() for text in texts}:
            claims = self._claims[self._keys[text]]
            claims[text] = [id for id in claims[text] if id not in names]
            if not claims[text]:
                del claims[text]
            if not claims:
                del self._claims[self._keys[text]]

    def _oppose(self, id: str) -> bool:
        """Note the terms that a concept of another language rules out. Tell whether it does or did any."""
        old = self._opposed.pop(id, ())
        for text in old:
            del self.against[text][id]
        concept = self.ledger.concepts.get(id)
        if concept and concept.language != self.language and concept.marked is not REJECTED:
            for text, status in concept.verdicts.get(self.language, NOTHING).items():
                if status is FORBIDDEN or status is REJECTED:
                    self.against.setdefault(text, {})[id] = status
                    self._opposed.setdefault(id, []).append(text)
        return bool(old) or id in self._opposed

    def _ranks(self, id: str, text: str) -> Sequence[int]:
        key, texts = self._keys[text], self.heads.texts
        ranks = self.heads.with_key(key)
        if self.names[id][0] != text and self._is_headed(text):  # another entry is headed by this synonym
            return ()
        if len(ranks) == 1:
            shown = texts[ranks[0]]
            return ranks if shown == text or (shown not in self._claims[key] and self._fits_loosely(key)) else ()
        return tuple(rank for rank in ranks if texts[rank] == text)

    def _is_headed(self, text: str) -> bool:
        if text not in self._headed:
            self._headed[text] = any(self.names[id][0] == text for id in self._claims[self._keys[text]][text])
        return self._headed[text]

    def _fits_loosely(self, key: str) -> bool:
        """Tell whether there is one extracted entry with a key, and one decided spelling or concept."""
        first, *others = self._claims[key].values()
        return len(self.heads.with_key(key)) == 1 and all(len(ids) == 1 and ids == first for ids in others)

    def _free_ids(self, text: str, key: str | None, any_spelling: bool) -> Iterable[str]:
        """Yield the ids that no other entry has, nor would have after an undo or a redo."""
        for id in itertools.chain([loose_id(self.language, key)] if key else [], exact_ids(self.language, text)):
            origin = self.ledger.origins.get(id)
            if not origin or (not self.ledger.is_in_use(id) and (any_spelling or origin == (self.language, text))):
                yield id

    def _with_id(self, id: str) -> Subject | None:
        if (root := self.ledger.root(id)) in self.names:
            return self.subject(root)
        if origin := self.ledger.origins.get(id):
            ranks = self.heads.with_key(spelling_key(origin[1]))
        else:
            ranks = self._by_id.get(id, ())
        return next((self.undecided(r) for r in ranks if not self.is_claimed(r) and self.id_of(r) == id), None) or next(
            (self.undecided(r) for r in self._displaced() if self.id_of(r) == id), None
        )

    def _displaced(self) -> list[int]:
        """Return the unclaimed entries whose usual id another entry has."""
        keys = spelling_keys([text for language, text in self.ledger.origins.values() if language == self.language])
        return [rank for key in keys for rank in self.heads.with_key(key) if not self.is_claimed(rank)]

    @cached_property
    def _by_id(self) -> dict[str, Sequence[int]]:
        """Where to look for each id that an extracted entry has while no decision is in its way."""
        found: dict[str, Sequence[int]] = {}
        for key, text in zip(self.heads.keys, self.heads.texts, strict=True):
            found[loose_id(self.language, key)] = ranks = self.heads.with_key(key)
            if len(ranks) > 1:
                found |= dict.fromkeys(itertools.islice(exact_ids(self.language, text), len(ranks)), ranks)
        return found
