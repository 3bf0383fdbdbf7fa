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
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Protocol, TypeVar

from lexiloom.core.worker_process import WorkerProcess

Shared = TypeVar("Shared")
Block = TypeVar("Block")
Result = TypeVar("Result")
Outcome_co = TypeVar("Outcome_co", covariant=True)
_HANDOVER = 1e-4  # seconds
_QUOTAS = ["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]  # in versions 2 and 1 of control groups


class Pending(Protocol[Outcome_co]):
    def result(self) -> Outcome_co: ...


class Workers(Protocol):
    @property
    def here(self) -> "Threads":
        """The cores of this machine, for work whose data should not travel."""
        ...

    def map(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        """Yield `function(shared, block)` for each block, in order, with only a few blocks in flight.

        The function may run on another machine: it is defined at module level, changes neither argument, and finds
        all its data in them. `shared` travels once, so tables go there and slices of the corpus go in the blocks.
        """
        ...

    def map_processes(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        """Like `map`, for a function that is mostly Python, so that it needs a process of its own for each core.

        Starting them takes a tenth of a second, and `shared` travels with every block.
        """
        ...


class Threads:
    """Workers on this machine. Kernels release the interpreter lock, so they run side by side."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or usable_cores()
        self._cores = threading.Semaphore(self.count)

    @property
    def here(self) -> "Threads":
        return self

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

    def map_processes(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        first = list(islice(rest := iter(blocks), self.count))
        if len(first) < 2:
            yield from (function(shared, block) for block in chain(first, rest))
            return
        with self._helpers(len(first)) as helpers:
            turns = zip(cycle(helpers), chain(first, rest))
            yield from in_order((helper.submit(function, shared, block) for helper, block in turns), 2 * self.count)

    @contextmanager
    def meanwhile(self, job: Callable[[], Result]) -> Iterator[Pending[Result]]:
        """Do a job beside the work of a `with` block, if there is a second core. The job may not use the workers."""
        interval = sys.getswitchinterval()
        sys.setswitchinterval(_HANDOVER)  # between two kernels a thread needs the interpreter, and should not wait
        try:
            with ThreadPoolExecutor(1) as pool:
                started = pool.submit(self._run, job)
                if self.count == 1:
                    started.result()
                yield started
        finally:
            sys.setswitchinterval(interval)

    def spare_helpers(self) -> AbstractContextManager[list[WorkerProcess]]:
        """Return a helper process for each core but the first."""
        return self._helpers(self.count - 1)

    @contextmanager
    def _helpers(self, count: int) -> Iterator[list[WorkerProcess]]:
        with ExitStack() as stack:
            yield [stack.enter_context(WorkerProcess(self._cores)) for _ in range(count)]

    def _run(self, function: Callable[..., Result], *arguments: object) -> Result:
        with self._cores:
            return function(*arguments)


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
    for files in _QUOTAS:
        with suppress(OSError, ValueError):  # no such files, or "max"
            quota, period = map(int, " ".join(Path("/sys/fs/cgroup", name).read_text() for name in files).split())
            return min(cores, math.ceil(quota / period)) if quota > 0 else cores
    return cores
