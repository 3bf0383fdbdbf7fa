"""A sentence encoder on onnxruntime, from the Hugging Face hub or a folder. It needs the extra `neural`."""

import hashlib
import json
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from lexiloom.core.arrays import Array, Floats
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import atomically

Encode = Callable[[Sequence[str]], Floats]
"""Returns a unit vector for each text."""
_WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_BATCH, _MOST_PIECES = 128, 32
_NO_EXTRA = "an encoder needs Lexiloom's `neural` extra. Run: pip install huggingface-hub onnxruntime tokenizers"


class Encoder:
    """Only `download` lets it use the network, and only for a model that is not on this computer yet."""

    def __init__(self, model: str, *, download: bool = False) -> None:
        try:
            import onnxruntime
            from tokenizers import Tokenizer, Truncation
        except ImportError as error:
            raise LexiloomError(_NO_EXTRA) from error
        weights, tokenizer = _files(model, download)
        try:
            options = onnxruntime.SessionOptions()
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # other work needs the cores
            self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
            parts = Tokenizer.from_file(str(tokenizer))
            parts.padding, parts.truncation = None, Truncation(max_length=_MOST_PIECES)
            self._tokenizer = parts.compile()
            self._width = self._run(np.array([self._tokenizer.encode("term").ids])).shape[1]
        except Exception as error:  # both libraries raise classes that have no narrower base
            raise LexiloomError(f"{model} does not run as a sentence encoder: {error}") from error

    def encode(self, texts: Sequence[str]) -> Floats:
        """Return a unit vector for each text."""
        pieces = [self._tokenizer.encode(text).ids for text in texts]
        lengths, vectors = np.array(list(map(len, pieces))), np.zeros((len(texts), self._width), np.float32)
        for length in np.unique(lengths[lengths > 0]):  # texts of one length need no padding
            rows = np.flatnonzero(lengths == length)
            for batch in np.split(rows, range(_BATCH, len(rows), _BATCH)):
                vectors[batch] = self._run(np.array([pieces[row] for row in batch]))
        return vectors

    def _run(self, ids: Array) -> Floats:
        ids = ids.astype(np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {each.name: given[each.name] for each in self._session.get_inputs()})[0]
        means = states.mean(1) if states.ndim == 3 else states
        vectors: Floats = means / (np.linalg.norm(means, axis=1, keepdims=True) + 1e-9)
        return vectors


class KeptVectors:
    """An `Encode` that encodes each distinct text once, and keeps its vector in a folder."""

    def __init__(self, model: str, folder: Path) -> None:
        self._model, self._folder = model, folder

    def __call__(self, texts: Sequence[str]) -> Floats:
        rows, vectors = self._kept
        if new := [text for text in dict.fromkeys(texts) if text not in rows]:
            added = self._encoder.encode(new).astype(np.float16)
            vectors = np.vstack([vectors, added]) if rows else added
            rows = dict(zip([*rows, *new], range(len(vectors)), strict=True))
            self._kept = rows, vectors
            # Whoever cannot write just encodes again.
            with suppress(OSError, LexiloomError), atomically(self._file) as temporary:
                np.savez(temporary, texts=np.frombuffer(json.dumps(list(rows)).encode(), np.uint8), vectors=vectors)
        return vectors[[rows[text] for text in texts]].astype(np.float32)

    @cached_property
    def _file(self) -> Path:
        weights = _files(self._model, download=False)[0]
        version = f"{weights} {weights.stat().st_size} {weights.stat().st_mtime_ns}"
        return self._folder / f"{hashlib.sha256(version.encode()).hexdigest()[:16]}.npz"

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._model)

    @cached_property
    def _kept(self) -> tuple[dict[str, int], Array]:
        with suppress(OSError, zipfile.BadZipFile), self._file.open("rb") as file, np.lib.npyio.NpzFile(file) as kept:
            return {text: row for row, text in enumerate(json.loads(kept["texts"].tobytes()))}, kept["vectors"]
        return {}, np.zeros((0, 0), np.float16)


def prepare_encoder(model: str) -> str | None:
    """Fetch and try a model, and return the name by which it is found from any folder. "none" is no model."""
    if model.lower() == "none":
        return None
    Encoder(model, download=True)
    return str(Path(model).resolve()) if Path(model).is_dir() else model


def _files(model: str, download: bool) -> tuple[Path, Path]:
    for is_offline in (True, False)[: 1 + download]:
        if tokenizer := _file(model, _TOKENIZER, is_offline):
            for name in _WEIGHTS:
                if weights := _file(model, name, is_offline):
                    return weights, tokenizer
    raise LexiloomError(
        f"the encoder {model} was not found: give `lexiloom build --encoder` a folder or a hub model that has "
        f"{_TOKENIZER} and model.onnx, or `none`"
    )


def _file(model: str, name: str, is_offline: bool) -> Path | None:
    if Path(model).is_dir():
        return path if (path := Path(model, name)).is_file() else None
    try:
        from huggingface_hub import errors, hf_hub_download
    except ImportError as error:
        raise LexiloomError(_NO_EXTRA) from error
    try:
        return Path(hf_hub_download(model, name, local_files_only=is_offline))
    except (errors.EntryNotFoundError, errors.HFValidationError, OSError):
        return None
