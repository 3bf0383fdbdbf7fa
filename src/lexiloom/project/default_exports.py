"""`termbase.tbx` and `termbase.tsv`, which a project keeps in step with its text and its decisions."""

import json
import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.files import FileInUseError, atomically, hash_file
from lexiloom.core.garbage import collector_paused
from lexiloom.core.locks import locked
from lexiloom.core.worker_process import WorkerProcess
from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Decisions
from lexiloom.formats.entries import Entry
from lexiloom.formats.outputs import MANIFEST
from lexiloom.formats.writers import tsv
from lexiloom.formats.writers.registry import write_entries
from lexiloom.project.methods import methods
from lexiloom.project.project import Project
from lexiloom.project.selecting import CandidateFilter
from lexiloom.project.stages import digest

DEFAULT_EXPORTS = ("termbase.tbx", "termbase.tsv")
_RECORD, _LOCK = ".exports.json", ".exports.lock"
_PATIENCE = 600  # seconds
_OWN_SHARE = 0.4  # of the entries, beside a helper. The first ones have more translations, and this process has the TBX
_log = logging.getLogger("lexiloom")


class _Written(NamedTuple):
    sha256: str
    """This tells when a person has edited the file."""
    source: str = ""
    """What it was made from."""


def refresh_default_exports(project: Project, helper: WorkerProcess | None = None) -> list[Path]:
    """Write those that are out of date. Return, with a warning, any that had to stay because a program has it open."""
    with locked(project.path / _LOCK, f"another process is still writing {project.path}/termbase.tbx", _PATIENCE):
        with Decisions(project.path) as decisions:
            source = digest(
                [project.manifest.memory, project.languages, project.settings, methods("other"), decisions.revision]
            )
            imported = {file.sha256 for file in decisions.imported_files()}
        record, due = _read_record(project.path), []
        in_use: list[Path] = []
        for path in (project.path / name for name in DEFAULT_EXPORTS):
            with _unless_in_use(path, in_use):
                content = hash_file(path) if path.exists() else ""
                if record.get(path.name) != (content, source):
                    if content and content not in imported and content != record.get(path.name, _Written("")).sha256:
                        _keep_edited(path, content)
                    due.append(path)
        if due:
            hashes = _write(project, due, in_use, helper)
            record |= {path.name: _Written(hashes[path], source) for path in due if path not in in_use}
            with atomically(project.path / _RECORD) as temporary:
                temporary.write_text(json.dumps(record))
    for path in in_use:
        _log.warning(
            "%s is open in another program, such as Excel, so it is out of date. "
            "Close it, then run `lexiloom build -o %s`. Everything else is saved",
            *(path, project.path),
        )
    return in_use


@collector_paused()
def _write(
    project: Project, paths: Sequence[Path], in_use: list[Path], helper: WorkerProcess | None
) -> dict[Path, str]:
    tbx, table = (project.path / name for name in DEFAULT_EXPORTS)
    split, hashes = round(_OWN_SHARE * len(project.extracted())) if helper else None, dict[Path, str]()
    with ExitStack() as stack:  # none replaces the old one until all are written
        scratch = stack.enter_context(project.stages.scratch())
        temporary, later_rows = {table: Path(scratch, "unwanted.tsv")}, Path(scratch, "later.tsv")
        for path in paths:
            stack.enter_context(_unless_in_use(path, in_use, FileInUseError))
            temporary[path] = stack.enter_context(atomically(path))
        later = helper.submit(_write_part, project, slice(split, None), later_rows) if helper else None
        enforced = _write_part(project, slice(split), temporary[table])
        if later:
            enforced += later.result()
            _append_rows(later_rows, temporary[table])
        if tbx in paths:
            write_entries(enforced, temporary[tbx], project.languages)
        hashes |= {path: hash_file(temporary[path]) for path in paths}
    return hashes


@collector_paused()
def _write_part(project: Project, ranks: slice, table: Path) -> list[Entry]:
    """Make the entries once: the table takes them as they come, and the few that TBX holds are returned."""
    trusted, enforced = CandidateFilter("tbx"), list[Entry]()

    def put_aside(entry: Entry) -> Entry:
        if kept := trusted.kept(entry, project.languages):
            enforced.append(kept)
        return entry

    with Decisions(project.path) as decisions, table.open("w", encoding="utf-8", newline="") as file:
        entries = Curated(project.extracted(whole=True), decisions).entries(part=ranks)
        tsv.write(map(put_aside, entries), project.languages, file)
    return enforced


def _append_rows(source: Path, target: Path) -> None:
    with source.open("rb") as rows, target.open("ab") as file:
        rows.readline()  # the header
        shutil.copyfileobj(rows, file)


@contextmanager
def _unless_in_use(path: Path, in_use: list[Path], sign: type[Exception] = PermissionError) -> Iterator[None]:
    try:
        yield
    except sign:
        in_use.append(path)


def _read_record(folder: Path) -> dict[str, _Written]:
    with suppress(OSError, ValueError):
        return {name: _Written(*written) for name, written in json.loads((folder / _RECORD).read_bytes()).items()}
    with suppress(OSError, ValueError, KeyError):  # a manifest of format 1 has the hashes itself
        hashes = json.loads((folder / MANIFEST).read_bytes())["exports"]
        return {name: _Written(sha256) for name, sha256 in hashes.items()}
    return {}


def _keep_edited(path: Path, content: str) -> None:
    copy = path.with_stem(f"{path.stem}.edited-{content[:6]}")
    with atomically(copy) as temporary:
        temporary.write_bytes(path.read_bytes())
    _log.warning("%s was edited. Your version is kept as %s, for `lexiloom import`", path, copy.name)
