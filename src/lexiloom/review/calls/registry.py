"""Each public method of a class listed here answers `POST /api/NAME`, with its arguments in a JSON object."""

from lexiloom.review.calls.base import Calls
from lexiloom.review.calls.check import CheckCalls
from lexiloom.review.calls.classes import ClassCalls
from lexiloom.review.calls.entries import EntryCalls
from lexiloom.review.calls.glossaries import GlossaryCalls
from lexiloom.review.calls.job import JobCalls
from lexiloom.review.calls.lookup import LookUpCalls
from lexiloom.review.calls.overview import OverviewCalls
from lexiloom.review.calls.shell import ShellCalls
from lexiloom.review.calls.start import StartCalls

CLASSES: list[type[Calls]] = [
    ShellCalls,
    StartCalls,
    OverviewCalls,
    EntryCalls,
    JobCalls,
    CheckCalls,
    LookUpCalls,
    ClassCalls,
    GlossaryCalls,
]

OWNERS = {name: owner for owner in CLASSES for name in vars(owner) if not name.startswith("_")}
