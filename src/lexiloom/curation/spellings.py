"""Telling spellings apart, and the ids that are made of them."""

import itertools
import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from lexiloom.lang.folding import spelling_key

_ID = re.compile("c[0-9a-f]{12}")


def uncapitalised(text: str) -> str:
    """Take off the capitals that a heading or a list gives any word (Hard Disk), and keep the telling ones (mW, US)."""
    return text.lower() if text.istitle() or text[1:].islower() else text


def spelling_keys(texts: Sequence[str]) -> list[str]:
    """Return the key of each text, in a fraction of the time that a call for each takes."""
    return spelling_key("\0".join(texts)).split("\0") if texts else []


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def loose_id(language: str, key: str) -> str:
    """Return the id of the usual entry, which no other rivals for its spelling key. A rebuild may respell it."""
    return "c" + blake2b(f"{language}\t{key}".encode(errors="replace"), digest_size=6).hexdigest()


def exact_ids(language: str, text: str) -> Iterator[str]:
    """Yield the ids for further entries with a spelling key: other spellings, and senses."""
    return (loose_id(language, f"{text}\t{number}") for number in itertools.count(1))
