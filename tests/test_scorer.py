"""The benchmarks' scorer, on cases that are small enough to work out by hand."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SCORER = Path(__file__).parents[1] / "benchmarks" / "score.py"
GOLD = "source\ttargets\nhard disk\tFestplatte|Harddisk\nfile\tDatei\nrow\tZeile\nkey\tTaste\n"
PAIRS = "source\ttarget\nHard-disk\tHard Disk\nfile\tDateien\nfile\tDatei\nrow\tReihe\n"


@pytest.mark.parametrize(
    ("measure", "gold", "output", "expected"),
    [
        ("terms", GOLD, PAIRS, {"terms": 4, "found": 75, "at1": 25, "at5": 50, "at20": 50}),
        ("trust", GOLD, "file\tDatei\nrow\tReihe\npump\tPumpe\n", {"listed": 50, "right": 50}),
        ("beads", "0\t0\n1,2\t1\n3\t\n", "0\t0\n1\t1\n2\t\n3\t2\n", {"f1": 40}),
        ("links", "a b\tc d\t0-0 1-1 0?1\n", "0-0 0-1 1-0\n", {"aer": 40}),
    ],
)
def test_figures(tmp_path, measure, gold, output, expected):
    (tmp_path / "test.tsv").write_text(gold)
    (tmp_path / "output").write_text(output)
    command = [sys.executable, SCORER, measure, "." if measure == "links" else "test.tsv", "output"]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path)) == expected
