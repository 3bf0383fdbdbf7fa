import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.decisions import Decisions
from lexiloom.formats.entries import Details

WRITER = """
import itertools, sys, time
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.fields import Decision
store = Decisions(sys.argv[1])
for number in itertools.count():
    term = f"{sys.argv[2]}x{number}"
    store.record(term, [Decision(term, "en", term, field, "text") for field in ("note", "definition")])
    print(term, flush=True)
    time.sleep(0.001)
"""


def test_two_editors_keep_each_others_fields_and_undo_only_their_own(editor, open_editor, tmp_path):
    other = open_editor(tmp_path)
    assert other.decisions.revision == 0
    first = editor.describe("file", note="mine", definition="stored data")
    other.describe("file", note="theirs", gender="neuter")
    assert editor.entry("file").head.details == Details("stored data", "theirs", gender="neuter")
    assert editor.decisions.undo(first.id) == first
    assert other.entry("file").head.details == Details("", "theirs", gender="neuter")
    assert editor.decisions.undo(first.id) is None
    assert (other.decisions.revision, len(other.decisions.history())) == (3, 1)
    assert editor.decisions.redo() == first
    assert other.entry("file").head.details.definition == "stored data"


def test_threads_share_a_store(editor):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(editor.add, [f"term {number}" for number in range(20)]))
    assert len(list(editor.entries(accepted=True))) == 20


def test_killed_writers_lose_no_confirmed_action_and_leave_no_half_of_one(tmp_path):
    confirmed, chance = [], random.Random(1)
    for attempt in range(3):
        command = [sys.executable, "-c", WRITER, tmp_path]
        writers = [subprocess.Popen([*command, f"{name}{attempt}"], stdout=subprocess.PIPE, text=True) for name in "ab"]
        for writer in writers:
            confirmed.append(writer.stdout.readline().strip())
            time.sleep(chance.uniform(0, 0.05))
            writer.kill()
            confirmed += [line.strip() for line in writer.communicate()[0].splitlines(True) if line.endswith("\n")]
    with Decisions(tmp_path) as store:
        saved = store.ledger.concepts
    assert set(confirmed) <= set(saved)
    assert {len(concept.details["en", term]) for term, concept in saved.items()} == {2}


def test_forbidden_terms_are_listed_by_language(editor):
    editor.forbid("HDD")
    editor.forbid("mail")
    editor.forbid("Akte", "de")
    editor.reset("mail")
    assert (editor.decisions.forbidden("en"), editor.decisions.forbidden("de")) == (["HDD"], ["Akte"])


def test_a_newer_store_is_refused_and_left_alone(editor):
    editor.accept("file")
    with closing(sqlite3.connect(editor.decisions.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = editor.decisions.path.read_bytes()
    for attempt in lambda: editor.entry("file"), lambda: editor.add("cloud"):
        with pytest.raises(LexiloomError, match=r"format 99.*upgrade"):
            attempt()
    assert editor.decisions.path.read_bytes() == before


def test_a_damaged_store_is_named(editor):
    editor.decisions.path.write_text("not a database, and long enough to show it" * 9)
    with pytest.raises(LexiloomError, match=r"decisions\.sqlite.*restore"):
        editor.entry("file")
