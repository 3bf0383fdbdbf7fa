"""Messages that were written for a terminal, as the page shows them."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lexiloom.project.browsing.intake.making import KEPT_IN

_TERMINAL = re.compile(r"`lexiloom \w+|`pip |(?<= )(--[a-z]{2}|-[lo]\b)")
_ON_THE_PAGE = {
    re.compile(rf"(?<= ){KEPT_IN.pattern}"): "",
    re.compile(r"run `lexiloom build -o [^`]*`"): "have the project's files read again",
    re.compile(r"decide on terms with `lexiloom review .*`"): "accept some terms, or import a glossary",
    re.compile(r"make one with `lexiloom build .*`"): "choose another folder",
    re.compile(r", for `lexiloom import`"): ", which you can import",
    re.compile(r"add --top \d+"): "export only the accepted entries",
    re.compile(r" -l names"): " you named",
    re.compile(r" from -l"): " from your choice",
}
_ASIDE = re.compile(r" \([^()]* -l [^()]*\)")
_OPTION = re.compile(r'(?<= )(?:--(encoding|as-documents|accept-all)|(-l)\b|--mark "(.+?)=forbidden")')


class Trouble(NamedTuple):
    text: str
    asks: str = ""
    """What would settle it, for which the page has a control: `encoding`, `languages`, `as-documents`, `accept-all` or
    `mark`."""
    mark: str = ""


def for_the_page(message: str) -> str:
    """Reword a remedy that takes a terminal, or leave it out. It is after the last colon, or is the last sentence."""
    message = _ASIDE.sub("", message)
    for remedy, reworded in _ON_THE_PAGE.items():
        message = remedy.sub(reworded, message)
    if not (advice := _TERMINAL.search(message)):
        return message
    end = max(message.rfind(mark, 0, advice.start()) for mark in (": ", ". ", "; ", ", or "))
    return message[:end] if end > 0 else message


def trouble_of(message: str) -> Trouble:
    """Tell from the option that an error recommends which question the page should ask."""
    if not (option := _OPTION.search(message)):
        return Trouble(for_the_page(message))
    if option[3]:
        return Trouble(message[: option.start()].rpartition(", or say")[0], "mark", option[3])
    return Trouble(for_the_page(message), option[1] or "languages")


@contextmanager
def collecting_warnings(level: int = logging.WARNING) -> Iterator[list[str]]:
    """Yield the list of what this thread warns of, since nobody looks at the terminal."""
    warnings, thread, logger = list[str](), threading.get_ident(), logging.getLogger("lexiloom")

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread and record.module != "kernels":  # compiling says nothing of the files
                warnings.append(for_the_page(record.getMessage()))

    if not logger.isEnabledFor(level):
        logger.setLevel(level)  # for good, since other threads may be collecting
    logger.addHandler(collector := Collector(level))
    try:
        yield warnings
    finally:
        logger.removeHandler(collector)
