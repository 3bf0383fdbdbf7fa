from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import err, out
from lexiloom.cli.options import LanguagesOption, split_languages


def command(
    project: Annotated[
        Path | None, typer.Argument(metavar="[PROJECT]", help="Without one, the page opens on its start screen.")
    ] = None,
    languages: LanguagesOption = None,
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, metavar="N", help="If it is in use, a free one is taken.")
    ] = 8642,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Build, review, check and export in a browser."""
    from lexiloom.review.server import serve

    def announce(address: str) -> None:
        out.print(address)
        err.print("Every decision is saved at once. Stop with Ctrl+C.", style="dim")

    serve(project, split_languages(languages), port=port, open_browser=not no_browser, announce=announce)
