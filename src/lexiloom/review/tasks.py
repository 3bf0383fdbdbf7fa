"""Work that takes long: the page watches its progress, can cancel it, and finds it again after a reload."""

import json
import logging
import secrets
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeVar

from lexiloom.core import progress
from lexiloom.core.errors import LexiloomError
from lexiloom.core.worker_process import WorkerProcess
from lexiloom.review.messages import for_the_page, trouble_of

Item = TypeVar("Item")
Result = TypeVar("Result")
_KEPT = 30  # tasks that have ended
_INTERVAL = 0.1  # seconds between two reports of a process
_log = logging.getLogger("lexiloom")


class CancelledError(Exception):
    pass


@dataclass
class TaskProgress:
    status: Literal["running", "done", "failed", "cancelled"] = "running"
    step: str = ""
    done: int = 0
    total: int | None = None
    steps: list[str] = field(default_factory=list)
    """Those that have begun so far."""
    warnings: list[str] = field(default_factory=list)
    seconds: float = 0
    result: object = None
    error: str = ""
    asks: str = ""
    """What would settle the error, as in `Trouble`."""


class Task:
    """Runs `work` in a thread. Cancelling takes effect at its next step of progress, or at once in `apart`."""

    def __init__(self, work: Callable[["Task"], object]) -> None:
        self.id, self._progress, self._began = secrets.token_hex(8), TaskProgress(), time.monotonic()
        self._cancelled, self._ended = threading.Event(), threading.Event()
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def progress(self) -> TaskProgress:
        self._ended.wait(_INTERVAL)  # so that quick work needs no second call
        return replace(self._progress, seconds=time.monotonic() - self._began)

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set()

    def cancel(self) -> None:
        self._cancelled.set()

    def wait(self, seconds: float) -> None:
        self._ended.wait(seconds)

    def step(self, description: str, done: int = 0, total: int | None = None) -> None:
        """Say what is being done, and stop here if the task was cancelled. `core.progress.track` does the same."""
        if self._cancelled.is_set():
            raise CancelledError
        steps = self._progress.steps + [description] * (description != self._progress.step)
        self._progress = replace(self._progress, step=description, done=done, total=total, steps=steps)

    def apart(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Call a module's function in a process of its own, which slows no other call and is killed to cancel it."""
        with tempfile.TemporaryDirectory(prefix="lexiloom-", ignore_cleanup_errors=True) as folder:
            (journal := Path(folder, "progress")).touch()
            with WorkerProcess(nullcontext()) as process, journal.open("rb") as lines:
                future, rest = process.submit(_report_to, journal, function, *arguments), b""
                while True:
                    with suppress(TimeoutError):
                        future.exception(_INTERVAL)
                    is_done = future.done()
                    if self._cancelled.is_set() and not is_done:
                        raise CancelledError
                    *whole, rest = (rest + lines.read()).split(b"\n")
                    with suppress(CancelledError):  # what has ended has taken effect
                        for line in whole:
                            self._take(json.loads(line))
                    if is_done:
                        return future.result()

    def _take(self, report: str | list[Any]) -> None:
        if isinstance(report, str):
            self._progress.warnings.append(for_the_page(report))
        else:
            self.step(*report)

    def _run(self, work: Callable[["Task"], object]) -> None:
        progress.display.set(_display(self.step))
        try:
            result = work(self)
            self._progress = replace(self._progress, status="done", result=result)
        except CancelledError:
            self._progress = replace(self._progress, status="cancelled")
        except (LexiloomError, OSError) as error:
            trouble = trouble_of(str(error))
            self._progress = replace(self._progress, status="failed", error=trouble.text, asks=trouble.asks)
        except Exception as error:
            _log.exception("A task failed")
            self._progress = replace(self._progress, status="failed", error=f"Lexiloom has a fault here: {error!r}")
        finally:
            self._ended.set()


class Tasks:
    def __init__(self) -> None:
        self._tasks: dict[str, Task] = {}
        self._lock = threading.Lock()

    def start(self, work: Callable[[Task], object]) -> str:
        """Begin some work, and return the id by which the page follows it. What it returns is sent as JSON."""
        with self._lock:
            for id in [id for id, task in self._tasks.items() if not task.is_running][:-_KEPT]:
                del self._tasks[id]
            task = Task(work)
            self._tasks[task.id] = task
        return task.id

    def get(self, id: str) -> Task:
        if not (task := self._tasks.get(id)):
            raise LexiloomError("that work is no longer known, as after a restart: begin it again")
        return task

    def is_running(self, id: str) -> bool:
        return id in self._tasks and self._tasks[id].is_running

    def close(self) -> None:
        """Cancel everything, and give it a moment to tidy up."""
        for task in list(self._tasks.values()):
            task.cancel()
        for task in list(self._tasks.values()):
            task.wait(5)


def _display(step: Callable[[str, int, int | None], None]) -> progress.Display:
    def show(items: Iterable[Item], description: str, total: int | None) -> Iterator[Item]:
        step(description, 0, total)
        last = time.monotonic()
        for done, item in enumerate(items, 1):
            yield item
            if done == total or time.monotonic() - last > _INTERVAL:
                step(description, done, total)
                last = time.monotonic()

    return show


def _report_to(journal: Path, function: Callable[..., Result], *arguments: object) -> Result:
    """In the other process: call a function, and write its progress and its warnings as lines of JSON."""
    with journal.open("ab", buffering=0) as file:

        def write(report: object) -> None:
            file.write(json.dumps(report).encode() + b"\n")

        class Warnings(logging.Handler):
            def emit(self, record: logging.LogRecord) -> None:
                write(record.getMessage())

        _log.addHandler(Warnings(logging.WARNING))
        progress.display.set(_display(lambda *step: write(step)))
        return function(*arguments)
