"""What training learns, and its file."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexiloom.align.words.hmm import KINDS
from lexiloom.align.words.tables import WordPairs
from lexiloom.align.words.vocabulary import Vocabulary
from lexiloom.core.arrays import Array
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.simd import WIDTH
from lexiloom.core.workers import Threads
from lexiloom.formats.outputs import replacing
from lexiloom.formats.zips import ZIP_ERRORS

FORMAT = 1
JUMPS_SHAPE = (2, 2, KINDS, WIDTH)
_END_OF_WORD = "\u2000"  # folding turns this space into a plain one, so no word holds it


@dataclass(frozen=True)
class Model:
    source: Vocabulary
    target: Vocabulary
    translations: WordPairs
    """Expected counts. Words are places in `source.words` and `target.words`."""
    jumps: Array
    """The counts of `count_jumps`, for each direction."""

    def save(self, path: StrPath) -> None:
        """Write a NumPy archive that holds plain arrays only."""
        arrays = {"format": np.array(FORMAT), "jumps": self.jumps, **self.translations._asdict()}
        for name, side in (("source", self.source), ("target", self.target)):
            text = _END_OF_WORD.join([*side.words, ""]).encode(errors="surrogatepass")
            arrays |= {f"{name}_words": np.frombuffer(text, np.uint8), f"{name}_frequencies": side.frequencies}
        with replacing(Path(path)) as temporary, temporary.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: StrPath) -> "Model":
        try:
            with zipfile.ZipFile(path) as archive:
                arrays = {name.removesuffix(".npy"): _read_array(archive, name) for name in archive.namelist()}
            if (version := int(arrays["format"])) != FORMAT:
                raise LexiloomError(f"{path} is a model in format {version}, not {FORMAT}: train and save it again")
            source, target = (_read_vocabulary(arrays, name) for name in ("source", "target"))
            pairs = WordPairs(arrays["source"], arrays["target"], arrays["counts"])
            return cls(source, target, _checked(pairs, source, target), _counts(arrays["jumps"], JUMPS_SHAPE))
        except (*ZIP_ERRORS, KeyError, TypeError, ValueError):
            raise LexiloomError(f"{path} is damaged or not an alignment model: make one with --save-model") from None


def _read_array(archive: zipfile.ZipFile, name: str) -> Array:
    with archive.open(name) as file:
        return np.lib.format.read_array(file, allow_pickle=False)


def _read_vocabulary(arrays: dict[str, Array], name: str) -> Vocabulary:
    *words, _ = str(arrays[f"{name}_words"].data, "utf-8", "surrogatepass").split(_END_OF_WORD)
    if len(set(words)) < len(words):
        raise ValueError("repeated words")
    return Vocabulary.of(words, _counts(arrays[f"{name}_frequencies"], (len(words),)), Threads())


def _counts(array: Array, shape: tuple[int, ...]) -> Array:
    if array.shape != shape or array.dtype != np.float32 or not (np.isfinite(array) & (array >= 0)).all():
        raise ValueError("not counts")
    return array


def _checked(pairs: WordPairs, source: Vocabulary, target: Vocabulary) -> WordPairs:
    """Kernels do not check bounds, so a file must not be able to point outside the vocabularies."""
    shape = _counts(pairs.counts, (pairs.counts.size,)).shape
    for words, side in ((pairs.source, source), (pairs.target, target)):
        if words.shape != shape or words.dtype != np.int32 or ((words < 0) | (words >= len(side.words))).any():
            raise ValueError("unknown words")
    return pairs
