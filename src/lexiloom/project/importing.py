"""Taking decisions from a glossary, a termbase or an edited export."""

import gc
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.curation.changes import edits, statements
from lexiloom.curation.concepts import Concepts
from lexiloom.curation.curated import Extracted
from lexiloom.curation.decisions import Action, Decisions
from lexiloom.curation.fields import YES, Decision, Field, checked
from lexiloom.curation.overlay import overlay
from lexiloom.formats.entries import NO_DETAILS, Entry, Status
from lexiloom.formats.glossaries.fields import Item, joined
from lexiloom.formats.glossaries.registry import read_glossary
from lexiloom.lang.codes import answering, missing_language, require
from lexiloom.lang.folding import spelling_key
from lexiloom.project.project import Project


class Imported(NamedTuple):
    entries: int
    """How many the file has."""
    changed: int
    """How many of them brought a new decision."""
    action: Action | None


def import_glossary(
    project: Project, path: StrPath, languages: Sequence[str] | None = None, encoding: str | None = None
) -> Imported:
    """Import all of a file, as one action, or nothing. `languages` names the columns of a table that does not."""
    with Decisions(project.path) as decisions:
        return import_into(project.termbase(), decisions, path, languages, encoding)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large file makes millions of objects that all stay, and walking through them would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def import_into(
    termbase: Extracted,
    decisions: Decisions,
    path: StrPath,
    languages: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Imported:
    """Like `import_glossary`, for a termbase and decisions that are open already."""
    path, wanted = Path(path), list(termbase.languages)
    named = [answering(tag, wanted) or tag for tag in map(require, languages or ())]
    items = _with_words(
        path, read_glossary(path, wanted, lambda rows: named or _detect(termbase, path, rows), encoding)
    )
    _check_languages(path, items, wanted)
    changes = _Changes(items, decisions)
    found = []
    for item in items:
        try:
            found.append([checked(decision) for decision in changes.of(item)])
        except LexiloomError as error:
            raise LexiloomError(f"{path}, line {item.line}: {error}") from None
    action = decisions.record(_description(path), [decision for listed in found for decision in listed])
    return Imported(len(items), sum(map(bool, found)), action)


def undo_import(project: Project, path: StrPath) -> None:
    """Take back the last import of a file with this name. What was decided since stays."""
    with Decisions(project.path) as decisions:
        for action in decisions.history():
            if action.description == _description(Path(path)):
                decisions.undo(action.id)
                return
    raise LexiloomError(f"nothing was imported from {Path(path).name}: give the name of a file that was")


def _description(path: Path) -> str:
    return f"Import {path.name}"


class _Changes:
    """Tells what each entry of a file adds to the decisions."""

    def __init__(self, items: Sequence[Item], decisions: Decisions) -> None:
        records = decisions.by_key()
        self.concepts = Concepts(lambda key: records.get(key, ()))
        self.ever_decided = decisions.keys_changed()
        self.heads = {_head(item.entry) for item in items}
        # A glossary may list a term several times, as for several senses.
        self.texts: dict[tuple[str, str, Field], list[str]] = {}
        listed = (item.entry.terms.items() for item in items if not item.exported)
        for language, terms in chain.from_iterable(listed):
            for term in (term for term in terms if term.details is not NO_DETAILS):
                for field, value in (Field.DEFINITION, term.details.definition), (Field.NOTE, term.details.note):
                    if value:
                        self.texts.setdefault((language, spelling_key(term.text), field), []).append(value)
        self.preferred: set[tuple[str, str, str]] = set()

    def of(self, item: Item) -> list[Decision]:
        if item.exported is None:
            return list(self._listed(item.entry))
        # What a row says untouched counts only in a project that has never heard of the term, such as a colleague's.
        inherited = [
            decision
            for decision in statements(item.exported)
            if spelling_key(decision.text) not in self.ever_decided
            and not (decision.value == Status.FORBIDDEN and spelling_key(decision.other) in self.ever_decided)
        ]
        return inherited if item.entry is item.exported else [*inherited, *edits(item.exported, item.entry)]

    def _listed(self, entry: Entry) -> Iterator[Decision]:
        if not (stated := list(statements(entry, self.heads))):
            return
        source, key = _head(entry)
        holding = self._holding(entry) if self.concepts.about(key) else set()
        for decision in [*stated, Decision(source, entry.head.text, Field.GLOSSARY, YES)]:
            if texts := self.texts.get((decision.language, spelling_key(decision.text), decision.field)):
                decision = decision._replace(value=joined(texts))
            elif decision.field is Field.PREFERRED:
                if (source, key, decision.other_language) in self.preferred:
                    continue
                self.preferred.add((source, key, decision.other_language))
            if _plain(decision) not in holding:
                yield decision

    def _holding(self, entry: Entry) -> set[Decision]:
        """Return what is already decided about an entry, so that importing a file again changes nothing."""
        source = next(iter(entry.terms))
        concept = self.concepts.concept(source, entry.head.text)
        holding = list(statements(overlay(self.concepts, concept, [], list(entry.terms))))
        if concept.in_glossary:
            holding.append(Decision(source, entry.head.text, Field.GLOSSARY, YES))
        return set(map(_plain, holding))


def _plain(decision: Decision) -> Decision:
    return decision._replace(text=spelling_key(decision.text))


def _head(entry: Entry) -> tuple[str, str]:
    return next(iter(entry.terms)), spelling_key(entry.head.text)


def _with_words(path: Path, items: Iterator[Item]) -> list[Item]:
    """Leave out the dashes that stand for "no term" in a glossary."""
    kept = []
    for item in items:
        terms = {code: [term for term in terms if _is_word(term.text)] for code, terms in item.entry.terms.items()}
        if next(iter(terms.values())):
            kept.append(item if terms == item.entry.terms else item._replace(entry=replace(item.entry, terms=terms)))
    if not kept:
        raise LexiloomError(f"{path} has no terms: give TBX, or a table with a column for each language")
    return kept


def _is_word(text: str) -> bool:
    return text[:1].isalnum() or bool(spelling_key(text))


def _check_languages(path: Path, items: Sequence[Item], wanted: Sequence[str]) -> None:
    found = list(dict.fromkeys(code for item in items for code, terms in item.entry.terms.items() if terms))
    if not any(language in wanted for language in found):
        raise LexiloomError(f"{path}: {missing_language(' or '.join(wanted), found)}")
    if others := [language for language in found if language not in wanted]:
        logging.getLogger("lexiloom").warning(
            "%s: terms in languages that the project lacks (%s) are kept for later", path, ", ".join(others)
        )


def _detect(termbase: Extracted, path: Path, rows: Sequence[Sequence[str]]) -> Sequence[str]:
    """Name the languages of a table's two columns from the pairs that the termbase knows."""
    source, *targets = termbase.languages
    votes: Counter[tuple[str, str]] = Counter()
    for first, second in (row for row in rows if len(row) == 2):
        for term, translation, step in (first, second, 1), (second, first, -1):
            if (rank := termbase.find(term)) is not None and spelling_key(term) != spelling_key(translation):
                terms = termbase.entry(rank).terms
                for target in targets:
                    if spelling_key(translation) in (spelling_key(known.text) for known in terms.get(target, ())):
                        votes[(source, target) if step == 1 else (target, source)] += 1
    if votes and 2 * max(votes.values()) > votes.total():
        return votes.most_common(1)[0][0]
    if all(len(row) < 2 for row in rows):
        return [source]
    if len(targets) == 1:
        return termbase.languages
    raise LexiloomError(f"{path} does not name its languages: give them in order, as in -l {source},{targets[0]}")
