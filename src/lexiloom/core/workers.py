"""Mapping a function over blocks of work, in order.

Work is cut into blocks that do not depend on the number of workers, and results are merged in block order, so every
kind and number of workers gives the same bytes.
"""

import math
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Protocol, TypeVar

from lexiloom.core.helper import Helper

Shared = TypeVar("Shared")
Block = TypeVar("Block")
Result = TypeVar("Result")
Outcome_co = TypeVar("Outcome_co", covariant=True)
_HANDOVER = 1e-4  # seconds


class Pending(Protocol[Outcome_co]):
    def result(self) -> Outcome_co: ...


class Workers(Protocol):
    def map(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        """Yield `function(shared, block)` for each block, in order, with only a few blocks in flight.

        The function may run on another machine: it is defined at module level, changes neither argument, and finds
        all its data in them. `shared` travels once, so tables go there and slices of the corpus go in the blocks.
        """
        ...

    def map_apart(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        """Like `map`, for a function that is mostly Python, so that it needs a process of its own for each core.

        Starting them takes a tenth of a second, and `shared` travels with every block.
        """
        ...

    def meanwhile(self, job: Callable[[], object]) -> AbstractContextManager[None]:
        """Do a job on this machine by the end of a `with` block, beside the block's own work if a core is free."""
        ...


class Threads:
    """Workers on this machine. Kernels release the interpreter lock, so they run side by side."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or usable_cores()
        self._cores = threading.Semaphore(self.count)

    def map(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        if self.count == 1:
            yield from (function(shared, block) for block in blocks)
            return
        pool = ThreadPoolExecutor(self.count)
        try:
            yield from in_order((pool.submit(self._run, function, shared, block) for block in blocks), 2 * self.count)
        finally:
            pool.shutdown(cancel_futures=True)

    def map_apart(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        first = list(islice(rest := iter(blocks), self.count))
        if len(first) < 2:
            yield from (function(shared, block) for block in chain(first, rest))
            return
        with ExitStack() as stack:
            helpers = cycle([stack.enter_context(Helper(self._cores)) for _ in first])
            started = (next(helpers).submit(function, shared, block) for block in chain(first, rest))
            yield from in_order(started, 2 * self.count)

    def meanwhile(self, job: Callable[[], object]) -> AbstractContextManager[None]:
        if self.count > 1:
            return in_background(lambda: self._run(job))
        job()
        return nullcontext()

    def _run(self, function: Callable[..., Result], *arguments: object) -> Result:
        with self._cores:
            return function(*arguments)


@contextmanager
def in_background(job: Callable[[], object]) -> Iterator[None]:
    """Run Python code beside kernels. Between two kernels a thread needs the interpreter, so it changes hands often."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(_HANDOVER)
    try:
        with ThreadPoolExecutor(1) as pool:
            done = pool.submit(job)
            yield
            done.result()
    finally:
        sys.setswitchinterval(interval)


def in_order(futures: Iterable[Pending[Result]], ahead: int) -> Iterator[Result]:
    """Yield the results of futures that are started as they are drawn, drawing only a few `ahead`."""
    pending: deque[Pending[Result]] = deque()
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
