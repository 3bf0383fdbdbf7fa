"""Trados Studio's translation memories: SQLite databases with a small XML document for each text."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import quote

from lxml import etree

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.batches import Batch
from lexiloom.formats.readers.inline import running_text
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.units import Unit
from lexiloom.formats.unpacking import is_plain, read_blocks
from lexiloom.formats.xml import mend
from lexiloom.formats.xml_pieces import PROLOG

_TABLES = "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name IN (?, ?)"
_UNITS = """SELECT unit.id, source_language, target_language, source_segment, target_segment
    FROM translation_units AS unit JOIN translation_memories AS memory ON memory.id = translation_memory_id
    ORDER BY unit.id"""


def read(reading: Reading) -> Iterator[Batch]:
    with ExitStack() as stack:
        path = reading.path
        if not is_plain(path):  # SQLite needs a file of its own
            path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "memory.sdltm")
            with path.open("wb") as copy:
                copy.writelines(read_blocks(reading.path))
        address = f"file:///{quote(path.absolute().as_posix().removeprefix('/'), safe='/:')}?mode=ro"
        try:
            database = stack.enter_context(closing(sqlite3.connect(address, uri=True, check_same_thread=False)))
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.XML_UNIT_BYTES)
            if database.execute(_TABLES, ("translation_units", "translation_memories")).fetchone() != (2,):
                raise sqlite3.DatabaseError("it has no translation units")
            yield from reading.batches(_units(reading, database))
        except sqlite3.Error as error:
            raise LexiloomError(
                f"{reading.path} cannot be read as a Trados memory ({error}): close Trados, or export it as TMX"
            ) from None


def _units(reading: Reading, database: sqlite3.Connection) -> Iterator[Unit]:
    """A unit's number takes the place of a line."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    for number, source, target, *segments in database.execute(_UNITS):
        try:
            texts = [_text(str(segment), parser) if segment else "" for segment in segments]
        except etree.XMLSyntaxError:
            reading.broken(number, "the unit is not well-formed XML")
        else:
            yield ((str(source), str(target)), str(source)), texts, number, ""


def _text(segment: str, parser: etree.XMLParser) -> str:
    data = segment[prolog.end() if (prolog := PROLOG.match(segment)) else 0 :].encode()
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        root = etree.fromstring(mend(data), parser)
    parts = list(root.iter("{*}Text", "{*}Tag"))
    if len(parts) == 1 and (text := parts[0].findtext("{*}Value")):
        return text
    # As TMX would have it.
    marked = etree.Element("seg")
    for part in parts:
        if (text := part.findtext("{*}Value")) is not None:
            etree.SubElement(marked, "hi").text = text
        elif (kind := part.findtext("{*}Type")) == "LockedContent":
            etree.SubElement(marked, "hi").text = part.findtext("{*}TextEquivalent")
        else:
            code = etree.SubElement(marked, "it" if kind in ("Start", "End") else "ph")
            code.text = part.findtext("{*}TextEquivalent")
    return running_text(marked)
