"""TMX 1.1 to 1.4: translation memories."""

from collections.abc import Iterator

from lexiloom.formats.batches import Batch
from lexiloom.formats.readers.inline import running_text
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.units import Unit
from lexiloom.formats.xml import XML_LANG, stream_blocks


def read(reading: Reading) -> Iterator[Batch]:
    return reading.batches(_units(reading))


def _units(reading: Reading) -> Iterator[Unit]:
    source = ""
    for block in stream_blocks(reading.path, ["tu"], reading.encoding, reading.broken):
        for unit in block.root.iter("{*}header", "{*}tu"):
            if str(unit.tag).endswith("header"):
                source = unit.get("srclang", "")
                continue
            languages, texts = [], []
            for text in unit.iter("{*}seg"):
                variant = text.getparent()
                assert variant is not None
                languages.append(variant.get(XML_LANG) or variant.get("lang") or "?")
                texts.append(running_text(text))
            yield (tuple(languages), source), texts, block.line(unit), unit.get("tuid", "")
