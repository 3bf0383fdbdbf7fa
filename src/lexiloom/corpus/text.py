"""One language of a corpus."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lexiloom.core.arrays import Bytes, Hashes, Positions, load_array
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.tokens import Tokens
from lexiloom.lang.features import Features


@dataclass(frozen=True)
class Text(Tokens):
    """Tagged tokens that know their place in the segments. A segment that lacks the language has no tokens."""

    language: str
    segments: Strings
    tags: Bytes
    """A `Tag` for each token."""
    features: Features
    """The case, number and so on of each token, which `lang.features` unpacks. 0 where there are none."""
    starts: Positions
    """Token t stands at `segment[starts[t] : ends[t]]`, counted in characters."""
    ends: Positions
    fingerprints: Hashes
    """Equal for segments with the same words, whatever their case, numbers, codes and punctuation. 0: no words."""

    @classmethod
    def load(cls, folder: Path, language: str, segments: Strings) -> Self:
        arrays = ("ids", "offsets", "tags", "features", "starts", "ends", "fingerprints")
        return cls(
            words=Strings.load(folder / "words").to_list(),
            language=language,
            segments=segments,
            **{name: load_array(folder / f"{name}.npy") for name in arrays},
        )
