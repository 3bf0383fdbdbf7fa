"""The main job: from translations to a project with a termbase."""

import errno
import logging
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from lexiloom import __version__
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.helper import Helper
from lexiloom.core.workers import Threads, Workers
from lexiloom.corpus.memory import Memory
from lexiloom.curation.decisions import Decisions
from lexiloom.formats.inputs import ReadOptions
from lexiloom.lang.codes import resolve
from lexiloom.project.converting import Inputs, split_inputs
from lexiloom.project.exporting import DEFAULT_EXPORTS, write_default_exports
from lexiloom.project.manifest import MANIFEST, Manifest, Part
from lexiloom.project.parts import hash_file, join_parts, read_files, read_objects, renew
from lexiloom.project.project import Project
from lexiloom.project.stages import Stages, digest
from lexiloom.terms.lexicography import load_word_lists
from lexiloom.text.extras import require_analyser

_WELL_COVERED = 0.1  # of the segments that the best-covered language has
_WORTH_A_HELPER = 15_000  # segments. With fewer, one pays only in a process that has yet to load Numba
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_LOCK = ".lock"
_log = logging.getLogger("lexiloom")


def build(
    inputs: Inputs | None,
    path: StrPath,
    languages: Sequence[str] | None = None,
    *,
    add: bool = False,
    encoding: str | None = None,
    as_documents: bool = False,
    min_count: int | None = None,
    workers: Workers | None = None,
) -> Project:
    """Build the project in the folder `path`, and leave `termbase.tbx` and `termbase.tsv` there.

    `inputs` are files and folders, or segments such as `{"en": "...", "de": "..."}`. They replace the project's text,
    or with `add` join it. With None, the project's own inputs are read again. Decisions always stay, and until the
    build succeeds so does everything else.
    """
    folder, workers = Path(path), workers or Threads()
    options = ReadOptions(languages, encoding, as_documents)
    if inputs is None and not (folder / MANIFEST).exists():
        raise LexiloomError(f"{folder} is not a project yet: name the files or folders to build it from")
    with _only_build(folder), workers.here.spare_helpers() as helpers:
        is_cold = "numba" not in sys.modules
        if is_cold and helpers and inputs is not None:
            helpers[0].submit(_start_up)  # while this process reads
        stages = Stages(folder)
        old = Manifest.read(folder) if (folder / MANIFEST).exists() else None
        kept = old if add or inputs is None else None
        parts = [
            renew(stages, part, options, workers, follow_changes=inputs is None)
            for part in (kept.parts if kept else ())
        ]
        if inputs is not None:
            parts = _with_part(parts, _read(stages, inputs, _as_in(kept, options), workers))
        stage = join_parts(stages, parts)
        chosen = _choose_languages(
            Memory.load(stages.folder / stage), options.languages or (kept.languages if kept else None)
        )
        manifest = Manifest(__version__, chosen, min_count or (kept.min_count if kept else None), parts, stage)
        project = Project(folder, workers, manifest)
        helpers = helpers if is_cold or len(project.memory) >= _WORTH_A_HELPER else []
        _derive_with_helpers(project, helpers)
        project.manifest = _export(project, old, helpers)
        project.manifest.write(folder)
        stages.sweep([stage, *(part.stage for part in parts)], [*project.settings, *project.memory.digests.values()])
        return project


def _read(stages: Stages, inputs: Inputs, options: ReadOptions, workers: Workers) -> Part:
    paths, segments = split_inputs(inputs)
    return read_files(stages, paths, options, workers) if paths else read_objects(stages, segments, options)


def _as_in(kept: Manifest | None, options: ReadOptions) -> ReadOptions:
    """Read added text so that its languages get the project's codes."""
    needs_variants = kept and any("-" in language for language in kept.languages)
    return replace(options, languages=options.languages or kept.languages) if kept and needs_variants else options


def _with_part(parts: list[Part], new: Part) -> list[Part]:
    """Add a part. An earlier one whose files now say something else keeps its text, and is never read again."""
    earlier = [part for part in parts if part.stage != new.stage]
    return [*(replace(part, inputs=[]) if part.inputs == new.inputs else part for part in earlier), new]


def _choose_languages(memory: Memory, wanted: Sequence[str] | None) -> list[str]:
    if not len(memory):
        raise LexiloomError("no terms found: no segment has text in two languages")
    if wanted:
        return resolve(wanted, list(memory.coverage))
    least = min(_WELL_COVERED * max(memory.coverage.values()), sorted(memory.coverage.values())[-2])
    chosen, left_out = [], []
    for language, count in memory.coverage.items():
        try:
            if count < least:
                raise LexiloomError(f"only {count:,} of {len(memory):,} segments have it; name it with -l to keep it")
            require_analyser(language)
            chosen.append(language)
        except LexiloomError as reason:
            left_out.append((language, reason))
    if len(chosen) < 2:
        raise left_out[0][1]
    for language, why in left_out:
        _log.warning("Leaving out %s: %s", language, why)
    return chosen


def _start_up() -> None:
    """Every language needs these, and most corpora have English."""
    load_word_lists("en")


def _derive_with_helpers(project: Project, helpers: Sequence[Helper]) -> None:
    """Lexicons are Python, so helpers make them while this process tags and aligns."""
    source, *targets = project.languages
    missing = [language for language in project.languages if not project.has("words", [language])]
    turns, lexicons = list(zip(missing, cycle(helpers))), []
    for language, helper in turns[:2]:  # this fills the time in which Numba loads
        helper.submit(load_word_lists, language)
    for language, helper in turns:
        project.text(language)
        lexicons.append(helper.submit(project.derive_lexicon, language))
    for target in targets if lexicons else ():
        project.links(source, target)
    for lexicon in lexicons:
        lexicon.result()


def _export(project: Project, old: Manifest | None, helpers: Sequence[Helper]) -> Manifest:
    """Extract the termbase and write the default exports, unless they are current. Return the manifest with them."""
    project.termbase()
    with Decisions(project.path) as decisions:
        source = digest([project.manifest.memory, project.languages, project.settings, decisions.revision])
    present = {name: hash_file(project.path / name) for name in DEFAULT_EXPORTS if (project.path / name).exists()}
    if old and (old.exported, old.exports) == (source, present):
        return replace(project.manifest, exports=present, exported=source)
    for name, content in present.items():
        if not old or old.exports.get(name) != content:
            _keep_edited(project.path / name, content)
    write_default_exports(project, helpers)
    exports = {name: hash_file(project.path / name) for name in DEFAULT_EXPORTS}
    return replace(project.manifest, exports=exports, exported=source)


def _keep_edited(path: Path, content: str) -> None:
    copy = path.with_stem(f"{path.stem}.edited-{content[:6]}")
    copy.write_bytes(path.read_bytes())
    _log.warning("%s was changed since the last build. It is kept as %s, for `lexiloom import`", path, copy.name)


@contextmanager
def _only_build(folder: Path) -> Iterator[None]:
    """Hold the project's lock. It is SQLite's, which works on every system and ends with the process."""
    if folder.exists() and not folder.is_dir():
        raise LexiloomError(f"{folder} is a file: a project is a folder, so give another name after -o")
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _LOCK).touch()
    with closing(sqlite3.connect(folder / _LOCK, timeout=0, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise LexiloomError(f"{folder} is being built by another process: wait until that ends") from error
        try:
            yield
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            raise LexiloomError(f"{folder}: {error.strerror}: make room and build again; nothing was lost") from error
        except LexiloomError:
            if is_new:  # a mistake leaves nothing behind, while an interruption leaves its stages to go on from
                lock.close()
                Stages(folder).sweep((), ())
                with suppress(OSError):
                    (folder / _LOCK).unlink()
                    Stages(folder).folder.rmdir()
                with suppress(OSError):
                    folder.rmdir()
            raise
