"""The segments of a corpus as they were read, with their origins."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Self

import numpy as np

from lexiloom.core.arrays import ArrayWriter, Bools, Ids, load_array
from lexiloom.corpus.strings import Strings, StringsWriter
from lexiloom.formats.batches import BATCH_ROWS, Batch, join_small
from lexiloom.formats.segments import Segment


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

    def has(self, language: str) -> Bools:
        """Mark the segments that have text in a language."""
        return np.diff(self.texts[language].offsets) > 1

    def origin(self, segment: int) -> tuple[str, int, str]:
        """Return a segment's file, line and label."""
        return self.files[self.file_ids[segment]], int(self.lines[segment]), self.labels[segment]

    def __iter__(self) -> Iterator[Segment]:
        return chain.from_iterable(self.batches())

    def batches(self, start: int = 0, end: int | None = None) -> Iterator[Batch]:
        end = len(self) if end is None else end
        for first in range(start, end, BATCH_ROWS):
            stop = min(first + BATCH_ROWS, end)
            lines = self.lines[first:stop].tolist()
            columns = {language: texts.block(first, stop).data.tobytes() for language, texts in self.texts.items()}
            yield Batch(
                {language: column for language, column in columns.items() if len(column) > len(lines)},
                [tuple(self.texts)] * len(lines),
                [self.files[file] for file in self.file_ids[first:stop].tolist()],
                lines,
                self.labels.block(first, stop).data.tobytes(),
            )


class _ColumnWriter:
    def __init__(self, path: Path) -> None:
        self.strings, self.digest, self.coverage = StringsWriter(path), hashlib.sha256(), 0

    def append(self, column: bytes) -> None:
        self.coverage += int(np.count_nonzero(self.strings.append(column)))
        self.digest.update(column)


def write_memory(batches: Iterable[Batch], folder: Path, languages: Iterable[str] = ()) -> None:
    """Write the files that `Memory.load` reads. Any but `languages` follow in the order in which they appear."""
    columns = {language: _ColumnWriter(folder / f"text{place}") for place, language in enumerate(languages)}
    files: dict[str, int] = defaultdict(count().__next__)
    file_ids, lines = ArrayWriter(folder / "files.npy", np.int32), ArrayWriter(folder / "lines.npy", np.int32)
    labels = StringsWriter(folder / "labels")
    for batch in join_small(batches):
        for language in batch.texts:
            if language not in columns:
                columns[language] = _ColumnWriter(folder / f"text{len(columns)}")
                columns[language].append(b"\n" * lines.size)
        for language, column in columns.items():
            column.append(batch.column(language))
        file_ids.append(np.fromiter(map(files.__getitem__, batch.files), np.int32))
        lines.append(np.fromiter(batch.lines, np.int32))
        labels.append(batch.labels)
    for writer in file_ids, lines, labels:
        writer.finish()
    for column in columns.values():
        column.strings.finish()
    about = {
        "coverage": {language: column.coverage for language, column in columns.items()},
        "digests": {language: column.digest.hexdigest() for language, column in columns.items()},
        "files": list(files),
    }
    (folder / "memory.json").write_text(json.dumps(about))
