"""What the fields of a concept, a language or a term say. A mark that may forbid a term is never passed over."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import Details, Status
from lexiloom.formats.glossaries import vocabulary
from lexiloom.formats.glossaries.vocabulary import answer, keeps_untranslated, squeezed, status_word

_SEVERITY = (Status.ACCEPTED, Status.CANDIDATE, Status.REJECTED, Status.FORBIDDEN)
_CLAUSE_BREAK = re.compile(r"[\n,;:.!|/()\[\]]+| [-–—] ")
_RUNNING_TEXT = re.compile("context|example|sentence|beispiel|kontext|exemple|ejemplo")
_SHOWN = 5


class MarkField(NamedTuple):
    name: str
    role: str
    """Empty if the name is not known."""
    value: str


class Doubt(NamedTuple):
    mark: str
    """What the user can give a meaning to."""
    problem: str


@dataclass(slots=True)
class Said:
    """What the fields of one level come to."""

    status: Status | None = None
    preferred: bool = False
    untranslatable: bool = False
    texts: list[MarkField] = field(default_factory=list)
    """Details and classes."""
    remark: tuple[Status, Doubt] | None = None
    """A note that is nothing but a status."""
    hint: Doubt | None = None
    """Words in a note that may forbid this term or another."""

    def judge(self, status: Status) -> None:
        """Of marks that disagree, such as Approved and forbidden, the sterner holds."""
        self.status = max(self.status or status, status, key=_SEVERITY.index)


def meanings_of(marks: Mapping[str, str]) -> dict[str, Status]:
    meanings = {}
    for mark, word in marks.items():
        if not (status := status_word(word)):
            raise LexiloomError(f"the mark {mark!r} cannot mean {word!r}: choose one of {', '.join(Status)}")
        meanings[squeezed(mark)] = status
    return meanings


class MarkReader:
    """Reads the fields of one file, and gathers what it cannot understand, so that all of it is named at once."""

    def __init__(self, place: str, meanings: Mapping[str, Status]) -> None:
        self.place, self.meanings = place, meanings
        self.doubts: dict[str, tuple[int, Doubt]] = {}

    def read(self, fields: Iterable[MarkField], line: int, trusted: bool = False) -> Said:
        """Notes and classes that are `trusted` are only text."""
        said = Said()
        for one in fields:
            if one.role == "translation_note":  # Weblate's "no" is a mark
                one = one._replace(role="translatable" if answer(one.value) is False else "note")
            is_text = one.role in Details._fields or one.role == "class"
            if is_text:
                said.texts.append(one)
            if not (is_text and trusted) and (doubt := self._take(one, said)):
                self.resolve(doubt, said, line)
        return said

    def resolve(self, doubt: Doubt, said: Said, line: int) -> None:
        if status := self.meanings.get(squeezed(doubt.mark)):
            said.judge(status)
        else:
            self.doubts.setdefault(squeezed(doubt.mark), (line, doubt))

    def finish(self) -> None:
        """Stop the import if anything was not understood."""
        if not self.doubts:
            return
        (line, (mark, problem)), *rest = self.doubts.values()
        others = ", ".join(f"{doubt.mark!r} (line {at})" for at, doubt in rest[:_SHOWN])
        more = f" and {len(rest) - _SHOWN:,} more" if len(rest) > _SHOWN else ""
        raise LexiloomError(
            f'{self.place}, line {line}: {problem}, or say what it means, as in --mark "{mark}=forbidden" '
            f"(or =accepted, =candidate, =rejected){f'. The same for {others}{more}' if rest else ''}"
        )

    def _take(self, one: MarkField, said: Said) -> Doubt | None:
        name, role, value = one
        if role == "status" or (role == "usage" and status_word(value)):
            return _take_status(value, said)
        if role in ("forbidden", "preferred", "approved", "unapproved", "untranslatable", "translatable"):
            return _take_answer(one, said)
        if role == "flags":
            return _take_flags(one, said)
        if not role and vocabulary.names_a_ban(name) and answer(value) is not False:
            return Doubt(name, f"the field {name!r} may forbid terms: rename it to 'forbidden'")
        if (role == "usage" or status_word(name) is Status.ACCEPTED) and value != "-" and answer(value) is False:
            return _may_forbid(value, one)
        if role not in ("id", "figure", "evidence") and not _RUNNING_TEXT.search(squeezed(name)):
            return _search_text(one, said)
        return None


def _take_status(label: str, said: Said) -> Doubt | None:
    if status := vocabulary.status_named(label):
        said.judge(status)
        said.preferred |= vocabulary.prefers(label)
    elif keeps_untranslated(label):
        said.judge(Status.ACCEPTED)
        said.untranslatable = True
    elif label != "-":
        return Doubt(label, f"{label!r} is not a status: write one of {', '.join(Status)}")
    return None


def _take_answer(one: MarkField, said: Said) -> Doubt | None:
    name, role, value = one
    is_yes = True if vocabulary.role_of(value) == role else answer(value)
    if is_yes is None:
        if role == "approved" or (role == "forbidden" and status_word(value)):
            return _take_status(value, said)
        advice = f", or head a list of terms with its language, as in 'de {name}'" if role == "forbidden" else ""
        return Doubt(value, f"{value!r} under {name!r} is neither yes nor no: write one of them{advice}")
    if role == "approved":  # "no" in such a column does not make a term noise
        said.judge(Status.ACCEPTED if is_yes else Status.CANDIDATE)
    elif role in ("untranslatable", "translatable"):
        said.untranslatable |= is_yes == (role == "untranslatable")
    elif is_yes and role == "preferred":
        said.judge(Status.ACCEPTED)
        said.preferred = True
    elif is_yes:
        said.judge(Status.FORBIDDEN if role == "forbidden" else Status.CANDIDATE)
    return None


def _take_flags(one: MarkField, said: Said) -> Doubt | None:
    """Read Weblate's "terminology, forbidden" and memoQ's "CasePermissive;HalfPrefix;NonTerm"."""
    doubt = None
    for flag in re.split(r"\s*[,;]\s*", one.value):
        if status_word(flag) is Status.FORBIDDEN:
            said.judge(Status.FORBIDDEN)
        elif vocabulary.role_of(flag) == "untranslatable":
            said.untranslatable = True
        elif vocabulary.names_a_ban(flag):
            doubt = _may_forbid(flag, one)
    return doubt


def _search_text(one: MarkField, said: Said) -> Doubt | None:
    """Look for a mark where none is expected. Only a note can be taken at its word."""
    clauses = [clause for part in _CLAUSE_BREAK.split(one.value) if (clause := part.strip())]
    is_note = one.role in ("note", "usage")
    if len(clauses) == 1 and (is_note or one.role == "definition") and keeps_untranslated(clauses[0]):
        said.untranslatable = True
    elif len(clauses) == 1 and is_note and (status := _remark(clauses[0])):
        said.remark = status, _may_forbid(clauses[0], one)
    else:
        for clause in clauses[:1] if one.role == "definition" else clauses:
            if status_word(clause) is Status.FORBIDDEN or (is_note and vocabulary.opens_with_a_ban(clause)):
                if not is_note and one.role != "definition":
                    return _may_forbid(clause, one)
                said.hint = _may_forbid(clause, one)
    return None


def _remark(note: str) -> Status | None:
    status = status_word(note)
    return status if status is Status.FORBIDDEN or squeezed(note) in ("rejected", "notapproved") else None


def _may_forbid(mark: str, one: MarkField) -> Doubt:
    return Doubt(mark, f"{mark!r} under {one.name!r} may forbid the term: reword it")
