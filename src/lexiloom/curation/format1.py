"""Reading a store of format 1, in which a decision named a term by its spelling key and held in both directions.

Each old decision becomes a step of the same action, so the history can still be walked. Where the old rules gave
another result than the steps do, further steps follow. The keys are those that were stored.
"""

import functools
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexiloom.curation.fields import DETAIL_FIELDS, SYNONYM, YES, Decision, Field
from lexiloom.curation.ledger import EVERYWHERE
from lexiloom.curation.spellings import loose_id
from lexiloom.formats.entries import Status
from lexiloom.lang.folding import spelling_key

Key = tuple[str, str]
"""A language and a spelling key."""
Step = tuple[int, Decision]
"""With the id of its action."""

_PAIRS = ("translation", "synonym")
_RULED_OUT = (Status.FORBIDDEN, Status.REJECTED)


class _Old(NamedTuple):
    id: int
    action: int
    language: str
    text: str
    field: str
    value: str
    other_language: str
    other: str
    key: str
    other_key: str
    undone: bool

    @property
    def term(self) -> Key:
        return self.language, self.key

    @property
    def other_term(self) -> Key:
        return self.other_language, self.other_key


def steps(connection: sqlite3.Connection, first_language: str) -> Iterator[Step]:
    query = "SELECT decision.*, undone FROM decision JOIN action ON action.id = action ORDER BY decision.id"
    return _Upgrade(list(map(_Old._make, connection.execute(query))), first_language).steps()


class _Upgrade:
    def __init__(self, rows: Sequence[_Old], first_language: str) -> None:
        votes = Counter(row.language for row in rows if row.field not in (*DETAIL_FIELDS, Field.SEED, Field.MEMBER))
        self.first = first_language if first_language in votes else max(votes, key=votes.__getitem__, default="")
        """The project's, unless all was decided from others. Pairs judged from the other side are turned round."""
        self.latest = {(row.term, row.field): row for row in rows if not row.undone}
        self.rows = [self._turned(row) for row in rows]
        self.verdicts: dict[tuple[Key, str], dict[str, list[_Old]]] = {}
        """By the head of an entry, then by language and text, the verdicts that stand."""
        for row in self.rows:
            if row.field in _PAIRS and not row.undone:
                listed = self.verdicts.setdefault((self._head(row.term), row.other_language), {})
                listed.setdefault(row.other, []).append(row)
        self.owners: dict[Key, list[Key]] = {}
        """The entries of the first language that accept a term."""
        for (head, language), listed in self.verdicts.items():
            for row in (rows[-1] for rows in listed.values() if head[0] == self.first != language):
                if self._verdict(row) == Status.ACCEPTED and self._value(head, "status") != Status.REJECTED:
                    self.owners.setdefault(self._spelling(row.other_term), []).append(head)
        self.origins: dict[Key, str] = {}
        self.heads: dict[Key, str] = {}

    def steps(self) -> Iterator[Step]:
        for row in self.rows:
            yield from ((row.action, decision) for decision in self._decisions(row))
        corrections = (row for row in self.rows if row.value == "corrected" and not row.undone)
        for entry, row in {row.other_term: row for row in corrections}.items():
            if entry in self.heads and spelling_key(self.heads[entry]) != spelling_key(row.other):
                yield row.action, self._on(entry, row.other, Field.CORRECT, YES, row.language, row.other)
        for (head, language), listed in self.verdicts.items():
            if head not in self.owners:
                yield from self._amendments(head, language, listed)
        for row in {
            self._spelling(r.term): r for r in self.rows if r.field == "untranslatable" and not r.undone
        }.values():
            if row.value:  # it held whatever was decided about translations afterwards
                yield row.action, self._on(row.term, row.text, Field.UNTRANSLATABLE, YES)

    def _turned(self, row: _Old) -> _Old:
        if row.field == "untranslatable" and self.first:
            return row._replace(language=self.first)
        if row.field == "translation" and row.other_language == self.first:
            row = _Old(*row[:2], *row[6:8], *row[4:6], *row[2:4], row.other_key, row.key, row.undone)
        if row.field == "synonym" and row.key != row.other_key and (name := self._merged_as(row.other_term)):
            return row._replace(other=name)
        while row.field in (*_PAIRS, "preferred") and (move := self._move(row.other_term)):
            if move.value != "corrected" or move.id < row.id:
                break
            row = row._replace(id=move.id, other=move.other, other_key=move.other_key)
            if self._move(row.other_term) == move:
                break
        return row

    def _decisions(self, row: _Old) -> Iterator[Decision]:
        field, value = row.field, row.value
        if field in (Field.SEED, Field.MEMBER) or (field in DETAIL_FIELDS and row.language != self.first):
            yield Decision(EVERYWHERE, row.language, row.text, field, value, "", row.other)
            if self.first or field not in DETAIL_FIELDS:
                return
        if (owners := self.owners.get(self._head(row.term))) and not (field == "status" and value != Status.ACCEPTED):
            yield from self._for_owners(row, owners)
            return
        entry = self._spelling(row.term)
        self.heads.setdefault(entry, self.origins.setdefault(entry, row.text))
        spelling = self._merged_as(entry) or (row.text if value == Status.ACCEPTED else self.heads[entry])
        if entry == row.term and not row.undone and spelling != self.heads[entry]:
            yield from self._corrected(row, spelling)
        if field == "moved":
            yield from self._moved(row)
        elif field in _PAIRS:
            is_cleared = value == Status.CANDIDATE and not self._has_twin(row)
            yield self._on(entry, row.text, Field.VERDICT, "" if is_cleared else value, row.other_language, row.other)
        elif field == "preferred":
            yield self._on(entry, row.text, Field.PROMOTE, YES, row.other_language, row.other)
        else:
            yield self._on(entry, row.text, Field(field), value, "", row.other)

    def _for_owners(self, row: _Old, owners: Sequence[Key]) -> Iterator[Decision]:
        """What was decided from an accepted translation goes to the entries that accept it."""
        for owner in owners:
            text = next(iter(self.verdicts[owner, row.language].values()))[0].text
            is_own = row.other in self.verdicts.get((owner, row.other_language), ())
            if row.field in _PAIRS and not is_own:
                yield self._on(owner, text, Field.VERDICT, row.value, row.other_language, row.other)
            elif row.field in (Field.CLASS, Field.GLOSSARY):
                yield self._on(owner, text, Field(row.field), row.value, "", row.other)

    def _moved(self, row: _Old) -> Iterator[Decision]:
        entry, target = self._spelling(row.term), self._spelling(row.other_term)
        if row.value == "corrected" and (entry == target or row.undone):
            if row.key != row.other_key and self.heads[entry] != row.text:
                yield self._on(entry, row.text, Field.FORMER, YES, row.language, row.text)
            yield from self._corrected(row, row.other)
        elif entry == row.term:
            is_void = (
                row.value != "merged" or entry == target or (row == self._move(entry) and self._head(entry) == entry)
            )
            head = self._on(target, row.other, Field.ABSORB)
            yield self._on(entry, row.text, Field.MERGE, "" if is_void else SYNONYM, "", head.entry)
            yield head

    def _corrected(self, row: _Old, text: str) -> Iterator[Decision]:
        yield self._on(row.term, row.text, Field.CORRECT, YES, row.language, text)
        if not row.undone:
            self.heads[self._spelling(row.term)] = text

    def _amendments(self, head: Key, language: str, listed: dict[str, list[_Old]]) -> Iterator[Step]:
        """The last verdict held, whichever merged entry it was given in, and unless the term was ruled out since."""
        accepted = []
        for text, rows in listed.items():
            last, verdict = rows[-1], self._verdict(rows[-1])
            entries = {self._spelling(row.term) for row in rows}
            is_hidden = any(entry != head and self._value(entry, "status") == Status.REJECTED for entry in entries)
            if verdict != last.value or len(entries) > 1 or is_hidden:
                action = last.action if verdict == last.value else self.latest[last.other_term, "status"].action
                yield action, self._on(head, last.text, Field.VERDICT, verdict, language, text)
            if verdict == Status.ACCEPTED and language != head[0]:
                accepted.append(last)
        if len(accepted) > 1:
            wanted = self._preferred.get((head, language))
            first = next((row for row in accepted if wanted and row.other_key == wanted.other_key), accepted[0])
            action = wanted.action if wanted and wanted.other_key == first.other_key else first.action
            yield action, self._on(head, first.text, Field.PROMOTE, YES, language, first.other)

    @functools.cached_property
    def _preferred(self) -> dict[tuple[Key, str], _Old]:
        standing = (row for row in self.rows if row.field == "preferred" and not row.undone)
        return {(self._spelling(row.term), row.other_language): row for row in standing}

    def _has_twin(self, row: _Old) -> bool:
        listed = self.verdicts.get((self._head(row.term), row.other_language), {})
        return any(text != row.other and rows[0].other_key == row.other_key for text, rows in listed.items())

    def _verdict(self, row: _Old) -> str:
        status = self.latest.get((row.other_term, "status"))
        is_overruled = row.field == "translation" and status and status.value in _RULED_OUT and status.id > row.id
        return status.value if status and is_overruled and row.value == Status.ACCEPTED else row.value

    def _value(self, term: Key, field: str) -> str:
        row = self.latest.get((term, field))
        return row.value if row else ""

    def _move(self, term: Key) -> _Old | None:
        move = self.latest.get((term, "moved"))
        return move if move and move.value else None

    def _merged_as(self, term: Key) -> str:
        move = self._move(term)
        return move.text if move and move.value == "merged" else ""

    def _head(self, term: Key) -> Key:
        """Follow corrections and merges to their end. In a circle, as from A to B and back, the last one decides."""
        moves: dict[Key, _Old] = {}
        while move := self._move(term):
            if term in moves:
                return max(list(moves.values())[list(moves).index(term) :]).other_term
            moves[term], term = move, move.other_term
        return term

    def _spelling(self, term: Key) -> Key:
        """Follow corrections alone. All the spellings of a term become one entry."""
        head = self._head(term)
        while term != head and (move := self._move(term)) and move.value == "corrected":
            term = move.other_term
        return term

    def _on(self, term: Key, text: str, field: Field, value: str = "", language: str = "", other: str = "") -> Decision:
        entry = self._spelling(term)
        origin = self.origins.setdefault(entry, text)
        return Decision(loose_id(*entry), entry[0], origin, field, value, language, other)
