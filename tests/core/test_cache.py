import numpy as np
import pytest

from lexiloom.core import cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def table(sources, value):
    return [array.tolist() for array in cache.cached_arrays("table", sources, lambda: [np.array([value]), np.eye(1)])]


def test_a_table_is_made_again_only_when_a_source_changes(folder, tmp_path):
    source = tmp_path / "rules.txt"
    source.write_text("a")
    assert table([source, "x"], 1) == table([source, "x"], 2) == [[1], [[1.0]]]
    assert table([source, "y"], 3)[0] == [3]
    source.write_text("b")
    assert table([source, "x"], 4)[0] == [4]


@pytest.mark.parametrize("size", [0, 10, 300])
def test_a_table_that_was_cut_short_is_made_again(folder, size):
    table([], 1)
    [file] = folder.iterdir()
    file.write_bytes(file.read_bytes()[:size])
    assert table([], 2)[0] == table([], 3)[0] == [2]


def test_tables_are_made_each_time_where_nothing_can_be_written(folder):
    folder.write_text("not a folder")
    assert [table([], value)[0] for value in (1, 2)] == [[1], [2]]
