import operator
import os
import signal
import subprocess
import sys
import time
from contextlib import nullcontext

import pytest

from lexiloom import LexiloomError, Threads
from lexiloom.core.worker_process import WorkerProcess


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("blocks", [0, 1, 20])
def test_results_come_in_the_order_of_the_blocks(count, blocks):
    workers, expected = Threads(count), [7 * block for block in range(blocks)]
    assert list(workers.map(operator.mul, 7, range(blocks))) == expected
    assert list(workers.map_processes(operator.mul, 7, range(blocks))) == expected


def test_a_helper_is_another_process_whose_errors_and_prints_do_no_harm(tmp_path):
    with WorkerProcess(nullcontext()) as helper:
        assert helper.submit(print, "noise", flush=True).result() is None
        with pytest.raises(FileNotFoundError) as caught:
            helper.submit(os.stat, tmp_path / "missing").result()
        assert caught.value.filename == str(tmp_path / "missing")
        assert helper.submit(os.getppid).result() == os.getpid()


def test_a_dead_helper_is_reported():
    with WorkerProcess(nullcontext()) as helper:
        os.kill(helper.submit(os.getpid).result(), signal.SIGKILL)
        with pytest.raises(LexiloomError, match="--threads 1"):
            helper.submit(os.getpid).result()


def test_leaving_abandons_the_work():
    with WorkerProcess(nullcontext()) as helper:
        endless = helper.submit(time.sleep, 3600)
    assert endless.done()


def test_a_busy_helper_ends_with_a_killed_parent():
    script = """
import contextlib, os, time
from lexiloom.core.worker_process import WorkerProcess
helper = WorkerProcess(contextlib.nullcontext())
print(helper.submit(abs, -1).result(), flush=True)
helper.submit(time.sleep, 3600)
time.sleep(0.1)
os.kill(os.getpid(), 9)
"""
    # The helper shares the parent's standard error, so this returns only when both are gone.
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.stdout, done.stderr) == (b"1\n", b"")
