"""The segments of a corpus as they were read, with their origins."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np

from lexiloom.core.arrays import ArrayWriter, Ids, load_array
from lexiloom.corpus.strings import Strings, StringsWriter
from lexiloom.formats.segments import Segment

_BATCH = 4096


@dataclass(frozen=True)
class Memory:
    """A table of segments. A segment that lacks a language has an empty text there."""

    texts: dict[str, Strings]
    coverage: dict[str, int]
    """How many segments have each language."""
    digests: dict[str, str]
    """A hash of each language's column."""
    files: list[str]
    file_ids: Ids
    lines: Ids
    labels: Strings

    @classmethod
    def load(cls, folder: Path) -> Self:
        about = json.loads((folder / "memory.json").read_bytes())
        return cls(
            texts={language: Strings.load(folder / f"text{i}") for i, language in enumerate(about["coverage"])},
            file_ids=load_array(folder / "files.npy"),
            lines=load_array(folder / "lines.npy"),
            labels=Strings.load(folder / "labels"),
            **about,
        )

    def __len__(self) -> int:
        return len(self.lines)

    def origin(self, segment: int) -> tuple[str, int, str]:
        """Return a segment's file, line and label."""
        return self.files[self.file_ids[segment]], int(self.lines[segment]), self.labels[segment]

    def __iter__(self) -> Iterator[Segment]:
        for first in range(0, len(self), _BATCH):
            stop = first + _BATCH
            columns = [texts.block(first, stop).to_list() for texts in self.texts.values()]
            origins = self.file_ids[first:stop].tolist(), self.lines[first:stop].tolist()
            for file, line, label, *row in zip(
                *origins, self.labels.block(first, stop).to_list(), *columns, strict=True
            ):
                texts = {language: text for language, text in zip(self.texts, row, strict=True) if text}
                yield Segment(texts, self.files[file], line, label)


def write_memory(segments: Iterable[Segment], folder: Path) -> None:
    """Write the files that `Memory.load` reads. Languages keep the order in which they first appear."""
    columns: dict[str, StringsWriter] = {}
    coverage: dict[str, int] = {}
    files: dict[str, int] = {}
    file_ids, lines = ArrayWriter(folder / "files.npy", np.int32), ArrayWriter(folder / "lines.npy", np.int32)
    labels = StringsWriter(folder / "labels")
    stream = iter(segments)
    while batch := list(islice(stream, _BATCH)):
        rows, names, numbers, notes = zip(*batch, strict=True)
        for language in dict.fromkeys(language for order in dict.fromkeys(map(tuple, rows)) for language in order):
            if language not in columns:
                columns[language], coverage[language] = StringsWriter(folder / f"text{len(columns)}"), 0
                columns[language].extend([""] * lines.size)
        for language, column in columns.items():
            texts = [row.get(language, "") for row in rows]
            coverage[language] += len(texts) - texts.count("")
            column.extend(texts)
        file_ids.append(np.array([files.setdefault(name, len(files)) for name in names]))
        lines.append(np.array(numbers))
        labels.extend(notes)
    for writer in file_ids, lines, labels:
        writer.finish()
    digests = {language: hashlib.sha256(column.finish().data.data).hexdigest() for language, column in columns.items()}
    (folder / "memory.json").write_text(json.dumps({"coverage": coverage, "digests": digests, "files": list(files)}))
