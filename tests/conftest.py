import shutil
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from lexiloom.cli.app import run
from lexiloom.project.building import build
from lexiloom.project.project import Project

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capfd):
    """Run `lexiloom` with the given arguments, in this process."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capfd.readouterr())

    return call


@pytest.fixture(scope="session")
def example_tmx():
    return Path(str(files("lexiloom") / "data" / "example.tmx"))


@pytest.fixture(scope="session")
def built_example(example_tmx, tmp_path_factory):
    """The project of the bundled example, for tests that change nothing."""
    return build(example_tmx, tmp_path_factory.mktemp("example") / "project")


@pytest.fixture
def example_copy(built_example, tmp_path):
    return Project(shutil.copytree(built_example.path, tmp_path / "copy"))


@pytest.fixture(scope="session")
def example_rows(built_example):
    """The example's segments, as mappings from en, de and fr to text."""
    return [segment.texts for segment in built_example.memory]
