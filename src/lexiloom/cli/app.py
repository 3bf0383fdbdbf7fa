"""The `lexiloom` command."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from lexiloom import __version__
from lexiloom.cli.commands import (
    align,
    align_sentences,
    audit,
    build,
    check,
    convert,
    evaluate,
    example,
    export,
    glossary,
    grow,
    import_,
    phrases,
    pivot,
    review,
    show,
    translate,
)
from lexiloom.cli.console import err, out, reporting
from lexiloom.cli.options import join_encodings
from lexiloom.core.errors import LexiloomError

_YOUNG_OBJECTS = 20_000  # between two collections. Python's 700 make imports a tenth slower

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

# In the order of the work, which is the order that `--help` shows.
app.command("example", short_help="Write a small translation memory to try things on.")(example.command)
app.command("build", short_help="Turn translations into a termbase.")(build.command)
app.command("audit", short_help="List the segments that the build did not trust.")(audit.command)
app.command("show", short_help="Show an entry with its variants and examples.")(show.command)
app.command("review", short_help="Accept, reject and edit terms in a browser.")(review.command)
app.command("export", short_help="Write the termbase for other tools.")(export.command)
app.command("import", short_help="Take decisions from a glossary or an edited export.")(import_.command)
app.command("glossary", short_help="List the terms of a document to be translated.")(glossary.command)
app.command("check", short_help="Check a translation against the decisions.")(check.command)
app.command("translate", short_help="Fill in a list of terms from the corpus.")(translate.command)
app.command("grow", short_help="Grow a few examples into a class of terms.")(grow.command)
app.command("pivot", short_help="Join two projects through their shared language.")(pivot.command)
app.command("convert", short_help="Write any input as TMX or a table.")(convert.command)
app.command("align-sentences", short_help="Pair the sentences of two documents.")(align_sentences.command)
app.command("align", cls=align.Command, short_help="Link words, in place of fast_align or eflomal.")(align.command)
app.command("phrases", short_help="Write a Moses phrase table.")(phrases.command)
app.add_typer(evaluate.command, name="evaluate")


def _print_version(wanted: bool) -> None:
    if wanted:
        out.print(f"lexiloom {__version__}")
        raise typer.Exit


@app.callback()
def lexiloom(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")] = False,
) -> None:
    """Translations in, terminology out."""


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status. A user's mistake is one line and status 2."""
    try:
        with reporting():
            app(join_encodings(arguments), prog_name="lexiloom")
    except SystemExit as stop:
        return int(stop.code or 0)
    except LexiloomError as error:
        err.print(f"lexiloom: {error}", style="red")
    except OSError as error:
        err.print(f"lexiloom: {error.filename or 'error'}: {error.strerror or error}", style="red")
    return 2


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would only spin: ours share out the work
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Pipes and files get UTF-8, also on Windows. A terminal keeps its encoding, which may lack letters.
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="replace")
    gc.set_threshold(_YOUNG_OBJECTS)
    status = run(sys.argv[1:])
    gc.freeze()  # or the collector walks through every vocabulary once more on the way out
    sys.exit(status)
