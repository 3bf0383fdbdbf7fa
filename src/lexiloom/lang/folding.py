"""Comparing spellings."""

import re
import unicodedata

_IGNORED = re.compile("[\\s\\-\u00ad\u2010\u2011'’]")


def spelling_key(text: str) -> str:
    """Reduce a term to what stays when case, spaces, hyphens and apostrophes vary."""
    if text.isascii():  # the same, twice as fast
        return "".join(text.lower().split()).replace("-", "").replace("'", "")
    return _IGNORED.sub("", unicodedata.normalize("NFC", text).casefold())
