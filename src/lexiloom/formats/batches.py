"""Segments in columns, which is how they travel from the readers to a project or a file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self, TypeVar

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.columns import clean_column, texts_of
from lexiloom.formats.segments import Segment

Item = TypeVar("Item")
BATCH_ROWS = 2048
"""Enough that the work on a column outweighs the calls, and few enough to stay in the processor's cache."""


@dataclass(frozen=True)
class Batch:
    """Some consecutive segments. Each field has an item for each of them."""

    texts: dict[str, bytes]
    """A column for each language that occurs, in order of appearance. A segment that lacks it has an empty text."""
    orders: list[tuple[str, ...]]
    """The languages that a segment may have, its source first."""
    files: list[str]
    lines: list[int]
    labels: bytes

    @classmethod
    def of(cls, segments: Sequence[Segment]) -> Self:
        rows, files, lines, labels = zip(*segments, strict=True)
        orders = list(map(tuple, rows))
        languages = dict.fromkeys(chain.from_iterable(dict.fromkeys(orders)))
        texts = {language: clean_column([row.get(language, "") for row in rows]) for language in languages}
        return cls(texts, orders, list(files), list(lines), clean_column(labels))

    @classmethod
    def joining(cls, batches: Sequence[Self]) -> Self:
        languages = dict.fromkeys(language for batch in batches for language in batch.texts)
        return cls(
            {language: b"".join([batch.column(language) for batch in batches]) for language in languages},
            list(chain.from_iterable(batch.orders for batch in batches)),
            list(chain.from_iterable(batch.files for batch in batches)),
            list(chain.from_iterable(batch.lines for batch in batches)),
            b"".join([batch.labels for batch in batches]),
        )

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[Segment]:
        columns = {language: texts_of(column) for language, column in self.texts.items()}
        present = {order: [(name, columns[name]) for name in order if name in columns] for order in set(self.orders)}
        rows = (
            {language: text for language, texts in present[order] if (text := texts[row])}
            for row, order in enumerate(self.orders)
        )
        return map(Segment._make, zip(rows, self.files, self.lines, texts_of(self.labels), strict=True))

    def column(self, language: str) -> bytes:
        return self.texts.get(language) or b"\n" * len(self)


def in_batches(segments: Iterable[Segment]) -> Iterator[Batch]:
    return map(Batch.of, in_lists(segments))


def in_lists(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Yield a batch's worth of items at a time. If a file fails midway, what came before still gets through."""
    items = iter(items)
    while True:
        taken: list[Item] = []
        try:
            taken.extend(islice(items, BATCH_ROWS))
        except (LexiloomError, OSError):
            if taken:
                yield taken
            raise
        if taken:
            yield taken
        if len(taken) < BATCH_ROWS:
            return


def join_small(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Join the batches of short files, since each batch costs its writer a little."""
    waiting: list[Batch] = []
    rows = 0
    for batch in batches:
        waiting.append(batch)
        rows += len(batch)
        if 2 * rows >= BATCH_ROWS:
            yield Batch.joining(waiting) if len(waiting) > 1 else batch
            waiting, rows = [], 0
    if waiting:
        yield Batch.joining(waiting)
