"""Workers on other machines, through Dask."""

import importlib
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from functools import cached_property
from importlib.metadata import PackageNotFoundError, version
from typing import Any, Self, cast

import numpy as np

from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Block, Result, Shared, Threads, in_order

_PATIENCE = 10  # seconds to wait for the scheduler, and for its first worker
_RESTART = 120  # seconds to wait for a worker when all have died
_ATTEMPTS = 3
_TASK_BYTES = 1 << 21  # small blocks travel together, because each task costs the scheduler a few milliseconds
_TASK_BLOCKS = 32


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
        self.here = Threads()
        self._warming: list[object] = []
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
        return self._map(_Job(function, shared), _batches(blocks))

    def map_processes(
        self, function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
    ) -> Iterator[Result]:
        return self._map(_Job(function, shared), ([_pickled(block)] for block in blocks))

    def _map(self, job: "_Job", batches: Iterable[list[bytes]]) -> Iterator[Any]:
        sent = _Broadcast(self._client, job)
        tasks = (_Task(sent, batch) for batch in batches)
        for results in in_order(tasks, 2 * sum(self._client.nthreads().values()) + 2):
            yield from pickle.loads(results)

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
            # A fresh worker can do this while the inputs are read.
            self._warming.append(self._client.submit(_load_compiler, workers=[worker], pure=False))


class _Job:
    """A function and its shared data.

    We pickle for ourselves because Dask would search our tuples for futures, and return read-only arrays, for which
    every kernel would be compiled again.
    """

    def __init__(self, function: Callable[..., object], shared: object) -> None:
        self.pickled = np.frombuffer(_pickled((function, shared)), np.uint8)  # Dask sends an array without copying it

    @cached_property
    def unpickled(self) -> Any:
        return pickle.loads(self.pickled.data)

    def __getstate__(self) -> dict[str, object]:
        return {"pickled": self.pickled}

    def run(self, blocks: list[bytes]) -> bytes:
        function, shared = self.unpickled
        return _pickled([function(shared, pickle.loads(block)) for block in blocks])


class _Broadcast:
    """A job that every worker has. It is sent again if all who had it have died."""

    def __init__(self, client: Any, job: _Job) -> None:
        self._client, self._job = client, job
        self._sent: Any = None

    def submit(self, blocks: list[bytes]) -> Any:
        if self._sent is None or self._sent.status != "finished":
            [self._sent] = self._client.scatter([self._job], broadcast=True, hash=False, timeout=_RESTART)
        return self._client.submit(_Job.run, self._sent, blocks, pure=False)


class _Task:
    def __init__(self, job: _Broadcast, blocks: list[bytes]) -> None:
        self._job, self._blocks, self._future = job, blocks, job.submit(blocks)

    def result(self) -> bytes:
        from distributed import KilledWorker

        for _ in range(_ATTEMPTS):
            try:
                return cast(bytes, self._future.result())
            except CancelledError:  # Dask reruns the task of a dead worker itself, unless the job went with it
                self._future = self._job.submit(self._blocks)
            except KilledWorker:
                break
        raise LexiloomError("the workers keep dying: give them more memory, and build again to go on from here")


def _pickled(value: object) -> bytes:
    return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)


def _load_compiler() -> None:
    importlib.import_module("lexiloom.core.kernels")


def _batches(blocks: Iterable[object]) -> Iterator[list[bytes]]:
    task: list[bytes] = []
    for block in blocks:
        task.append(_pickled(block))
        if len(task) == _TASK_BLOCKS or sum(map(len, task)) > _TASK_BYTES:
            yield task
            task = []
    if task:
        yield task
