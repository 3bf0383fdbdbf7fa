"""`lexiloom.json`: what a project was built from. Replacing this file is what makes a build take effect."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import replacing

MANIFEST = "lexiloom.json"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Part:
    """The text that one `build` or `build --add` brought."""

    inputs: list[str]
    """The files and folders that a rebuild reads again. Without any, the stored text is all there is."""
    options: dict[str, Any]
    hashes: dict[str, str]
    """The SHA-256 of each file that was read."""
    stage: str
    """The folder in `derived` that holds the segments."""


@dataclass(frozen=True)
class Manifest:
    version: str
    """The version of Lexiloom that made the project."""
    languages: list[str]
    min_count: int | None
    parts: list[Part]
    memory: str
    """The folder in `derived` that holds the segments of all the parts."""
    exports: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each export that `build` left, to notice when a person has edited one."""
    exported: str = ""
    """What those exports were made from."""

    @classmethod
    def read(cls, project: Path) -> Self:
        path = project / MANIFEST
        if not path.is_file():
            raise LexiloomError(f"{project} is not a project: make one with `lexiloom build INPUT -o {project}`")
        try:
            data = json.loads(path.read_bytes())
            if (found := data.pop("format")) > FORMAT_VERSION:
                raise LexiloomError(
                    f"{path} has format {found}, and this Lexiloom reads up to {FORMAT_VERSION}: upgrade Lexiloom"
                )
            return cls(**data | {"parts": [Part(**part) for part in data["parts"]]})
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise LexiloomError(f"{path} is damaged: delete it and build again; decisions are kept") from error

    def write(self, project: Path) -> None:
        with replacing(project / MANIFEST) as temporary:
            temporary.write_text(json.dumps({"format": FORMAT_VERSION} | asdict(self), indent=2) + "\n")
