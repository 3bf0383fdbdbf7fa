import os
import subprocess
import sys

SOURCE = """
import logging
from typing import NamedTuple
from lexiloom.core.kernels import kernel

logging.basicConfig(level=logging.INFO)

class {name}(NamedTuple):
    value: int

@kernel
def double(box):
    return 2 * box.value

print(double({name}(21)))
"""


def run(folder, **environment):
    command = [sys.executable, "-c", "import module"]
    return subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True, check=True)


def test_compiling_is_announced_once_and_an_upgrade_does_not_trip_over_the_old_cache(tmp_path):
    (tmp_path / "module.py").write_text(SOURCE.format(name="Old"))
    assert "Compiling" in run(tmp_path).stderr
    assert run(tmp_path).stderr == ""
    (tmp_path / "module.py").write_text(SOURCE.format(name="Renamed"))
    assert run(tmp_path).stdout == "42\n"


def test_a_cached_kernel_loads_without_the_compilers_libraries(tmp_path):
    source = SOURCE.format(name="Box").replace("2 * box.value", "np.searchsorted(np.arange(99), 2 * box.value)")
    (tmp_path / "module.py").write_text(f"import sys, numpy as np{source}print('numba.np.arraymath' in sys.modules)")
    assert [run(tmp_path).stdout.split() for _ in range(2)] == [["42", "True"], ["42", "False"]]


def test_kernels_run_where_nothing_can_be_cached(tmp_path):
    (tmp_path / "module.py").write_text(SOURCE.format(name="Box"))
    (tmp_path / "__pycache__").touch()  # a file in the way stops even the superuser
    nowhere = str(tmp_path / "module.py")
    assert run(tmp_path, HOME=nowhere, XDG_CACHE_HOME=nowhere, NUMBA_CACHE_DIR="").stdout == "42\n"
