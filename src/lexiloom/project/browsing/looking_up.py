"""Looking up any word or phrase: its translations with their shares and verdicts, and the segments that have it."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import SURE
from lexiloom.core.arrays import Array, Offsets
from lexiloom.core.errors import LexiloomError
from lexiloom.corpus.text import Text
from lexiloom.curation.curated import Curated
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import USABLE, Entry, Status
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.registry import language_of
from lexiloom.lang.roles import Role
from lexiloom.project.browsing.browser import Edition
from lexiloom.project.browsing.catalogue import Filter
from lexiloom.project.browsing.directions import concordancer_of
from lexiloom.project.browsing.evidence import stand_alone
from lexiloom.project.browsing.passages import Passage, Span
from lexiloom.project.browsing.search import fold
from lexiloom.project.concordance import MOST_MATCHES, Translated
from lexiloom.terms.termbase import EVIDENCE, FOUND_BY_ROLE, IDEAL_EXAMPLE
from lexiloom.terms.translations import Selection

LONGEST_PHRASE = 300  # characters
SAMPLE = 1500
"""Segments. The shares of a commoner phrase come from so many, unless the termbase has them."""
IN_LONGER, OTHER = "*longer", "*other"
"""These stand for the occurrences with none of the translations listed: those beside another noun, and the rest."""
_TRANSLATIONS, _RELATED, _EXAMPLES, _KEPT = 8, 12, 4, 16
_RARE = 20  # occurrences. Of a commoner phrase, a translation that is seen once is mostly a slip of the aligner


class Pairing(NamedTuple):
    """A phrase and a translation the way round in which the termbase has them, and what is decided about the two."""

    term: str
    language: str
    translation: str
    verdict: str
    """`preferred`, `allowed`, `forbidden` or `rejected`, if there is one."""
    entry: str
    """The id of the sense that has the verdict, or else of the first. Empty if the term has no entry."""
    has_preferred: bool


class Share(NamedTuple):
    text: str
    occurrences: int
    share: float
    pair: Pairing | None = None


class Related(NamedTuple):
    text: str
    translation: str
    is_accepted: bool


class Answer(NamedTuple):
    text: str
    """In its dictionary form, if it is a term."""
    language: str
    target: str
    """Empty in a project of one language."""
    found_in: dict[str, int]
    """How often each language has it."""
    is_part: bool
    """No whole words match, so these are the places that have its letters."""
    is_cut: bool
    part_of_speech: str
    definition: str
    entry: str
    occurrences: int
    segments: int
    sampled: int
    """How many segments the shares come from, if not from all."""
    translations: list[Share]
    others: list[Share]
    related: list[Related]


class Line(NamedTuple):
    source: Passage
    target: Passage | None
    is_guess: bool
    """What is marked in the target comes from this segment's word links alone."""
    file: str
    line: int
    label: str


class Found(NamedTuple):
    """What the text says about a phrase, whatever is decided."""

    text: str
    language: str
    target: str
    found_in: dict[str, int]
    is_part: bool
    spans: Array
    translated: Translated | None
    evidence: Array
    others: dict[str, Array]
    """The `spans` that had a say and chose none of the translations, as `IN_LONGER` and `OTHER`."""


class LookUp:
    """Answers for one edition. Only `answer` needs the edition to itself."""

    def __init__(self, edition: Edition) -> None:
        self.edition, self._project, self._languages = edition, edition.project, edition.languages
        self.concordancer, self._lock = concordancer_of(edition), threading.Lock()
        self.find = lru_cache(_KEPT)(self._find)

    def prepare(self) -> None:
        """Do now what the first questions would wait for: load the dictionaries, and read the verbs."""
        termbase = self.edition.termbase
        for text in termbase.terms[len(termbase) // 2 :][:1]:
            for target in self._languages[1:] or [""]:
                found = self.find(text, self._languages[0], target).translated
                for translation in found.translations.forms[:1] if found else ():
                    self.find(translation, target, "")
        for language in self._languages if len(self._languages) > 1 else ():
            self.concordancer.prepare_verbs(language)

    def examples(self) -> list[tuple[str, str]]:
        """Return a few phrases to try, each after its language."""
        entries = list(map(self.edition.termbase.entry, range(min(len(self.edition.termbase), _EXAMPLES))))
        languages = [self._languages[place % len(self._languages)] for place in range(len(entries))]
        return [
            (code, own.terms[code][0].text) for code, own in zip(languages, entries, strict=True) if code in own.terms
        ]

    def answer(self, found: Found) -> Answer:
        found = found if len(found.spans) else self._as_decided(found)
        editor, is_forward = self.edition.editor(), found.language == self._languages[0]
        searched, role = self._search(found), found.translated.role if found.translated else None
        entries = editor.senses(self._head(found.text, role)) if is_forward else []
        terms = found.translated.translations.terms(0) if found.translated else []
        counts = {term.text: term.count for term in sorted(terms, key=lambda term: -term.count)}
        total = len(found.evidence) + sum(map(len, found.others.values()))
        shares = []
        for text in dict.fromkeys([*counts, *self._judged(found, entries if is_forward else searched)]):
            head = self._head(found.text if is_forward else text, role)
            pair = (found.target, text) if is_forward else (found.language, found.text)
            count = counts.get(text, 0)
            shares.append(Share(text, count, count / max(total, 1), _pairing(editor, head, *pair)))
        return Answer(
            text=found.text,
            language=found.language,
            target=found.target,
            found_in=found.found_in,
            is_part=found.is_part,
            is_cut=found.is_part and len(found.spans) >= MOST_MATCHES,
            part_of_speech=FOUND_BY_ROLE[role].part_of_speech if role else "",
            definition=next((e.head.details.definition or e.head.found.definition for e in entries), ""),
            entry=next((entry.id for entry in entries), ""),
            occurrences=len(found.spans),
            segments=len(np.unique(found.spans["segment"])),
            sampled=len(found.translated.segments) if found.translated and found.translated.is_sample else 0,
            translations=shares,
            others=[Share(kind, len(own), len(own) / total) for kind, own in found.others.items() if len(own)],
            related=self._related(found, searched),
        )

    def lines(self, found: Found, only: str, first: int, stop: int) -> tuple[list[Line], int]:
        """Return some segments and how many there are: of all, or `only` of a translation or of some `others`."""
        forms = found.translated.translations.forms if found.translated else []
        group = forms.index(only) if only in forms else -1
        evidence = found.evidence[found.evidence["group"] == group] if only else found.evidence
        spans = found.others.get(only, evidence) if only else found.spans
        segments = self._in_order(found, np.unique(spans["segment"]), evidence)
        return [self._line(found, number, spans, evidence) for number in segments[first:stop].tolist()], len(segments)

    def _find(self, text: str, language: str, target: str) -> Found:
        """Without a language, take the one that has the phrase most. Translations are into or from the first."""
        if len(text := clean(text)) > LONGEST_PHRASE:
            raise LexiloomError(f"that is over {LONGEST_PHRASE} characters long: look up a part of it")
        (source, *targets), concordancer = self._languages, self.concordancer
        with self._lock:
            phrases = {code: concordancer.find(text, code) for code in self._languages}
        spans = {code: phrase.spans for code, phrase in phrases.items()}
        language = language if language in spans else ""
        # An article adds nothing to a key, so only its letters find it.
        chosen = language or next((code for code in spans if not phrases[code].key_text), _likeliest(spans))
        into = source if chosen != source else target if target in targets else next(iter(targets), "")
        phrase, translated = concordancer.uninflected(phrases[chosen]), None
        if into and (len(spans[chosen]) or (" " in text and chosen == source)):  # "to set" need not stand in the text
            selection = Selection(_TRANSLATIONS, least_count=1 + (len(spans[chosen]) > _RARE))
            translated = concordancer.translate(phrase, into, selection, SAMPLE, self.edition.termbase)
            spans[chosen] = translated.spans
        if is_part := not len(spans[chosen]) and bool(text):
            wanted = [language] if language and any(map(len, spans.values())) else self._languages
            spans |= {code: concordancer.find_letters(text, code) for code in wanted}
            chosen, translated = language or _likeliest(spans), None
            into = source if chosen != source else into
        name = translated.name if translated else text if is_part else phrase.name
        evidence = translated.translations.evidence.records if translated else np.empty(0, EVIDENCE)
        counted = spans[chosen][np.isin(spans[chosen]["segment"], translated.segments if translated else [])]
        rest = counted[~np.isin(_starts(counted), _starts(evidence))]
        others = {IN_LONGER: rest[~stand_alone(rest)], OTHER: rest[stand_alone(rest)]}
        counts = {code: len(own) for code, own in spans.items()}
        return Found(name, chosen, into, counts, is_part, spans[chosen], translated, evidence, others)

    def _as_decided(self, found: Found) -> Found:
        """What the memory lacks may be a translation that a person has typed. Then it is in that language."""
        source, *targets = self._languages
        entries = self._search(found._replace(language=source, target=""))
        turned = (found._replace(language=code, target=source) for code in targets)
        return next((own for own in turned if self._judged(own, entries)), found)

    def _head(self, text: str, role: Role | None) -> str:
        """Return what heads the entry of some words in the first language. A verb's is not that of a noun spelt so."""
        termbase = self.edition.termbase
        if (
            role is not Role.VERB
            or (rank := termbase.find(text)) is None
            or termbase.roles[termbase.rows[rank]] == role
        ):
            return text
        return language_of(self._languages[0]).infinitive_marker + text

    def _search(self, found: Found) -> list[Entry]:
        """Return the best entries that have the phrase, whole or as a part."""
        other = found.target if found.language == self._languages[0] else found.language
        if not found.text:
            return []
        numbers = self.edition.select(Filter(found.text, language=other or None))[: 2 * _RELATED]
        entries = filter(None, (self.edition.catalogue.entry(int(number)) for number in numbers))
        return [entry for entry in entries if entry.head.status is not Status.REJECTED]

    def _judged(self, found: Found, entries: Sequence[Entry]) -> list[str]:
        """Return the translations that a person has accepted or forbidden, which the memory need not have."""
        judged = Status.ACCEPTED, Status.FORBIDDEN
        if found.language == self._languages[0]:
            return [t.text for entry in entries for t in entry.terms.get(found.target, ()) if t.status in judged]
        key = spelling_key(found.text)
        return [
            entry.head.text
            for entry in entries
            if any(t.status in judged and spelling_key(t.text) == key for t in entry.terms.get(found.language, ()))
        ]

    def _related(self, found: Found, entries: Sequence[Entry]) -> list[Related]:
        related, sought = dict[str, Related](), _letters(found.text)
        for entry in entries:
            owns, others = (
                [t for t in entry.terms.get(c, ()) if t.status in USABLE] for c in (found.language, found.target)
            )
            own, other = next((term for term in owns if sought in _letters(term.text)), None), next(iter(others), None)
            if own and (found.is_part or spelling_key(own.text) != spelling_key(found.text)):
                is_accepted = all(term.status is Status.ACCEPTED for term in (own, other) if term)
                related.setdefault(own.text, Related(own.text, other.text if other else "", is_accepted))
        return list(related.values())[:_RELATED]

    def _in_order(self, found: Found, segments: Offsets, evidence: Array) -> Offsets:
        """Put first those in which the translation is known, and among them those of a sentence's length."""
        offsets = self._project.memory.texts[found.language].offsets
        oddness = np.abs(np.log((offsets[segments + 1] - offsets[segments]) / IDEAL_EXAMPLE))
        if found.target:
            usable = self.concordancer.bitext(found.language, found.target).whole.usable
            oddness += 100 * ~np.isin(segments, evidence["segment"]) + 100 * ~usable[segments]
        ordered: Offsets = segments[np.argsort(oddness, kind="stable")]
        return ordered

    def _line(self, found: Found, segment: int, spans: Array, evidence: Array) -> Line:
        own, chosen = spans[spans["segment"] == segment], evidence[evidence["segment"] == segment]
        source = _passage(self._project.text(found.language), segment, own[["start", "length"]].tolist())
        target = None
        if found.target:
            runs = chosen[["target_start", "target_length"]].tolist() or self._linked(found, segment, own)
            target = _passage(self._project.text(found.target), segment, runs)
        return Line(source, target, not len(chosen), *self._project.memory.origin(segment))

    def _linked(self, found: Found, segment: int, spans: Array) -> list[Span]:
        links = self.concordancer.bitext(found.language, found.target).whole.links.block(segment, segment + 1)
        places = links.source[:, None].astype(np.int32) - spans["start"]
        are_own = ((places >= 0) & (places < spans["length"])).any(1) & (links.weight >= SURE)
        return [(token, 1) for token in links.target[are_own].tolist()]


def _likeliest(spans: dict[str, Array]) -> str:
    """The first language is preferred, since it lends many of its words to the others."""
    first, commonest = next(iter(spans)), max(spans, key=lambda language: len(spans[language]))
    return first if 2 * len(spans[first]) >= len(spans[commonest]) else commonest


def _letters(text: str) -> str:
    return fold(text).replace(" ", "")


def _starts(spans: Array) -> Offsets:
    starts: Offsets = spans["segment"].astype(np.int64) << 16 | spans["start"]
    return starts


def _passage(text: Text, segment: int, runs: Sequence[Span]) -> Passage:
    """Mark runs of tokens, each given by its start and its length."""
    first = text.offsets.item(segment)
    marks = [(text.starts.item(first + start), text.ends.item(first + start + size - 1)) for start, size in runs]
    return Passage.of(text.segments[segment], marks)


def _pairing(curated: Curated, term: str, language: str, translation: str) -> Pairing:
    senses, key = curated.senses(term), spelling_key(translation)
    for entry in senses:
        terms = entry.terms.get(language, ())
        fitting = sorted(
            (own for own in terms if spelling_key(own.text) == key), key=lambda own: own.text != translation
        )
        status = fitting[0].status if fitting else Status.CANDIDATE
        if status is Status.ACCEPTED and entry.head.status is not Status.REJECTED:
            verdict = "preferred" if fitting[0] is terms[0] else "allowed"
            return Pairing(term, language, translation, verdict, entry.id, has_preferred=True)
        if status not in USABLE:
            return Pairing(term, language, translation, status, entry.id, has_preferred=False)
    accepted = (own.status is Status.ACCEPTED for entry in senses[:1] for own in entry.terms.get(language, ()))
    return Pairing(term, language, translation, "", senses[0].id if senses else "", any(accepted))
