"""Words and phrases with a sample of their occurrences."""

import tempfile
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Hashes, Ids, Offsets, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.core.ragged import Groups, enumerate_runs
from lexiloom.core.workers import Workers
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.roles import FUNCTION_ROLES
from lexiloom.terms.canonical_form import name_terms
from lexiloom.terms.grouping import group_records
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.spans import SPAN, KeyIndex, Side, locate_by_block

_LEAST_WORDINGS = 2  # occurrences, for another wording to be listed


class Units(NamedTuple):
    """Words or phrases of one language, each with all or a sample of its `SPAN`s."""

    side: Side
    keys: Hashes
    counts: Offsets
    spans: Groups

    def words(self) -> tuple[Offsets, Ids, Bools]:
        """Spell out one occurrence of each unit: for each token its unit, its word, and whether it has content."""
        present = np.flatnonzero(self.spans.sizes)
        span, ids, has_content = _spelt_out(self.side, self.spans.records[self.spans.offsets[present]])
        return present[span], ids, has_content

    def names(self, units: Array) -> list[str]:
        return name_terms(self.side, self.spans.select(units))[0]

    def wordings(self, units: Array) -> list[list[tuple[str, float]]]:
        """Return each unit's name with 1, and then the commonest wording with other function words, with its share.

        One key covers "nom de table" and "nom de la table", and a translator may want either.
        """
        spans, side = self.spans.select(units), self.side
        found = [[(name, 1.0)] for name in name_terms(side, spans)[0]]
        span, ids, has_content = _spelt_out(side, spans.records)
        fillers = np.bincount(span, (side.lexicon.folded[ids] + 1) * ~has_content, len(spans.records)).astype(np.int64)
        owners = enumerate_runs(spans.sizes)[0]
        _, first, kinds = np.unique(owners << 32 | fillers, return_index=True, return_inverse=True)
        records = spans.records.copy()
        records["group"] = kinds
        groups, owners = group_records(records, np.arange(len(first)), len(first)), owners[first]
        rivals = np.flatnonzero((np.bincount(owners)[owners] > 1) & (groups.sizes >= _LEAST_WORDINGS))
        rivals = rivals[np.argsort(-groups.sizes[rivals], kind="stable")]
        shares = groups.sizes[rivals] / spans.sizes[owners[rivals]]
        names = name_terms(side, groups.select(rivals))[0]
        for unit, name, share in zip(owners[rivals].tolist(), names, shares.tolist(), strict=True):
            if len(found[unit]) == 1 and spelling_key(name) != spelling_key(found[unit][0][0]):
                found[unit].append((name, share))
        return found


def find_units(
    side: Side, usable: Bools, keys: Hashes, most: int, workers: Workers, longest: int = LONGEST_TERM
) -> Units:
    """Count the occurrences of each key, and keep up to `most` of them, evenly spread over the corpus."""
    counts, sizes = np.zeros(len(keys), np.int64), []
    # Which to keep depends on the counts, so the occurrences wait on disk.
    with tempfile.TemporaryFile() as file:
        for spans in locate_by_block(side, KeyIndex.of(keys, longest), usable, workers):
            np.add.at(counts, spans["group"], 1)
            sizes.append(spans.nbytes)
            file.write(spans.data)
        file.seek(0)
        offsets = offsets_of(np.minimum(counts, most))
        kept, tallies = np.empty(offsets[-1], SPAN), np.column_stack([np.zeros_like(counts), counts, offsets[:-1]])
        for size in sizes:
            _sample(np.frombuffer(file.read(size), SPAN), most, tallies, kept)
    return Units(side, keys, counts, Groups(offsets, kept))


def _spelt_out(side: Side, spans: Array) -> tuple[Offsets, Ids, Bools]:
    span, place = enumerate_runs(spans["length"])
    tokens = side.positions(spans["segment"], spans["start"])[span] + place
    ids = side.text.ids[tokens]
    return span, ids, side.lexicon.roles_of(ids, side.text.tags[tokens]) < FUNCTION_ROLES


@kernel
def _sample(spans: Array, most: int, tallies: Offsets, kept: Array) -> None:
    """Keep `most` in each group's count of spans. tallies[group, 3] has its credit, count and next place in `kept`."""
    for span in spans:
        group = span.group
        tallies[group, 0] += min(most, tallies[group, 1])
        if tallies[group, 0] > 0:
            kept[tallies[group, 2]] = span
            tallies[group, 0] -= tallies[group, 1]
            tallies[group, 2] += 1
