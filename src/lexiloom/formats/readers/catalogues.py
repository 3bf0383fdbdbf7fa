"""Message catalogues. Those of one program join on context and source text, into one multilingual corpus."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import Batch
from lexiloom.formats.readers.reading import Reading, read_each
from lexiloom.lang.codes import DEFAULT_SOURCE, base_language, normalise
from lexiloom.lang.registry import language_of

_WORD = re.compile(r"\w+")
_TELLTALE_SHARE = 0.08
"""If more of the source texts have a telltale word of the usual source language, they are in it, whatever `-l` says."""
_SAMPLE_MESSAGES = 200


Message = tuple[int, str, str, str]
"""The line, context, source and translation."""


class MessageCatalogue(NamedTuple):
    source_language: str
    language: str
    """As the file spells them, or empty."""
    messages: Iterable[Message]


def join(readings: Sequence[Reading], read: Callable[[Reading], MessageCatalogue]) -> Iterator[Batch]:
    """Yield a segment for each message, with all its translations. Its origin is the first file that has it."""
    rows: dict[tuple[str, ...], dict[str, str]] = {}  # texts by language, under source language, context and source
    lines: dict[Reading, list[int]] = {reading: [] for reading in readings}  # of the rows that each file began

    def add(reading: Reading) -> None:
        catalogue = read(reading)
        source = normalise(catalogue.source_language) or reading.options.catalogue_source
        spare = reading.other_wanted([source, *reading.options.catalogue_languages])
        language = _own_language(reading, catalogue, source) or (spare[0] if len(spare) == 1 else "")
        reading.plan((source, language), source)
        is_unwanted = bool(language and not reading.key(language))
        if is_unwanted and not reading.options.only_language:
            return
        # A catalogue in the source language itself words the sources that are only keys. Not so en@quot and its like.
        rewords = language == source and f"{source}@" not in f"{catalogue.language} {reading.path}"
        for line, context, text, translation in catalogue.messages:
            if is_unwanted or not translation.strip():
                if not reading.options.keeps_untranslated:
                    reading.skip(reasons.UNTRANSLATED, line)
                elif rows.setdefault((source, context, text), alone := {source: text}) is alone:
                    lines[reading].append(line)
                continue
            if not language:
                raise LexiloomError(
                    f"{reading.path} does not name its language: put its code in the name, or give -l en,de or the like"
                )
            key: tuple[str, ...] = source, context, text
            if language != source and key in rows and rows[key].get(language, translation) != translation:
                key += language, translation  # a second translation has a row of its own
            if (texts := rows.get(key)) is None:
                texts = rows[key] = {source: text}
                lines[reading].append(line)
            if rewords or language != source:
                texts[language] = translation

    read_each(readings, add, needed=1)
    _keep_one_variant(rows, readings[0])
    in_order = iter(rows.items())
    for reading, own in lines.items():
        yield from reading.batches(
            ((tuple(texts), key[0]), tuple(texts.values()), line, key[1])
            for line, (key, texts) in zip(own, in_order, strict=False)
        )


def _keep_one_variant(rows: dict[tuple[str, ...], dict[str, str]], reading: Reading) -> None:
    """Each message takes the same regional variant, whichever of them happen to translate it."""
    for source in {key[0] for key in rows}:
        found = tuple(dict.fromkeys(tag for key, texts in rows.items() if key[0] == source for tag in texts))
        left_out = set(found) - {found[position] for _, position in reading.plan(found, source)} - {source}
        for key, texts in rows.items() if left_out else ():
            for tag in left_out if key[0] == source else ():
                texts.pop(tag, None)


def unstated_source(readings: Sequence[Reading], read: Callable[[Reading], MessageCatalogue]) -> str | None:
    """Return the first wanted language, if that must be the source of these catalogues instead of English."""
    wanted = readings[0].wanted
    if not wanted or base_language(wanted[0]) == DEFAULT_SOURCE:
        return None
    targets: list[str] = []
    texts: list[str] = []
    for reading in readings:
        with suppress(LexiloomError, OSError):
            catalogue = read(reading)
            if not catalogue.source_language:
                targets.append(_own_language(reading, catalogue, ""))
                if wanted[0] not in reading.other_wanted(targets[-1:]):
                    return None
                sample = islice(catalogue.messages, _SAMPLE_MESSAGES)
                texts += (text for _, _, text, _ in sample)
    if not texts or is_in_default_source(texts):
        return None
    needs_english = readings[0].key(DEFAULT_SOURCE) in readings[0].other_wanted(targets) and all(targets)
    return None if needs_english else wanted[0]


def is_in_default_source(texts: Sequence[str]) -> bool:
    telltales = language_of(DEFAULT_SOURCE).telltale_words
    return sum(not telltales.isdisjoint(_WORD.findall(text.lower())) for text in texts) > _TELLTALE_SHARE * len(texts)


def _own_language(reading: Reading, catalogue: MessageCatalogue, source: str) -> str:
    """Trust the header, unless it has kept the template's language, or says `pt` where the path says `pt_BR`."""
    language, named = normalise(catalogue.language) or "", reading.named_language
    return named if named and language in ("", source, base_language(named)) else language
