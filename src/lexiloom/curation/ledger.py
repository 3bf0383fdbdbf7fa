"""The standing decisions in memory, as the concepts that they amount to."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from lexiloom.curation.concepts import FORBIDDEN, NOTHING, REJECTED, Concept
from lexiloom.curation.fields import DETAIL_FIELDS, Field
from lexiloom.curation.spellings import uncapitalised
from lexiloom.formats.entries import Status
from lexiloom.lang.folding import spelling_key

Row = tuple[int, str, str, str, str, str, str, str]
"""A decision's place in the log, and then its fields."""
EVERYWHERE = ""
"""Stands for an entry's id in the decisions that hold wherever a term appears."""
_JOIN = "join"


class Merge(NamedTuple):
    place: int
    into: str
    kind: str


class Ledger:
    """A concept is never changed once it is here: it is replaced, and `changes` then names it."""

    def __init__(self) -> None:
        self.concepts: dict[str, Concept] = {}
        """By id, the entries that have any decision and are not merged into another."""
        self.origins: dict[str, tuple[str, str]] = {}
        """The language and first head of every id that was ever given out, also by actions that were undone."""
        self.changes: list[Collection[str]] = []
        """The ids that each update touched."""
        self.details: dict[tuple[str, str], dict[str, str]] = {}
        """What is said of a term in every entry, by language and uncapitalised text."""
        self.grown: dict[tuple[str, str], dict[tuple[str, str], str]] = {}
        """By language and spelling key, then by class and field, a term's text. It is empty if that was taken back."""
        self._ruled_out: dict[tuple[str, str], dict[str, Status]] = {}
        self._rows: dict[str, list[Row]] = {}
        self._asked_merges: dict[str, Merge] = {}
        self._merges: dict[str, Merge] = {}
        self._members: dict[str, list[str]] = {}

    def update(self, ids: Iterable[str], rows: Iterable[Row]) -> None:
        """Replace the decisions on some entries. `rows` are all that stand for them, in the order of the log."""
        fresh: dict[str, list[Row]] = {id: [] for id in ids}
        merges: dict[str, Merge] = {}
        for row in rows:
            if (listed := fresh.get(id := row[1])) is None:
                fresh[id] = [row]
            else:
                listed.append(row)
            if row[4] == "merge":
                merges[id] = Merge(row[0], row[7], row[5])
        changed = dict.fromkeys(fresh)
        if EVERYWHERE in fresh:
            self._read_terms(fresh.pop(EVERYWHERE))
        self._rows |= fresh
        self.origins |= {id: (listed[-1][2], listed[-1][3]) for id, listed in fresh.items() if listed}
        if merges or self._asked_merges:
            changed |= dict.fromkeys(self._update_merges(fresh, merges))
        for id in changed:
            if id in self.concepts:
                self._remove(id)
            if (self._rows.get(id) or id in self._members) and id not in self._merges:
                self.concepts[id] = concept = self.replay(id)
                if concept.marked is FORBIDDEN or concept.marked is REJECTED:
                    self._ruled_out.setdefault((concept.language, uncapitalised(concept.head)), {})[id] = concept.marked
        self.changes.append(changed)

    def root(self, id: str) -> str:
        """Return the entry that another was merged into, through any number of merges."""
        return [id, *self._above(id)][-1]

    def members(self, id: str) -> Iterator[str]:
        """Yield the entries that were merged into one, and those merged into them."""
        for member in self._members.get(id, ()):
            yield member
            yield from self.members(member)

    def merged_at(self, id: str) -> int:
        """Return the place in the log from which a merged entry has been part of its root."""
        return max(self._merges[member].place for member in [id, *self._above(id)][:-1])

    def first_place(self, id: str) -> int:
        rows = self._rows.get(id)
        return rows[0][0] if rows else 0

    def is_in_use(self, id: str) -> bool:
        return id in self._merges or id in self._members or (id in self.concepts and not self.concepts[id].is_blank)

    def ruled_out(self, language: str, text: str) -> Status | None:
        """Return the verdict on a term that is itself forbidden or rejected, and so in every entry that lists it."""
        verdicts = self._ruled_out.get((language, uncapitalised(text)), NOTHING).values()
        return FORBIDDEN if FORBIDDEN in verdicts else REJECTED if verdicts else None

    def ruled_out_terms(self) -> Collection[tuple[str, str]]:
        return self._ruled_out.keys()

    def replay(self, id: str, without: str = "", until: float = float("inf")) -> Concept:
        """Return an entry as its own decisions and its members leave it, but for one member and all after a place."""
        language, origin = self.origins[id]
        concept = Concept(id, language, origin, origin, {})
        rows = self._rows.get(id, [])
        if id in self._members:
            merges = ((member, self._merges[member]) for member in self._members[id] if member != without)
            rows = sorted([*rows, *((m.place, id, "", "", _JOIN, m.kind, "", member) for member, m in merges)])
        for place, _, _, _, field, value, other_language, other in rows:
            if place > until:
                break
            if field == _JOIN:
                concept.absorb(self.replay(other, without), value)
            else:
                concept.apply(field, value, other_language, other)
        return concept

    def _remove(self, id: str) -> None:
        if (old := self.concepts.pop(id)).marked in (FORBIDDEN, REJECTED):
            term = old.language, uncapitalised(old.head)
            del self._ruled_out[term][id]
            if not self._ruled_out[term]:
                del self._ruled_out[term]

    def _above(self, id: str) -> Iterator[str]:
        while merge := self._merges.get(id):
            id = merge.into
            yield id

    def _update_merges(self, ids: Collection[str], merges: Mapping[str, Merge]) -> list[str]:
        """Return the entries that the change reaches through merges, as they were and as they are."""
        reached = [above for id in ids for above in self._above(id)]
        if any(self._asked_merges.get(id) != merges.get(id) for id in ids):
            self._asked_merges = {id: merge for id, merge in self._asked_merges.items() if id not in ids} | dict(merges)
            old, self._merges, self._members = self._merges, {}, {}
            # Undoing a separation can close a circle, which the oldest merge then stays out of.
            for id, merge in sorted(self._asked_merges.items(), key=lambda item: -item[1].place):
                if merge.kind and merge.into in self.origins and self.root(merge.into) != id:
                    self._merges[id] = merge
                    self._members.setdefault(merge.into, []).append(id)
            for id, merge in sorted(old.items() ^ self._merges.items()):
                reached += id, merge.into
        return [*reached, *(above for id in [*ids, *reached] for above in self._above(id))]

    def _read_terms(self, rows: Iterable[Row]) -> None:
        self.details, self.grown = {}, {}
        for _, _, language, text, field, value, _, name in rows:
            if field in DETAIL_FIELDS:
                self.details.setdefault((language, uncapitalised(text)), {})[field] = value
            elif field in (Field.SEED, Field.MEMBER):
                self.grown.setdefault((language, spelling_key(text)), {})[name, field] = text if value else ""
