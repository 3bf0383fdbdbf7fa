"""Laying files out so that they say for themselves what a person has settled about them.

A paired document gets its language into its name, and a table gets languages as headings. So any later build, from the
page or from a terminal, reads them alike.
"""

import codecs
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.readers.registry import ARCHIVES, CATALOGUES, DOCUMENTS, KEYED
from lexiloom.formats.tables import heading_language, read_tables
from lexiloom.formats.unpacking import list_archive, plain_name, plain_suffix, read_blocks
from lexiloom.formats.writers.table import write_table
from lexiloom.lang.codes import require
from lexiloom.project.browsing.intake.names import safe_parts

_ONE_LANGUAGE = {suffix for table in (DOCUMENTS, KEYED, CATALOGUES) for known in table.values() for suffix in known[1]}


@dataclass(frozen=True)
class FileChoice:
    is_left_out: bool = False
    encoding: str = ""
    columns: Sequence[str] = ()
    """The language of each column of a table, or "" for one that is not read."""
    has_header: bool = True
    language: str = ""
    """That of a file which has only one."""
    original: str = ""
    """The name of the file that it translates."""


@dataclass(frozen=True)
class Choices:
    files: Mapping[str, FileChoice] = field(default_factory=dict)
    """By name, which is the path within the folder. It may lead into an archive."""
    languages: Sequence[str] = ()
    """For files that do not name theirs, for regional variants, and for text in one language."""
    as_documents: bool = False

    def of(self, name: str) -> FileChoice:
        return self.files.get(name, FileChoice())


@dataclass(frozen=True)
class Arrangement:
    folder: Path
    names: dict[Path, str]
    """What each file was called."""
    encoding: str | None
    """For `build`."""

    def name_of(self, path: Path) -> str:
        return self.names.get(path) or path.relative_to(self.folder).as_posix()

    def reworded(self, message: str) -> str:
        """Call files by the names that the person knows."""
        for path, name in self.names.items():
            if path != self.folder / name:
                message = message.replace(str(path), name)
        return message.replace(str(self.folder / "_")[:-1], "").replace(str(self.folder), "these files")


def arrange(
    source: Path, choices: Choices, folder: Path, most_rows: int | None = None, *, is_recoded: bool = False
) -> Arrangement:
    """Fill a new folder from another, which stays as it is. Files are linked where the disk allows it.

    With `is_recoded`, a file whose encoding was chosen becomes UTF-8.
    """
    folder.mkdir(parents=True, exist_ok=True)
    names, encodings = dict[Path, str](), list[str]()
    leads = sorted({choice.original or name for name, choice in choices.files.items() if choice.language})
    for path, name in _files(source, source, choices):
        if (choice := choices.of(name)).is_left_out:
            continue
        target = folder.joinpath(*safe_parts(name))
        if choice.columns:
            target = target.with_name(f"{plain_name(target).removesuffix('.csv')}.csv")
        elif choice.language:
            lead = choice.original or name
            stem, suffix = Path(plain_name(Path(safe_parts(lead)[-1]))).stem, plain_suffix(path)
            suffix = suffix if suffix in {*_ONE_LANGUAGE, ".xml", ".ts"} else ".txt"
            target = folder / f"set {leads.index(lead) + 1}" / f"{stem}.{require(choice.language)}{suffix}"
        if target in names:
            raise LexiloomError(f"{names[target]} and {name} cannot both stand for the same text: leave one out")
        target.parent.mkdir(parents=True, exist_ok=True)
        names[target] = name
        if choice.columns:
            header = [require(language) for language in choice.columns if language]
            write_table(header, islice(_chosen_cells(path, choice), most_rows), target)
        elif is_recoded and choice.encoding:
            _recode(path, choice.encoding, target.with_name(plain_name(target)))
        else:
            _copy(path, target)
            encodings += [f"{target}={choice.encoding}"] * bool(choice.encoding)
    return Arrangement(folder, names, ",".join(encodings) or None)


def head_columns(path: Path, choice: FileChoice, target: Path) -> None:
    """Write a glossary with languages above the chosen columns. The others stay, since one may forbid a term."""
    chosen = [language and require(language) for language in choice.columns]
    rows = list(_rows(path, choice))
    first = rows.pop(0) if choice.has_header and rows else []
    headings = ["" if heading_language(heading) else heading for heading in first]  # "Nr" is a language too
    write_table([language or own for language, own in zip_longest(chosen, headings, fillvalue="")], rows, target)


def _files(root: Path, place: Path, choices: Choices) -> Iterator[tuple[Path, str]]:
    """An archive becomes a folder of its name if something was settled about a file in it."""
    inner = list_archive(place) if not place.is_dir() else sorted(place.rglob("*"))
    for path in (path for path in inner if not path.is_dir()):
        name = path.relative_to(root).as_posix()
        if plain_suffix(path) in ARCHIVES and any(other.startswith(f"{name}/") for other in choices.files):
            wanted = ARCHIVES[plain_suffix(path)]
            yield from (file for file in _files(root, path, choices) if not wanted or plain_suffix(file[0]) in wanted)
        else:
            yield path, name


def _copy(path: Path, target: Path) -> None:
    if not path.exists():
        with target.open("xb") as file:
            file.writelines(read_blocks(path))
        return
    try:
        target.hardlink_to(path)
    except OSError:
        shutil.copyfile(path, target)


def _recode(path: Path, encoding: str, target: Path) -> None:
    try:
        with target.open("x", encoding="utf-8-sig", newline="") as file:  # the mark outweighs what the text declares
            file.writelines(codecs.iterdecode(read_blocks(path), encoding))
    except (UnicodeError, LookupError):
        raise LexiloomError(f"not all of {path.name} can be read in that encoding: choose another") from None


def _chosen_cells(path: Path, choice: FileChoice) -> Iterator[list[str]]:
    places = [place for place, language in enumerate(choice.columns) if language]
    for cells in islice(_rows(path, choice), choice.has_header, None):
        yield [cells[place] if place < len(cells) else "" for place in places]


def _rows(path: Path, choice: FileChoice) -> Iterator[Sequence[str]]:
    """Later sheets count if they begin like the first: with its headings, or else with as many cells."""
    shape: tuple[str, ...] | int | None = None
    for table in read_tables(path, f"{path}={choice.encoding}" if choice.encoding else None):
        for number, (_, cells) in enumerate(table.rows):
            if not number:
                own, is_first = tuple(cells) if choice.has_header else len(cells), shape is None
                if own != (shape := shape or own):
                    break
                if choice.has_header and not is_first:
                    continue
            yield cells
