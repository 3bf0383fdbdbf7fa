"""Progress of long steps. Silent unless an interface has set a display."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Display(Protocol):
    def __call__(self, items: Iterable[Item], description: str, total: int | None) -> Iterator[Item]: ...


display: ContextVar[Display | None] = ContextVar("display", default=None)


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield `items`, showing how many of `total` have gone by."""
    show = display.get()
    return show(items, description, total) if show else iter(items)
