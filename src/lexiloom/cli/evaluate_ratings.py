"""The sub-commands of `lexiloom evaluate` that rate semantic lexicons."""

import typer

app = typer.Typer()
