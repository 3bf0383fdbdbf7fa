"""What the benchmarks share: their arguments, timing a whole process, the scorer and Markdown tables."""

import argparse
import os
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from score import MEASURES
from score import read_table as read_table

LEXILOOM = str(Path(sys.executable).with_name("lexiloom"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def arguments(description):
    """Start a parser that takes the data folder."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of corpora and gold standards: see benchmarks/corpora")
    return parser


def measure(*command, output=os.devnull, env=None, statuses=(0,)):
    """Run a command to its end, and return its wall time and its peak memory, with that of its helpers."""
    import psutil  # one of the peers, which the benchmarks of quality do without

    with Path(output).open("wb") as stdout, tempfile.NamedTemporaryFile() as usage, tempfile.TemporaryFile() as stderr:
        start = time.perf_counter()
        # A child inherits its parent's peak memory, so a small fresh process does the starting and the measuring.
        probe = [sys.executable, "-S", "-c", _PROBE, usage.name, *map(str, command)]
        with psutil.Popen(probe, stdout=stdout, stderr=stderr, env=env and os.environ | env) as process:
            sums, ended = [], threading.Event()
            threading.Thread(target=_sample_memory, args=(process, sums, ended)).start()
            _, waited = os.waitpid(process.pid, 0)
            seconds, status = time.perf_counter() - start, os.waitstatus_to_exitcode(waited)
            ended.set()
        if status not in statuses:
            stderr.seek(0)
            sys.exit(f"{command} failed:\n{stderr.read().decode()}")
        return Cost(seconds, max([int(usage.read()) << 10, *sums]) / 2**20)


def _sample_memory(probe, sums, ended):
    """The system keeps the peak of each process alone, so the sum over several has to be sampled."""
    import psutil

    while not ended.wait(0.25):
        with suppress(psutil.NoSuchProcess):
            sums.append(sum(child.memory_info().rss for child in probe.children(recursive=True)))


_PROBE = """
import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as file:
    file.write(str(usage.ru_maxrss))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def score(data, name, *arguments):
    """Return the figures of one of the scorer's measures."""
    return MEASURES[name](data / "classes", *arguments) if name == "classes" else MEASURES[name](*arguments)


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row) + " |")
    print(flush=True)
