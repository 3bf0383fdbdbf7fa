import json
import shutil
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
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


@pytest.fixture
def make_encoder(tmp_path):
    """Make the folder of a real model of one layer, which knows some words, and has a few of them close together."""
    onnx = pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")

    def make(words, close):
        words, folder, helper, types = ["[UNK]", *words], tmp_path / "model", onnx.helper, onnx.TensorProto
        vectors = np.random.default_rng(0).normal(size=(len(words), 16)).astype(np.float32)
        vectors[[words.index(word) for word in close], 0] += 20
        graph = helper.make_graph(
            [helper.make_node("Gather", ["vectors", "input_ids"], ["states"])],
            "table",
            [helper.make_tensor_value_info("input_ids", types.INT64, [None, None])],
            [helper.make_tensor_value_info("states", types.FLOAT, [None, None, 16])],
            [onnx.numpy_helper.from_array(vectors, "vectors")],
        )
        folder.mkdir()
        model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
        onnx.save(model, folder / "model.onnx")
        pieces = {"type": "WordLevel", "vocab": {word: i for i, word in enumerate(words)}, "unk_token": "[UNK]"}
        tokenizer = {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"}, "model": pieces}
        (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
        return folder

    return make
