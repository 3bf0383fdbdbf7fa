"""Taking a merged entry out again, so that each of the two has what it brought."""

from collections.abc import Collection, Mapping

from lexiloom.curation.changes import Draft
from lexiloom.curation.concepts import ACCEPTED, CANDIDATE, FORBIDDEN, NOTHING, Concept
from lexiloom.curation.curated import Extracted
from lexiloom.curation.fields import YES, Field
from lexiloom.curation.index import NameIndex
from lexiloom.lang.folding import spelling_key


def separate(draft: Draft, synonym: str, termbase: Extracted) -> bool:
    """Take a name, or the merged entry with that id, out of an entry. Tell whether it was there."""
    language = draft.index.language
    if member := _member(draft, synonym):
        _take_out(draft, member, termbase)
    elif draft.status(language, synonym) not in (None, CANDIDATE) and synonym != draft.head:
        draft.judge(language, synonym, CANDIDATE)
    elif synonym in draft.concept.former:
        draft.put(Field.FORMER, "", language, synonym)
    else:
        return False
    return True


def _member(draft: Draft, synonym: str) -> Concept | None:
    ledger, language, id = draft.index.ledger, draft.index.language, draft.concept.id
    members = {member: ledger.replay(member) for member in ledger.members(id)}
    names = {member.preferred(language): member for member in members.values()}
    if members and synonym not in names and synonym != draft.head and synonym not in members:
        # After a swap the entry's first head is the synonym, and the merged entry's name heads it.
        swapped = names.get(draft.head)
        return swapped if swapped and ledger.replay(id, swapped.id).preferred(language) == synonym else None
    return members.get(synonym) or names.get(synonym)


def _take_out(draft: Draft, member: Concept, termbase: Extracted) -> None:
    """What was decided meanwhile goes with the entry that brought the term, and gives way to what that entry had.

    So nothing accepted is lost. A term that was forbidden meanwhile stays forbidden.
    """
    change, index, id = draft.change, draft.index, draft.concept.id
    merged = change.before[id]
    before = index.ledger.replay(id, member.id, index.ledger.merged_at(member.id))
    change.after[id] = draft.concept = rest = index.ledger.replay(id, member.id)
    draft.head = rest.preferred(index.language) or draft.head
    draft.put(Field.ABSORB)
    member = change.working(member)
    change.put(member, Field.MERGE)
    theirs = _terms(index, termbase, member, [member.preferred(index.language) or member.head])
    ours = _terms(
        index, termbase, before, [draft.head, *(name for name in index.names[id] if name not in theirs[index.language])]
    )
    for language in {**merged.verdicts, **rest.verdicts, **before.verdicts}:
        brought = set(theirs.get(language, ())).difference(ours.get(language, ()))
        for text in [text for text in rest.verdicts.get(language, ()) if text in brought]:
            draft.put(Field.VERDICT, "", language, text)
        for text, status in merged.verdicts.get(language, NOTHING).items() if language != index.language else ():
            own = member.verdicts.get(language, NOTHING).get(text, CANDIDATE)
            is_news = status is not own and (own is CANDIDATE or status is FORBIDDEN)
            if text in brought and is_news:
                change.put(member, Field.VERDICT, status, language, text)
    _restore(draft, before)


def _restore(draft: Draft, before: Concept) -> None:
    concept = draft.concept
    if before.untranslatable and not before.translated and (concept.translated or not concept.untranslatable):
        draft.put(Field.UNTRANSLATABLE, YES)
    for language, verdicts in before.verdicts.items():
        for text, status in verdicts.items():
            now = concept.verdicts.get(language, NOTHING).get(text, CANDIDATE)
            if now is not status and now is not FORBIDDEN and (now is not ACCEPTED or status is FORBIDDEN):
                draft.put(Field.VERDICT, status, language, text)
        preferred = before.preferred(language)
        if language != concept.language and preferred and verdicts.get(preferred) is draft.status(language, preferred):
            draft.promote(language, preferred)
    for language in before.no_term:
        if not concept.is_reviewed(language):
            draft.put(Field.NO_TERM, YES, language)
    if concept.marked is not before.marked and concept.marked not in (FORBIDDEN, ACCEPTED):
        draft.put(Field.STATUS, "" if before.marked is CANDIDATE else before.marked)


def _terms(index: NameIndex, termbase: Extracted, concept: Concept, names: list[str]) -> Mapping[str, Collection[str]]:
    """Return by language what a concept has judged, and what the corpus gives for it under some names."""
    names = [*names, *concept.former, *concept.verdicts.get(index.language, ())]
    terms = {language: set(concept.terms(language)) for language in (*termbase.languages, *concept.verdicts)}
    terms.setdefault(index.language, set()).update(names)
    for name in names:
        ranks = index.heads.with_key(spelling_key(name))
        for rank in ranks if len(ranks) == 1 else [rank for rank in ranks if termbase.terms[rank] == name]:
            for language, found in list(termbase.entry(rank).terms.items())[1:]:
                terms[language].update(term.text for term in found)
    return terms
