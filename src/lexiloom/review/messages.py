"""Messages that were written for a terminal, as the page shows them."""

import re

_TERMINAL = re.compile(r"`lexiloom \w+|`pip |(?<= )(--[a-z]{2}|-[lo] )")


def for_the_page(message: str) -> str:
    """Leave out a remedy that takes a terminal. Messages put the remedy after the last colon, or in a last sentence."""
    if not (advice := _TERMINAL.search(message)):
        return message
    problem = message[: max(message.rfind(mark, 0, advice.start()) for mark in (": ", ". ", "; ")) + 1][:-1]
    remedy = ": build the project again" if advice[0] == "`lexiloom build" else ""
    return problem + remedy if problem else message
