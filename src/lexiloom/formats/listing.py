"""The files in the folders and archives that a user names, each of them once."""

import os
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZipInfo

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats import report as reasons
from lexiloom.formats.readers.registry import ARCHIVES, EXPORTED_FROM
from lexiloom.formats.report import Report
from lexiloom.formats.unpacking import list_archive, plain_name, plain_suffix, read_blocks
from lexiloom.lang.codes import recognise

_PROJECT_MARK = "lexiloom.json"
_NOT_THE_USERS = ("__MACOSX", "node_modules")


def list_files(given: Sequence[Path], report: Report, is_readable: Callable[[Path], object]) -> list[Path]:
    """List each file once, however many names, links and archives lead to it."""
    files: dict[Path, Path] = {}
    for path in given:
        if not path.exists():
            is_code = len(given) > 1 and len(str(path)) <= len("pt-BR") and recognise(str(path))
            remedy = "put commas between languages, as in -l en,de" if is_code else "check the name"
            raise LexiloomError(f"{path} does not exist: {remedy}")
        if not path.is_dir() and not path.is_file():
            raise LexiloomError(f"{path} is a pipe or a device, and inputs are read more than once: save it to a file")
        if (path / _PROJECT_MARK).exists():
            raise LexiloomError(f"{path} is a Lexiloom project: give the files that hold the translations")
        for file in _walk(path, set(), report) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)

    named, listed = set(given), []
    loose = _LooseFiles([path for path in files.values() if plain_suffix(path) not in ARCHIVES])
    for path in files.values():
        if plain_suffix(path) not in ARCHIVES:
            listed.append(path)
            continue
        try:
            members = dict(_unpack(path, report))
        except (LexiloomError, OSError) as error:
            if list(given) == [path]:
                raise LexiloomError(reasons.describe(error)) from None
            report.add(reasons.UNREADABLE, detail=reasons.describe(error))
            continue
        if path not in named and loose.hold(
            path, {name: entry for name, entry in members.items() if is_readable(name)}
        ):
            report.add(reasons.COPY, path)
        else:
            listed += members
    return _without_exports(listed, named, report)


def _walk(folder: Path, visited: set[Path], report: Report) -> Iterator[Path]:
    visited.add(folder.resolve())
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208
    except OSError as error:
        report.add(reasons.UNREADABLE, detail=reasons.describe(error))
        return
    for name in [] if _PROJECT_MARK in names else names:
        path = folder / name
        if _is_hidden(name):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in visited:
            yield from _walk(path, visited, report)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _NOT_THE_USERS


def _unpack(archive: Path, report: Report, depth: int = 1) -> Iterator[tuple[Path, ZipInfo]]:
    """Yield the files in an archive as those of a folder. Of a tool's package, only the translations count."""
    if depth > limits.ARCHIVE_DEPTH:
        raise LexiloomError(f"{archive} lies more than {limits.ARCHIVE_DEPTH} archives deep, the limit: unpack it")
    members, suffixes = list_archive(archive), ARCHIVES[plain_suffix(archive)]
    projects = {path.parent for path in members if path.name == _PROJECT_MARK}
    for path, entry in members.items():
        if any(map(_is_hidden, path.parts[len(archive.parts) :])) or not projects.isdisjoint(path.parents):
            continue
        if plain_suffix(path) in ARCHIVES and not suffixes:
            try:
                yield from _unpack(path, report, depth + 1)
            except LexiloomError as error:
                report.add(reasons.UNREADABLE, detail=str(error))
        elif not suffixes or plain_suffix(path) in suffixes:
            yield path, entry


class _LooseFiles:
    """The files that lie in no archive, to tell an archive that only repeats them."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._by_name = defaultdict(list)
        for path in paths:
            self._by_name[path.name].append(path)

    def hold(self, archive: Path, members: Mapping[Path, ZipInfo]) -> bool:
        """Tell whether half or more of an archive is here: the same bytes, or newer ones where it would unpack to."""
        return 2 * sum(self._has(archive, path, entry) for path, entry in members.items()) >= max(1, len(members))

    def _has(self, archive: Path, member: Path, entry: ZipInfo) -> bool:
        inside = member.parts[len(archive.parts) :]
        folders = archive.parent, archive.with_suffix("")
        if any(folder.joinpath(*parts).is_file() for folder in folders for parts in (inside, inside[1:]) if parts):
            return True
        with suppress(LexiloomError, OSError):
            same_size = (path for path in self._by_name[member.name] if path.stat().st_size == entry.file_size)
            return entry.CRC in map(_checksum, same_size)
        return False


def _checksum(path: Path) -> int:
    checksum = 0
    for block in read_blocks(path):
        checksum = zlib.crc32(block, checksum)
    return checksum


def _without_exports(paths: Sequence[Path], named: Collection[Path], report: Report) -> list[Path]:
    """Drop `manual.pdf` beside `manual.docx`, unless the user named it."""
    present = {(path.parent, plain_name(path).lower()) for path in paths}
    kept = []
    for path in paths:
        stem = Path(plain_name(path)).stem.lower()
        originals = () if path in named else EXPORTED_FROM.get(plain_suffix(path), ())
        if any((path.parent, stem + suffix) in present for suffix in originals):
            report.add(reasons.COPY, path)
        else:
            kept.append(path)
    return kept
