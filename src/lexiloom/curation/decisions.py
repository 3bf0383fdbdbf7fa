"""What a person has decided: the one part of a project that cannot be rebuilt.

The store is a log that only grows. A decision sets one field of one term, and a later one overrides it. So two editors
never overwrite each other's other fields, and undoing an action is no more than ceasing to read its decisions.
"""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.curation.fields import YES, Decision, Field, Record, checked
from lexiloom.formats.entries import Status
from lexiloom.formats.outputs import ImportedFile
from lexiloom.lang.folding import spelling_key

FILE_NAME = "decisions.sqlite"
FORMAT_VERSION = 1
"""Keys are stored, so a change to `spelling_key` needs a new version too."""
BUSY_SECONDS = 30

_SCHEMA = (
    """CREATE TABLE action (
        id INTEGER PRIMARY KEY, description TEXT NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        undone INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL UNIQUE)""",
    """CREATE TABLE decision (
        id INTEGER PRIMARY KEY, action INTEGER NOT NULL REFERENCES action,
        language TEXT NOT NULL, text TEXT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL,
        other_language TEXT NOT NULL, other TEXT NOT NULL, key TEXT NOT NULL, other_key TEXT NOT NULL)""",
    *(f"CREATE INDEX decision_{column} ON decision ({column})" for column in ("key", "other_key", "action")),
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_RECORDS = f"""SELECT decision.{", ".join(Record._fields)} FROM decision CROSS JOIN action
    WHERE action.id = decision.action AND NOT undone AND ({{}}) ORDER BY decision.id"""
_REVISION = "SELECT coalesce(max(revision), 0) FROM action"


class Action(NamedTuple):
    """Decisions that were made together, and are undone together."""

    id: int
    description: str


class Decisions:
    """A project's decisions. Any number of threads and processes may read and write them at once.

    The file is made by the first decision: reading never creates or changes it.
    """

    def __init__(self, project: StrPath) -> None:
        self.path = Path(project, FILE_NAME)
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    @property
    def revision(self) -> int:
        """A number that grows with every action and every undo, whoever makes it."""
        return next((int(revision) for (revision,) in self._query(_REVISION)), 0)

    def record(self, description: str, decisions: Iterable[Decision]) -> Action | None:
        """Save all of the decisions or none, and return once they are on disk. Return None if there are none."""
        rows = [
            (*decision, spelling_key(decision.text), spelling_key(decision.other) if decision.other_language else "")
            for decision in map(checked, decisions)
        ]
        if not rows:
            return None
        with self._transaction() as connection:
            insert = f"INSERT INTO action (description, revision) VALUES (?, ({_REVISION}) + 1)"
            action = connection.execute(insert, [description.encode(errors="replace").decode()]).lastrowid or 0
            connection.executemany(f"INSERT INTO decision VALUES (NULL, {action}, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        return Action(action, description)

    def undo(self, action: int | None = None) -> Action | None:
        """Take back an action, by default the last. What was decided since stays. Return None if there is none."""
        return self._set_undone(action, True)

    def redo(self, action: int | None = None) -> Action | None:
        """Bring back an action that was undone, by default the one undone last."""
        return self._set_undone(action, False)

    def history(self, limit: int | None = None) -> list[Action]:
        """Return the actions that stand, the last one first."""
        rows = self._query("SELECT id, description FROM action WHERE NOT undone ORDER BY id DESC LIMIT ?", limit or -1)
        return list(map(Action._make, rows))

    def imported_files(self) -> list[ImportedFile]:
        """Return the files that were ever imported."""
        query = "SELECT substr(description, 8), strftime('%s', time) FROM action WHERE description LIKE 'Import %'"
        return [ImportedFile(Path(name), time=float(time)) for name, time in self._query(query)]

    def about(self, key: str) -> list[Record]:
        """Return the decisions that name a term with this spelling key, on either side, oldest first."""
        return self._records("key = ? OR other_key = ?", key, key) if key else []

    def by_key(self) -> dict[str, list[Record]]:
        """Return what `about` gives for every key, at one moment."""
        records: dict[str, list[Record]] = {}
        for record in self._records("1"):
            records.setdefault(record.key, []).append(record)
            if record.other_key and record.other_key != record.key:
                records.setdefault(record.other_key, []).append(record)
        return records

    def keys_changed(self, since: int = 0) -> set[str]:
        """Return the spelling keys named by whatever was done or undone after a revision."""
        query = "SELECT key, other_key FROM decision WHERE action IN (SELECT id FROM action WHERE revision > ?)"
        return {key for keys in self._query(query, since) for key in keys if key}

    def forbidden(self, language: str) -> list[str]:
        """Return the terms that must not be used in a language, whatever they translate."""
        latest = {row.key: row for row in self._records("field = ? AND language = ?", Field.STATUS, language)}
        return [row.text for row in latest.values() if row.value == Status.FORBIDDEN]

    def save_classes(
        self, seeds: Mapping[str, Iterable[tuple[str, str]]], members: Mapping[str, Iterable[tuple[str, str]]]
    ) -> Action | None:
        """Replace the seeds and the grown members, as (language, term), of the classes named in `seeds`."""
        decisions = []
        with self._transaction():
            for field, classes in (Field.SEED, seeds), (Field.MEMBER, members):
                stored = self._classes(field)
                for name in seeds:
                    old, new = dict.fromkeys(stored.get(name, ())), dict.fromkeys(classes.get(name, ()))
                    decisions += [Decision(*term, field, "", other=name) for term in old if term not in new]
                    decisions += [Decision(*term, field, YES, other=name) for term in new if term not in old]
            return self.record(f"Grow {', '.join(seeds)}", decisions)

    def seeds(self) -> dict[str, list[tuple[str, str]]]:
        """Return each class's seeds as (language, term)."""
        return self._classes(Field.SEED)

    def members(self) -> dict[str, list[tuple[str, str]]]:
        """Return each class's grown members as (language, term)."""
        return self._classes(Field.MEMBER)

    def _classes(self, field: Field) -> dict[str, list[tuple[str, str]]]:
        classes: dict[str, list[tuple[str, str]]] = {}
        for row in {(row.other, row.language, row.key): row for row in self._records("field = ?", field)}.values():
            if row.value:
                classes.setdefault(row.other, []).append((row.language, row.text))
        return classes

    def _set_undone(self, action: int | None, undone: bool) -> Action | None:
        if not self.path.exists():
            return None
        with self._transaction() as connection:
            find = "SELECT id, description FROM action WHERE undone != ? AND id = coalesce(?, id) ORDER BY {} DESC"
            found = connection.execute(find.format("id" if undone else "revision") + " LIMIT 1", [undone, action])
            for number, description in found.fetchall():
                update = f"UPDATE action SET undone = ?, revision = ({_REVISION}) + 1 WHERE id = ?"
                connection.execute(update, [undone, number])
                return Action(number, description)
        return None

    def _records(self, condition: str, *parameters: object) -> list[Record]:
        return list(map(Record._make, self._query(_RECORDS.format(condition), *parameters)))

    def _query(self, query: str, *parameters: object) -> Sequence[Any]:
        if self._connection is None and not self.path.exists():
            return []
        with self._connected() as connection:
            return connection.execute(query, parameters).fetchall() if self._is_ready(connection) else []

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._connected() as connection:
            if connection.in_transaction:
                yield connection
                return
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                if not self._is_ready(connection):
                    for statement in _SCHEMA:
                        connection.execute(statement)
                yield connection

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._connection is None:
                    # The default rollback journal keeps the store one file, which can be copied or put on a share.
                    self._connection = sqlite3.connect(
                        self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
                    )
                    self._connection.execute("PRAGMA synchronous = EXTRA")
                yield self._connection
            except sqlite3.OperationalError as error:
                raise LexiloomError(
                    f"{self.path}: {error}: check that the disk has room, that the folder can be written to "
                    "and that no other program holds the file"
                ) from error
            except sqlite3.DatabaseError as error:
                raise LexiloomError(f"{self.path}: {error}: restore it from a copy, or move it away") from error

    def _is_ready(self, connection: sqlite3.Connection) -> bool:
        """Tell whether the tables exist. They do not if the first write is under way, or was killed."""
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise LexiloomError(
                f"{self.path} has format {version}, and this Lexiloom reads up to {FORMAT_VERSION}: upgrade Lexiloom"
            )
        return bool(version)
