"""Message catalogues. Those of one program join on context and source text, into one multilingual corpus."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import clean
from lexiloom.formats.readers.reading import Reading, read_each
from lexiloom.formats.segments import Segment
from lexiloom.text.languages import base_language, normalise

_USUAL_SOURCE = "en"


class Message(NamedTuple):
    line: int
    context: str
    source: str
    translation: str


class Catalogue(NamedTuple):
    source_language: str
    language: str
    """As the file spells them, or empty."""
    messages: Iterable[Message]


class _Row(NamedTuple):
    reading: Reading
    message: Message
    texts: dict[str, str]


def join(readings: Sequence[Reading], read: Callable[[Reading], Catalogue]) -> Iterator[Segment]:
    rows: dict[tuple[str, ...], _Row] = {}
    catalogues = read_each(readings, read, needed=1)
    targets = [normalise(catalogue.language) or reading.named_language for reading, catalogue in catalogues.items()]

    def add(reading: Reading) -> None:
        source, language = _languages(reading, catalogues[reading], targets)
        reading.source_language = source
        reading.plan((source, language))
        if language and not reading.key(language):
            return
        # A catalogue in the source language itself gives the wording for sources that are only keys.
        rewords = language == source and "@" not in catalogues[reading].language + str(reading.path)
        for message in catalogues[reading].messages:
            if not message.translation.strip():
                reading.skip(reasons.UNTRANSLATED, message.line)
                continue
            if not language:
                raise LexiloomError(f"{reading.path} does not name its language: give both, as in -l en,de")
            key = (source, message.context, message.source)
            row = rows.setdefault(key, _Row(reading, message, {source: message.source}))
            if rewords:
                row.texts[source] = message.translation
            elif language != source and row.texts.setdefault(language, message.translation) != message.translation:
                texts = {source: message.source, language: message.translation}
                rows[*key, language, message.translation] = _Row(reading, message, texts)

    read_each(list(catalogues), add, needed=1)
    for reading, message, texts in rows.values():
        if segment := reading.segment(tuple(texts), list(texts.values()), message.line, clean(message.context)):
            yield segment


def _languages(reading: Reading, catalogue: Catalogue, targets: list[str]) -> tuple[str, str]:
    """Return the source language and the catalogue's own, from its header, its path and the user, in that order."""
    source, language = normalise(catalogue.source_language) or "", normalise(catalogue.language) or ""
    named = reading.named_language
    # Headers keep the template's "en", or say "pt" where the path says "pt_BR".
    if not language or (named and (language == (source or _USUAL_SOURCE) or language == base_language(named))):
        language = named
    if not source:
        source = _USUAL_SOURCE
        first = reading.wanted[0] if reading.wanted else source
        if reading.other_wanted([*targets, source])[:1] == [first] and (language or len(reading.wanted) == 2):
            source = first
            reading.skip(reasons.ASSUMED_SOURCE, detail=first)
    spare = reading.other_wanted([source])
    return source, language or (spare[0] if len(spare) == 1 else "")
