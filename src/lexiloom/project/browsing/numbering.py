"""Giving each entry of a curated termbase a number, by which lists and arrays know it."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from lexiloom.core.arrays import Bools, Ids
from lexiloom.curation.curated import Summary


class Numbering:
    """An entry's number is its best rank. Added terms and further senses get the numbers after the last rank."""

    def __init__(self, extracted: int) -> None:
        self.extracted = extracted
        self.listed: Bools = np.ones(extracted, np.bool_)
        """False for the numbers of entries that have since been merged or taken back."""
        self.decided: dict[int, Summary] = {}
        self.borrowers = self.lenders = np.zeros(0, np.int64)
        """Pairs of a number and a rank, for the entries that do not stand for just the rank of their number."""
        self.layout = 0
        """Grows whenever entries come, go or get another number."""
        self._summaries: Mapping[str, Summary] = {}
        self._numbers: dict[str, int] = {}
        self._further: dict[str, int] = {}
        self._borrowed: dict[int, Sequence[int]] = {}
        self._shared: set[int] = set()

    def __len__(self) -> int:
        return self.extracted + len(self._further)

    def number(self, summary: Summary) -> int:
        number = self._numbers.get(summary.id)
        return summary.ranks[0] if number is None else number

    def ranks(self, number: int) -> Sequence[int]:
        """Return the extracted entries that an entry stands for."""
        summary = self.decided.get(number)
        return summary.ranks if summary else [number] if number < self.extracted else []

    def update(self, summaries: Mapping[str, Summary]) -> list[int]:
        """Follow the decisions, and return the numbers whose entries have changed."""
        if summaries is (old := self._summaries):
            return []
        self._summaries = summaries
        fresh = [summary for id, summary in summaries.items() if old.get(id) is not summary] if old else []
        known = [summary for summary in fresh if summary.id in old]
        gone = old.keys() - summaries.keys() if len(old) + len(fresh) - len(known) > len(summaries) else ()
        changed = [self._numbers.pop(id) for id in [*gone, *(summary.id for summary in known)]]
        borrowed = {number: self._borrowed.pop(number) for number in changed if number in self._borrowed}
        for number in changed:
            del self.decided[number]
        # Of two senses, the one that had the rank's number keeps it.
        fresh.sort(key=lambda summary: summary.id not in old or summary.id in self._further)
        changed += self._place(fresh if old else summaries.values())
        has_moved = any(
            (number in self.decided) != self.listed[number] for number in self._shared.intersection(changed)
        )
        if has_moved or borrowed != {number: self._borrowed[number] for number in self._borrowed.keys() & changed}:
            self._list()
        return changed

    def ordered(self, passes: Bools) -> Ids:
        """List numbers by rank, with a term's senses together. Added terms come first, or nobody would find them."""
        ranked = np.flatnonzero(passes[: self.extracted]).astype(np.int32)
        follows = np.full(len(self), -1)
        follows[self.borrowers[::-1]] = self.lenders[::-1]
        further = np.flatnonzero(passes[self.extracted :]) + self.extracted
        further = further[np.argsort(follows[further], kind="stable")]
        return np.insert(ranked, np.searchsorted(ranked, follows[further], "right"), further)

    def _place(self, summaries: Iterable[Summary]) -> list[int]:
        decided, placed = self.decided, {}
        for summary in summaries:
            ranks = summary.ranks
            is_free = ranks and ranks[0] not in decided
            number = placed[summary.id] = ranks[0] if is_free else self._further.setdefault(summary.id, len(self))
            decided[number] = summary
            if not is_free or len(ranks) > 1:
                self._borrowed[number] = ranks
        self._numbers |= placed
        return list(placed.values())

    def _list(self) -> None:
        self.layout += 1
        self.listed = np.arange(len(self)) < self.extracted
        pairs = [(number, rank) for number, ranks in self._borrowed.items() for rank in ranks]
        self.borrowers, self.lenders = np.array(pairs, np.int64).reshape(-1, 2).T
        self._shared = {rank for _, rank in pairs}
        self.listed[list(self._shared)] = [rank in self.decided for rank in self._shared]
        self.listed[list(self._borrowed)] = True
