"""Mapping a function over blocks of work, in order.

Work is cut into blocks that do not depend on the number of workers, and results are merged in block order, so every
kind and number of workers gives the same bytes.
"""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Protocol, TypeVar

Shared = TypeVar("Shared")
Block = TypeVar("Block")
Result = TypeVar("Result")


class Workers(Protocol):
    def map(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        """Yield `function(shared, block)` for each block, in order, with only a few blocks in flight.

        The function may run on another machine: it is defined at module level, changes neither argument, and finds
        all its data in them. `shared` travels once, so tables go there and slices of the corpus go in the blocks.
        """
        ...


class Threads:
    """Workers on this machine. Kernels release the interpreter lock, so they run side by side."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or usable_cores()

    def map(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        if self.count == 1:
            yield from (function(shared, block) for block in blocks)
            return
        pool = ThreadPoolExecutor(self.count)
        try:
            yield from in_order((pool.submit(function, shared, block) for block in blocks), 2 * self.count)
        finally:
            pool.shutdown(cancel_futures=True)


def in_order(futures: Iterable[Future[Result]], ahead: int) -> Iterator[Result]:
    """Yield the results of futures that are started as they are drawn, drawing only a few `ahead`."""
    pending: deque[Future[Result]] = deque()
    for future in futures:
        pending.append(future)
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def usable_cores() -> int:
    """Count the cores this process may use, given its affinity and its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return min(cores, math.ceil(int(quota) / int(period)))
    except (OSError, ValueError):  # no such file, or "max"
        return cores
