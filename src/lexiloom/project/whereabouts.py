"""Where a project's inputs are now. It may have been moved or copied alone, or in a folder with them."""

import glob
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lexiloom.formats.outputs import MANIFEST
from lexiloom.project.manifest import Part

_ANY_NAME = "*"


def home_of(project: Path, inputs: Iterable[str]) -> str:
    """Return what `Part.home` stores. The project's own name matters only to inputs inside it."""
    here = project.resolve()
    return str(here if any(plain(Path(path)).is_relative_to(here) for path in inputs) else here.parent / _ANY_NAME)


def relocated(part: Part, project: Path) -> Part:
    """Return a part with the paths that its files have now."""
    home, here = Path(part.home), project.resolve()
    has_moved = part.home and home not in (here, here.parent / _ANY_NAME)
    moves = [_move_with(plain(Path(path)), home, here) for path in part.inputs if has_moved]
    if move := min(filter(None, moves), key=lambda move: len(move[0].parts), default=None):
        old, new = move  # the outermost folder that came along

        def moved(path: str) -> str:
            was = plain(Path(path))
            return str(new / was.relative_to(old) if was.is_relative_to(old) else was)

        encodings = {moved(path): name for path, name in part.options.get("file_encodings", {}).items()}
        part = replace(
            part,
            inputs=list(map(moved, part.inputs)),
            options=part.options | ({"file_encodings": encodings} if encodings else {}),
            sources=[{moved(path): sha256 for path, sha256 in source.items()} for source in part.sources],
        )
    return replace(part, home=home_of(project, part.inputs))


def _move_with(path: Path, home: Path, here: Path) -> tuple[Path, Path] | None:
    """Return the folder that held both an input and the project, and its copy, if that has the input too."""
    name = home.name if home.name == _ANY_NAME else glob.escape(home.name)
    if path.exists() and not any(home.parent.glob(f"{name}/{MANIFEST}")):  # the project left, and the input stayed
        return None
    for old, new in zip([home, *home.parents], [here, *here.parents], strict=False):
        if path.is_relative_to(old):
            return (old, new) if old != new and (new / path.relative_to(old)).exists() else None
    return None


def plain(path: Path) -> Path:
    """Return an absolute path without `..`. If it is itself a link, it keeps its name, which may give a language."""
    return path.parent.resolve() / path.name if path.is_symlink() else path.resolve()


def as_typed(path: str) -> Path:
    """Return a stored path as a person in this folder would give it, for messages and for segments to cite."""
    stored, here = Path(path), Path.cwd()
    return stored.relative_to(here) if stored.is_relative_to(here) else stored
