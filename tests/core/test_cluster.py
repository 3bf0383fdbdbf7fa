import os
import signal

import pytest

from lexiloom.core.cluster import Cluster
from lexiloom.core.errors import LexiloomError
from lexiloom.project.building import build

distributed = pytest.importorskip("distributed")


def local_cluster(count):
    """A real scheduler on this machine, with worker processes that are restarted when they die."""
    return distributed.LocalCluster(
        n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


@pytest.fixture(scope="module")
def scheduler():
    with local_cluster(2) as local:
        yield local.scheduler_address


def exports(folder):
    return [(folder / name).read_bytes() for name in ("termbase.tbx", "termbase.tsv")]


def test_a_cluster_builds_the_same_bytes(cli, scheduler, example_tmx, built_example, tmp_path):
    assert cli("build", example_tmx, "-o", tmp_path, "--scheduler", scheduler).status == 0
    assert exports(tmp_path) == exports(built_example.path)


def test_workers_read_files_named_from_another_folder(scheduler, example_rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    for number in range(4):
        rows = "".join(f"{row['en']}\t{row['de']}\n" for row in example_rows[number::4])
        (tmp_path / f"in/{number}.tsv").write_text(f"en\tde\n{rows}", "utf-8")
    with Cluster(scheduler) as workers:
        assert list(build("in", "remote", workers=workers).memory) == list(build("in", "local").memory)


@pytest.mark.parametrize("count", [1, 2])
def test_a_worker_that_dies_in_the_middle_of_a_block_changes_nothing(count, example_tmx, built_example, tmp_path):
    marker = tmp_path / "killed"

    def dying_once(function):
        def work(shared, block):
            if not marker.exists():
                marker.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return function(shared, block)

        return work

    class Unlucky(Cluster):
        def map(self, function, shared, blocks):
            is_alignment = function.__module__.startswith("lexiloom.align")
            return super().map(ByValue(dying_once(function)) if is_alignment else function, shared, blocks)

    with local_cluster(count) as local, Unlucky(local.scheduler_address) as workers:
        build(example_tmx, tmp_path / "p", workers=workers)
    assert marker.exists()
    assert exports(tmp_path / "p") == exports(built_example.path)


class ByValue:
    """Sends a local function, which workers cannot import."""

    def __init__(self, function):
        self.function = function

    def __reduce__(self):
        import cloudpickle

        return cloudpickle.loads, (cloudpickle.dumps(self.function),)


def test_a_malformed_address_is_a_users_mistake():
    with pytest.raises(LexiloomError, match="no Dask scheduler"):
        Cluster("tcp://127.0.0.1:port")
