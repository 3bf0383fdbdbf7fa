"""Getting text into a project: from files, from memory, or from an earlier build."""

import hashlib
import logging
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Workers
from lexiloom.corpus.memory import Memory, write_memory
from lexiloom.formats.inputs import ReadOptions, Report, Source, find_sources
from lexiloom.formats.segments import Segment
from lexiloom.project.converting import clean_batches, read_batches
from lexiloom.project.manifest import Part
from lexiloom.project.stages import METHODS, Stages, digest

_log = logging.getLogger("lexiloom")


def read_files(stages: Stages, inputs: Sequence[Path], options: ReadOptions, workers: Workers) -> Part:
    """Read files and folders, unless the same bytes were read in the same way before."""
    report = Report()
    sources = find_sources(inputs, options, report)
    hashes = _hash_sources(sources)

    def read(folder: Path) -> object:
        write_memory(read_batches(sources, options, report, workers, scratch=folder), folder)
        return report.to_json()

    stage = stages.get("read", [digest([METHODS, list(hashes.items()), asdict(options)])], read)
    return Part([str(path.absolute()) for path in inputs], asdict(options), hashes, stage.name)


def read_objects(stages: Stages, segments: Iterable[Segment | Mapping[str, str]], options: ReadOptions) -> Part:
    """Store segments that a program gave, cleaned like those of a file."""

    def read(folder: Path) -> object:
        report = Report()
        write_memory(clean_batches(segments, options, report), folder)
        return report.to_json()

    return Part([], asdict(options), {}, stages.get("read", [secrets.token_hex(8)], read).name)


def renew(stages: Stages, part: Part, options: ReadOptions, workers: Workers, *, follow_changes: bool) -> Part:
    """Read a part's files again, with the languages of `options`. Where that cannot be done, its stored text stays."""
    inputs, old = list(map(Path, part.inputs)), ReadOptions(**part.options)
    missing = [path for path in inputs if not path.exists()]
    if inputs and not missing and (follow_changes or _hash_sources(find_sources(inputs, old, Report())) == part.hashes):
        new = replace(old, languages=options.languages or old.languages)
        if follow_changes:
            new = replace(new, encoding=options.encoding or old.encoding)
            new = replace(new, as_documents=options.as_documents or old.as_documents)
        try:
            return read_files(stages, inputs, new, workers)
        except LexiloomError:
            if follow_changes and new.languages == old.languages:
                raise
            return read_files(stages, inputs, old, workers)  # the other parts may have the languages it lacks
    if not (stages.folder / part.stage).is_dir():
        lost = missing[0] if missing else "the text that was given"
        raise LexiloomError(f"{lost} is gone, and so is its copy in {stages.folder}: name the inputs again")
    if missing and follow_changes:
        _log.warning("%s is gone: using the text that was read from it before", missing[0])
    return part


def join_parts(stages: Stages, parts: Sequence[Part]) -> str:
    """Return the name of the stage that holds the segments of all the parts."""
    if len(parts) == 1:
        return parts[0].stage

    def join(folder: Path) -> None:
        write_memory((batch for part in parts for batch in Memory.load(stages.folder / part.stage).batches()), folder)

    return stages.get("joined", [digest([part.stage for part in parts])], join).name


def _hash_sources(sources: Sequence[Source]) -> dict[str, str]:
    return {str(path.absolute()): hash_file(path) for source in sources for path in source.paths}


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
