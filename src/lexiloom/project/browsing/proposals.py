"""The merges that the text proposes: synonyms and other spellings, which are the source's own inconsistencies."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Offsets
from lexiloom.formats.entries import SPELLING, SYNONYM, USABLE, Status
from lexiloom.project.browsing.numbering import Numbering
from lexiloom.terms.findings.whole import WholeTermbase
from lexiloom.terms.termbase import Termbase


class Proposal(NamedTuple):
    """Another entry that may name the same concept."""

    text: str
    kind: str
    occurrences: int


class Proposals:
    """A proposal is open until the two entries are merged, one is rejected, or each is accepted on its own."""

    def __init__(self, termbase: Termbase, numbering: Numbering) -> None:
        self._termbase, self._numbering = termbase, numbering

    def of(self, number: int) -> list[Proposal]:
        """Return an entry's open proposals, the commonest first."""
        own, terms, counts = self._numbering.ranks(number), self._termbase.terms, self._termbase.counts
        found = {
            other: Proposal(terms[other], kind, int(counts[other]))
            for rank in own
            for other, kind in self._partners.get(rank, ())
            if other not in own and self._is_open(number, other)
        }
        return sorted(found.values(), key=lambda proposal: -proposal.occurrences)

    def costs(self) -> Offsets:
        """Count the occurrences of each term under the commonest entry that is proposed to take it in."""
        costs, counts, owners = np.zeros(len(self._numbering), np.int64), self._termbase.counts, self._owners
        for rank, partners in self._partners.items():
            number = owners.get(rank, rank)
            others = (
                other for other, _ in partners if owners.get(other, other) != number and self._is_open(number, other)
            )
            if (commonest := min([rank, *others], key=lambda other: (-counts[other], other))) != rank:
                costs[owners.get(commonest, commonest)] += counts[rank]
        return costs

    def forget(self) -> None:
        """Follow the numbering after a decision."""
        self.__dict__.pop("_owners", None)

    def _is_open(self, number: int, rank: int) -> bool:
        summaries = (self._numbering.decided.get(one) for one in (number, self._owners.get(rank, rank)))
        statuses = {summary.status if summary else Status.CANDIDATE for summary in summaries}
        return statuses <= USABLE and Status.CANDIDATE in statuses

    @cached_property
    def _owners(self) -> dict[int, int]:
        return dict(zip(self._numbering.lenders[::-1].tolist(), self._numbering.borrowers[::-1].tolist(), strict=True))

    @cached_property
    def _partners(self) -> dict[int, list[tuple[int, str]]]:
        termbase = self._termbase
        variants = termbase.findings[termbase.languages[0]].variants if isinstance(termbase, WholeTermbase) else {}
        ranks = {text: rank for rank, text in enumerate(termbase.terms) if text in variants}
        return {
            rank: [
                (ranks[other], kind) for other, kind in variants[text] if kind in (SPELLING, SYNONYM) and other in ranks
            ]
            for text, rank in ranks.items()
        }
