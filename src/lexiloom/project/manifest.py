"""`lexiloom.json`: what a project was built from. Replacing this file is what makes a build take effect."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import atomically
from lexiloom.formats.outputs import MANIFEST

FORMAT_VERSION = 2
Hashes = dict[str, str]
"""The SHA-256 of files, by their absolute paths."""


@dataclass(frozen=True)
class Part:
    """The text that one `build` or `build --add` brought. Its paths are as they were then."""

    inputs: list[str]
    """The files and folders that a rebuild reads again. Without any, the stored text is all there is."""
    options: dict[str, Any]
    sources: list[Hashes]
    """The files that were read. Those that translate each other stand together."""
    stage: str
    """The folder in `derived` that holds the segments."""
    home: str = ""
    """Where the project was: see `whereabouts`."""

    @cached_property
    def hashes(self) -> Hashes:
        return {path: sha256 for source in self.sources for path, sha256 in source.items()}


@dataclass(frozen=True)
class Manifest:
    version: str
    """The version of Lexiloom that made the project."""
    languages: list[str]
    min_count: int | None
    parts: list[Part]
    memory: str
    """The folder in `derived` that holds the segments of all the parts."""
    encoder: str | None = None
    """A model's name on the hub, or its folder."""

    @classmethod
    def read(cls, project: Path) -> Self:
        path = project / MANIFEST
        if not path.is_file():
            raise LexiloomError(f"{project} is not a project: {_instead_of(project)}")
        try:
            data = json.loads(path.read_bytes())
            if (found := data["format"]) > FORMAT_VERSION:
                raise LexiloomError(
                    f"{path} has format {found}, and this Lexiloom reads up to {FORMAT_VERSION}: upgrade Lexiloom"
                )
            parts = [_part_of_format_1(project, **part) if found == 1 else Part(**part) for part in data["parts"]]
            return cls(
                data["version"], data["languages"], data["min_count"], parts, data["memory"], data.get("encoder")
            )
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise LexiloomError(f"{path} is damaged: delete it and build again; decisions are kept") from error

    def write(self, project: Path) -> None:
        with atomically(project / MANIFEST) as temporary:
            temporary.write_text(json.dumps({"format": FORMAT_VERSION} | asdict(self), indent=2) + "\n")


def _part_of_format_1(project: Path, inputs: list[str], options: dict[str, Any], hashes: Hashes, stage: str) -> Part:
    """Format 1 does not say which files were read together. None was, if the segments cite them all."""
    try:
        cited = json.loads((project / "derived" / stage / "memory.json").read_bytes())["files"]
    except (OSError, ValueError):
        cited = []
    sources = [{path: sha256} for path, sha256 in hashes.items()] if len(cited) >= len(hashes) else [hashes]
    return Part(inputs, options, sources, stage)


def _instead_of(path: Path) -> str:
    if path.exists() and (path.parent / MANIFEST).is_file():
        return f"name the folder that it is in, {path.parent}"
    if path.is_file():
        return f"name a project's folder first, or make one with `lexiloom build {path} -o project`"
    return f"make one with `lexiloom build INPUT -o {path}`"
