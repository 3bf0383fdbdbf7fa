"""A second interpreter, for Python code that would hold this one's lock.

`multiprocessing` would either fork a process that has threads, or run the user's script again, and loky's workers
outlive a parent that is killed. A helper imports only what its jobs need, and ends as soon as its parent does.
"""

import importlib
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from typing import IO, Any, ParamSpec, Self, TypeVar

from lexiloom.core.errors import LexiloomError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class WorkerProcess:
    """Runs jobs one after the other, each while holding `core`, in a process that starts with the first of them.

    Leaving its `with` block abandons the unfinished ones.
    """

    def __init__(self, core: AbstractContextManager[object]) -> None:
        self._core, self._caller = core, ThreadPoolExecutor(1)
        self._process: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            with suppress(OSError), self._process:  # a job may be half sent
                self._process.kill()
                self._caller.shutdown(cancel_futures=True)

    def submit(
        self, function: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        """Start a function that is defined at module level."""
        self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl+C is for the parent alone
        )
        return self._caller.submit(self._call, (function, args, kwargs))

    def preload(self, *modules: str) -> None:
        """Start now, and import what later jobs will need."""
        self.submit(_import, modules)

    def _call(self, job: object) -> Any:
        with self._core:
            try:
                _send(pickle.dumps(job, pickle.HIGHEST_PROTOCOL), self._process.stdin)
                result, error = pickle.load(self._process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as lost:
                raise LexiloomError("a helper process died: free some memory, or use --threads 1") from lost
        if error:
            raise error
        return result


def _import(modules: Iterable[str]) -> None:
    for module in modules:
        importlib.import_module(module)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _answer(job: bytes, pipe: IO[bytes]) -> None:
    try:
        function, args, kwargs = pickle.loads(job)
        answer = pickle.dumps((function(*args, **kwargs), None), pickle.HIGHEST_PROTOCOL)
    except BaseException as error:
        error.add_note(f"In a helper process:\n{traceback.format_exc()}")
        answer = pickle.dumps((None, error))
    pipe.write(answer)
    pipe.flush()


def _serve() -> None:
    """Do the jobs on a second thread, so that this one notices at once when the parent is gone."""
    jobs, answers, worker = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), ThreadPoolExecutor(1)
    # On Windows a library that is being loaded looks at standard input, and hangs while that is being read.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a library prints must not get among the answers
    try:
        while True:
            done = worker.submit(_answer, pickle.load(jobs), answers)
            done.add_done_callback(lambda answered: answered.exception() and os._exit(1))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
