"""Storing text in a project: from files, from a program, or from what is stored already."""

import hashlib
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexiloom.align.sentences.slips import in_step
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import hash_file
from lexiloom.core.workers import Workers
from lexiloom.corpus.memory import Memory, write_memory
from lexiloom.formats.batches import in_batches
from lexiloom.formats.inputs import ReadOptions, Report, find_sources
from lexiloom.formats.segments import Segment
from lexiloom.formats.sources import SourceKind
from lexiloom.project.converting import clean_batches, read_batches
from lexiloom.project.manifest import Hashes, Part
from lexiloom.project.methods import methods
from lexiloom.project.stages import Stages, digest
from lexiloom.project.whereabouts import home_of


class Contents:
    """Tells whether the bytes of some files are among those of a source, whatever their names."""

    def __init__(self, sources: Iterable[Hashes]) -> None:
        self._sources: dict[str, list[set[str]]] = {}
        for content in ({*source.values()} for source in sources):
            for sha256 in content:
                self._sources.setdefault(sha256, []).append(content)

    def __contains__(self, source: Hashes) -> bool:
        content = {*source.values()}
        return any(content <= other for other in self._sources.get(min(content), ()))


class Files:
    """What there is to read in some inputs, without the sources that are `held` elsewhere."""

    def __init__(self, inputs: Sequence[Path], options: ReadOptions, held: Iterable[Hashes] = ()) -> None:
        self.inputs, self.options, self._report = inputs, options, Report()
        elsewhere = Contents(held)
        self._found = [
            (source, hashes)
            for source in find_sources(inputs, options, self._report)
            if (hashes := {str(path.absolute()): hash_file(path) for path in source.paths}) not in elsewhere
        ]
        # Documents are aligned together, so their order must not depend on how they were named.
        self._found.sort(key=lambda found: sorted(found[1].values()) if found[0].kind is SourceKind.DOCUMENTS else [])
        self.sources = [hashes for _, hashes in self._found]

    def store(self, stages: Stages, workers: Workers, *, is_share: bool = False) -> Part:
        """Read them, unless the same bytes were read in the same way before. For `is_share`, see `read_batches`."""

        def read(folder: Path) -> object:
            sources = [source for source, _ in self._found]
            batches = read_batches(
                sources, self.options, self._report, workers, scratch=folder, is_share=is_share, mend_all=True
            )
            write_memory(batches if sources else (), folder)
            return self._report.to_json()

        options, inputs = asdict(self.options), [str(path.absolute()) for path in self.inputs]
        stage = stages.get(
            "read", [digest([methods("read"), [list(source.items()) for source in self.sources], options])], read
        )
        return Part(inputs, options, self.sources, stage.name, home_of(stages.folder.parent, inputs))


def store_segments(
    stages: Stages, segments: Iterable[Segment | Mapping[str, str]], options: ReadOptions, workers: Workers
) -> Part:
    """Store segments that a program gave, cleaned like those of a file."""

    def read(folder: Path) -> object:
        report = Report()
        write_memory(in_step(clean_batches(segments, options, report), report, workers), folder)
        return report.to_json()

    return Part([], asdict(options), [], stages.get("read", [secrets.token_hex(8)], read).name)


def stored_text(stages: Stages, part: Part) -> Memory:
    if not stages.is_whole(folder := stages.folder / part.stage):
        lost = next(iter(part.inputs or part.hashes), "the text that was given")
        raise LexiloomError(
            f"{lost} cannot be read again, and its copy in {folder} is missing or damaged: "
            "put it back, or name the inputs again and add --replace"
        )
    return Memory.load(folder)


def narrow(stages: Stages, part: Part, sources: list[Hashes], inputs: list[str]) -> Part:
    """Return a part with the stored text of only some of its sources."""
    memory = stored_text(stages, part)
    if len(sources) == len(part.sources):
        return replace(part, inputs=inputs)
    paths, path_of = {path for source in sources for path in source}, _citations(part)
    kept = {file for file in memory.files if path_of(file) in paths}

    def copy(folder: Path) -> object:
        write_memory(in_batches(segment for segment in memory if segment.file in kept), folder)
        return Report(files=len(paths), segments=len(Memory.load(folder))).to_json()

    stage = stages.get("read", [digest([part.stage, sorted(kept)])], copy)
    return replace(part, inputs=inputs, sources=sources, stage=stage.name)


def _citations(part: Part) -> Callable[[str], str | None]:
    """Segments cite a file as the user named it, or a place inside it. Only the end of that name survives a move."""
    endings: dict[tuple[str, ...], str] = {}
    for path in sorted(part.hashes, key=len):
        names = Path(path).parts
        for first in range(len(names)):
            endings.setdefault(names[first:], path)

    def cited(file: str) -> str | None:
        names = Path(file).parts
        spans = (names[first:stop] for first in range(len(names)) for stop in range(len(names), first, -1))
        return next((endings[span] for span in spans if span in endings), None)

    return cited


def join_parts(stages: Stages, parts: Sequence[Part]) -> str:
    """Return the name of the stage that holds the segments of all the parts.

    Samples are taken by position, so the files stand in an order that follows from their text alone.
    """
    memories = [Memory.load(stages.folder / part.stage) for part in parts]
    if len(parts) == 1 and len(memories[0].files) <= 1:
        return parts[0].stage
    languages = list(dict.fromkeys(language for memory in memories for language in memory.texts))

    def content(run: tuple[Memory, int, int]) -> list[bytes]:
        memory, first, stop = run
        columns = (memory.texts[code].block(first, stop).data for code in sorted(memory.texts))
        return [hashlib.sha256(column.data).digest() for column in columns if len(column) > stop - first]

    def join(folder: Path) -> None:
        runs = [(memory, *run) for memory in memories for run in _runs_of_one_file(memory)]
        batches = (batch for memory, first, stop in sorted(runs, key=content) for batch in memory.batches(first, stop))
        write_memory(batches, folder, languages)

    return stages.get("joined", [digest([methods("read"), *(part.stage for part in parts)])], join).name


def _runs_of_one_file(memory: Memory) -> Iterable[tuple[int, int]]:
    return pairwise(sorted({0, *(np.flatnonzero(np.diff(memory.file_ids)) + 1).tolist(), len(memory)}))
