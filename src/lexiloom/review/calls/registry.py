"""Each public method of a class listed here answers `POST /api/NAME`, with its arguments in a JSON object."""

from lexiloom.review.calls.base import Calls
from lexiloom.review.calls.entries import EntryCalls
from lexiloom.review.calls.shell import ShellCalls

CLASSES: list[type[Calls]] = [
    ShellCalls,
    EntryCalls,
]

OWNERS = {name: owner for owner in CLASSES for name in vars(owner) if not name.startswith("_")}
