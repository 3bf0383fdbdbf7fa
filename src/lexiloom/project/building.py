"""The main job: from translations to a project with a termbase."""

import dataclasses
import errno
import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from pathlib import Path

from lexiloom import __version__
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.locks import locked
from lexiloom.core.worker_process import WorkerProcess
from lexiloom.core.workers import Threads, Workers
from lexiloom.corpus.memory import Memory
from lexiloom.formats.inputs import ReadOptions
from lexiloom.formats.outputs import MANIFEST, check_not_input
from lexiloom.lang.codes import resolve
from lexiloom.project.converting import Inputs, split_inputs
from lexiloom.project.default_exports import DEFAULT_EXPORTS, refresh_default_exports
from lexiloom.project.gathering import Gathering
from lexiloom.project.manifest import Manifest, Part
from lexiloom.project.methods import all_methods
from lexiloom.project.parts import join_parts
from lexiloom.project.project import Project
from lexiloom.project.stages import Stages
from lexiloom.terms.vocabulary import load_word_lists
from lexiloom.text.encoder import prepare_encoder
from lexiloom.text.extras import require_analyser

_WELL_COVERED = 0.1  # of the segments that the best-covered language has
_WORTH_A_HELPER = 5_000  # segments
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_LOCK = ".lock"
_log = logging.getLogger("lexiloom")


def build(
    inputs: Inputs | None,
    path: StrPath,
    languages: Sequence[str] | None = None,
    *,
    add: bool = False,
    replace: bool = False,
    encoding: str | None = None,
    as_documents: bool = False,
    min_count: int | None = None,
    encoder: StrPath | None = None,
    workers: Workers | None = None,
) -> Project:
    """Build the project in the folder `path`, and leave `termbase.tbx` and `termbase.tsv` there.

    `inputs` are files and folders, or segments such as `{"en": "...", "de": "..."}`. They replace the project's text,
    or with `add` join it. With None, the project's own inputs are read again. Text whose file is gone is deleted only
    with `replace`. Decisions always stay, and until the build succeeds so does everything else. The project remembers
    `encoder`, a model's folder or its name on the Hugging Face hub, until it is given "none".
    """
    folder, workers = Path(path), workers or Threads()
    options = ReadOptions(languages, encoding, as_documents, keeps_untranslated=True)
    if add and replace:
        raise LexiloomError("--add keeps the project's text, and --replace deletes it: give one of them")
    if inputs is None and not (folder / MANIFEST).exists():
        raise LexiloomError(f"{folder} is not a project yet: name the files or folders to build it from")
    with _only_build(folder):
        stages = Stages(folder, thorough=True)
        old = Manifest.read(folder) if (folder / MANIFEST).exists() else None
        kept = old if add or inputs is None else None
        model = prepare_encoder(str(encoder)) if encoder else old.encoder if old else None
        text = Gathering(stages, old.parts if old else (), options, workers)
        if inputs is None:
            text.read_again(drop_gone=replace)
        elif kept:
            text.add(*split_inputs(inputs), _as_in(kept, options))
        else:
            text.start_anew(*split_inputs(inputs), may_lose=replace)
        stage = join_parts(stages, text.parts)
        # One language beside --add says what the new text is in, and takes no language away from the project.
        wanted = None if add and kept and options.only_language else options.languages
        chosen = _choose_languages(Memory.load(stages.folder / stage), wanted or (kept.languages if kept else None))
        min_count = min_count or (kept.min_count if kept else None)
        manifest = Manifest(__version__, chosen, min_count, text.parts, stage, model)
        project = Project(folder, workers, manifest, stages)
        _check_own_files(folder, text.parts)
        _derive(project, workers.here if len(project.memory) >= _WORTH_A_HELPER else Threads(1))
        manifest.write(folder)
        current = [*all_methods(), *project.settings, *project.memory.digests.values()]
        stages.sweep([stage, *(part.stage for part in text.parts)], current)
        for notice in text.notices:
            _log.warning("%s", notice)
        return project


def _check_own_files(folder: Path, parts: Sequence[Part]) -> None:
    for export in (folder / name for name in DEFAULT_EXPORTS):
        if export.exists():
            check_not_input(export, (path for part in parts for path in part.hashes))


def _as_in(kept: Manifest, options: ReadOptions) -> ReadOptions:
    """Read added text so that its languages get the project's codes."""
    if options.only_language:
        resolve([options.only_language], kept.languages)
    needs_codes = len(kept.languages) == 1 or any("-" in language for language in kept.languages)
    return dataclasses.replace(options, languages=options.languages or kept.languages) if needs_codes else options


def _choose_languages(memory: Memory, wanted: Sequence[str] | None) -> list[str]:
    if not len(memory):
        lacking = f"text in {wanted[0]}" if wanted and len(wanted) == 1 else "text in two languages"
        raise LexiloomError(f"no terms found: no segment has {lacking}")
    if wanted:
        return resolve(wanted, list(memory.coverage))
    is_translated = sum(map(memory.has, memory.coverage)) > 1
    coverage = {language: int((memory.has(language) & is_translated).sum()) for language in memory.coverage}
    if not any(coverage.values()):
        remedy = f"to find the terms of one language, name it: -l {next(iter(coverage))}"
        raise LexiloomError(f"no terms found: no segment has text in two languages; {remedy}")
    least = min(_WELL_COVERED * max(coverage.values()), sorted(coverage.values())[-2])
    chosen, left_out = [], []
    for language, count in coverage.items():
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


def _derive(project: Project, cores: Threads) -> None:
    """Make every stage and the default exports. What is mostly Python is shared with helpers on the spare `cores`."""
    with cores.spare_helpers() as helpers:
        _derive_lexicons(project, helpers)
    if len(project.languages) == 1:
        from lexiloom.project.untranslated import check_language

        check_language(project.lexicon(project.languages[0]))
    with cores.spare_helpers() as helpers:  # new ones, so that the dictionaries are out of memory at its peak
        helper = helpers[0] if helpers else None
        if helper and not project.has_termbase:
            helper.preload("lexiloom.terms.findings.finding", refresh_default_exports.__module__)
            project.extracted()
            stated = helper.submit(project.derive_stated, project.languages)
            project.derive_inferred(project.languages)
            stated.result()
        project.extracted()
        refresh_default_exports(project, helper)


def _derive_lexicons(project: Project, helpers: Sequence[WorkerProcess]) -> None:
    """Helpers make them while this process tags and aligns."""
    source, *targets = project.languages
    missing = [
        language for language in project.languages if not project.has("words", project.lexicon_sources(language))
    ]
    turns, lexicons = list(zip(missing, cycle(helpers))), []
    for language, helper in turns[:2]:  # this fills the time in which Numba loads
        helper.submit(load_word_lists, language)
    for language, helper in turns:
        project.tagged_text(language)
        lexicons.append(helper.submit(project.derive_lexicon, language))
    for target in targets if lexicons else ():
        project.links(source, target)
    for lexicon in lexicons:
        lexicon.result()


@contextmanager
def _only_build(folder: Path) -> Iterator[None]:
    """Hold the project's lock, and explain a full disk."""
    if folder.exists() and not folder.is_dir():
        raise LexiloomError(f"{folder} is a file: a project is a folder, so give another name after -o")
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as lock:
        lock.enter_context(locked(folder / _LOCK, f"{folder} is being built by another process: wait until that ends"))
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
