"""TMX 1.1 to 1.4: translation memories."""

from collections.abc import Iterator

from lexiloom.formats.batches import Batch
from lexiloom.formats.readers.inline import running_text
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.units import Unit
from lexiloom.formats.xml import XML_LANG, UnitRun, stream_runs

_SOURCE = "lexiloom-source"
_XML_LANG = XML_LANG.encode()  # lxml would encode it at every call


def read(reading: Reading) -> Iterator[Batch]:
    runs = stream_runs(reading.path, ["tu"], reading.encoding, reading.broken)
    return reading.batches(unit for run in runs for unit in _units(run))


def _units(block: UnitRun) -> Iterator[Unit]:
    for header in block.root.iter("{*}header"):
        next(header.iterancestors()).set(_SOURCE, header.get("srclang", ""))  # later blocks lack the header
    parent = None
    for unit in block.root.iter("{*}tu"):
        if unit.getparent() is not parent:
            parent = unit.getparent()
            source = next(filter(None, (ancestor.get(_SOURCE) for ancestor in unit.iterancestors())), "")
        languages, texts = [], []
        for text in unit.iter("{*}seg"):
            variant = text.getparent()
            assert variant is not None
            languages.append(variant.get(_XML_LANG) or variant.get("lang") or "?")
            texts.append(running_text(text))
        yield (tuple(languages), source), texts, block.line(unit), unit.get(b"tuid", "")
