from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import err, quoted
from lexiloom.core.errors import LexiloomError


def command(
    path: Annotated[Path, typer.Argument(metavar="[FILE]", help="Where to write it.")] = Path("example.tmx"),
) -> None:
    """Write a small translation memory about pumps, in English, German and French, to try things on."""
    from lexiloom.formats.outputs import replacing

    content = (files("lexiloom") / "data" / "example.tmx").read_bytes()
    if path.is_file() and path.read_bytes() != content:
        raise LexiloomError(f"{path} exists: give another name")
    with replacing(path) as temporary:
        temporary.write_bytes(content)
    err.print(f"Next: lexiloom build {quoted(path)} -o demo", style="bold")
