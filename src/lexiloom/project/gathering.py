"""Which text a build keeps, reads again or replaces. The stored text of a file that is gone may be its only copy."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Workers
from lexiloom.formats.inputs import ReadOptions, options_for_rereading
from lexiloom.formats.segments import Segment
from lexiloom.project.manifest import Hashes, Part
from lexiloom.project.parts import Contents, Files, narrow, store_segments
from lexiloom.project.stages import Stages
from lexiloom.project.whereabouts import as_typed, plain, relocated

Segments = Iterable[Segment | Mapping[str, str]]
_GIVEN = "the segments that a program gave"
_NAMED = 3
_log = logging.getLogger("lexiloom")


class Gathering:
    """Makes the `parts` of a build from the `old` ones. `notices` say what became of the text that was there."""

    def __init__(self, stages: Stages, old: Sequence[Part], options: ReadOptions, workers: Workers) -> None:
        self._stages, self._options, self._workers = stages, options, workers
        self._old = [relocated(part, stages.folder.parent) for part in old]
        self._moved = [
            path for was, part in zip(old, self._old, strict=True) if was.inputs != part.inputs for path in part.inputs
        ]
        self.parts: list[Part] = []
        self.notices: list[str] = []

    def start_anew(self, paths: Sequence[Path], segments: Segments, *, may_lose: bool) -> None:
        """Replace the text with that of `paths` or, if there are none, with `segments`."""
        files = Files(paths, self._options) if paths else None
        if not may_lose and (lost := self._only_copies(files)):
            raise LexiloomError(
                f"{self._stages.folder.parent} has the only copy of the text of {_listed(lost)}: "
                "keep it with --add, or delete it with --replace"
            )
        self.parts.append(self._store(files, segments))
        new = Contents(self.parts[0].sources)
        replaced = [path for part in self._old for old in part.sources if old not in new for path in old]
        if replaced := replaced + [_GIVEN for part in self._old if _was_given(part)]:
            self.notices.append(
                f"Replaced the earlier text of {_listed(replaced)}. To keep a project's text, use --add"
            )

    def add(self, paths: Sequence[Path], segments: Segments, options: ReadOptions) -> None:
        """Join more text. The same bytes are held once, and what a file said before it changed stays."""
        files = Files(paths, options) if paths else None
        new, named = Contents(files.sources if files else ()), {plain(path) for path in paths}
        for part in self._old:
            if files and any(source in new for source in part.sources):  # read these as they were read before
                files = Files(paths, options_for_rereading(paths, part.options, files.options))
        if files and not self._changes_reading() and self._is_held(files):
            self.notices.append(f"Nothing was added: the project has the text of {_listed(map(str, paths))} already")
            files, new, named = None, Contents(()), set()
        for part in self._old:
            self._make_room(part, new, named)
        if files or not paths:
            self.parts.append(self._store(files, segments, is_share=len(options.languages or ()) > 2))

    def read_again(self, *, drop_gone: bool) -> None:
        """Follow the changes in each input. One that is gone keeps its stored text, as do those read with it."""
        if self._moved:
            _log.info("The project was moved or copied with its inputs, so it reads %s", _listed(self._moved))
        for part in self._old:
            gone = [path for path in part.inputs if _is_gone(as_typed(path))]
            stuck = _read_with(part, gone)
            places = {plain(Path(path)) for path in stuck}
            kept = [source for source in part.sources if _touches(source, places)]
            if not part.inputs or (gone and not drop_gone):
                self.parts.append(narrow(self._stages, part, kept if gone else part.sources, stuck))
            if gone and not drop_gone:
                also = "".join(f", and from {as_typed(path)} beside it" for path in stuck if path not in gone)
                _log.warning("Gone: %s. Using the text that was read before%s", _listed(gone), also)
            left_out = gone if drop_gone and _has_text(part, gone) else stuck
            if inputs := [as_typed(path) for path in part.inputs if path not in left_out]:
                self._read(part, inputs, self._options)
        held = [source for part in self.parts for source in part.sources]
        paths, contents = {path for source in held for path in source}, Contents(held)
        dropped = [
            path
            for part in self._old
            for source in part.sources
            for path in source
            if source not in contents and path not in paths
        ]
        if dropped:
            self.notices.append(f"Dropped the text of {_listed(dropped)}, which is no longer among the inputs")
        if not self.parts:
            raise LexiloomError("every input is gone: name new ones, or leave out --replace")

    def _store(self, files: Files | None, segments: Segments, *, is_share: bool = False) -> Part:
        if files:
            return files.store(self._stages, self._workers, is_share=is_share)
        return store_segments(self._stages, segments, self._options, self._workers)

    def _read(self, part: Part, inputs: Sequence[Path], given: ReadOptions) -> None:
        held = [source for earlier in self.parts for source in earlier.sources]

        def read(given: ReadOptions) -> Part:
            options = options_for_rereading(inputs, part.options, given)
            return Files(inputs, options, held).store(self._stages, self._workers, is_share=True)

        try:
            self.parts.append(read(given))
        except LexiloomError:
            if not given.languages:
                raise
            self.parts.append(read(replace(given, languages=None)))  # the other parts may have the languages it lacks

    def _make_room(self, part: Part, new: Contents, named: set[Path]) -> None:
        """Keep a part, but for the sources that are `new` again. It no longer follows the inputs that are `named`."""
        outdated: list[Hashes] = []
        rest: list[Hashes] = []
        for source in (source for source in part.sources if source not in new):
            is_named = all(_is_within(as_typed(path), named) for path in source)
            (outdated if is_named else rest).append(source)
        inputs = [path for path in part.inputs if not _is_within(as_typed(path), named)]
        if outdated:
            self.parts.append(narrow(self._stages, part, outdated, []))
        if rest == part.sources and inputs and _is_unchanged(part):
            languages = None if self._options.only_language else self._options.languages  # one is the new text's alone
            self._read(part, list(map(as_typed, inputs)), ReadOptions(languages, keeps_untranslated=True))
        elif rest or _was_given(part):
            self.parts.append(narrow(self._stages, part, rest, inputs))

    def _changes_reading(self) -> bool:
        return replace(self._options, languages=None, keeps_untranslated=False) != ReadOptions()

    def _is_held(self, files: Files) -> bool:
        followed = {plain(as_typed(path)) for part in self._old for path in part.inputs}
        held = Contents(source for part in self._old for source in part.sources)
        return all(_is_within(path, followed) for path in files.inputs) and all(s in held for s in files.sources)

    def _only_copies(self, files: Files | None) -> list[str]:
        """Name the text that starting anew from `files` would lose for good."""
        new, lost = {sha256 for source in (files.sources if files else ()) for sha256 in source.values()}, []
        began_with = [plain(Path(path)) for part in self._old[:1] for path in part.inputs or part.hashes]
        is_rerun = began_with == [plain(path) for path in (files.inputs if files else ())]  # so its segments come again
        for part in self._old:
            if _was_given(part) and not is_rerun:
                lost.append(_GIVEN)
            for path in (as_typed(path) for path, sha256 in part.hashes.items() if sha256 not in new):
                if not path.exists():
                    lost.append(f"{path}, which is gone")
                elif not part.inputs:
                    lost.append(f"{path} as it was before it changed")
        return lost


def _was_given(part: Part) -> bool:
    return not part.inputs and not part.sources


def _is_gone(path: Path) -> bool:
    """An empty folder is what a drive leaves when it is not mounted."""
    return not os.listdir(path) if path.is_dir() else not path.exists()  # noqa: PTH208


def _is_within(path: Path, places: set[Path]) -> bool:
    return bool(places) and not places.isdisjoint([plain(path), *plain(path).parents, *path.parents])


def _touches(source: Hashes, places: set[Path]) -> bool:
    return any(_is_within(Path(path), places) for path in source)


def _read_with(part: Part, inputs: list[str]) -> list[str]:
    """Return some inputs with all those that hold their translations, or that gave no text of their own."""
    if not inputs:
        return []
    places = {plain(Path(path)): path for path in part.inputs}
    holders = [
        {places[place] for path in map(plain, map(Path, source)) for place in (path, *path.parents) if place in places}
        for source in part.sources
    ]
    bound = {*inputs, *set(part.inputs).difference(*holders)}
    while more := {path for group in holders if not group.isdisjoint(bound) for path in group} - bound:
        bound |= more
    return [path for path in part.inputs if path in bound]


def _has_text(part: Part, gone: list[str]) -> bool:
    """Tell whether a source still has a translation without the inputs that are gone."""
    places = {plain(Path(path)) for path in gone}
    present = [sum(not _is_within(Path(path), places) for path in source) for source in part.sources]
    return any(count >= min(2, len(source)) for count, source in zip(present, part.sources, strict=True))


def _is_unchanged(part: Part) -> bool:
    inputs = list(map(as_typed, part.inputs))
    try:
        found = Files(inputs, options_for_rereading(inputs, part.options, ReadOptions())).sources
    except LexiloomError:
        return False
    return [sha256 for source in found for sha256 in source.values()] == list(part.hashes.values())


def _listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(str(as_typed(name)) for name in names))
    more = f" and {len(distinct) - _NAMED:,} more" if len(distinct) > _NAMED else ""
    return "; ".join(distinct[:_NAMED]) + more
