import importlib
import importlib.util

import typer

command = typer.Typer(
    help="Score a lexicon against a gold list or by ratings.", no_args_is_help=True, rich_markup_mode=None
)

if importlib.util.find_spec("lexiloom.cli.evaluate_ratings"):
    command.add_typer(importlib.import_module("lexiloom.cli.evaluate_ratings").app)
