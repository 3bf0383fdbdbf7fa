"""WordNet's English nouns: their senses, and what each is a kind of. `scripts/derive_taxonomy.py` makes the table."""

import re
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from lexiloom.core.arrays import Array, offsets_of
from lexiloom.core.matrices import Matrix, matrix_of

LANGUAGE = "en"
TABLE = Path(__file__).parents[1] / "data" / "taxonomy" / "nouns.npz"
_SHORTEST_HEAD, _SHORTEST_PREFIX = 4, 3
_USUAL_SENSE, _FAMILIAR = 0.3, 4.5  # the share of a name's uses, and the levels of the taxonomy that it is worth
_BRITISH = re.compile(r"(?<=[iy])s(?=ation|er$)|(?<=o)u(?=r)|[ao](?=e[a-z]{2})")


class Taxonomy:
    """A noun has senses, the commonest first. Each sense is a synset, which synonyms share."""

    def __init__(self) -> None:
        with np.load(TABLE) as table:
            self.nouns: list[str] = table["words"].tobytes().decode().split("\n")
            self.other_counts: Array = table["other_counts"]
            """[noun] how often a tagged corpus has it as a verb, adjective or adverb."""
            self.offsets = offsets_of(table["sense_sizes"].astype(np.int64))
            """[noun + 1] where its senses start."""
            self.synsets: Array = table["sense_steps"].cumsum()
            self.counts: Array = table["sense_counts"]
            """[sense] how often that corpus has it."""
            self.is_name: Array = table["is_name"]
            """[sense] whether it is written with a capital."""
            self._names, self._fields = table["name_steps"].cumsum(), table["fields"]
            parents, offsets = table["parent_steps"].cumsum(), offsets_of(table["parent_sizes"].astype(np.int64))
        self._parents = sparse.csr_array((np.ones(len(parents), np.float32), parents, offsets), (len(self._names),) * 2)
        self._numbers = dict(zip(self.nouns, range(len(self.nouns)), strict=True))

    def find(self, term: str, head: str) -> tuple[int, bool]:
        """Return the longest noun that a term is a kind of, or -1, and whether it is a guess from the end of a word.

        "Large blood vessel of the leg" is a "blood vessel", and "microvalve" may be a "valve".
        """
        words = term.lower().split(" ")
        end = next((place for place, word in enumerate(words) if head[:-1] in word and head[:-1]), len(words) - 1)
        phrases = (" ".join([*words[start:end], last]) for start in range(end + 1) for last in (words[end], head))
        for text in term.lower(), *phrases:
            if (noun := self.number(text)) >= 0:
                return noun, False
        ends = (head[start:] for start in range(_SHORTEST_PREFIX, len(head) - _SHORTEST_HEAD + 1))
        return next(((self._numbers[end], True) for end in ends if end in self._numbers), (-1, False))

    def kinds(self, synsets: Array) -> Matrix:
        """Return [synset, kind] 1 for the synset itself, for all above it, and for its broad field, such as "body"."""
        rows, size = np.arange(len(synsets)), len(self._names)
        found = level = matrix_of(np.ones(len(rows)), rows, synsets, (len(rows), size))
        while level.nnz:
            level = level @ self._parents
            found = found + level
        fields = matrix_of(np.ones(len(rows)), rows, self._fields[synsets], (len(rows), int(self._fields.max()) + 1))
        return sparse.csr_array(sparse.hstack([found.sign(), fields], format="csr"))

    def name(self, kind: int) -> str:
        """Return what a kind is called. A field has no name."""
        return self.nouns[self._names[kind]] if kind < len(self._names) else ""

    def depths(self, kinds: Array) -> Array:
        """Return how many kinds each kind is of. A field has 0."""
        is_synset = kinds < len(self._names)
        return np.asarray(self.kinds(kinds * is_synset).sum(1) * is_synset)

    def aptness(self, kinds: Array) -> Array:
        """Score kinds as names for the same words: narrow is good, and so is a name that people use for that kind."""
        kinds = np.minimum(kinds, len(self._names) - 1)
        senses = (slice(*self.offsets[noun : noun + 2]) for noun in self._names[kinds].tolist())
        is_familiar = [
            self.counts[own][self.synsets[own] == kind].sum() > _USUAL_SENSE * self.counts[own].sum()
            for kind, own in zip(kinds.tolist(), senses, strict=True)
        ]
        return np.asarray(self.depths(kinds) + _FAMILIAR * np.array(is_familiar))

    def number(self, text: str) -> int:
        """Return the noun that a text in lower case spells, or -1."""
        if text in self._numbers:
            return self._numbers[text]
        american = _BRITISH.sub(lambda match: "z" * (match[0] == "s"), text)
        spellings = text.replace("-", " "), text.replace("-", "").replace(" ", ""), american
        return next((self._numbers[spelling] for spelling in spellings if spelling in self._numbers), -1)


@cache
def taxonomy() -> Taxonomy:
    return Taxonomy()
