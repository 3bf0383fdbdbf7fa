"""Which translations can be used without anyone having read them."""

from lexiloom.formats.entries import Entry, Status, Term

_CONFIDENCE, _COUNT = 0.8, 3


def trusted_translation(entry: Entry, language: str) -> Term | None:
    """Return an entry's best translation, if nobody has judged it and it is very likely right."""
    best = next(iter(entry.terms.get(language, ())), None)
    is_open = entry.head.status in (Status.CANDIDATE, Status.ACCEPTED) and language not in entry.no_term
    if best and is_open and best.status is Status.CANDIDATE and best.confidence >= _CONFIDENCE and best.count >= _COUNT:
        return best
    return None
