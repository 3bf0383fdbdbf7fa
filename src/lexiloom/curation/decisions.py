"""What a person has decided: the one part of a project that cannot be rebuilt.

The store is a log that only grows. A decision is one small step on one entry, so two editors never overwrite each
other's other work, and undoing an action is no more than ceasing to read its decisions.
"""

import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath, hash_file
from lexiloom.core.garbage import collector_paused
from lexiloom.curation.fields import YES, Decision, Field, checked_name
from lexiloom.curation.ledger import EVERYWHERE, Ledger, Row
from lexiloom.formats.entries import Status
from lexiloom.formats.outputs import MANIFEST, ImportedFile

FILE_NAME = "decisions.sqlite"
FORMAT_VERSION = 2
BUSY_SECONDS = 30

_ACTIONS = """CREATE TABLE action (
    id INTEGER PRIMARY KEY, description TEXT NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    undone INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL UNIQUE)"""
_NEW_IN_FORMAT_2 = (
    f"""CREATE TABLE step (
        id INTEGER PRIMARY KEY, action INTEGER NOT NULL REFERENCES action,
        {", ".join(f"{column} TEXT NOT NULL" for column in Decision._fields)})""",
    *(f"CREATE INDEX step_{column} ON step ({column})" for column in ("entry", "action")),
    """CREATE TABLE imported (
        action INTEGER REFERENCES action, path TEXT NOT NULL, relative TEXT NOT NULL, sha256 TEXT NOT NULL,
        time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_IMPORTS_OF_FORMAT_1 = """SELECT id AS action, substr(description, 8) AS path, '' AS relative, '' AS sha256, time
    FROM action WHERE description GLOB 'Import *'"""
_INSERT = f"INSERT INTO step VALUES (NULL, ?{', ?' * len(Decision._fields)})"
_UNDONE = "action IN (SELECT id FROM action WHERE undone)"
_STANDING = f"SELECT id, {', '.join(Decision._fields)} FROM step WHERE NOT {_UNDONE} AND {{}} ORDER BY id"
_SINCE = "action IN (SELECT id FROM action WHERE revision > ?)"
_REVISION = "SELECT coalesce(max(revision), 0) FROM action"


class Action(NamedTuple):
    """Decisions that were made together, and are undone together."""

    id: int
    description: str
    """Says what was saved."""


class Logged(NamedTuple):
    """An action as the history shows it."""

    id: int
    description: str
    time: str
    """In UTC, as ISO 8601."""
    undone: bool
    entry: str
    """The id of the first entry that it names, if any."""


class Decisions:
    """A project's decisions. Any number of threads and processes may read and write them at once.

    The file is made by the first decision: reading never creates or changes it.
    """

    def __init__(self, project: StrPath) -> None:
        self.path = Path(project, FILE_NAME)
        self.lock = threading.RLock()
        """Hold it while reading `ledger`, if other threads use this object."""
        self._connection: sqlite3.Connection | None = None
        self._upgraded: tuple[int, sqlite3.Connection] | None = None
        self._ledger, self._read = Ledger(), 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self.lock:
            if self._upgraded:
                self._upgraded[1].close()
            if self._connection:
                self._connection.close()
            self._connection = self._upgraded = None

    @cached_property
    def languages(self) -> list[str]:
        """The project's, if the folder is a project yet."""
        with suppress(OSError, ValueError, LookupError):
            return list(json.loads(self.path.with_name(MANIFEST).read_bytes())["languages"])
        return []

    @property
    def revision(self) -> int:
        """A number that grows with every action and every undo, whoever makes it."""
        return next((int(revision) for (revision,) in self._query(_REVISION, in_any_format=True)), 0)

    @property
    def ledger(self) -> Ledger:
        """What stands now. Only what has changed since the last look is read."""
        with self._reading() as connection:
            if connection and (revision := connection.execute(_REVISION).fetchone()[0]) != self._read:
                with collector_paused():
                    self._catch_up(connection)
                self._read = revision
            return self._ledger

    def record(self, description: str, decisions: Iterable[Decision]) -> Action | None:
        """Save all of the decisions or none, and return once they are on disk. Return None if there are none."""
        if not (rows := list(decisions)):
            return None
        with self.transaction() as connection:
            insert = f"INSERT INTO action (description, revision) VALUES (?, ({_REVISION}) + 1)"
            action = connection.execute(insert, [_storable(description)]).lastrowid or 0
            connection.executemany(_INSERT, ((action, *row) for row in rows))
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

    def log(self, limit: int | None = None, before: int | None = None) -> list[Logged]:
        """Return the actions, undone or not, the last one first. With `before`, only those older than that one."""
        query = """SELECT id, description, strftime('%Y-%m-%dT%H:%M:%SZ', time), undone,
            (SELECT entry FROM step WHERE action = action.id ORDER BY id LIMIT 1)
            FROM action WHERE id < coalesce(?, id + 1) ORDER BY id DESC LIMIT ?"""
        rows = self._query(query, before, limit or -1)
        return [Logged(id, text, time, bool(undone), entry or "") for id, text, time, undone, entry in rows]

    def entries_of(self, action: int) -> list[str]:
        """Return the ids of the entries that an action names, the one that it is about first."""
        rows = self._query("SELECT entry FROM step WHERE action = ? ORDER BY id", action)
        return list(dict.fromkeys(entry for (entry,) in rows if entry))

    def record_import(self, action: Action | None, path: Path, sha256: str) -> None:
        """Remember a file that was imported, also if it changed nothing."""
        path = path.resolve()
        try:
            relative = os.path.relpath(path, self.path.parent.resolve())
        except ValueError:  # on another drive
            relative = str(path)
        with self.transaction() as connection:
            values = action and action.id, _storable(str(path)), _storable(Path(relative).as_posix()), sha256
            connection.execute("INSERT INTO imported (action, path, relative, sha256) VALUES (?, ?, ?, ?)", values)

    def imported_files(self, standing: bool = False) -> list[ImportedFile]:
        """Return the files that were ever imported, or with `standing` those not undone. No decision is loaded."""
        return [file for file, _, is_undone in self._imports() if not (standing and is_undone)]

    def last_import(self, path: Path) -> int | None:
        """Return the last standing action that imported a file: by its place, or else by its content or old name."""
        imports = [(file, action) for file, action, is_undone in self._imports() if action and not is_undone]
        place, known = path.resolve(), {file.path for file in self.imported_files()}
        content = hash_file(path) if path.is_file() and place not in known else None
        at_place = [action for file, action in imports if file.path == place]
        moved = [action for file, action in imports if file.sha256 == content and not file.path.exists()]
        named = [action for file, action in imports if file.path == Path(path.name) and place not in known]
        return max(at_place or moved or named, default=None)

    def forbidden(self, language: str) -> list[str]:
        """Return the terms that must not be used in a language, whatever they translate."""
        with self.lock:
            concepts = self.ledger.concepts.values()
            return [*{c.head: None for c in concepts if c.marked is Status.FORBIDDEN and c.language == language}]

    def save_classes(
        self, seeds: Mapping[str, Iterable[tuple[str, str]]], members: Mapping[str, Iterable[tuple[str, str]]]
    ) -> Action | None:
        """Replace the seeds and the grown members, as (language, term), of the classes named in `seeds`."""
        decisions = []
        with self.transaction():
            for field, classes in (Field.SEED, seeds), (Field.MEMBER, members):
                stored = self._classes(field)
                for name in seeds:
                    old = dict.fromkeys(stored.get(checked_name(name), ()))
                    new = dict.fromkeys((language, checked_name(text)) for language, text in classes.get(name, ()))
                    steps = [*((term, "") for term in old if term not in new), *((t, YES) for t in new if t not in old)]
                    decisions += [Decision(EVERYWHERE, *t, field, value, "", checked_name(name)) for t, value in steps]
            return self.record(f"Grow {', '.join(seeds)}", decisions)

    def seeds(self) -> dict[str, list[tuple[str, str]]]:
        """Return each class's seeds as (language, term)."""
        return self._classes(Field.SEED)

    def members(self) -> dict[str, list[tuple[str, str]]]:
        """Return each class's grown members as (language, term)."""
        return self._classes(Field.MEMBER)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Keep other writers out, so that what is recorded rests on what was read. Record last."""
        with self._connected() as connection:
            if connection.in_transaction:
                yield connection
                return
            before = connection.total_changes
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                if self._version(connection) < FORMAT_VERSION:
                    _upgrade(connection, self.languages)
                yield connection
            has_changed = connection.total_changes != before
        if has_changed:
            self._changed()

    def _changed(self) -> None:
        """Called once a change is on disk."""

    def _catch_up(self, connection: sqlite3.Connection) -> None:
        # The entries that only undone actions name count too: their ids stay theirs, for a redo.
        named = "SELECT DISTINCT entry, language, text FROM step WHERE {}"
        if self._read:
            entries = connection.execute(named.format(_SINCE), [self._read]).fetchall()
            rows = connection.execute(
                _STANDING.format(f"entry IN (SELECT entry FROM step WHERE {_SINCE})"), [self._read]
            )
        else:
            entries = connection.execute(named.format(_UNDONE)).fetchall()
            rows = connection.execute(_STANDING.format("1"))
        self._ledger.origins |= {id: (language, text) for id, language, text in entries if id}
        known: dict[object, Any] = {}  # most texts come again and again, and sharing them halves the memory
        shared = (tuple(map(known.setdefault, row, row)) for row in rows)
        self._ledger.update((id for id, _, _ in entries), cast(Iterable[Row], shared))

    def _imports(self) -> Iterator[tuple[ImportedFile, int | None, bool]]:
        """A file is known at its own place, and at its place beside the project, which may have moved with it."""
        with self._reading(in_any_format=True) as connection:
            table = "imported" if connection and self._version(connection) > 1 else f"({_IMPORTS_OF_FORMAT_1})"
            query = f"SELECT action, path, relative, sha256, strftime('%s', time), {_UNDONE} FROM {table}"
            rows = connection.execute(query).fetchall() if connection else []
        for action, path, relative, sha256, time, is_undone in rows:
            places = [Path(path), (self.path.parent / relative).resolve()] if relative else [Path(path)]
            for place in dict.fromkeys(places):
                yield ImportedFile(place, sha256, float(time)), action, bool(is_undone)

    def _classes(self, field: Field) -> dict[str, list[tuple[str, str]]]:
        classes: dict[str, list[tuple[str, str]]] = {}
        with self.lock:
            for (language, _), places in self.ledger.grown.items():
                for (name, kind), text in places.items():
                    if text and kind == field:
                        classes.setdefault(name, []).append((language, text))
        return classes

    def _set_undone(self, action: int | None, undone: bool) -> Action | None:
        if not self.path.exists():
            return None
        with self.transaction() as connection:
            find = "SELECT id, description FROM action WHERE undone != ? AND id = coalesce(?, id) ORDER BY {} DESC"
            found = connection.execute(find.format("id" if undone else "revision") + " LIMIT 1", [undone, action])
            for number, description in found.fetchall():
                update = f"UPDATE action SET undone = ?, revision = ({_REVISION}) + 1 WHERE id = ?"
                connection.execute(update, [undone, number])
                return Action(number, description)
        return None

    def _query(self, query: str, *parameters: object, in_any_format: bool = False) -> Sequence[Any]:
        with self._reading(in_any_format) as connection:
            return connection.execute(query, parameters).fetchall() if connection else []

    @contextmanager
    def _reading(self, in_any_format: bool = False) -> Iterator[sqlite3.Connection | None]:
        """Yield the store as it is at one moment, or None if nothing was ever written to the end."""
        with self.lock:
            if self._connection is None and not self.path.exists():
                yield None
                return
            with self._connected() as connection:
                is_outermost = not connection.in_transaction
                if is_outermost:
                    connection.execute("BEGIN")
                try:
                    version = self._version(connection)
                    is_readable = version == FORMAT_VERSION or in_any_format
                    yield None if not version else connection if is_readable else self._upgraded_copy(connection)
                finally:
                    if is_outermost:
                        connection.rollback()

    def _upgraded_copy(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        """An old store is upgraded in memory until someone writes to it."""
        (revision,) = connection.execute(_REVISION).fetchone()
        if not self._upgraded or self._upgraded[0] != revision:
            copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            connection.backup(copy)
            _upgrade(copy, self.languages)
            if self._upgraded:
                self._upgraded[1].close()
            self._upgraded = revision, copy
        return self._upgraded[1]

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self.lock:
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

    def _version(self, connection: sqlite3.Connection) -> int:
        """Return the store's format. It is 0 if the first write is under way, or was killed."""
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise LexiloomError(
                f"{self.path} has format {version}, and this Lexiloom reads up to {FORMAT_VERSION}: upgrade Lexiloom"
            )
        return int(version)


def _upgrade(connection: sqlite3.Connection, languages: Sequence[str]) -> None:
    """Make the tables. The table `decision` of format 1 stays as it is, and is not read again."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for statement in _NEW_IN_FORMAT_2 if version else (_ACTIONS, *_NEW_IN_FORMAT_2):
        connection.execute(statement)
    if version:
        from lexiloom.curation import format1

        with collector_paused():
            connection.executemany(
                _INSERT,
                (
                    (action, *decision)
                    for action, decision in format1.steps(connection, languages[0] if languages else "")
                ),
            )
        connection.execute(f"INSERT INTO imported {_IMPORTS_OF_FORMAT_1}")


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
