from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import err, named
from lexiloom.cli.options import LanguagesOption, OutputOption, ProjectArgument, split_languages


def command(
    project: ProjectArgument,
    output: OutputOption,
    languages: LanguagesOption = None,
    clean: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the memory without them, as TMX or a table.")
    ] = None,
) -> None:
    """List the segments that the build did not trust: misaligned, swapped, untranslated or in another language."""
    from lexiloom.project.auditing import audit

    kinds = Counter(suspect.kind for suspect in audit(project, output, split_languages(languages), clean=clean))
    counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
    total = f"{kinds.total():,} {'segment' if kinds.total() == 1 else 'segments'}"
    err.print(f"Wrote {total} to {named(output)}: {counts or 'every segment is trusted'}")
    if clean:
        err.print(f"Wrote the memory without them to {named(clean)}")
