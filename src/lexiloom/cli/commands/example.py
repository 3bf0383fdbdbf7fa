from importlib.resources import files
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from lexiloom.cli.console import err
from lexiloom.core.errors import LexiloomError


def command(
    path: Annotated[Path, typer.Argument(metavar="[FILE]", help="Where to write it.")] = Path("example.tmx"),
) -> None:
    """Write a small translation memory about pumps, in English, German and French, to try things on."""
    content = (files("lexiloom") / "data" / "example.tmx").read_bytes()
    if path.exists() and path.read_bytes() != content:
        raise LexiloomError(f"{path} exists: give another name")
    path.write_bytes(content)
    err.print(f"Next: lexiloom build {quote(str(path))} -o demo", style="bold")
