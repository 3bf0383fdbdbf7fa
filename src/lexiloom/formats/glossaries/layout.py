"""From the rows of another tool's or a person's table to records."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.delimited import Row
from lexiloom.formats.entries import Status, visible
from lexiloom.formats.glossaries.columns import MEMOQ_FLAGS, Column, language_in, term_languages
from lexiloom.formats.glossaries.fields import clean_lines
from lexiloom.formats.glossaries.marks import MarkField
from lexiloom.formats.glossaries.records import ListedTerm, Record
from lexiloom.formats.glossaries.rows import read_variant, split
from lexiloom.formats.glossaries.vocabulary import answer, keeps_untranslated, role_of, squeezed, status_word
from lexiloom.lang.codes import normalise

_VERDICTS = ("status", "approved", "forbidden", "preferred")
_ALTERNATIVES = re.compile(r"\s*;\s*| / ")
_MAYBE_ALTERNATIVES = re.compile(r"[^\W\d](?: ?/ ?|, |; ?)[^\W\d]")
_LABELLED = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")
_WILDCARDS = re.compile(r"[|*]")
_MAYBE_MORE = re.compile(r"[|*;,/(\[]")
"""Each way to list or label terms within a cell has one of these."""
_GAPS = frozenset({"n/a", "#n/a", "tbd", "not applicable", "not available"})
_DASHES = "-–—"
_logger = logging.getLogger("lexiloom")


class Owned(NamedTuple):
    """A column other than one of terms."""

    at: int
    name: str
    role: str


class Slot(NamedTuple):
    """A column of terms, with those that describe it."""

    at: int
    language: str
    fields: list[Owned]


class TableLayout:
    """Which column of a table belongs to which. With `lists`, a cell may hold several terms."""

    def __init__(
        self, headings: Sequence[str], columns: Mapping[int, Column], rows: Sequence[Row], lists: bool
    ) -> None:
        self.has_wildcards = MEMOQ_FLAGS in map(squeezed, headings)
        self.lists = lists and not self.has_wildcards
        self.slots = [Slot(at, language, []) for at, (language, role) in columns.items() if role == "term"]
        self.of_row: list[Owned] = []
        self.more_terms: list[tuple[int, str, str]] = []
        """The position, language and role of each column of synonyms or of forbidden terms."""
        self.codes = {side: at for at, (side, role) in columns.items() if role == "language"}
        self.id = next((at for at, column in columns.items() if column.role == "id"), None)
        languages, counts = term_languages(columns.values()), Counter(map(squeezed, headings))
        for at, heading in enumerate(map(clean, headings)):
            is_repeated = counts[squeezed(heading)] > 1 and bool(heading)
            language, role = columns.get(at) or Column(language_in(heading, languages), "")
            if language and (role == "variants" or (role == "forbidden" and not is_repeated and _has_terms(rows, at))):
                self.more_terms.append((at, language, role))
            elif role not in ("term", "language", "figure"):
                self._attach(Owned(at, heading, role), language, is_repeated, columns)
        described = (*self.of_row, *(owned for slot in self.slots for owned in slot.fields))
        self._beside = [at for at, *_ in (*described, *self.more_terms)] + list(self.codes.values())
        """The columns that may say more about a row's terms."""

    def _attach(self, owned: Owned, language: str, is_repeated: bool, columns: Mapping[int, Column]) -> None:
        slots = [slot for slot in self.slots if slot.language == language or (is_repeated and not owned.role)]
        left = max((slot for slot in slots if slot.at < owned.at), key=lambda slot: slot.at, default=None)
        if not (slot := left or (slots[0] if slots and language else None)):
            if not language:
                self.of_row.append(owned)
            return
        # A heading that comes again after an unknown one is about terms in a language that was not recognised.
        earlier = next((other.at for other in slot.fields if other.name == owned.name), owned.at)
        if all(at in columns for at in range(earlier, owned.at)):
            slot.fields.append(owned)

    def records(self, rows: Iterable[Row], place: str) -> list[Record]:
        """Rows that give the same concept id are one record."""
        records: dict[str | int, Record] = {}
        unsplit: list[tuple[int, str]] = []
        for line, cells in rows:
            id = _cell(cells, self.id) if self.id is not None else ""
            try:
                texts = self._add(records.setdefault(id or line, Record(line, id)), cells)
            except LexiloomError as error:
                raise LexiloomError(f"{place}, line {line}: {error}") from None
            doubtful = [text for text in texts if _MAYBE_ALTERNATIVES.search(text)]
            if doubtful and len(doubtful) < len(texts):
                unsplit.append((line, doubtful[0]))
        if unsplit:
            _logger.warning(
                "%s, line %d: %r is read as one term%s. For alternatives, put | between them%s",
                place,
                *unsplit[0],
                f", and so are {len(unsplit) - 1:,} more like it" if len(unsplit) > 1 else "",
                "" if self.lists else ", under a header of language codes",
            )
        return list(records.values())

    def _add(self, record: Record, cells: Sequence[str]) -> list[str]:
        """Add a row to a record, and return the texts of its terms."""
        filled = [(slot, text) for slot in self.slots if (text := visible(_cell(cells, slot.at))).strip(_DASHES)]
        if not any(cells[at] for at in self._beside if at < len(cells)) and all(_is_bare(text) for _, text in filled):
            for slot, text in filled:  # most rows need none of the rest, which takes three times as long
                record.terms.setdefault(self._language(slot.language, cells), []).append(ListedTerm(text, []))
            return []
        if filled and not _stands_in(filled[0][1]):
            if any(keeps_untranslated(text) for _, text in filled):
                record.fields.append(MarkField("", "untranslatable", "yes"))
            filled = [(slot, text) for slot, text in filled if not _stands_in(text)]
        whole = [text for _, text in filled]
        # What every language has is part of the term, as in "403 (Forbidden)".
        may_split = self.lists and not all(map(_ALTERNATIVES.search, whole))
        may_label = len(whole) == 1 or not all(map(_LABELLED.fullmatch, whole))
        of_row, added = _fields(cells, self.of_row), []
        # Each of a concept's rows may have a verdict of its own, and a list of verdicts goes with a list of terms.
        passed = [one for one in of_row if one.role in _VERDICTS and (self.id is not None or "|" in one.value)]
        record.fields += [one for one in of_row if one not in passed]
        for place, (slot, text) in enumerate(filled):
            terms = [_listed(name, may_label) for name in self._terms_in(text, may_split)]
            _share_out(_fields(cells, slot.fields) + passed * (place > 0 or len(filled) == 1), terms)
            if terms:
                record.terms.setdefault(self._language(slot.language, cells), []).extend(terms)
                added += [term.text for term in terms]
        for at, language, role in self.more_terms:
            for text in self._terms_in(_cell(cells, at), True):
                term = read_variant(text)
                status = Status.FORBIDDEN if role == "forbidden" else term.status if term.text != text else ""
                listed = ListedTerm(term.text, [MarkField(role, "status", status)] if status else list(passed))
                record.terms.setdefault(self._language(language, cells), []).append(listed)
        return added

    def _terms_in(self, text: str, may_split: bool) -> list[str]:
        if self.has_wildcards:
            text = _WILDCARDS.sub("", text)
        texts = split(text) if self.lists or may_split else [text]
        if may_split and len(texts) == 1 and "(" not in text and "&" not in text and not re.search(r"\d ?[;/]", text):
            texts = _ALTERNATIVES.split(texts[0])
        return [term for term in map(visible, texts) if term]

    def _language(self, language: str, cells: Sequence[str]) -> str:
        if language not in self.codes:
            return language
        if tag := normalise(name := _cell(cells, self.codes[language])):
            return tag
        raise LexiloomError(f"{name!r} is not a language: give a code such as en or pt-BR")


def _cell(cells: Sequence[str], at: int) -> str:
    return clean(cells[at]) if at < len(cells) and cells[at] else ""


def _fields(cells: Sequence[str], columns: Sequence[Owned]) -> list[MarkField]:
    fields = []
    for at, name, role in columns:
        if at < len(cells) and cells[at]:
            text = clean_lines(cells[at]) if role in ("definition", "note") else clean(cells[at])
            fields += [MarkField(name, role, value) for value in (split(text) if role == "class" else [text]) if value]
    return fields


def _is_bare(text: str) -> bool:
    return not _MAYBE_MORE.search(text) and not _stands_in(text)


def _stands_in(text: str) -> bool:
    """Tell whether a cell says that there is no translation. If the source says so too, both are terms."""
    return text.lower() in _GAPS or keeps_untranslated(text)


def _listed(text: str, may_label: bool) -> ListedTerm:
    """Read "Harddisk (do not use)"."""
    match = _LABELLED.fullmatch(text) if may_label else None
    if match and (status_word(match[2]) is Status.FORBIDDEN or keeps_untranslated(match[2])):
        return ListedTerm(match[1], [MarkField("", "status", match[2])])
    return ListedTerm(text, [])


def _share_out(fields: Sequence[MarkField], terms: Sequence[ListedTerm]) -> None:
    """Details are about a cell's first term, and marks about all, unless there is one for each, as in yes|no."""
    for one in fields:
        if one.role in _VERDICTS and "|" in one.value:
            values = [value.strip() for value in one.value.split("|")]
            for place, value in enumerate(values):
                if value and terms:
                    terms[min(place, len(terms) - 1)].fields.append(one._replace(value=value))
        else:
            is_detail = one.role in ("definition", "part_of_speech", "gender")
            for term in terms[:1] if is_detail else terms:
                term.fields.append(one)


def _has_terms(rows: Sequence[Row], at: int) -> bool:
    """Tell a column of forbidden terms from one that says yes or no, perhaps in words that we lack."""
    texts = [text.strip() for _, cells in rows for text in _cell(cells, at).split("|") if text.strip(" -")]
    is_answer = any(answer(text) is not None or role_of(text) == "forbidden" for text in texts)
    return not is_answer and 2 * len({*texts}) > len(texts)
