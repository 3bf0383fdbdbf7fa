"""The definitions that a text gives of its own terms."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexiloom.corpus.strings import Strings
from lexiloom.lang.definitions import DefiningCues, phrases
from lexiloom.terms.findings.listed import Listed, Places
from lexiloom.terms.termbase import Termbase

_OPENING, _CLOSING = "\"“„«»'‘‚「『", "\"”“»«'’‘」』"
_QUOTED = rf"(?<![^\W\u3040-\u9fff])[{_OPENING}]\s?(?P<term>[^\"“”„«»‘「」]{{2,80}}?)\s?[{_CLOSING}]"
_ASIDE = r"(?:\s?\([^()]{1,80}\))?"
_NUMBERING = r"(?:\(?\w{1,4}[.)]\s|[-–—•]\s?)?"
_SENTENCE_START = rf"(?:^{_NUMBERING}|(?<=[.;:] )(?=[^a-z]))"
_ITEM = rf"^{_NUMBERING}{_QUOTED}{_ASIDE}\s?"
_BEFORE_DEFINITION = re.compile(rf"{_ITEM}[:：,–-]?|^{_NUMBERING}")
_END = re.compile(r"(?<=\w{3}|..\W)\.\s+(?=[^\sa-z\d])|;\s+\(?\w{1,4}[.)]\s|。")
_SHORTEST, _LONGEST = 15, 1000  # characters
_SURE = 0.3  # the share from which a translation is taken to be defined where its head is


class Definition(NamedTuple):
    doubt: int
    """The place of its wording among those that are tried, the surest first."""
    segment: int
    text: str


def find_definitions(termbase: Termbase, listed: Mapping[str, Listed]) -> dict[str, dict[int, Definition]]:
    """Return the definitions of each language's terms, by their numbers."""
    source, *targets = termbase.languages
    stated = _stated(listed[source])
    found = {source: {rank: given for key, given in stated.items() for rank in listed[source].with_key(key)}}
    for target in targets:
        found[target] = dict(_of_translations(termbase, target, listed[target], found[source]))
    return found


def _stated(listed: Listed) -> dict[int, Definition]:
    """Return the surest and earliest definition for each key."""
    cues, found = listed.lexicon.grammar.defining, dict[int, Definition]()
    segments_with = cache(partial(_segments_with, listed.text.segments))
    for doubt, (needed, wording) in enumerate(_wordings(cues)):
        for segment in segments_with(tuple(needed)):
            written = listed.text.segments[segment]
            for match in wording.finditer(written):
                if text := _definiens(written[match.end() :]):
                    found.setdefault(listed.key_at(segment, *match.span("term")), Definition(doubt, segment, text))
    return found


def _wordings(cues: DefiningCues) -> Iterator[tuple[list[str], re.Pattern[str]]]:
    """Yield what a segment must have to be read, and a pattern that ends where the definition starts."""
    verbs, openers, copulas, articles, qualifiers = (
        "(?:" + ("|".join(map(re.escape, phrases(listed))) or "(?!)") + ")"
        for listed in (cues.verbs, cues.openers, cues.copulas, cues.articles, cues.qualifiers)
    )
    verb = rf"{_ASIDE}[,:]?\s?{verbs}(?:[\s,:、]+|(?<=[\u3040-\u9fff]))(?!{cues.clauses})"
    subject = rf"{_SENTENCE_START}(?:(?i:{articles})(?:\s|(?<=')))?(?P<term>\w[\w '’-]{{1,60}}?)"
    kind = (
        rf"{articles}\s(?:[\w-]+,? ){{1,5}}{qualifiers}\b" if cues.articles else rf"(?:[\w-]+,? ){{1,4}}{qualifiers}\b"
    )
    yield phrases(cues.verbs), re.compile(_QUOTED + verb)
    yield phrases(cues.openers), re.compile(rf"{openers}[\s:]*{_QUOTED}{_ASIDE}[\s,:]+")
    yield [mark + colon for mark in '"”“»«’' for colon in (":", " :")], re.compile(_ITEM + "[:：]")
    yield phrases(cues.verbs), re.compile(subject + r"\b" + verb)
    kinds = [f" {copula} {article}" for copula in phrases(cues.copulas) for article in phrases(cues.articles) or [""]]
    yield kinds, re.compile(rf"{subject}{_ASIDE} {copulas} (?={kind})")


def _segments_with(segments: Strings, cues: tuple[str, ...]) -> list[int]:
    """Cues that start alike are sought in one pass, which is quick because it looks for that start."""
    data, groups = segments.data.data, groupby(sorted(cue.encode() for cue in cues), key=lambda cue: cue[:2])
    patterns = (b"|".join(map(re.escape, group)) for _, group in groups)
    places = [match.start() for pattern in patterns for match in re.finditer(pattern, data)]
    found: list[int] = np.unique(segments.offsets.searchsorted(places, "right") - 1).tolist()
    return found


def _definiens(rest: str) -> str:
    """Return the rest of the sentence, if it can stand as a definition."""
    text = _END.split(rest, maxsplit=1)[0].strip(" ;,.:、")
    is_whole = not rest.rstrip().endswith((":", "?")) or len(text) < len(rest) - 2
    return text if is_whole and len(text.encode()) >= _SHORTEST and len(text) <= _LONGEST and "%s" not in text else ""


def _of_translations(
    termbase: Termbase, language: str, listed: Listed, of_heads: Mapping[int, Definition]
) -> Iterator[tuple[int, Definition]]:
    """Where a head is defined, so is its translation, in whatever words. Elsewhere another sense may be meant."""
    found, stated, text = termbase.translations[language], _stated(listed), listed.text
    for key, definition in stated.items():
        for translation in listed.with_key(key):
            if _places_in(termbase, language, translation, definition.segment, listed).segments.size:
                yield translation, definition
    for rank, (doubt, segment, _) in of_heads.items():
        for translation in range(found.offsets[termbase.rows[rank]], found.offsets[termbase.rows[rank] + 1]):
            places = _places_in(termbase, language, translation, segment, listed)
            if (
                places.segments.size
                and found.shares[translation] >= _SURE
                and int(found.keys[translation]) not in stated
            ):
                written, start = text.segments[segment], int(text.starts[places.firsts[0]])
                first = max((match.end() for match in _END.finditer(written, 0, start + 1)), default=0)
                if sentence := _definiens(_BEFORE_DEFINITION.sub("", written[first:])):
                    yield translation, Definition(doubt, segment, sentence)


def _places_in(termbase: Termbase, language: str, translation: int, segment: int, listed: Listed) -> Places:
    evidence = termbase.translations[language].evidence
    records = evidence.records[evidence.offsets[translation] : evidence.offsets[translation + 1]]
    return Places.of_translations(records[records["segment"] == segment], listed.text)
