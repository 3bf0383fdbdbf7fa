"""TBX-Basic version 3 (ISO 30042:2019), in DCA style."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from lexiloom.formats.entries import Entry
from lexiloom.formats.writers import tbx

_START = """<tbx type="TBX-Basic" style="dca" xml:lang="{language}" xmlns="urn:iso:std:iso:30042:ed-2">
<tbxHeader>
 <fileDesc><sourceDesc><p>{notice}</p></sourceDesc></fileDesc>
</tbxHeader>"""


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    tbx.write(entries, languages, file, tbx.Dialect(_START, "tbx", "conceptEntry", "langSec", "termSec"))
