"""simplemma's dictionaries, which lead from a form to one lemma, whatever the part of speech.

Unpacking one into a `dict` takes up to 4 s and 500 MB, so each is turned once into a hash table in a file. That has the
number of buckets and where each starts, as 32-bit integers, and then their records. A record is `FORM_MARK`, the form,
`LEMMA_MARK`, how many of the form's bytes begin the lemma, and the rest of the lemma.
"""

import lzma
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zlib import crc32

from lexiloom.core.cache import Table, cached

FORM_MARK, LEMMA_MARK = b"\xff", b"\xfe"  # UTF-8 has neither
_NAMES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb"}


class Dictionary(Mapping[str, str]):
    def __init__(self, table: Table) -> None:
        self._table, self._buckets = table, memoryview(table)[:4].cast("I")[0]
        self._starts = memoryview(table)[4 : 4 * (self._buckets + 2)].cast("I")

    def get(self, form: str, default: Any = None) -> Any:
        spelt, table = form.encode(errors="replace"), self._table
        bucket = crc32(spelt) % self._buckets
        stop = self._starts[bucket + 1]
        found = table.find(FORM_MARK + spelt + LEMMA_MARK, self._starts[bucket], stop)
        if found < 0:
            return default
        record = table[found + len(spelt) + 2 : stop]
        return (spelt[: record[0]] + record[1:].partition(FORM_MARK)[0]).decode()

    def __contains__(self, form: object) -> bool:
        return isinstance(form, str) and self.get(form) is not None

    def __getitem__(self, form: str) -> str:
        lemma: str | None = self.get(form)
        if lemma is None:
            raise KeyError(form)
        return lemma

    def __iter__(self) -> Iterator[str]:
        for record in self._table[self._starts[0] : self._starts[-1]].split(FORM_MARK)[1:]:
            yield record.partition(LEMMA_MARK)[0].decode()

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return self._starts[0] < self._starts[-1]


@cache
def load_dictionary(language: str) -> Mapping[str, str]:
    """Return a language's dictionary, which is empty if there is none."""
    name, package = _NAMES.get(language, language), find_spec("simplemma")
    assert package and package.origin
    path = Path(package.origin).parent / "strategies" / "dictionaries" / "data" / f"{name}.plzma"
    if not path.is_file():
        return {}

    def make() -> bytes:
        from lexiloom.lang.inflection.front_coding import hash_table

        return hash_table(lzma.decompress(path.read_bytes()))

    return Dictionary(cached(f"dictionary-{name}", [path, Path(__file__).with_name("front_coding.py")], make))
