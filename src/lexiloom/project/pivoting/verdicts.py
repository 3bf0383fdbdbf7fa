"""How the decisions of two projects bear on a lexicon that goes through both."""

from collections.abc import Sequence
from dataclasses import replace

from lexiloom.curation.decisions import Decisions
from lexiloom.curation.pairs import DecidedPairs
from lexiloom.formats.entries import USABLE, Status, Term
from lexiloom.lang.folding import spelling_key
from lexiloom.pivot.answers import PivotPair
from lexiloom.project.project import Project

_PLAUSIBLE = 0.1  # the score from which the corpora back an accepted translation for a source


class PivotVerdicts(DecidedPairs):
    """What one project has decided about translating from one language into another. False if that is nothing."""

    def __init__(self, project: Project, source: str, target: str) -> None:
        with Decisions(project.path) as decisions:
            super().__init__(decisions, source, target)

    def accepted(self, term: str) -> list[str]:
        """Return a term's accepted translations, the preferred one first."""
        return [
            translation.text
            for translation in (self.judged(term) if self else ())
            if translation.status is Status.ACCEPTED
        ]

    def allowed(self, term: str, translation: str) -> str | None:
        """Return a translation as the person spells it, or None if it or its term must not be used."""
        if not self:
            return translation
        found = [judged for judged in self.judged(term, [Term(translation, count=1)]) if judged.count]
        is_allowed = found and found[0].status in USABLE and self.status(term) is not Status.REJECTED
        return found[0].text if is_allowed else None


def decided_glosses(before: PivotVerdicts, source: str, glosses: Sequence[Term]) -> Sequence[Term]:
    """Put a source's accepted pivot terms first, as certain. Those ruled out stay, to show where not to go."""
    if not (accepted := before.accepted(source)):
        return glosses
    rest = {spelling_key(gloss.text): gloss for gloss in glosses}
    first = [replace(rest.pop(spelling_key(text), Term(text)), confidence=1 / len(accepted)) for text in accepted]
    return [*first, *(replace(gloss, confidence=gloss.confidence * _PLAUSIBLE) for gloss in rest.values())]


def decided_pairs(
    before: PivotVerdicts, after: PivotVerdicts, source: str, glosses: Sequence[Term], pairs: list[PivotPair]
) -> list[PivotPair]:
    """Drop the pairs whose main route is ruled out in either project, and put accepted translations first."""
    if before.status(source) is Status.REJECTED:
        return []

    def is_open(pivot: str) -> bool:
        return bool(before.allowed(source, pivot)) and after.status(pivot) is not Status.REJECTED

    main = next((gloss for gloss in glosses if is_open(gloss.text)), None)
    kept = []
    for pair in pairs:
        route = pair.pivots[0] if pair.pivots else glosses[0].text if glosses else ""
        target = after.allowed(route, pair.target)
        if target and is_open(route) and (not main or after.allowed(main.text, pair.target)):
            pivots = tuple(pivot for pivot in pair.pivots if is_open(pivot) and after.allowed(pivot, pair.target))
            kept.append(pair._replace(target=target, pivots=pivots))
    return _accepted_first(source, main, after.accepted(main.text), kept) if main else kept


def _accepted_first(source: str, gloss: Term, accepted: list[str], pairs: list[PivotPair]) -> list[PivotPair]:
    """Several accepted translations may be different senses, so those that the corpora back for the source win."""
    found = {spelling_key(pair.target): pair for pair in reversed(pairs)}
    known = [found.get(spelling_key(text)) or PivotPair(source, text, 0.0, 0) for text in accepted]
    first = [
        pair._replace(score=max(pair.score, gloss.confidence), pivots=tuple(dict.fromkeys((gloss.text, *pair.pivots))))
        for pair in [pair for pair in known if pair.score >= _PLAUSIBLE] or known
    ]
    return first + [pair for pair in pairs if all(pair.target != other.target for other in first)]
