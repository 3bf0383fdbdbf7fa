"""The `lexiloom` command."""

import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence

import typer

from lexiloom.cli import commands
from lexiloom.cli.console import err, reporting
from lexiloom.core.errors import LexiloomError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def lexiloom() -> None:
    """Translations in, terminology out."""


for _module in pkgutil.iter_modules(commands.__path__):
    _command = importlib.import_module(f"{commands.__name__}.{_module.name}").command
    if isinstance(_command, typer.Typer):
        app.add_typer(_command, name=_module.name)
    else:
        app.command(_module.name.strip("_").replace("_", "-"))(_command)


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status. A user's mistake is one line and status 2."""
    try:
        with reporting():
            app(list(arguments), prog_name="lexiloom")
    except SystemExit as stop:
        return int(stop.code or 0)
    except LexiloomError as error:
        err.print(f"lexiloom: {error}", style="red")
    except OSError as error:
        err.print(f"lexiloom: {error.filename or 'error'}: {error.strerror or error}", style="red")
    return 2


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may not have the letters of every language
        sys.stdout.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))
