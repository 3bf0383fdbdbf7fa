"""Documents that wait on disk until all inputs are read."""

import json
import math
from collections.abc import Iterator
from typing import IO

from lexiloom.formats.segments import Document

VOLUME_BYTES = 8 << 20
"""Documents are aligned about this much at a time, which is several times what the aligner learns its lexicon from."""


class Spool:
    """Takes documents one by one, and gives them back in volumes of about equal size."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._size, self._count = file, 0, 0

    def __len__(self) -> int:
        """Count the volumes. Very large documents may make them fewer."""
        return min(math.ceil(self._size / VOLUME_BYTES), self._count)

    def add(self, document: Document) -> None:
        self._count += 1
        line = json.dumps(document, ensure_ascii=False) + "\n"
        self._size += self._file.write(line.encode(errors="surrogatepass"))  # a file's name need not be Unicode

    def volumes(self) -> Iterator[bytes]:
        self._file.seek(0)
        for left in range(len(self), 0, -1):
            if lines := self._file.readlines(math.ceil((self._size - self._file.tell()) / left)):
                yield b"".join(lines)


def documents_of(volume: bytes) -> list[Document]:
    documents = (Document(*json.loads(line)) for line in volume.splitlines())
    return [document._replace(places=tuple(document.places)) for document in documents]
