"""The terminal: results go to standard output, progress and warnings to standard error."""

import logging
import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from rich.console import Console

from lexiloom.core import progress

Item = TypeVar("Item")

# Markup is off because users' text is printed, and it may hold [brackets] and :colons:.
out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        err.print(record.getMessage(), style="yellow" if record.levelno >= logging.WARNING else "dim")


def _progress_bar(items: Iterable[Item], description: str, total: int | None) -> Iterator[Item]:
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=err, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        if total is None:  # the bar just pulses, so there is nothing to count
            yield from items
            return
        for item in items:
            yield item
            bar.advance(task)


def quoted(path: Path) -> str:
    """Write a path as it is typed into this system's shell."""
    if os.name == "nt":
        return str(path) if re.fullmatch(r"[\w\\.:-]+", str(path)) else f'"{path}"'
    return shlex.quote(str(path))


def named(output: Path) -> str:
    """Write where a result went, for a message."""
    return "standard output" if str(output) == "-" else str(output)


@contextmanager
def reporting() -> Iterator[None]:
    """Show the library's messages, and its progress if a person is watching."""
    logger, handler = logging.getLogger("lexiloom"), _Messages()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    token = progress.display.set(_progress_bar if err.is_terminal else None)
    try:
        yield
    finally:
        progress.display.reset(token)
        logger.removeHandler(handler)
