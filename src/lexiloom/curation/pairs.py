"""What the decisions say about translating from one language into another, whatever the termbase lists."""

from collections.abc import Sequence

from lexiloom.curation.concepts import ACCEPTED, CANDIDATE, REJECTED, Concept
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.index import NameIndex, Subject
from lexiloom.curation.overlay import head_status, translations
from lexiloom.formats.entries import USABLE, Pair, Status, Term


class DecidedPairs:
    """The decisions as they are now, pooled over the senses of a term. False if there are none."""

    def __init__(self, decisions: Decisions, source: str, target: str) -> None:
        self.languages = self.source, self.target = source, target
        with decisions.lock:
            self._index = NameIndex.of(decisions.ledger, source)

    def __bool__(self) -> bool:
        return bool(self._index.ledger.concepts)

    def status(self, term: str) -> Status:
        statuses = {head_status(self._index, subject.concept) for subject in self._index.find(term)}
        return next(
            (status for status in (ACCEPTED, CANDIDATE) if status in statuses), min(statuses, default=CANDIDATE)
        )

    def spelling(self, term: str) -> str:
        """Return what a term was corrected to, or else the term."""
        for subject in self._index.find(term)[:1]:
            is_synonym = term in subject.concept.verdicts.get(self.source, ())
            if not is_synonym and (subject.concept.former or subject.concept.head != subject.concept.origin):
                return subject.head
        return term

    def accepted_terms(self) -> list[str]:
        """Return the heads and synonyms of the accepted entries."""
        concepts = (self._index.ledger.concepts[id] for id in self._index.names)
        accepted = (concept.terms(self.source) for concept in concepts if concept.status is ACCEPTED)
        return list({text: None for terms in accepted for text, status in terms.items() if status is ACCEPTED})

    def judged(self, term: str, found: Sequence[Term] = ()) -> list[Term]:
        """Return what was found for a term and what was typed, with their verdicts. The preferred ones come first."""
        subjects = self._index.find(term) or [Subject(Concept.undecided("", self.source, term), term, ())]
        senses = [subject for subject in subjects if subject.concept.marked is not REJECTED] or subjects
        pooled: dict[str, Term] = {}
        for subject in senses:
            for judged in translations(self._index, subject, self.target, found):
                is_open = judged.status is not CANDIDATE or self.target not in subject.concept.no_term
                known = pooled.get(judged.text)
                if is_open and (not known or judged.status is ACCEPTED or known.status is CANDIDATE):
                    pooled[judged.text] = judged
        return sorted(pooled.values(), key=lambda judged: (judged.status is not ACCEPTED, judged.status not in USABLE))

    def applied(self, term: str, pairs: Sequence[Pair]) -> list[Pair]:
        """Put a term's accepted translations first, with a score of 1, and leave out what must not be used."""
        if not self:
            return list(pairs)
        if self.status(term) is REJECTED:
            return []
        return [
            Pair(term, judged.text, 1.0 if judged.status is ACCEPTED else judged.confidence, judged.count)
            for judged in self.judged(term, [Term(pair.target, pair.count, pair.score) for pair in pairs])
            if judged.status in USABLE
        ]
