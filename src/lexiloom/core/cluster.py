"""Workers on other machines, through Dask."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from importlib.metadata import PackageNotFoundError, version
from typing import Any, Self

from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Block, Result, Shared, in_background, in_order

_PATIENCE = 10  # seconds to wait for the scheduler, and for its first worker
_TASK_BYTES = 1 << 20  # small blocks travel together, because each task costs the scheduler a few milliseconds
_TASK_BLOCKS = 4


class Cluster:
    """The workers of a running Dask scheduler. Use it in a `with` block."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            remedy = "Run: pip install 'dask[distributed]'"
            raise LexiloomError(f"a scheduler needs Lexiloom's `cluster` extra. {remedy}") from error
        try:
            connect: Any = Client  # Dask is only partly annotated
            self._client = connect(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise LexiloomError(f"no Dask scheduler answers at {address}: start one with `dask scheduler`") from error
        try:
            self._check_workers(address)
        except BaseException:
            self._client.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def map(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        # As a task, unlike scattered data, the shared part can be made again if the worker that holds it dies.
        job = self._client.submit(_Job, pickle.dumps((function, shared), pickle.HIGHEST_PROTOCOL), pure=False)
        futures = (self._client.submit(_Job.run, job, task, pure=False) for task in _tasks(blocks))
        for results in in_order(futures, 2 * sum(self._client.nthreads().values()) + 2):
            yield from pickle.loads(results)

    def meanwhile(self, job: Callable[[], object]) -> AbstractContextManager[None]:
        return in_background(job)

    def _check_workers(self, address: str) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError as error:
            raise LexiloomError(f"the scheduler has no workers: start some with `dask worker {address}`") from error
        wanted = version("lexiloom")
        for worker, found in self._client.run(version, "lexiloom", on_error="return").items():
            if found != wanted:
                has = "no Lexiloom" if isinstance(found, PackageNotFoundError) else f"Lexiloom {found}"
                raise LexiloomError(f"the worker at {worker} has {has}: install Lexiloom {wanted} there")


class _Job:
    """A function and its shared data on a worker.

    We pickle for ourselves because Dask would search our tuples for futures, and return read-only arrays, for which
    every kernel would be compiled again.
    """

    def __init__(self, pickled: bytes) -> None:
        self.pickled = pickled
        self.function, self.shared = pickle.loads(pickled)

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return _Job, (self.pickled,)

    def run(self, blocks: list[bytes]) -> bytes:
        results = [self.function(self.shared, pickle.loads(block)) for block in blocks]
        return pickle.dumps(results, pickle.HIGHEST_PROTOCOL)


def _tasks(blocks: Iterable[object]) -> Iterator[list[bytes]]:
    task: list[bytes] = []
    for block in blocks:
        task.append(pickle.dumps(block, pickle.HIGHEST_PROTOCOL))
        if len(task) == _TASK_BLOCKS or sum(map(len, task)) > _TASK_BYTES:
            yield task
            task = []
    if task:
        yield task
