"""The two corpora, and the pivot vocabulary that joins them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexiloom.core.arrays import Array, Bools, Hashes, Ids
from lexiloom.core.matrices import Matrix, matrix_of
from lexiloom.core.workers import Workers
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.roles import Role
from lexiloom.pivot.units import Units, find_units
from lexiloom.terms.lexicon import BY_TAG, Lexicon
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.translations import Bitext

_CONTENT_SHARE = 0.5


@dataclass(frozen=True)
class Half:
    """One of the two corpora. Its `bitext` leads from its own language to the pivot."""

    bitext: Bitext
    kinds: Ids
    """[word of this corpus's pivot text] its index in `vocabulary`."""
    vocabulary: list[str]
    """The pivot words of both corpora, without inflection."""
    is_content: Bools
    """[index in `vocabulary`] whether it is a noun, verb, adjective or adverb."""
    workers: Workers

    @cached_property
    def size(self) -> int:
        return int(self.bitext.usable.sum())

    def units(self, keys: Hashes, most: int, longest: int = LONGEST_TERM) -> Units:
        return find_units(self.bitext.source, self.bitext.usable, keys, most, self.workers, longest)

    def components(self, terms: Units, most: int) -> tuple[Units, Matrix]:
        """Return the content words of some terms, and [term, word] how often the term has the word."""
        term, ids, has_content = terms.words()
        keys, word = np.unique(self.bitext.source.lexicon.keys[ids[has_content]], return_inverse=True)
        parts = matrix_of(np.ones(len(word)), term[has_content], word, (len(terms.keys), len(keys)))
        return self.units(keys, most, longest=1), parts


def join_halves(first: Bitext, second: Bitext, workers: Workers) -> tuple[Half, Half]:
    """Give two corpora one pivot vocabulary. Each has its own idea of a word's base, so spellings decide."""
    lexicons = first.target.lexicon, second.target.lexicon
    spellings = [list(map(lexicon.grammar.lower, lexicon.spellings)) for lexicon in lexicons]
    # Both directions must agree, so where the corpora differ the choice does not go by their order.
    own, other = (
        dict(zip(words, lexicon.bases, strict=True)) for words, lexicon in zip(spellings, lexicons, strict=True)
    )
    bases = own | {word: min(base, own.get(word, base)) for word, base in other.items()}
    places: dict[str, tuple[int, str]] = {}
    kind_of = {word: places.setdefault(spelling_key(base), (len(places), base))[0] for word, base in bases.items()}
    kinds = [np.array([kind_of[word] for word in words], np.int32) for words in spellings]
    votes = sum(
        np.bincount(k, _content_votes(lexicon), len(places)) for k, lexicon in zip(kinds, lexicons, strict=True)
    )
    shared = [base for _, base in places.values()], np.asarray(votes) > 0, workers
    return Half(first, kinds[0], *shared), Half(second, kinds[1], *shared)


def _content_votes(lexicon: Lexicon) -> Array:
    """For each word, how many more of its occurrences have content than have none."""
    totals = lexicon.role_counts.sum(1)
    by_tag = lexicon.role_counts[:, : Role.NUMBER].sum(1)
    content = np.where(lexicon.roles == BY_TAG, by_tag, totals * (lexicon.roles < Role.NUMBER))
    votes: Array = (content - _CONTENT_SHARE * totals) * lexicon.is_first
    return votes
